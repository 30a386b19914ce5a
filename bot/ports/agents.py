"""A coding agent."""

from typing import Protocol

from bot.domain.agents import Brief, Reply, Usage
from bot.ports.workspaces import Workspace


class Listener(Protocol):
    def alive(self) -> None:
        """The agent gave some sign of life."""

    def heard(self, stream: str, lines: str) -> None: ...

    async def spent(self, usage: Usage) -> None: ...


class Agent(Protocol):
    name: str
    model: str | None

    @property
    def installed(self) -> bool: ...

    @property
    def login_help(self) -> str:
        """A sentence on how to sign it in."""

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply: ...
