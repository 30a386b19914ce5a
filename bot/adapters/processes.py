"""Programs on the host that never outlive their caller's interest in them."""

import asyncio
import os
import signal
import tempfile
from asyncio.subprocess import PIPE, Process, SubprocessStreamProtocol
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Protocol

GRACE_SECONDS = 2


class Readable(Protocol):
    async def read(self, most: int, /) -> bytes: ...


class _GroupProtocol(SubprocessStreamProtocol):
    """Ends the process group with its leader, so that a child left holding the output cannot hold the run."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        assert isinstance(transport, asyncio.SubprocessTransport)
        self.transport = transport
        self.exited = asyncio.Event()

    def end_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.transport.get_pid(), signal.SIGKILL)

    def process_exited(self) -> None:
        self.end_group()
        self.exited.set()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self.transport.close)
        super().process_exited()


@asynccontextmanager
async def spawn(
    argv: Sequence[str],
    env: Mapping[str, str],
    *,
    cwd: Path | None = None,
    stdin: bytes | None = b"",
    pass_fds: Sequence[int] = (),
) -> AsyncIterator[Process]:
    loop = asyncio.get_running_loop()
    with tempfile.TemporaryFile() as source:
        source.write(stdin or b"")
        source.seek(0)
        transport, protocol = await loop.subprocess_exec(
            lambda: _GroupProtocol(limit=2**20, loop=loop),
            *argv,
            env=env,
            cwd=cwd,
            stdin=PIPE if stdin is None else source,
            stdout=PIPE,
            stderr=PIPE,
            pass_fds=pass_fds,
            start_new_session=True,
        )
    try:
        yield Process(transport, protocol, loop)
    finally:
        if not protocol.exited.is_set():
            protocol.end_group()
            await protocol.exited.wait()
        transport.close()


async def ends(stream: Readable | None, limit: int) -> bytes:
    """All of a stream if it is within the limit, and otherwise its start and its end."""
    assert stream
    kept, cut = bytearray(), False
    while chunk := await stream.read(2**18):
        kept += chunk
        if len(kept) > limit:
            del kept[limit // 4 : -limit // 2]
            cut = True
    if cut:
        kept[limit // 4 : limit // 4] = b"\n[...]\n"
    return bytes(kept)


def text(raw: bytes) -> str:
    return raw.decode(errors="replace").replace("\0", "\ufffd")
