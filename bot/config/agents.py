"""Which agents there are, and which role each plays."""

from pydantic import Field

from bot.domain.values import Written

BUILT_IN = {"claude-code": "claude"}
"""Each built-in agent's usual command, in the order in which they are looked for."""


class AgentConfig(Written):
    command: str | None = Field(default=None, description="The program. A built-in agent has its usual one.")
    args: list[str] = Field(default=[], description="Its arguments. A built-in agent gets them after its own.")
    model: str | None = Field(default=None, description="The model. Default: the agent's own choice.")
    env: dict[str, str] = Field(default={}, description="Variables for this agent alone, such as its key.")


class Roles(Written):
    planner: str | None = Field(default=None, description="The agent that plans. Default: the first found on PATH.")
    coder: str | None = Field(default=None, description="The agent that codes and resolves conflicts.")
    reviewer: str | None = Field(default=None, description="The agent that reviews.")
