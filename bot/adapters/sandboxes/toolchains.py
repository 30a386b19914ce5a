"""Which folders of the host a program on the operator's PATH needs in order to run."""

import os
from collections.abc import Iterable
from pathlib import Path

SYSTEM = [Path(each) for each in ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")]
# Not all of /etc: it holds credentials too, and a server that runs as root could read them all.
SYSTEM_SETTINGS = """
    alternatives ca-certificates crypto-policies fonts group hosts java* ld.so.* maven/m2.conf maven/logging
    mime.types nsswitch.conf os-release passwd perl php pki/ca-trust pki/tls/certs pki/tls/cert.pem protocols python3*
    resolv.conf services ssl/cert.pem ssl/certs ssl/openssl.cnf
""".split()  # noqa: SIM905
SIGNS_OF_A_PREFIX = ("lib", "libexec", "versions", "installs", "pyvenv.cfg")
CREDENTIALS = ("credentials", "credentials.toml", ".env", ".netrc", ".npmrc", "etc/npmrc", "pip.conf", ".condarc")


def system_folders() -> list[Path]:
    settings = [path for pattern in SYSTEM_SETTINGS for path in Path("/etc").glob(pattern)]
    return [path for path in (*SYSTEM, *settings) if path.exists()]


class Toolchains:
    def __init__(self, home: Path) -> None:
        self._personal = {home, *home.parents, home / ".local", Path("/opt"), Path("/var"), Path("/tmp")}

    def behind(self, search_path: str) -> set[Path]:
        """The install roots of the folders on a PATH, and of the programs that they link to."""
        folders = [Path(each) for each in search_path.split(os.pathsep) if each.startswith("/")]
        folders = [each for each in folders if os.access(each, os.R_OK) and each.is_dir() and not _of_the_system(each)]
        folders = [each for each in folders if each not in self._personal]
        links = [entry for folder in folders for entry in folder.iterdir() if entry.is_symlink()]
        return {self._root(folder) or folder for folder in folders} | self.of_programs(links)

    def of_programs(self, programs: Iterable[Path]) -> set[Path]:
        """Each link on the way to a program has to be there too."""
        found = set()
        for program in programs:
            while program.is_file():
                found.add(self._root(program.parent) or program)
                if not program.is_symlink():
                    break
                program = Path(os.path.normpath(program.parent.resolve() / program.readlink()))
        return {each for each in found if not _of_the_system(each)}

    def _root(self, folder: Path) -> Path | None:
        if "node_modules" in folder.parts:
            return Path(*folder.parts[: folder.parts.index("node_modules") + 1])
        prefix = folder.parent
        installed = folder.name in ("bin", "sbin", "shims") and any((prefix / s).exists() for s in SIGNS_OF_A_PREFIX)
        return prefix if installed and prefix not in self._personal else None


def credentials_in(roots: Iterable[Path]) -> list[Path]:
    return [root / name for root in roots for name in CREDENTIALS if (root / name).is_file()]


def _of_the_system(path: Path) -> bool:
    return any(path.is_relative_to(each) for each in SYSTEM)
