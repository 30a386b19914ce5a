"""No sandbox: programs get a clean environment and a private home, and can reach all that the server's user can."""

import os
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.adapters.processes import spawn
from bot.adapters.sandboxes.base import Launch, Mount, environment
from bot.adapters.sandboxes.toolchains import Toolchains

# Only the server holds the pipe's other end, so the read returns when the server dies, however it dies.
TIED_TO_THE_SERVER = '(read -r _ <"/dev/fd/$0"; kill -KILL 0) </dev/null >/dev/null 2>&1 & exec "$@"'


class NoSandbox:
    relocates = False

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._env = Toolchains(environ).env | {
            name: value for name, value in environ.items() if name.lower().endswith("_proxy")
        }

    async def check(self) -> None:
        """There is nothing that could be missing."""

    def where(self, mount: Mount) -> str:
        return str(mount.source)

    @asynccontextmanager
    async def start(self, launch: Launch) -> AsyncIterator[Process]:
        by_name = {mount.name: mount for mount in launch.mounts}
        for mount in launch.mounts:
            folder, _, name = mount.name.partition("/")
            if name:
                link = by_name[folder].source / name
                link.unlink(missing_ok=True)
                link.symlink_to(mount.source)
        theirs, ours = os.pipe()
        try:
            argv = ["/bin/sh", "-c", TIED_TO_THE_SERVER, str(theirs), *launch.argv]
            async with spawn(
                argv, environment(self._env, launch), cwd=launch.cwd.source, stdin=launch.stdin, pass_fds=[theirs]
            ) as process:
                yield process
        finally:
            os.close(theirs)
            os.close(ours)
