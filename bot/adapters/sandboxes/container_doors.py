"""Doors for a container. A second container owns the network and relays them over the engine's standard streams.

No socket or program of the host is shared, so the engine may be in a virtual machine.
"""

import asyncio
import inspect
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.adapters.network.pipes import Handler, answer
from bot.adapters.processes import ends, text
from bot.adapters.sandboxes import container_relay as relay
from bot.adapters.sandboxes.container_engine import Engine, Job
from bot.domain.values import Problem

LIMITS = ("--memory", "512m", "--pids-limit", "32")


@asynccontextmanager
async def opened(doors: Mapping[int, Handler], engine: Engine, image: str) -> AsyncIterator[str | None]:
    """The name of the container whose network has these doors."""
    if not doors:
        yield None
        return
    argv = ["python3", "-ISc", inspect.getsource(relay), *map(str, doors)]
    async with engine.run(Job(image, argv, "python3", LIMITS, stdin=None)) as running:
        to_relay, from_relay = running.process.stdin, running.process.stdout
        assert to_relay
        assert from_relay
        if await from_relay.readline() != relay.LISTENING:
            said = text(await ends(running.process.stderr, 4000))
            raise Problem(f"The sandbox's network did not start in `{image}`. It needs Python 3.8 or newer.", said)
        link = relay.Link(lambda frame: None if to_relay.is_closing() else to_relay.write(frame))

        def connect(number: int, port: int) -> None:
            near, far = socket.socketpair()
            link.carry(number, near)
            link.keep(answer(far, doors[port]))

        serving = asyncio.create_task(link.run(from_relay, connect))
        try:
            yield running.name
        finally:
            serving.cancel()
            await asyncio.wait([serving])
