"""Joining a connection from the sandbox to one on the host."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

Handler = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def answer(connection: socket.socket, handler: Handler) -> None:
    reader, writer = await asyncio.open_connection(sock=connection)
    try:
        with suppress(OSError):
            await handler(reader, writer)
    finally:
        writer.close()


async def join(one: Streams, other: Streams) -> None:
    async def pour(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while chunk := await source.read(2**18):
                sink.write(chunk)
                await sink.drain()
            return sink.write_eof()
        return sink.close()

    try:
        await asyncio.gather(pour(one[0], other[1]), pour(other[0], one[1]))
    finally:
        one[1].close()
        other[1].close()


def to_local_port(port: int) -> Handler:
    async def forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await join((reader, writer), await asyncio.open_connection("127.0.0.1", port))

    return forward
