"""What a command is, and what it is given."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

from bot.commands.table import Command
from bot.config.operator import Config
from bot.domain.access import Caller
from bot.domain.agents import Image
from bot.domain.requests import Post, Request
from bot.domain.run import Standing
from bot.domain.tickets import Ticket
from bot.domain.values import Problem
from bot.engine.conductor import Conductor
from bot.messages import replies
from bot.messages.blocks import Message
from bot.ports.forge import Attachments, Forge, LocalRepos
from bot.ports.git import Histories
from bot.ports.trackers import Tracker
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
    images: Sequence[Image] = ()
    caller: Caller | None = None
    """If it came with a token, and not from a thread."""
    ticket: Ticket | None = None
    """What a run that it begins is for."""


@dataclass(frozen=True)
class Desk:
    config: Config
    forge: Forge
    local: LocalRepos
    attachments: Attachments | None
    histories: Histories
    conductor: Conductor
    courier: Courier
    trackers: Sequence[Tracker] = ()

    async def images(self, call: Call, posts: Sequence[tuple[Post, str]]) -> list[Image]:
        """Those that came with the command, or else those that these posts show."""
        if call.caller or not self.attachments:
            return list(call.images)
        return await self.attachments.shown_in(call.request.thread, posts)


def handler(command: Command) -> Callable[[Call, Desk], Awaitable[Decision]]:
    return resolve_name(f"bot.commands.{command.run}")  # type: ignore[no-any-return]


def required(standing: Standing | None) -> Standing:
    if not standing:
        raise Problem(replies.NO_RUN)
    return standing
