"""One checkout in the sandbox. The host makes and removes its folder, and never reads what is in it."""

import asyncio
from asyncio.subprocess import Process
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

from bot.adapters.git import scripts
from bot.adapters.git.history import UNCOMMITTED, GitHistory
from bot.adapters.processes import ends, text
from bot.adapters.sandboxes.base import Launch, Mount, Sandbox
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.ports.workspaces import Finished, Program, Unsavable

MAX_BUNDLE = 100 * 2**20
MAX_OUTPUT = 4 * 2**20
GIT_SECONDS = 900


@dataclass
class Checkout:
    folder: Path
    commit: str
    writable: bool
    sandbox: Sandbox
    history: GitHistory
    env: Mapping[str, str]
    redact: Redactor

    def _mount(self, name: str, writable: bool = True) -> Mount:
        return Mount(self.folder / name, name, writable)

    @property
    def _mirror(self) -> Mount:
        return Mount(self.history.mirror.path, "mirror")

    @property
    def state(self) -> str:
        return self.sandbox.where(self._mount("state"))

    def start(self, program: Program) -> AbstractAsyncContextManager[Process]:
        logins = [Mount(source, f"state/{name}", writable=True) for name, source in program.logins.items()]
        return self._start(program, self.writable, [self._mount("state"), *logins])

    def _start(
        self, program: Program, writable: bool, more: Sequence[Mount] = ()
    ) -> AbstractAsyncContextManager[Process]:
        tree, home = self._mount("workspace", writable), self._mount("home")
        mounts = [tree, home, self._mirror, *more]
        for mount in mounts:
            if mount.source.parent == self.folder:
                mount.source.mkdir(parents=True, exist_ok=True)
        env = {**self.env, **program.env, "HOME": self.sandbox.where(home)}
        return self.sandbox.start(Launch(program.argv, env, tree, mounts, program.stdin))

    async def shell(self, command: str, seconds: float) -> Finished:
        """A script of several lines ends at the first that fails, or its last line alone would decide."""
        flags = "-ec" if "\n" in command.strip() else "-c"
        program = Program(["/bin/sh", flags, f"exec 2>&1; {command}"], {"CI": "true"})
        async with self._start(program, writable=True) as process:
            output = asyncio.gather(ends(process.stdout, MAX_OUTPUT), ends(process.stderr, MAX_OUTPUT))
            try:
                status = await asyncio.wait_for(process.wait(), seconds)
            except TimeoutError:
                status = None
        return Finished(status, await asyncio.to_thread(self.redact, text(b"".join(await output))))

    async def git(self, script: str, *args: str) -> bytes:
        argv = ["/bin/sh", "-c", script, "git", self.sandbox.where(self._mirror), self.commit, *args]
        # Without a ceiling, a tree whose `.git` is gone would be taken for part of any repository around it.
        program = Program(argv, {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CEILING_DIRECTORIES": str(self.folder)})
        try:
            async with asyncio.timeout(GIT_SECONDS), self._start(program, writable=True) as process:
                out, error = await asyncio.gather(ends(process.stdout, 2 * MAX_BUNDLE), ends(process.stderr, 10_000))
                if await process.wait():
                    raise Problem("git failed in the workspace.", text(error))
        except TimeoutError:
            raise Problem(f"git did not finish in the workspace within {GIT_SECONDS} s.") from None
        return out

    async def save(self) -> str:
        await self.sandbox.check()
        await self.history.need(self.commit)
        try:
            bundle = await self.git(scripts.SAVE, UNCOMMITTED)
            if len(bundle) >= MAX_BUNDLE:
                raise Problem(f"It is over {MAX_BUNDLE // 2**20} MB. Keep build output and downloads out of it.")
            return await self.history.take(bundle, self.commit) if bundle else self.commit
        except Problem as problem:
            raise Unsavable(f"The work could not be committed. {problem.text}", problem.detail) from None
