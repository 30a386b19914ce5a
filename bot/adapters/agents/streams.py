"""Following an agent's output as it comes."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from bot.adapters.processes import text
from bot.domain.values import Json
from bot.ports.agents import Listener
from bot.ports.workspaces import Program, Workspace

MAX_LINE = 4 * 2**20
MAX_KEPT = 2 * 2**20


@dataclass(frozen=True)
class Exit:
    status: int
    stdout: str
    stderr: str
    """Both are the last lines only, if there were very many."""


class Output:
    """One of a program's streams. The listener hears all of it, and its end is kept."""

    def __init__(self, name: str, stream: asyncio.StreamReader | None, listener: Listener) -> None:
        assert stream
        self._name, self._stream, self._listener, self._kept = name, stream, listener, bytearray()

    def __str__(self) -> str:
        return text(bytes(self._kept))

    async def lines(self) -> AsyncIterator[bytes]:
        pending = b""
        while True:
            chunk = await self._stream.read(2**16)
            self._listener.alive()
            self._kept += chunk
            del self._kept[:-MAX_KEPT]
            *lines, pending = (pending + chunk).split(b"\n")
            if pending and (not chunk or len(pending) > MAX_LINE):
                lines, pending = [*lines, pending], b""
            if lines:
                self._listener.heard(self._name, text(b"\n".join(lines)))
            for line in lines:
                yield line
            if not chunk:
                return
            await asyncio.sleep(0)  # A stream that is never empty would keep the event loop to itself.

    async def events(self) -> AsyncIterator[Json]:
        """The lines that are JSON objects."""
        async for line in self.lines():
            if line.lstrip().startswith(b"{") and (event := _event(line)):
                yield event

    async def follow(self, on_line: Callable[[str], None] | None = None) -> None:
        async for line in self.lines():
            if on_line:
                on_line(text(line))


async def converse(
    workspace: Workspace,
    program: Program,
    listener: Listener,
    on_event: Callable[[Json], Awaitable[None]],
    on_complaint: Callable[[str], None] | None = None,
) -> Exit:
    """Runs a program to its end, or until the handler of its events or of its standard error raises."""
    async with workspace.start(program) as process:
        stdout, stderr = Output("stdout", process.stdout, listener), Output("stderr", process.stderr, listener)

        async def follow() -> None:
            async for event in stdout.events():
                await on_event(event)

        readers = [asyncio.create_task(follow()), asyncio.create_task(stderr.follow(on_complaint))]
        try:
            await asyncio.gather(*readers)
        finally:
            for reader in readers:
                reader.cancel()
        return Exit(await process.wait(), str(stdout), str(stderr))


def _event(line: bytes) -> Json | None:
    try:
        event: Json = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return event
