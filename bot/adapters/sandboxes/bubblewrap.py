"""Linux namespaces by bubblewrap: the system and its toolchains read-only, and nothing of the operator's."""

import asyncio
import os
import shutil
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from bot.adapters.network import proxy
from bot.adapters.processes import spawn, text
from bot.adapters.sandboxes import doors
from bot.adapters.sandboxes.base import Launch, Mount, environment
from bot.adapters.sandboxes.toolchains import Toolchains, credentials_in
from bot.config import operator
from bot.domain.values import Problem

ROOT = "/shipmate"
ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
FRESH = ("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--tmpfs", "/var/tmp")
# Postgres, among others, refuses to run as root or as a user with no name. Outside, this is the server's user.
IDENTITY = ("--unshare-user", "--uid", "1000", "--gid", "1000", "--hostname", "sandbox")
ACCOUNT = {"USER": "shipmate", "LOGNAME": "shipmate"}
MADE_UP = {
    "/etc/passwd": f"shipmate:x:1000:1000::{ROOT}/home:/bin/sh\nnobody:x:65534:65534::/nonexistent:/bin/false\n",
    "/etc/group": "shipmate:x:1000:\nnogroup:x:65534:\n",
    "/etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
}
SURVEY_SECONDS = 60  # So that a new toolchain needs no restart, and a launch need not look for one.
OR_NONE = 'To run agents with all that the server\'s user has, set `backend = "none"` under `[sandbox]`.'


class Bubblewrap:
    relocates = True

    def __init__(self, config: operator.Sandbox, environ: Mapping[str, str], private: Sequence[Path]) -> None:
        """`private` stays hidden even where it lies inside a folder that is shown."""
        self._config, self._private, self._path = config, private, environ.get("PATH", os.defpath)
        self._environ, self._works = environ, False
        self._toolchains, self._surveyed = Toolchains(environ), time.monotonic()

    def where(self, mount: Mount) -> str:
        return f"{ROOT}/{mount.name}"

    async def check(self) -> None:
        if self._works:
            return
        if not shutil.which("bwrap", path=self._path):
            raise Problem(
                "There is no sandbox, so I run nothing. Install the package `bubblewrap`. macOS has none, so there "
                f'set `backend = "container"`, as `docs/containers.md` shows. {OR_NONE}'
            )
        if missing := [each for each in (*self._config.read, *self._config.write) if not each.exists()]:
            raise Problem(f"`sandbox.read` or `sandbox.write` names `{missing[0]}`, which does not exist.")
        async with self._bwrap([], [], ["/bin/sh", "-c", ":"], b"") as process:
            _, error = await process.communicate()
        if process.returncode:
            raise Problem(
                "bubblewrap cannot make a sandbox here, so I run nothing. It needs user namespaces: on Ubuntu, give "
                f"`bwrap` an AppArmor profile that allows them, as `docs/sandbox.md` shows. {OR_NONE}",
                text(error),
            )
        self._works = True

    @asynccontextmanager
    async def start(self, launch: Launch) -> AsyncIterator[Process]:
        await self.check()
        program = [Path(launch.program)] if launch.program.startswith("/") else []
        if time.monotonic() > self._surveyed + SURVEY_SECONDS:
            self._toolchains, self._surveyed = await asyncio.to_thread(Toolchains, self._environ), time.monotonic()
        options = []
        for mount in launch.mounts:
            options += ["--bind" if mount.writable else "--ro-bind", str(mount.source), self.where(mount)]
        own = self._toolchains.env | ACCOUNT | (proxy.VARIABLES if launch.doors else {})
        for name, value in environment(own, launch).items():
            options += ["--setenv", name, value]
        options += ["--remount-ro", "/", "--chdir", self.where(launch.cwd)]
        async with (
            doors.opened(launch.doors) as (opener, descriptors),
            self._bwrap(
                [*program, doors.PYTHON], options, [*opener, *launch.argv], launch.stdin, descriptors
            ) as process,
        ):
            yield process

    def _host(self, programs: Iterable[Path], files: ExitStack, passed: list[int]) -> list[str]:
        """What is shown of the host. Shallow paths go first, so that the rule for a deeper one wins."""
        roots, named = self._toolchains.of_programs(programs), [*self._config.read, *self._config.write]
        read = [*_outermost(self._toolchains.shown | roots, named), *self._config.read]
        rules = {path: ["--ro-bind-try", str(path), str(path)] for path in read}
        rules |= {path: ["--bind", str(path), str(path)] for path in self._config.write}
        shown = {folder: os.path.realpath(folder) for folder in rules}
        contents = {Path(path): content for path, content in MADE_UP.items() if Path(path) not in named}
        for above in ("/", ROOT):  # The first is for work in /tmp too, but not every manager looks that far up.
            contents |= {Path(above, name): content for name, content in self._toolchains.defaults.items()}
        credentials = [each for each in credentials_in(self._toolchains.prefixes | roots) if each not in named]
        for secret in [os.path.realpath(each) for each in (*self._private, *credentials) if os.access(each, os.F_OK)]:
            for folder, real in shown.items():
                if f"{secret}/".startswith(f"{real.rstrip('/')}/"):
                    seen = folder / Path(secret).relative_to(real)
                    if Path(secret).is_dir():
                        rules[seen] = ["--tmpfs", str(seen)]
                    else:
                        contents[seen] = ""
        for path, content in contents.items():
            if next((rules[each][0] for each in path.parents if each in rules), None) == "--tmpfs":
                continue  # It is hidden with its folder.
            passed.append(_in_memory(content.encode(), files))
            rules[path] = ["--ro-bind-data", str(passed[-1]), str(path)]
        return [word for path in sorted(rules) for word in rules[path]]

    @asynccontextmanager
    async def _bwrap(
        self,
        programs: Iterable[Path],
        options: Sequence[str],
        argv: Sequence[str],
        stdin: bytes | None,
        descriptors: Sequence[int] = (),
    ) -> AsyncIterator[Process]:
        """bwrap's own environment stays readable inside, and its arguments outside, so both are left empty."""
        with ExitStack() as files:
            passed = list(descriptors)
            words = [*ISOLATION, *IDENTITY, *FRESH, *self._host(programs, files, passed), *options]
            arguments = _in_memory(b"".join(os.fsencode(each) + b"\0" for each in words), files)
            command = [shutil.which("bwrap", path=self._path) or "bwrap", "--args", str(arguments), "--", *argv]
            async with spawn(command, {}, stdin=stdin, pass_fds=[arguments, *passed]) as process:
                files.close()
                yield process


def _outermost(paths: set[Path], beside: Iterable[Path]) -> list[Path]:
    """Those that lie in no other, since each mount costs time."""
    around = tuple(f"{each}/" for each in (*paths, *beside))
    return [each for each in paths if not str(each).startswith(around)]


def _in_memory(content: bytes, files: ExitStack) -> int:
    file = files.enter_context(os.fdopen(os.memfd_create("bwrap"), "w+b"))
    file.write(content)
    file.seek(0)
    return file.fileno()
