"""Following an agent's output as it comes."""

import asyncio
import json
from collections.abc import Awaitable, Callable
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


async def converse(
    workspace: Workspace, program: Program, listener: Listener, on_event: Callable[[Json], Awaitable[None]]
) -> Exit:
    """Runs a program to its end, handing over each line of standard output that is a JSON object."""

    async def follow(name: str, stream: asyncio.StreamReader | None) -> str:
        assert stream
        kept, pending = bytearray(), b""
        while True:
            chunk = await stream.read(2**16)
            listener.alive()
            kept += chunk
            del kept[:-MAX_KEPT]
            *lines, pending = (pending + chunk).split(b"\n")
            if pending and (not chunk or len(pending) > MAX_LINE):
                lines, pending = [*lines, pending], b""
            if lines:
                listener.heard(name, text(b"\n".join(lines)))
            for line in lines if name == "stdout" else ():
                if line.lstrip().startswith(b"{") and (event := _event(line)):
                    await on_event(event)
            if not chunk:
                return text(bytes(kept))
            await asyncio.sleep(0)  # A stream that is never empty would keep the event loop to itself.

    async with workspace.start(program) as process:
        errors = asyncio.create_task(follow("stderr", process.stderr))
        try:
            stdout, stderr = await follow("stdout", process.stdout), await errors
        finally:
            errors.cancel()
        return Exit(await process.wait(), stdout, stderr)


def _event(line: bytes) -> Json | None:
    try:
        event: Json = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return event
