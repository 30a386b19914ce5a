"""One checkout in the sandbox. The host makes and removes its folders, and never reads what is in them."""

import asyncio
import hashlib
import os
import shutil
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bot.adapters.git import scripts
from bot.adapters.git.history import UNCOMMITTED, GitHistory
from bot.adapters.network import proxy
from bot.adapters.network.pipes import Handler, to_local_port
from bot.adapters.processes import ends, text
from bot.adapters.sandboxes.base import Launch, Mount, Sandbox
from bot.domain.hosts import Reach
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.ports.workspaces import Finished, Program, Unsavable

MAX_BUNDLE = 100 * 2**20
MAX_OUTPUT = 4 * 2**20
GIT_SECONDS = 900


def folder_name(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


@dataclass
class Checkout:
    folder: Path
    commit: str
    writable: bool
    sandbox: Sandbox
    history: GitHistory
    env: Mapping[str, str]
    reach: Reach
    server_environ: Mapping[str, str]
    redact: Redactor
    on_traffic: Callable[[proxy.Proxy], Awaitable[None]]
    state: Path | None = None

    def where(self, name: str) -> str:
        top, slash, rest = name.partition("/")
        return self.sandbox.where(self._mount(top)) + slash + rest

    def remembering(self, conversation: str) -> "Checkout":
        return replace(self, state=self.folder.with_name(folder_name(f"conversation {conversation}")))

    @asynccontextmanager
    async def start(self, program: Program) -> AsyncIterator[Process]:
        for name, content in program.files.items():
            self._cleared(name).write_bytes(content)
        for name in program.logins:
            self._cleared(name).touch()
        for name in program.hidden:
            if os.path.lexists(found := self.folder / "workspace" / name):
                (self.folder / "hidden").mkdir(exist_ok=True)
                found.rename(self.folder / "hidden" / name)
        logins = [Mount(source, name, writable=True) for name, source in program.logins.items()]
        try:
            async with self._online(program, self.writable, [self._mount("state"), *logins]) as process:
                yield process
        finally:
            self._unhide()

    async def read(self, name: str) -> str:
        argv = ["/bin/sh", "-c", '[ -f "$0" ] && tail -c "$1" "$0"', self.where(name), str(MAX_OUTPUT)]
        async with self.sandbox.start(self._launch(Program(argv), False, [self._mount("state")])) as process:
            return text((await process.communicate())[0])

    async def shell(self, command: str, seconds: float) -> Finished:
        """A script of several lines ends at the first that fails, or its last line alone would decide."""
        flags = "-ec" if "\n" in command.strip() else "-c"
        program = Program(["/bin/sh", flags, f"exec 2>&1; {command}"], {"CI": "true"})
        async with self._online(program, writable=True) as process:
            output = asyncio.gather(ends(process.stdout, MAX_OUTPUT), ends(process.stderr, MAX_OUTPUT))
            try:
                status = await asyncio.wait_for(process.wait(), seconds)
            except TimeoutError:
                status = None
        return Finished(status, await asyncio.to_thread(self.redact, text(b"".join(await output))))

    async def git(self, script: str, *args: str) -> bytes:
        argv = ["/bin/sh", "-c", script, "git", self.where("mirror"), self.commit, *args]
        # Without a ceiling, a tree whose `.git` is gone would be taken for part of any repository around it.
        program = Program(argv, {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CEILING_DIRECTORIES": str(self.folder)})
        try:
            async with asyncio.timeout(GIT_SECONDS), self.sandbox.start(self._launch(program, True)) as process:
                out, error = await asyncio.gather(ends(process.stdout, 2 * MAX_BUNDLE), ends(process.stderr, 10_000))
                if await process.wait():
                    raise Problem("git failed in the workspace.", text(error))
        except TimeoutError:
            raise Problem(f"git did not finish in the workspace within {GIT_SECONDS} s.") from None
        return out

    async def save(self) -> str:
        await self.sandbox.check()
        await self.history.need(self.commit)
        self._unhide()
        try:
            bundle = await self.git(scripts.SAVE, UNCOMMITTED)
            if len(bundle) >= MAX_BUNDLE:
                raise Problem(f"It is over {MAX_BUNDLE // 2**20} MB. Keep build output and downloads out of it.")
            return await self.history.take(bundle, self.commit) if bundle else self.commit
        except Problem as problem:
            raise Unsavable(f"The work could not be committed. {problem.text}", problem.detail) from None

    def _mount(self, name: str, writable: bool = True) -> Mount:
        if name == "mirror":
            return Mount(self.history.mirror.path, name)
        source = self.state if name == "state" and self.state else self.folder / name
        source.mkdir(parents=True, exist_ok=True)
        return Mount(source, name, writable)

    def _launch(self, program: Program, writable: bool, more: Sequence[Mount] = ()) -> Launch:
        tree = self._mount("workspace", writable)
        env = {**self.env, "HOME": self.where("home"), **program.env}
        return Launch(program.argv, env, tree, [tree, self._mount("home"), self._mount("mirror"), *more], program.stdin)

    @asynccontextmanager
    async def _online(self, program: Program, writable: bool, more: Sequence[Mount] = ()) -> AsyncIterator[Process]:
        reach = replace(self.reach, named=[*self.reach.named, *program.hosts])
        way_out = proxy.Proxy(reach, self.server_environ)
        doors: dict[int, Handler] = {port: to_local_port(port) for port in reach.local_ports} | {proxy.PORT: way_out}
        launch = replace(self._launch(program, writable, more), doors=doors)
        try:
            async with self.sandbox.start(launch) as process:
                yield process
        finally:
            if way_out.allowed or way_out.refused:
                await self.on_traffic(way_out)

    def _cleared(self, name: str) -> Path:
        """A free place for a file. Nothing runs in the folder now, so no link that an agent left can lead out of it."""
        top, *folders, last = name.split("/")
        path = self._mount(top).source
        for part in folders:
            if (path := path / part).is_symlink() or not path.is_dir():
                _remove(path)
                path.mkdir()
        _remove(path / last)
        return path / last

    def _unhide(self) -> None:
        for each in (self.folder / "hidden").glob("*"):
            each.rename(self._cleared(f"workspace/{each.name}"))


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
