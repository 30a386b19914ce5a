"""A sandbox with one workspace. As a program, it is a server that starts a script there and waits to be killed."""

import asyncio
import json
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.adapters.sandboxes import choose
from bot.adapters.sandboxes.base import Launch, Mount
from bot.config.sandbox import Sandbox


class Ended(NamedTuple):
    status: int
    out: str
    error: str


class Rig:
    def __init__(self, folder, **settings):
        self.folder, self.settings, self.private = folder, settings, []
        kept = ("HOME", "XDG_RUNTIME_DIR")
        self.environ = {name: os.environ[name] for name in kept if name in os.environ}
        self.environ["PATH"] = f"/usr/bin:/bin:{Path(__file__).parents[3]}/.tools/bin"
        self.workspace = self.mount("workspace", writable=True)
        self._sandbox = None

    @property
    def sandbox(self):
        self._sandbox = self._sandbox or choose(Sandbox(**self.settings), self.environ, self.private)
        return self._sandbox

    def mount(self, name, writable=False):
        (source := self.folder / f'{name}, "odd": yes').mkdir(exist_ok=True)
        return Mount(source, name, writable)

    def start(self, script, *args, program="/bin/sh", env=None, mounts=(), **more):
        argv = [program, "-c", script, *map(str, args)]
        return self.sandbox.start(Launch(argv, program, env or {}, self.workspace, [self.workspace, *mounts], **more))

    async def run(self, script, *args, **more):
        async with asyncio.timeout(60), self.start(script, *args, **more) as process:
            out, error = await process.communicate()
        return Ended(process.returncode, out.decode(), error.decode())

    async def python(self, source, *args, **more):
        """What it prints."""
        ended = await self.run(source, *args, program="/usr/bin/python3", **more)
        assert (ended.status, ended.error) == (0, "")
        return ended.out


def processes_with(word):
    """The machine's processes that have this in their arguments."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [path.parent.name] * (word.encode() in path.read_bytes())
    return found


class Sleepers:
    """A script that leaves two processes behind, one of them in a session of its own."""

    def __init__(self):
        self._seconds = f"300.{secrets.randbelow(10**12):012}"
        self.script = f"trap '' HUP TERM; sleep {self._seconds} & setsid sleep {self._seconds} & "

    def __len__(self):
        return len(processes_with(f"sleep\0{self._seconds}"))


async def echo(reader, writer):
    while chunk := await reader.read(2**16):
        writer.write(chunk)
        await writer.drain()


async def _serve(folder, settings, script, doors):
    rig = Rig(Path(folder), **json.loads(settings))
    async with rig.start(script, doors=dict.fromkeys(json.loads(doors), echo)) as process:
        await process.wait()


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
