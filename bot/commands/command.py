"""What a command is, and what it is given."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.config.operator import Config
from bot.domain.requests import Request
from bot.domain.run import Standing
from bot.domain.values import Problem
from bot.engine.conductor import Conductor
from bot.messages import replies
from bot.messages.blocks import Message
from bot.ports.forge import Attachments, Forge
from bot.ports.git import Histories
from bot.reporters.courier import Courier
from bot.store.database import Tx

Decision = Callable[[Tx, Standing | None], Message | None]
"""Runs in one transaction, on the thread's run as it stands then, and returns the reply. A Problem is a refusal."""


@dataclass(frozen=True)
class Call:
    request: Request
    text: str
    """What followed the name, less the options."""
    options: Mapping[str, str]
    seen: Standing | None
    """The thread's run when the command arrived. It tells what to gather; decide on the one that a Decision gets."""


@dataclass(frozen=True)
class Desk:
    config: Config
    forge: Forge
    attachments: Attachments
    histories: Histories
    conductor: Conductor
    courier: Courier


@dataclass(frozen=True)
class Command:
    name: str
    takes: str
    summary: str
    run: Callable[[Call, Desk], Awaitable[Decision]]
    """Gathers facts from outside, changing nothing, and returns the decision to make on them."""
    options: tuple[str, ...] = ()
    needs_write: bool = True
    bare: bool = False
    """Whether `/name` is ours even on a thread that has no run."""

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.takes}".strip()


def required(standing: Standing | None) -> Standing:
    if not standing:
        raise Problem(replies.NO_RUN)
    return standing
