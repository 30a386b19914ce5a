"""Which agents there are, and which role each plays."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bot.domain.hosts import HostPattern
from bot.domain.settings import Variables
from bot.domain.values import Written

BUILT_IN = {"claude-code": "claude"}
"""Each built-in agent's usual command, in the order in which they are looked for."""


class AgentConfig(Written):
    kind: str | None = Field(
        default=None, description="A built-in agent's name, `acp` or `program`. Default: its own name, or `program`."
    )
    command: str | None = Field(default=None, description="The program. A built-in agent has its usual one.")
    args: list[str] = Field(default=[], description="Its arguments. A built-in agent gets them beside its own.")
    model: str | None = Field(default=None, description="The model. Default: the agent's own choice.")
    env: Variables = Field(default={}, description="Variables for this agent alone, such as its key.")
    allow_hosts: list[HostPattern] = Field(default=[], description="More hosts for this agent, such as its model's.")
    allowed_tools: list[str] = Field(default=[], description="More tools that it may use, in its own words.")
    prompt_via: Literal["stdin", "arg", "file"] = Field(default="stdin", description="How a program gets its prompt.")
    output_from: Literal["stdout", "file"] = Field(default="stdout", description="Where a program's answer is.")

    def kind_of(self, name: str) -> str:
        return self.kind or (name if name in BUILT_IN else "program")


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Choices = Annotated[list[str], BeforeValidator(_listed)]
"""Each is `agent` or `agent:model`. The next takes over when a quota runs out."""


class Roles(Written):
    planner: Choices = Field(default=[], description="The agent that plans. Default: the first found on PATH.")
    coder: Choices = Field(default=[], description="The agent that codes and resolves conflicts.")
    reviewer: Choices = Field(default=[], description="The agent that reviews.")


def choice(text: str) -> tuple[str, str | None]:
    name, _, model = text.partition(":")
    return name, model or None
