"""Which agents there are, and which role each plays."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bot.domain.hosts import HostPattern
from bot.domain.settings import Variables
from bot.domain.values import Written

BUILT_IN = {"claude-code": "claude"} | {name: name for name in ("codex", "opencode", "gemini", "crush", "openclaw")}
"""Each built-in agent's usual command, in the order in which they are looked for."""
OWN = "{args}"
PLACEHOLDER = re.compile(r"(?<!\$)\{(prompt|prompt_file|output_file|model|api_url)\}")


class AgentConfig(Written):
    kind: str | None = Field(
        default=None, description="A built-in agent's name, `acp` or `program`. Default: its own name, or `program`."
    )
    command: str | None = Field(default=None, description="The program. A built-in agent has its usual one.")
    args: list[str] = Field(
        default=[], description="Its arguments. A built-in agent's own come first, or where `{args}` stands."
    )
    model: str | None = Field(default=None, description="The model. Default: the agent's own choice.")
    env: Variables = Field(default={}, description="Variables for this agent alone, such as its key.")
    allow_hosts: list[HostPattern] = Field(default=[], description="More hosts for this agent, such as its model's.")
    allowed_tools: list[str] = Field(default=[], description="More tools that it may use, in its own words.")
    prompt_via: Literal["stdin", "arg", "file"] = Field(default="stdin", description="How a program gets its prompt.")
    output_from: Literal["stdout", "file"] = Field(default="stdout", description="Where a program's answer is.")
    api: Literal["anthropic", "openai", "google", "openrouter"] | None = Field(
        default=None, description="The provider that a program of your own calls. The gateway then holds its key."
    )

    def kind_of(self, name: str) -> str:
        return self.kind or (name if name in BUILT_IN else "program")

    @property
    def leading(self) -> list[str]:
        """Those before a built-in agent's own arguments, such as a wrapper's."""
        return self.args[: self.args.index(OWN)] if OWN in self.args else []

    @property
    def trailing(self) -> list[str]:
        return self.args[self.args.index(OWN) + 1 :] if OWN in self.args else self.args

    @property
    def placeholders(self) -> set[str]:
        return {name for text in (*self.args, *self.env.values()) for name in PLACEHOLDER.findall(text)}

    def check(self, name: str) -> None:
        """Raises a ValueError for a setting that is missing, or that would be ignored."""
        if (kind := self.kind_of(name)) not in (kinds := [*BUILT_IN, "acp", "program"]):
            raise ValueError(f"`agents.{name}.kind` is one of {', '.join(kinds)}")
        if kind not in BUILT_IN and not self.command:
            raise ValueError(f"`agents.{name}` needs a `command`")
        if self.args.count(OWN) > (kind in BUILT_IN):
            raise ValueError(f"`{OWN}` stands once in `agents.{name}.args`, and only for a built-in agent")
        ignored = {"program": set[str](), "acp": {"prompt_via", "output_from"}}
        if keys := self.model_fields_set & ignored.get(kind, {"prompt_via", "output_from", "api"}):
            raise ValueError(f"`agents.{name}.{min(keys)}` is for programs of your own, and {kind} would ignore it")
        needs = {
            "prompt": (self.prompt_via == "arg", '`prompt_via = "arg"`'),
            "prompt_file": (self.prompt_via == "file", '`prompt_via = "file"`'),
            "output_file": (self.output_from == "file", '`output_from = "file"`'),
            "api_url": (bool(self.api), "`api`"),
            "model": (kind not in BUILT_IN, "a program of your own"),
        }
        for each in sorted(self.placeholders):
            if not needs[each][0]:
                raise ValueError(f"`{{{each}}}` in `agents.{name}` needs {needs[each][1]}")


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
