"""How one repository is built."""

import re
import shlex
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from bot.domain.values import Written

# A push runs these with the repository's secrets, or they set Shipmate's own rules.
ALWAYS_PROTECTED = (
    "/.github/workflows",
    "/.github/actions",
    "/.github/shipmate",
    "/.github/shipmate.y*ml",
    "/.buildkite",
    "/.circleci",
    "/.drone.yml",
    "/.gitlab-ci.yml",
    "/.travis.yml",
    "/azure-pipelines.yml",
    "/bitbucket-pipelines.yml",
    "Jenkinsfile",
)
TEST_PATHS = """
    test/ tests/ __tests__/ spec/ testdata/ __snapshots__/ __mocks__/ test_*.* *_test.* *.test.* *.spec.* *_spec.*
    test.* tests.* conftest.py *Test.java *Test.kt *Test.php *Tests.cs *Tests.swift
""".split()  # noqa: SIM905
TEST_RUNNER = re.compile(
    r"(?<![\w.-])(pytest|unittest|jest|vitest|mocha|rspec|phpunit|nextest|ctest|node --test"
    r"|(npm|pnpm|yarn|bun|deno|make|just|rake|go|cargo|mvnw?|gradlew?|mix|dotnet|swift)( run)? test)(?![\w./-])"
)


def _spelt_out(value: Any) -> Any:
    """A fraction is left to be refused: YAML has already read `3.10` as 3.1."""
    return str(value).lower() if isinstance(value, int) else value


def _compiles(patterns: list[str]) -> list[str]:
    """`.gitignore` syntax takes `./` and a shell's braces literally, so a rule with either would never apply."""
    if braced := [each for each in patterns if re.search(r"(?<!\\)\{[^{}]*,[^{}]*\}", each)]:
        raise ValueError(f"`{braced[0]}` would match nothing, as `.gitignore` syntax has no braces. List each pattern")
    patterns = [re.sub(r"^(!?)\./(?=.)", r"\1/", each) for each in patterns]
    GitIgnoreSpec.from_lines(patterns)
    return patterns


def _inside(path: str) -> str:
    if path.startswith("/") or ".." in path.split("/"):
        raise ValueError("must be a folder inside the repository")
    return path


VariableName = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Variables = dict[VariableName, Annotated[str, BeforeValidator(_spelt_out), Field(pattern="^[^\0]*$")]]
Command = Annotated[str, BeforeValidator(_spelt_out), Field(pattern="^[^\0]+$")]
Patterns = Annotated[list[str], AfterValidator(_compiles)]
BlockedCommands = list[Annotated[str, Field(pattern=r"^[\w./+-]+( [\w./:=@+~-]+)*$")]]


class Gate(Written):
    run: Command | None = Field(default=None, description="A shell command that exits 0 when all is well.")
    ci: str | None = Field(default=None, description="Instead of `run`: the CI check to wait for on the pushed commit.")
    timeout_seconds: PositiveFloat | None = Field(
        default=None, description="It fails after this long. Default: half an hour, or six hours for `ci`."
    )
    advisory: bool = Field(default=False, description="Its failure is reported, and blocks nothing.")
    retries: NonNegativeInt | None = Field(
        default=None, description="How often its failure goes back to the coder, within `max_review_cycles`."
    )
    tests: bool | None = Field(
        default=None, description="Whether it runs tests, for the proof. Default: by its name or command."
    )
    cwd: Annotated[str, AfterValidator(_inside)] = Field(default=".", description="The folder in which it runs.")
    paths: Patterns = Field(default=[], description="It is skipped unless such a file changed.")

    @model_validator(mode="after")
    def _runs_or_waits(self) -> Self:
        if bool(self.run) == bool(self.ci):
            raise ValueError("give a gate either `run` or `ci`")
        if self.ci and (self.cwd != "." or self.retries is not None or self.tests):
            raise ValueError("`cwd`, `retries` and `tests` are for a gate with `run`")
        if self.paths and all(each.startswith("!") for each in self.paths):
            raise ValueError("with `paths` that only exclude, the gate would never run. Put `**` first")
        return self

    @property
    def command(self) -> str:
        return self.shown if self.cwd == "." else f"cd ./{shlex.quote(self.cwd)} || exit; {self.run}"

    @property
    def shown(self) -> str:
        return self.run or f"CI: {self.ci}"

    @property
    def seconds(self) -> float:
        return self.timeout_seconds or (6 * 3600 if self.ci else 1800)

    def runs_tests(self, name: str) -> bool:
        named = bool(re.search(r"test|\bspecs?\b|rspec|jest|mocha|unit|e2e|integration", name, re.IGNORECASE))
        named = named or bool(TEST_RUNNER.search(self.run or ""))
        return not self.ci and (named if self.tests is None else self.tests)

    def applies_to(self, changed: Iterable[str]) -> bool:
        return not self.paths or any(GitIgnoreSpec.from_lines(self.paths).match_files(changed))


