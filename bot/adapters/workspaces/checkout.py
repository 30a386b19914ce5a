"""One checkout in the sandbox. The host makes and removes its folders, and never reads what is in them."""

import asyncio
import io
import os
import re
import shutil
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.adapters.git import scripts, submodule_scripts
from bot.adapters.git.history import UNCOMMITTED, GitHistory
from bot.adapters.git.survey import uses
from bot.adapters.network import proxy
from bot.adapters.network.pipes import Handler, to_local_port
from bot.adapters.processes import ends, text
from bot.adapters.sandboxes.base import Launch, Mount, Sandbox
from bot.adapters.workspaces import services
from bot.adapters.workspaces.folders import folder_name
from bot.domain.hosts import Reach
from bot.domain.redaction import SHORTEST, Redactor
from bot.domain.settings import Service
from bot.domain.values import Problem
from bot.ports.workspaces import Finished, Program, Unsavable

MAX_BUNDLE = 100 * 2**20
MAX_OUTPUT = 4 * 2**20
GIT_SECONDS = 900


# Takes the values on standard input, and removes each file below its arguments that holds one.
FORGET = 'chmod -R u+rwX "$@"; grep -rlF --null -f - -- "$@" | xargs -0 rm -f'
MISSING_TOOL = re.compile(r"(?:command |: )not found\s*$|env: .*: No such file", re.MULTILINE)


@dataclass(frozen=True)
class Surroundings:
    """What is the same for every checkout."""

    sandbox: Sandbox
    environ: Mapping[str, str]
    redact: Redactor


