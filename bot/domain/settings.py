"""How one repository is built."""

import shlex
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, PositiveInt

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


def _spelt_out(value: Any) -> Any:
    """A fraction is left to be refused: YAML has already read `3.10` as 3.1."""
    return str(value).lower() if isinstance(value, int) else value


def _compiles(patterns: list[str]) -> list[str]:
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
    run: Command = Field(description="A shell command that exits 0 when all is well.")
    timeout_seconds: PositiveFloat = Field(default=1800, description="It fails when it has run for this long.")
    cwd: Annotated[str, AfterValidator(_inside)] = Field(default=".", description="The folder in which it runs.")
    paths: Patterns = Field(default=[], description="It is skipped unless such a file changed.")

    @property
    def command(self) -> str:
        return self.run if self.cwd == "." else f"cd ./{shlex.quote(self.cwd)} || exit; {self.run}"

    def applies_to(self, changed: Iterable[str]) -> bool:
        return not self.paths or any(GitIgnoreSpec.from_lines(self.paths).match_files(changed))


class Service(Written):
    run: Command = Field(description="A shell command that starts it on the sandbox's loopback.")
    ready: Command = Field(description="A shell command that exits 0 once it takes requests.")
    ready_seconds: PositiveInt = Field(default=60, description="How long to wait for that.")


def _command(value: Any) -> Any:
    return value if isinstance(value, dict | Gate) else {"run": value}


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
    blocked_commands: BlockedCommands = Field(default=[], description="Adds to the operator's list.")
    max_parallel: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")
    max_review_cycles: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")
