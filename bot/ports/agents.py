"""A coding agent."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from bot.domain.agents import Brief, Reply, Rule, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Workspace


class Listener(Protocol):
    """Hears a call as it goes. It ends the call, by cancelling it, when a limit is reached."""

    @property
    def may_spend(self) -> bool: ...

    def alive(self) -> None:
        """The agent gave some sign of life."""

    def heard(self, stream: str, lines: str) -> None: ...

    def said(self, message: str) -> None:
        """A whole message, taken out of a stream that people cannot read."""

    def turned(self, tool: str, arguments: Json) -> None:
        """The agent called a tool."""

    def resumable(self, session: Json) -> None:
        """What a later call needs, as `Brief.session`, to go on with this conversation. The last one counts."""

    async def spent(self, usage: Usage, meter: str = "agent") -> None:
        """Reports to one meter add up. Meters measure the same spend, so the call costs what the highest shows."""


class Agent(Protocol):
    name: str
    model: str | None

    @property
    def installed(self) -> bool: ...

    @property
    def enforces(self) -> frozenset[Rule]: ...

    @property
    def login_help(self) -> str:
        """A sentence on how to sign it in."""

    def subscription(self, model: str | None) -> bool:
        """Whether it runs this model on a login, so that its dollars are only what the tokens would have cost."""

    def login(self) -> Path | None:
        """The file in which it keeps a login, which no other program may see."""

    def secrets(self) -> list[str]:
        """Its keys, and the tokens now in its login."""

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply: ...


Prices = Callable[[Usage], float | None]
"""The dollars for some tokens of a model, if its price is known. It may take a moment, so call it off the loop."""