class Service(Written):
    run: Command = Field(description="A shell command that starts it on the sandbox's loopback.")
    ready: Command = Field(description="A shell command that exits 0 once it takes requests.")
    ready_seconds: PositiveInt = Field(default=60, description="How long to wait for that.")


def _command(value: Any) -> Any:
    return value if isinstance(value, dict | Gate) else {"run": value}


def _merge_method(value: Any) -> Any:
    return ("squash" if value else None) if isinstance(value, bool) else value


class RepoSettings(Written):
    base_branch: str | None = Field(default=None, description="Where pull requests go. Default: the default branch.")
    setup: Command | None = Field(default=None, description="A shell command that installs what the gates need.")
    setup_timeout_seconds: PositiveFloat = Field(default=1800, description="`setup` fails after this long.")
    gates: dict[str, Annotated[Gate, BeforeValidator(_command)]] = Field(
        default={}, description="Named commands that every commit must pass."
    )
    infer: bool = Field(default=True, description="With no `setup` and no `gates`, work them out from the files.")
    env: Variables = Field(default={}, description="Variables for setup, services, gates and agents.")
    services: dict[Annotated[str, Field(pattern=r"^\w[\w-]*$")], Service] = Field(
        default={}, description="Servers that gates and coders need, started in this order."
    )
    image: str | None = Field(
        default=None, pattern=r"^\w[\w./:@-]*$", description="The image to work in, with the `container` backend."
    )
    commit_style: Literal["conventional", "simple"] = Field(
        default="conventional", description="`feat: add dark mode`, or `Add dark mode`."
    )
    squash: bool = Field(default=True, description="One commit a task. `false` keeps the agent's own commits.")
    protected_paths: Patterns = Field(
        default=[], description="More paths that agents may not change, in `.gitignore` syntax."
    )
    test_paths: Patterns = Field(default=TEST_PATHS, description="Which files are tests. Default: the usual names.")
    sensitive_paths: Patterns = Field(default=[], description="More paths that make a change's risk high.")
    allow_secrets_in: Patterns = Field(default=[], description="Files that may hold what looks like a credential.")
    auto_merge: Annotated[Literal["squash", "merge", "rebase"] | None, BeforeValidator(_merge_method)] = Field(
        default=None, description="Turns on GitHub's auto-merge, by this method, for a verified change of low risk."
    )
    max_ci_repairs: NonNegativeInt = Field(default=3, description="Repairs of failed CI between two people's feedback.")
    max_open_pulls: PositiveInt | None = Field(default=None, description="With this many open, further runs wait.")
    remind_days: PositiveFloat = Field(default=3, description="A pull request left alone this long gets a reminder.")
    expire_days: PositiveFloat = Field(default=30, description="After this long its run stops watching it.")
    blocked_commands: BlockedCommands = Field(default=[], description="Adds to the operator's list.")
    max_parallel: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")
    max_review_cycles: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")

    def with_gate(self, name: str, command: str) -> Self:
        """It never takes the place of another."""
        if name in self.gates:
            return self.with_gate(f"{name}+", command)
        return self.model_copy(update={"gates": self.gates | {name: Gate(run=command)}})
