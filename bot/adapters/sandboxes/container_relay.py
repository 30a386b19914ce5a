"""Many connections over one pair of pipes.

Both ends run this file: the server imports it, and a container gets its text. So it needs nothing but Python 3.8.
"""

from __future__ import annotations

import asyncio
import itertools
import socket
import struct
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

HEADER = struct.Struct("!BQI")  # The kind of frame, its connection, and the length of what follows.
OPEN, DATA, TAKEN, DEAF = range(4)  # DATA with nothing in it ends one direction. DEAF asks for no more.
CHUNK = 2**16
WINDOW = 8  # Chunks under way in one direction, so that a slow reader fills no memory and holds up nobody else.
MAX_CONNECTIONS = 256
LISTENING = b"listening\n"


class Link:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._connections: dict[int, _Connection] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, kind: int, number: int, body: bytes = b"") -> None:
        self._write(HEADER.pack(kind, number, len(body)) + body)

    def keep(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """A task that ends with the link, if not before."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def carry(self, number: int, local: socket.socket) -> asyncio.Future[Any]:
        """Joins a socket to the other end's of the same number, and closes it when both directions have ended."""
        local.setblocking(False)
        self._connections[number] = connection = _Connection(self, number, local)

        def close(_: object) -> None:
            del self._connections[number]
            local.close()

        both = asyncio.ensure_future(asyncio.wait([connection.sending, connection.receiving]))
        both.add_done_callback(close)
        return both

    async def run(self, frames: asyncio.StreamReader, opened: Callable[[int, int], None] | None = None) -> None:
        """Until the other end is gone. `opened` is given a new connection's number and port."""
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    kind, number, length = HEADER.unpack(await frames.readexactly(HEADER.size))
                    if length > CHUNK:
                        return
                    body = await frames.readexactly(length)
                    if number in self._connections:
                        self._connections[number].hear(kind, body)
                    elif kind == OPEN and opened:
                        opened(number, int(body))
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)


class _Connection:
    def __init__(self, link: Link, number: int, local: socket.socket) -> None:
        self._link, self._number, self._local = link, number, local
        self._room, self._loop = asyncio.Semaphore(WINDOW), asyncio.get_running_loop()
        self._arrived: asyncio.Queue[bytes] = asyncio.Queue(WINDOW)
        self.sending, self.receiving = link.keep(self._send()), link.keep(self._receive())

    def hear(self, kind: int, body: bytes) -> None:
        if kind == DATA:
            self._arrived.put_nowait(body)
        elif kind == TAKEN:
            self._room.release()
        elif kind == DEAF:
            self.sending.cancel()

    async def _send(self) -> None:
        with suppress(OSError):
            while await self._room.acquire() and (chunk := await self._loop.sock_recv(self._local, CHUNK)):
                self._link.send(DATA, self._number, chunk)
        self._link.send(DATA, self._number)

    async def _receive(self) -> None:
        try:
            while chunk := await self._arrived.get():
                await self._loop.sock_sendall(self._local, chunk)
                self._link.send(TAKEN, self._number)
            self._local.shutdown(socket.SHUT_WR)
        except OSError:
            self._link.send(DEAF, self._number)


async def _inside(ports: list[str]) -> None:
    def write(frame: bytes) -> None:
        sys.stdout.buffer.write(frame)
        sys.stdout.buffer.flush()

    async def accept(door: socket.socket, port: str) -> None:
        door.setblocking(False)
        while True:
            local, _ = await loop.sock_accept(door)
            await room.acquire()
            local.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.send(OPEN, number := next(numbers), port.encode())
            link.carry(number, local).add_done_callback(lambda _: room.release())

    loop, link, frames = asyncio.get_running_loop(), Link(write), asyncio.StreamReader()
    numbers, room = itertools.count(), asyncio.Semaphore(MAX_CONNECTIONS)
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(frames), sys.stdin)
    for port in ports:
        link.keep(accept(socket.create_server(("127.0.0.1", int(port)), backlog=512), port))
    write(LISTENING)
    await link.run(frames)


if __name__ == "__main__":
    asyncio.run(_inside(sys.argv[1:]))
