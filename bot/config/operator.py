"""The operator's file, `$SHIPMATE_HOME/config.toml`."""

import re
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from bot.config import library
from bot.config.agents import BUILT_IN, AgentConfig, Roles, choice
from bot.config.budget import Budget, Price
from bot.config.github import GitHub as GitHub
from bot.config.lessons import Lessons
from bot.config.parsing import validate
from bot.config.sandbox import Sandbox as Sandbox
from bot.config.slack import Slack
from bot.config.trackers import Jira, Linear, Notion
from bot.domain.hosts import HostPattern
from bot.domain.redaction import SHORTEST
from bot.domain.settings import BlockedCommands, Patterns, RepoSettings, VariableName
from bot.domain.values import Problem, Written, nearest

VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")


def _words(command: Any) -> Any:
    return shlex.split(command) if isinstance(command, str) else command


class Server(Written):
    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    port: int = Field(default=3847, ge=0, le=65535, description="The port to listen on; 0 takes a free one.")
    notify_command: Annotated[list[str], BeforeValidator(_words)] = Field(
        default=[], description="Run at each change of state, with `{message}`, `{state}` and `{run_id}` filled in."
    )


class Execution(Written):
    max_parallel: PositiveInt = Field(default=3, description="Coders at once in one run.")
    max_runs: PositiveInt = Field(default=8, description="Runs at work at once. A run that waits holds no place.")
    max_review_cycles: PositiveInt = Field(default=3, description="Attempts at a plan, a task or a repair.")
    stall_seconds: PositiveFloat = Field(default=900, description="An agent that is silent for this long is ended.")
    agent_seconds: PositiveFloat = Field(default=3600, description="An agent that works for this long is ended.")
    quota_seconds: PositiveFloat = Field(default=900, description="The wait for a quota that names no time.")
    max_rounds: PositiveInt = Field(default=30, description="Commands from one account on one thread in 24 hours.")
    sweep_seconds: PositiveFloat = Field(default=60, description="How often to look for runs that stopped moving.")
    reconcile_seconds: PositiveFloat = Field(default=600, description="How often to make up for missed webhooks.")
    blocked_commands: BlockedCommands = Field(
        default=[], description="The first words of commands that agents may not run, such as `npm publish`."
    )
    branch_prefix: str = Field(
        default="shipmate/", pattern=r"^(\w[\w-]*/)*(\w[\w-]*)?$", description="The start of every branch's name."
    )


class Review(Written):
    panel: list[str] = Field(
        default=["correctness", "security", "performance"], description="Reviewers of the whole change; `[]` for none."
    )
    briefs: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], str] = Field(
        default={}, description="What a member of your own looks for, or a built-in one instead."
    )

    @property
    def members(self) -> dict[str, str]:
        """With no panel, `/review` still has one reviewer."""
        return {name: (library.briefs() | self.briefs)[name] for name in self.panel or ["correctness"]}

    @model_validator(mode="after")
    def _briefed(self) -> Self:
        if unknown := [name for name in self.panel if name not in library.briefs() | self.briefs]:
            raise ValueError(
                f"`{unknown[0]}` needs a brief under `[review.briefs]`. Built in: {', '.join(library.briefs())}"
            )
        return self


Secrets = dict[VariableName, Annotated[str, Field(min_length=SHORTEST, pattern="^[^\0]*$")]]


class Repo(RepoSettings):
    """A repository's own keys, and those that only the operator can give."""

    max_runs: PositiveInt | None = Field(default=None, description="Its runs at work at once, within `max_runs`.")
    setup_secrets: Secrets = Field(default={}, repr=False, description="Variables for `setup` alone.")
    gate_secrets: Secrets = Field(default={}, repr=False, description="Variables for gates alone.")
    unprotected_paths: Patterns = Field(default=[], description="Protected paths that agents may change all the same.")
    allow_hosts: list[HostPattern] = Field(default=[], description="Adds to `sandbox.allow_hosts`.")


class Config(Written):
    server: Server = Server()
    github: GitHub | None = None
    slack: Slack | None = None
    notion: Notion | None = None
    jira: Jira | None = None
    linear: Linear | None = None
    roles: Roles = Roles()
    agents: dict[Annotated[str, Field(pattern=r"^[\w.-]+$")], AgentConfig] = {}
    execution: Execution = Execution()
    review: Review = Review()
    lessons: Lessons = Lessons()
    budget: Budget = Budget()
    prices: dict[str, Price] = {}
    sandbox: Sandbox = Sandbox()
    repos: dict[Annotated[str, Field(pattern=r"^([^/\s]+/[^/\s]+|/.+)$")], Repo] = {}

    def repo(self, name: str) -> Repo:
        return next((each for key, each in self.repos.items() if key.lower() == name.lower()), Repo())

    @property
    def agent_names(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN, *self.agents]))

    @model_validator(mode="after")
    def _agents_exist(self) -> Self:
        for name, agent in self.agents.items():
            agent.check(name)
        for role, names in self.roles:
            for name in names:
                if fault := self.unknown_agent(name):
                    raise ValueError(f"`roles.{role}`: {fault}")
        return self

    @model_validator(mode="after")
    def _hosts_can_be_limited(self) -> Self:
        if self.sandbox.backend == "none" and (
            name := next((key for key, each in self.repos.items() if each.allow_hosts), None)
        ):
            raise ValueError(
                f"with no sandbox every host can be reached, so `allow_hosts` would limit nothing in {name}"
            )
        return self

    def unknown_agent(self, chosen: str) -> str | None:
        name, model = choice(chosen)
        if name not in self.agent_names:
            return f"There is no agent `{name}`. The nearest is `{nearest(name, self.agent_names, cutoff=0)}`"
        return f"`{model}` is no model's name" if model and not re.fullmatch(r"\w[\w./:@\[\]-]*", model) else None


def config_path(home: Path, environ: Mapping[str, str]) -> Path:
    return Path(environ.get("SHIPMATE_CONFIG") or home / "config.toml").resolve()


def load(home: Path, environ: Mapping[str, str]) -> Config:
    path = config_path(home, environ)
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        if environ.get("SHIPMATE_CONFIG"):
            raise Problem(f"`{path}` does not exist.") from None
        data = {}
    except UnicodeDecodeError:
        raise Problem(f"`{path}` is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, OSError) as error:
        raise Problem(f"Cannot read `{path}`: {error}") from None

    def variable(found: re.Match[str]) -> str:
        if found[1]:
            return found[0][1:]
        if found[2] not in environ:
            raise Problem(f"`{path}` reads `{found[2]}`, which is not set as a variable or a secret.")
        return environ[found[2]]

    def expand(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: expand(each) for key, each in value.items()}
        if isinstance(value, list):
            return [expand(each) for each in value]
        return VARIABLE.sub(variable, value) if isinstance(value, str) else value

    return validate(Config, expand(data), str(path))
