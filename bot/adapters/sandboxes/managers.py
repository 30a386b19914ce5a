"""Where version managers keep their toolchains, and what a login shell would have set up for them.

None is told where its own cache or settings are, so each looks in the sandbox's HOME.
"""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

MAX_ALIASES = 10


@dataclass(frozen=True)
class Manager:
    path: Sequence[Path] = ()
    """Goes on PATH ahead of the system's folders."""
    spare: Sequence[Path] = ()
    """Goes on PATH last."""
    shown: Sequence[Path] = ()
    prefixes: Sequence[Path] = ()
    """The installs among what is shown, each of which may hold a credential file."""
    env: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Files that name the operator's default versions, for the folders above the workspace."""


def installed(environ: Mapping[str, str]) -> Iterator[Manager]:
    home = Path(environ.get("HOME", "/"))

    def place(variable: str, usual: Path) -> Path:
        return Path(named) if (named := environ.get(variable, "")).startswith("/") else usual

    data, config = place("XDG_DATA_HOME", home / ".local/share"), place("XDG_CONFIG_HOME", home / ".config")
    for manager, root in (
        (_nvm, place("NVM_DIR", home / ".nvm" if os.path.isdir(home / ".nvm") else config / "nvm")),  # noqa: PTH112
        (_pyenv, place("PYENV_ROOT", home / ".pyenv")),
        (_rustup, place("RUSTUP_HOME", home / ".rustup")),
        (_uv, place("UV_PYTHON_INSTALL_DIR", data / "uv/python")),
        (lambda root: _mise(root, config / "mise/config.toml", home), place("MISE_DATA_DIR", data / "mise")),
        (lambda root: _asdf(root, home), place("ASDF_DATA_DIR", home / ".asdf")),
    ):
        with suppress(OSError):
            if root.is_dir():
                yield manager(root)
    yield Manager(
        path=[home / ".local/bin", place("CARGO_HOME", home / ".cargo") / "bin"],
        spare=[
            place("GOROOT", Path("/usr/local/go")) / "bin",
            home / "go/bin",
            *_newest_first(Path("/usr/lib/postgresql").glob("*/bin"))[:1],  # Debian keeps `initdb` off PATH.
        ],
    )


def _nvm(root: Path) -> Manager:
    versions, wanted = _newest_first(root.glob("versions/node/v*")), "default"
    for _ in range(MAX_ALIASES):
        wanted = _text(root / "alias" / wanted).strip() or wanted
    matching = [each for each in versions if f"{each.name}.".startswith(f"v{wanted.removeprefix('v')}.")]
    path = [] if wanted == "system" else [each / "bin" for each in (matching or versions)[:1]]
    return Manager(path, shown=[root], prefixes=versions, env={"NVM_DIR": str(root)})


def _pyenv(root: Path) -> Manager:
    prefixes = [*root.glob("versions/*"), *root.glob("versions/*/envs/*")]
    return Manager([root / "shims", root / "bin"], shown=[root], prefixes=prefixes, env={"PYENV_ROOT": str(root)})


def _rustup(root: Path) -> Manager:
    return Manager(shown=[root], env={"RUSTUP_HOME": str(root)})


def _uv(root: Path) -> Manager:
    """uv finds these by PATH, which leaves it a writable place of its own for any other Python that it needs."""
    pythons = _newest_first(root.glob("[!.]*/bin"))
    return Manager(spare=pythons, shown=[root], prefixes=[each.parent for each in pythons])


def _mise(root: Path, config: Path, home: Path) -> Manager:
    """Of its settings only the versions are passed on, since `[env]` is where people keep their keys."""
    lines = ["[tools]"]
    with suppress(tomllib.TOMLDecodeError, AttributeError):
        for tool, wanted in tomllib.loads(_text(config)).get("tools", {}).items():
            each_wanted = wanted if isinstance(wanted, list) else [wanted]
            versions = [each.get("version", "latest") if isinstance(each, dict) else str(each) for each in each_wanted]
            lines.append(f"{json.dumps(tool)} = {json.dumps(versions)}")
    return Manager(
        [root / "shims"],
        shown=[root / "installs", root / "plugins"],
        prefixes=list(root.glob("installs/*/*")),
        env={"MISE_DATA_DIR": str(root), "MISE_TRUSTED_CONFIG_PATHS": "/"},
        defaults={"mise.toml": "\n".join([*lines, ""]), ".tool-versions": _text(home / ".tool-versions")},
    )


def _asdf(root: Path, home: Path) -> Manager:
    return Manager(
        [root / "shims", root / "bin"],
        shown=[root],
        prefixes=list(root.glob("installs/*/*")),
        env={"ASDF_DATA_DIR": str(root)},
        defaults={".tool-versions": _text(home / ".tool-versions")},
    )


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: [int(each) for each in re.findall(r"\d+", str(path))], reverse=True)


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except (OSError, ValueError):
        return ""