@dataclass
class Checkout:
    around: Surroundings
    history: GitHistory
    folder: Path
    commit: str
    base: str
    """The trusted commit that it builds on."""
    env: dict[str, str]
    image: str | None
    reach: Reach
    on_traffic: Callable[[proxy.Proxy], Awaitable[None]]
    services: Mapping[str, Service] = field(default_factory=dict)
    writable: bool = True
    state: Path | None = None
    left_out: Sequence[str] = ()

    @property
    def submodules(self) -> Path:
        """The run's own bare repository of its submodules' commits."""
        return self.folder.with_name("submodules")

    @property
    def sandbox(self) -> Sandbox:
        return self.around.sandbox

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
            async with self._online(program, [self._mount("state"), *logins], needs_services=False) as (process, _):
                yield process
        finally:
            self._unhide()

    async def read(self, name: str) -> str:
        argv = ["/bin/sh", "-c", '[ -f "$0" ] && tail -c "$1" "$0"', self.where(name), str(MAX_OUTPUT)]
        async with self.sandbox.start(self._launch(Program(argv), [self._mount("state")])) as process:
            return text((await process.communicate())[0])

    async def shell(self, command: str, seconds: float) -> Finished:
        """A script of several lines ends at the first that fails, or its last line alone would decide."""
        flags = "-ec" if "\n" in command.strip() else "-c"
        program = Program(["/bin/sh", flags, f"exec 2>&1; {command}"], {"CI": self.env.get("CI", "true")})
        async with self._online(program, [], needs_services=True) as (process, way_out):
            output = asyncio.gather(ends(process.stdout, MAX_OUTPUT), ends(process.stderr, MAX_OUTPUT))
            try:
                status = await asyncio.wait_for(process.wait(), seconds)
            except TimeoutError:
                status = None
        said = text(b"".join(await output))
        if status and (status == 127 or MISSING_TOOL.search(said[-2000:])):
            said += "\nA program is missing. If the server has it, put it on PATH or name its folder in `sandbox.read`."
        if status != 0 and way_out.refused:
            said += f"\nThe sandbox refused {', '.join(sorted(way_out.refused)[:5])}. See `sandbox.allow_hosts`."
        return Finished(status, await asyncio.to_thread(self.around.redact, said))

    async def reports(self) -> list[str]:
        """A test may be named for its parameters, and a gate's secret may be one."""
        found = [text(each) for each in (await self.git(scripts.TAKE_REPORTS)).split(b"\0") if each]
        return [await asyncio.to_thread(self.around.redact, each) for each in found]

    async def forget(self, secrets: Iterable[str]) -> None:
        """Removes the files into which `setup` wrote its secrets, such as an `.npmrc`."""
        lines = [line.strip() for each in secrets for line in each.splitlines()]
        # A key's first and last lines are also in every library that reads keys.
        if lines := [line for line in lines if len(line) >= SHORTEST and not line.startswith("-----")]:
            argv = ["/bin/sh", "-c", FORGET, "forget", self.where("workspace"), self.where("home")]
            await self._offline(Program(argv, stdin="\n".join(lines).encode()), "Removing the secrets of `setup`")

    async def git(self, script: str, *args: str, online: bool = False) -> bytes:
        argv = ["/bin/sh", "-c", script, "git", self.where("mirror"), self.commit, *args]
        # Without a ceiling, a tree whose `.git` is gone would be taken for part of any repository around it.
        program = Program(argv, {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CEILING_DIRECTORIES": str(self.folder)})
        if not online:
            return await self._offline(program, "git")
        async with self._online(program, [], needs_services=False) as (process, _):
            return await _output(process, "git")

    async def _offline(self, program: Program, what: str) -> bytes:
        async with self.sandbox.start(self._launch(program)) as process:
            return await _output(process, what)

    async def save(self) -> str:
        await self.sandbox.check()
        await self.history.need(self.commit)
        if not (self.folder / "workspace").is_dir():
            raise Unsavable("The workspace was removed before its work could be committed.")
        self._unhide()
        try:
            if (await uses(self.history.mirror, self.commit)).submodules:
                self.left_out = sorted(set(text(await self.git(submodule_scripts.SETTLE)).splitlines()))
            bundle = await self.git(scripts.SAVE, UNCOMMITTED)
            if len(bundle) >= MAX_BUNDLE:
                raise Problem(f"It is over {MAX_BUNDLE // 2**20} MB. Keep build output and downloads out of it.")
            if not bundle:
                return self.commit
            await self._save_lfs_objects(head := await self.history.take(bundle, self.commit))
            return head
        except Problem as problem:
            raise Unsavable(f"The work could not be committed. {problem.text}", problem.detail) from None

    async def _save_lfs_objects(self, head: str) -> None:
        used = [(await uses(self.history.mirror, each)).lfs for each in (self.commit, head)]
        if not any(used) or not (wanted := await self.history.lfs.unknown(self.commit, head)):
            return
        if sum(each.size for each in wanted) >= MAX_BUNDLE:
            raise Problem(f"Its new LFS files come to over {MAX_BUNDLE // 2**20} MB.")
        taken = io.BytesIO(await self.git(scripts.TAKE_LFS_OBJECTS, *(str(each.place) for each in wanted)))
        sizes = (int(line) if (line := taken.readline(20).strip()).isdigit() else 0 for _ in wanted)
        await self.history.lfs.keep(wanted, {each: taken.read(next(sizes)) for each in wanted})

    def _mount(self, name: str, writable: bool = True) -> Mount:
        if name == "mirror":
            return Mount(self.history.mirror.path, name)
        if name == "submodules":
            return Mount(self.submodules, name)
        source = self.state if name == "state" and self.state else self.folder / name
        source.mkdir(parents=True, exist_ok=True)
        return Mount(source, name, writable)

    def _launch(self, program: Program, more: Sequence[Mount] = ()) -> Launch:
        tree = self._mount("workspace", self.writable)
        env = {"LANG": "C.UTF-8", "TERM": "dumb", "TZ": "UTC", "HOME": self.where("home"), **program.env}
        mounts = [tree, self._mount("home"), self._mount("mirror"), *more]
        mounts += [self._mount("submodules")] if self.submodules.exists() else []
        return Launch(program.argv, program.argv[0], env, tree, mounts, program.stdin, image=self.image)

    @asynccontextmanager
    async def _online(
        self, program: Program, more: Sequence[Mount], *, needs_services: bool
    ) -> AsyncIterator[tuple[Process, proxy.Proxy]]:
        reach = replace(self.reach, named=[*self.reach.named, *program.hosts])
        way_out = proxy.Proxy(reach, self.around.environ)
        doors: dict[int, Handler] = {port: to_local_port(port) for port in reach.local_ports} | {proxy.PORT: way_out}
        launch = self._launch(replace(program, env={**self.env, **program.env}), more)
        argv = services.beside(self.services, launch.argv, required=needs_services)
        try:
            async with self.sandbox.start(replace(launch, argv=argv, doors=doors)) as process:
                yield process, way_out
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


async def _output(process: Process, what: str) -> bytes:
    try:
        async with asyncio.timeout(GIT_SECONDS):
            out, error = await asyncio.gather(ends(process.stdout, 2 * MAX_BUNDLE), ends(process.stderr, 10_000))
            if await process.wait():
                raise Problem(f"{what} failed in the workspace.", text(error))
    except TimeoutError:
        raise Problem(f"{what} did not finish in the workspace within {GIT_SECONDS} s.") from None
    return out


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
