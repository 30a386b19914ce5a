"""How one repository is built."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt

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


Variables = dict[Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")], Annotated[str, Field(pattern="^[^\0]*$")]]
BlockedCommands = list[Annotated[str, Field(pattern=r"^[\w./+-]+( [\w./:=@+~-]+)*$")]]


class Gate(Written):
    run: str = Field(min_length=1, description="A shell command that exits 0 when all is well.")
    timeout_seconds: PositiveFloat = Field(default=1800, description="It fails when it has run for this long.")


def _command(value: Any) -> Any:
    return value if isinstance(value, dict | Gate) else {"run": value}


class RepoSettings(Written):
    base_branch: str | None = Field(default=None, description="Where pull requests go. Default: the default branch.")
    setup: str | None = Field(default=None, description="A shell command that installs what the gates need.")
    setup_timeout_seconds: PositiveFloat = Field(default=1800, description="`setup` fails after this long.")
    gates: dict[str, Annotated[Gate, BeforeValidator(_command)]] = Field(
        default={}, description="Named commands that every commit must pass."
    )
    commit_style: Literal["conventional", "simple"] = Field(
        default="conventional", description="`feat: add dark mode`, or `Add dark mode`."
    )
    squash: bool = Field(default=True, description="One commit a task. `false` keeps the agent's own commits.")
    protected_paths: list[str] = Field(
        default=[], description="More paths that agents may not change, in `.gitignore` syntax."
    )
    blocked_commands: BlockedCommands = Field(default=[], description="Adds to the operator's list.")
    max_parallel: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")
    max_review_cycles: PositiveInt | None = Field(default=None, description="Lowers the operator's limit.")
