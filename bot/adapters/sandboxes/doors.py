"""Ports on a sandbox's own loopback whose connections the host answers.

A few lines of Python open them from inside, hand the listening sockets out, and become the program. No relay runs.
"""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from bot.adapters.network.pipes import Handler, answer

PYTHON = Path(sys.executable).resolve()
OPENER = """
import _signal, _socket, posix, sys
channel, ports, *argv = sys.argv[1:]
channel = _socket.socket(fileno=int(channel))
for port in ports.split(","):
    door = _socket.socket()
    door.bind(("127.0.0.1", int(port)))
    door.listen(512)
    channel.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, door.fileno().to_bytes(4, sys.byteorder))])
    door.close()
channel.close()
for ignored_by_python in _signal.SIGPIPE, _signal.SIGXFSZ:
    _signal.signal(ignored_by_python, _signal.SIG_DFL)
posix.execv(argv[0], argv)
"""
MAX_CONNECTIONS = 256


@asynccontextmanager
async def opened(doors: Mapping[int, Handler]) -> AsyncIterator[tuple[list[str], list[int]]]:
    """The words to put before the program's own, and the descriptors to pass to it."""
    if not doors:
        yield [], []
        return
    ours, theirs = socket.socketpair()
    listeners: list[socket.socket] = []
    tasks: set[asyncio.Task[None]] = set()
    loop, room = asyncio.get_running_loop(), asyncio.Semaphore(MAX_CONNECTIONS)

    def keep(task: asyncio.Task[None]) -> None:
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    async def accept(listener: socket.socket, handler: Handler) -> None:
        while await room.acquire():
            keep(answering := asyncio.create_task(answer((await loop.sock_accept(listener))[0], handler)))
            answering.add_done_callback(lambda _: room.release())

    def receive() -> None:
        _, (descriptor,), _, _ = socket.recv_fds(ours, 1, 1)
        listeners.append(listener := socket.socket(fileno=descriptor))
        listener.setblocking(False)
        listener.set_inheritable(False)
        keep(asyncio.create_task(accept(listener, doors[listener.getsockname()[1]])))
        if len(listeners) == len(doors):
            loop.remove_reader(ours)

    with ours, theirs:
        loop.add_reader(ours, receive)
        try:
            yield [str(PYTHON), "-ISc", OPENER, str(theirs.fileno()), ",".join(map(str, doors))], [theirs.fileno()]
        finally:
            loop.remove_reader(ours)
            for task in tasks:
                task.cancel()
            try:
                await asyncio.gather(*tasks, return_exceptions=True)
            finally:
                for listener in listeners:
                    listener.close()
