"""An agent that takes one prompt, prints its progress as lines of JSON, and exits."""

import time
from abc import ABC, abstractmethod
from contextlib import AsyncExitStack, suppress

from bot.adapters.agents.base import Call, CommandLine, Refused, failure
from bot.adapters.agents.logins import one_renewal
from bot.adapters.agents.streams import converse
from bot.domain import quota
from bot.domain.agents import Reply
from bot.domain.values import Json
from bot.ports.workspaces import Program


class Transcript(ABC):
    """What one call's events have shown so far."""

    def __init__(self, call: Call) -> None:
        self.call, self.listener = call, call.listener
        self.earlier: Json = call.brief.session or {}
        self.answer, self.error, self.finished = "", "", False
        self.denied: list[str] = []

    @abstractmethod
    async def event(self, event: Json) -> None: ...

    def complaint(self, line: str) -> None:  # noqa: B027
        """A line of standard error."""

    def end_if_refused(self, error: str, status: int | None = None) -> None:
        """For an error that the agent is about to retry, which is no use if the login or the quota is at fault."""
        if reply := quota.refusal(error, time.time(), status):
            raise Refused(reply)


class Headless(CommandLine):
    transcript: type[Transcript]

    @abstractmethod
    def program(self, call: Call) -> Program: ...

    async def talk(self, call: Call) -> Reply:
        return await self.follow(call, self.program(call))

    async def follow(self, call: Call, program: Program) -> Reply:
        heard = self.transcript(call)

        async def on_event(event: Json) -> None:
            # Formats change between versions. An event that we cannot read must not cost the work.
            with suppress(LookupError, TypeError, AttributeError, ValueError):
                await heard.event(event)

        program = self.completed(call, program)
        async with AsyncExitStack() as stack:
            for login in program.logins.values():
                await stack.enter_async_context(one_renewal(login, (call.brief.model or "").partition("/")[0]))
            ended = await converse(call.workspace, program, call.listener, on_event, heard.complaint)
        if ended.status == 0 and heard.finished and not heard.error:
            denials = [f"Denied: {each}" for each in heard.denied]
            return Reply(ending="answered", text=heard.answer, detail="\n".join([heard.answer, *denials]))
        return failure(heard.error or ended.stderr[-4000:], ended.status)
