"""What the common ecosystems' files say about how to install and test a repository."""

import json
import re
import shlex
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from bot.domain.values import Json, Value

MANIFESTS = GitIgnoreSpec.from_lines(
    """
    pyproject.toml setup.py setup.cfg *requirements*.txt requirements/ constraints*.txt Pipfile environment.y*ml
    package.json package-lock.json npm-shrinkwrap.json pnpm-*.yaml bun.lockb Cargo.toml go.mod go.sum go.work
    Gemfile *.gemspec composer.json pom.xml *.gradle *.gradle.kts libs.versions.toml *.csproj Directory.Packages.props
    mix.exs pubspec.yaml Package.swift deps.edn project.clj *.cabal build.sbt conanfile.* vcpkg.json *.lock
    .npmrc .yarnrc* patches/*.patch uv.toml .python-version
    """.split()  # noqa: SIM905
)
# Without `-e`, the gates would import the copy that was made of the base, and never run the change.
COPIES_THE_PROJECT = re.compile(
    r"""\bpip[\d.]* install\b[^&|;\n]*(?<! -e)(?<! --editable) ['"]?\./?(?![\w./-])|--no-editable\b"""
)
WORTH_READING = ("pyproject.toml", "package.json")
PYTEST = "python -m pytest --junitxml=.pytest_cache/junit.xml"
FOR_TESTS = ("test", "tests", "testing", "dev")
REQUIREMENTS = re.compile(r"((test|dev)s?[-_])?requirements([-_](test|dev)s?)?\.txt")


class Inferred(Value):
    files: list[str]
    """What it was inferred from."""
    setup: str | None
    gates: dict[str, str]
    dropped: dict[str, str] = {}
    """The commands that did not pass on the base and are not used, with the telling lines of their output."""


@dataclass(frozen=True)
class Guess:
    ecosystem: str
    file: str
    setup: str
    test: str | None


def changes_setup(changed: Collection[str], setup: str) -> bool:
    """Whether a manifest changed, or a file that the command names, which it may do after a `cd`."""
    if changed and COPIES_THE_PROJECT.search(setup):
        return True
    named = tuple(f"/{word.removeprefix('./')}" for word in re.findall(r"[\w./@+-]+", setup))
    return any(f"/{name}".endswith(named) or MANIFESTS.match_file(name) for name in changed)


def infer(names: Collection[str], contents: Mapping[str, str], only: Collection[str] | None = None) -> Inferred | None:
    """From the names at the top of a repository, and the contents of those that are `WORTH_READING`.

    `only` keeps some of the ecosystems, by the `files` of an earlier answer.
    """
    guesses = [_python(names, contents.get("pyproject.toml", "")), _node(names, contents.get("package.json", ""))]
    if "Cargo.toml" in names:
        guesses.append(Guess("cargo", "Cargo.toml", "cargo test --workspace --no-run", "cargo test --workspace"))
    if "go.mod" in names:
        # Compiling the tests without running them fills the build cache, from which every gate then starts.
        guesses.append(Guess("go", "go.mod", "go mod download && go test -exec true ./...", "go test ./..."))
    if not (found := [each for each in guesses if each and (only is None or each.file in only)]):
        return None
    tests = {each.ecosystem: each.test for each in found if each.test}
    gates = {"test" if len(tests) == 1 else f"test-{name}": command for name, command in tests.items()}
    return Inferred(files=[each.file for each in found], setup=" && ".join(each.setup for each in found), gates=gates)


def _python(names: Collection[str], pyproject: str) -> Guess | None:
    project: Json = {}
    with suppress(tomllib.TOMLDecodeError):
        project = tomllib.loads(pyproject)
    extras = [name for name in FOR_TESTS if name in _table(project, "project", "optional-dependencies")]
    groups = [name for name in FOR_TESTS if name in _table(project, "dependency-groups")]
    if "uv.lock" in names:
        options = [f"--extra {each}" for each in extras] + [f"--group {each}" for each in groups if each != "dev"]
        synced = [_table(project, "project", "optional-dependencies")[each] for each in extras]
        synced += [_table(project, "dependency-groups")[each] for each in groups]
        synced += [_table(project, "tool", "uv").get("dev-dependencies")]
        setup = " ".join(["uv sync", *options]) + ("" if "'pytest" in str(synced) else " && uv pip install pytest")
        return Guess("python", "uv.lock", setup, f"uv run --no-sync {PYTEST}")

    requirements = sorted(filter(REQUIREMENTS.fullmatch, names))
    packaged = "setup.py" in names or project.keys() & {"project", "build-system"}
    if not packaged and not requirements:
        return None
    # `dev` often brings a whole toolbox, so it is taken only where nothing is named for the tests.
    extras, groups = ([each for each in chosen if each != "dev"] or chosen for chosen in (extras, groups))
    wanted = ["-e", f".[{','.join(extras)}]" if extras else "."] if packaged else []
    wanted += [word for each in groups for word in ("--group", each)]
    wanted += [word for each in requirements for word in ("-r", each)]
    steps = ["python3 -m venv .venv", *([".venv/bin/pip install -q 'pip>=25.1'"] if groups else [])]
    setup = " && ".join([*steps, f".venv/bin/pip install -q {shlex.join([*wanted, 'pytest'])}"])
    file = next(each for each in ("pyproject.toml", "setup.py", *requirements) if each in names)
    return Guess("python", file, setup, f".venv/bin/{PYTEST}")


def _node(names: Collection[str], package: str) -> Guess | None:
    if "package.json" not in names:
        return None
    script = ""
    with suppress(ValueError):
        script = str(_table(json.loads(package.removeprefix("\ufeff")), "scripts").get("test", ""))
    locks = {
        "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
        "yarn.lock": "yarn install --frozen-lockfile",
        "package-lock.json": "npm ci",
        "package.json": "npm install --no-package-lock",
    }
    file, setup = next(each for each in locks.items() if each[0] in names)
    tested = script and "no test specified" not in script
    return Guess("node", file, setup, f"{setup.split()[0]} test" if tested else None)


def _table(document: object, *keys: str) -> Json:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}
