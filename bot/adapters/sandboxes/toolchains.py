"""Which folders of the host the operator's programs need in order to run, and which files in them stay hidden."""

# ruff: noqa: PTH110, PTH112, PTH113

import os
from collections.abc import Iterable, Mapping
from os.path import exists, isdir, isfile
from pathlib import Path

from bot.adapters.sandboxes import managers
from bot.adapters.sandboxes.base import inherited

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# Not all of /etc: it holds credentials too, and a server that runs as root could read them all.
SYSTEM_SETTINGS = """
    alternatives ca-certificates crypto-policies fonts java* ld.so.* maven/m2.conf maven/logging mime.types os-release
    perl php pki/ca-trust pki/tls/certs pki/tls/cert.pem protocols python3* services ssl/cert.pem ssl/certs
    ssl/openssl.cnf
""".split()  # noqa: SIM905
# A virtual environment, a conda one, Homebrew, Go, a JDK, and a manager such as rbenv.
SIGNS_OF_AN_INSTALL = ("pyvenv.cfg", "conda-meta", "Cellar", "pkg/tool", "lib/modules", "shims")
SIGNS_OF_A_PROJECT = (".git", ".hg", "Cargo.toml", "Gemfile", "Makefile", "go.mod", "package.json", "pyproject.toml")
PARTS_OF_A_PREFIX = ("bin", "sbin", "include", "lib", "lib64", "libexec", "share")
CREDENTIALS = """
    .condarc .env .git/config .netrc .npmrc .pypirc credentials credentials.toml etc/npmrc pip.conf vars
""".split()  # noqa: SIM905


class Toolchains:
    """The host as it is when this is made. It asks `os.path`, since `Path` raises for what the user may not read."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        home = Path(environ.get("HOME", "/"))
        shared = {home, *home.parents, home / ".local", *map(Path, ("/opt", "/srv", "/tmp", "/var"))}
        self._shared = shared | {Path(os.path.realpath(each)) for each in shared}
        found = list(managers.installed(environ))
        own = inherited(environ)
        path = _search_path(own["PATH"], found)
        self.env = own | {name: value for each in found for name, value in each.env.items()}
        self.env["PATH"] = os.pathsep.join(map(str, path))
        self.defaults = {name: text for each in found for name, text in each.defaults.items() if text}

        folders = [each for each in path if os.access(each, os.R_OK) and isdir(each)]
        links = [Path(entry) for folder in folders for entry in os.scandir(folder) if _links_to_a_program(entry)]
        certificates = [Path(value) for name, value in own.items() if name != "PATH" and value.startswith("/")]
        roots = {root for folder in folders for root in self._needed_by(folder)} | self.of_programs(links)
        named = [*certificates, *(root for each in found for root in each.shown)]
        roots |= {each for each in named if not self._is_shared(each)}
        settings = [each for pattern in SYSTEM_SETTINGS for each in Path("/etc").glob(pattern)]
        self.shown = {each for each in (*map(Path, SYSTEM), *settings, *roots) if exists(each)}
        self.prefixes = {Path("/usr"), Path("/usr/local"), *roots, *(root for each in found for root in each.prefixes)}

    def of_programs(self, programs: Iterable[Path]) -> set[Path]:
        """Each link on the way to a program has to be there too."""
        found, seen = set(), dict[Path, list[Path]]()
        for program in programs:
            while isfile(program):
                if not _of_the_system(program):
                    if program.parent not in seen:
                        seen[program.parent] = self._install_around(program.parent)
                    found.update(seen[program.parent] or [program])
                if not program.is_symlink():
                    break
                program = Path(os.path.normpath(program.parent.resolve() / program.readlink()))
        return found

    def _needed_by(self, folder: Path) -> list[Path]:
        """For a folder on PATH."""
        if _of_the_system(folder) or self._is_shared(folder) or _has(folder, SIGNS_OF_A_PROJECT):
            return []
        return self._install_around(folder) or [folder]

    def _install_around(self, folder: Path) -> list[Path]:
        """Nothing where the folder's neighbours are somebody's own files: a project has a `bin` and a `lib` too."""
        if "node_modules" in folder.parts:
            return [Path(*folder.parts[: folder.parts.index("node_modules") + 1])]
        if folder.name not in ("bin", "sbin", "shims") or self._is_shared(prefix := folder.parent):
            return []
        if _has(prefix, SIGNS_OF_AN_INSTALL) and not _has(prefix, SIGNS_OF_A_PROJECT):
            return [prefix]
        if folder.name == "shims":
            return [each for name in ("shims", "versions", "libexec") if isdir(each := prefix / name)]
        checked_out = any(_has(each, (".git", ".hg")) for each in prefix.parents if each not in self._shared)
        if checked_out or _has(prefix, SIGNS_OF_A_PROJECT) or not _has(prefix, ("lib", "libexec")):
            return []
        return [each for name in PARTS_OF_A_PREFIX if isdir(each := prefix / name)]

    def _is_shared(self, folder: Path) -> bool:
        return folder in self._shared or Path(os.path.realpath(folder)) in self._shared


def credentials_in(prefixes: Iterable[Path]) -> list[Path]:
    return [Path(file) for prefix in prefixes for name in CREDENTIALS if isfile(file := f"{prefix}/{name}")]


def _search_path(own: str, found: list[managers.Manager]) -> list[Path]:
    """The server's order is kept. What it lacks goes where a login shell puts it, just ahead of the system's."""
    named = [Path(each) for each in own.split(os.pathsep) if each.startswith("/")]
    lacking = [folder for each in found for folder in each.path if folder not in named and isdir(folder)]
    spare = [folder for each in found for folder in each.spare if isdir(folder)]
    first = next((index for index, each in enumerate(named) if _of_the_system(each)), len(named))
    return list(dict.fromkeys([*named[:first], *lacking, *named[first:], *spare]))


def _links_to_a_program(entry: os.DirEntry[str]) -> bool:
    return entry.is_symlink() and os.access(entry, os.X_OK)


def _has(folder: Path, names: Iterable[str]) -> bool:
    return any(exists(f"{folder}/{name}") for name in names)


def _of_the_system(path: Path) -> bool:
    return f"{path}/".startswith(tuple(f"{each}/" for each in (*SYSTEM, "/etc/alternatives")))
