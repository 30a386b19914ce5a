"""Linux namespaces by bubblewrap: the system and its toolchains read-only, and nothing of the operator's."""

import os
import shutil
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from bot.adapters.network import proxy
from bot.adapters.processes import spawn, text
from bot.adapters.sandboxes import doors
from bot.adapters.sandboxes.base import Launch, Mount, environment, inherited
from bot.adapters.sandboxes.toolchains import Toolchains, credentials_in, system_folders
from bot.config import operator
from bot.domain.values import Problem

ROOT = "/shipmate"
ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
FRESH = ("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp")
OR_NONE = 'To run agents with all that the server\'s user has, set `backend = "none"` under `[sandbox]`.'


class Bubblewrap:
    relocates = True

    def __init__(self, config: operator.Sandbox, environ: Mapping[str, str], private: Sequence[Path]) -> None:
        """`private` stays hidden even where it lies inside a folder that is shown."""
        self._config, self._private, self._path = config, private, environ.get("PATH", os.defpath)
        self._toolchains = Toolchains(Path(environ.get("HOME", "/")))
        self._system, self._roots = system_folders(), self._toolchains.behind(self._path)
        self._env, self._works = inherited(environ), False

    def where(self, mount: Mount) -> str:
        return f"{ROOT}/{mount.name}"

    async def check(self) -> None:
        if self._works:
            return
        if not shutil.which("bwrap", path=self._path):
            raise Problem(f"There is no sandbox, so I run nothing. Install the package `bubblewrap`. {OR_NONE}")
        if missing := [each for each in (*self._config.read, *self._config.write) if not each.exists()]:
            raise Problem(f"`sandbox.read` or `sandbox.write` names `{missing[0]}`, which does not exist.")
        async with self._bwrap(self._host(set()), ["/bin/sh", "-c", ":"], b"") as process:
            _, error = await process.communicate()
        if process.returncode:
            raise Problem(
                "bubblewrap cannot make a sandbox here, so I run nothing. It needs user namespaces: on Ubuntu, give "
                f"`bwrap` an AppArmor profile that allows them, and in a container, see `docs/security.md`. {OR_NONE}",
                text(error),
            )
        self._works = True

    @asynccontextmanager
    async def start(self, launch: Launch) -> AsyncIterator[Process]:
        await self.check()
        program = [Path(launch.program)] if launch.program.startswith("/") else []
        options = self._host(self._toolchains.of_programs([*program, doors.PYTHON]))
        for mount in launch.mounts:
            options += ["--bind" if mount.writable else "--ro-bind", str(mount.source), self.where(mount)]
        for name, value in environment(self._env | (proxy.VARIABLES if launch.doors else {}), launch).items():
            options += ["--setenv", name, value]
        options += ["--remount-ro", "/", "--chdir", self.where(launch.cwd)]
        async with (
            doors.opened(launch.doors) as (opener, descriptors),
            self._bwrap(options, [*opener, *launch.argv], launch.stdin, descriptors) as process,
        ):
            yield process

    def _host(self, program_roots: set[Path]) -> list[str]:
        """What is shown of the host. Shallow paths go first, so that the rule for a deeper one wins."""
        roots = self._roots | program_roots
        shown = dict.fromkeys([*self._system, *roots, *self._config.read], "--ro-bind-try")
        shown |= dict.fromkeys(self._config.write, "--bind")
        rules = {
            path: [how, str(path), str(path)]
            for path, how in shown.items()
            if path in self._config.write or path in self._config.read or not shown.keys() & set(path.parents)
        }
        for folder in list(rules):
            real = folder.resolve()
            for secret in (*self._private, *credentials_in(roots & {folder})):
                if secret.exists() and secret.resolve().is_relative_to(real):
                    seen = folder / secret.resolve().relative_to(real)
                    rules[seen] = ["--tmpfs", str(seen)] if secret.is_dir() else ["--ro-bind", "/dev/null", str(seen)]
        return [*ISOLATION, *FRESH, *(word for path in sorted(rules) for word in rules[path])]

    @asynccontextmanager
    async def _bwrap(
        self, options: Sequence[str], argv: Sequence[str], stdin: bytes | None, descriptors: Sequence[int] = ()
    ) -> AsyncIterator[Process]:
        """bwrap's own environment stays readable inside, and its arguments outside, so both are left empty."""
        with os.fdopen(os.memfd_create("bwrap"), "w+b") as file:
            file.write(b"".join(os.fsencode(each) + b"\0" for each in options))
            file.seek(0)
            command = [shutil.which("bwrap", path=self._path) or "bwrap", "--args", str(file.fileno()), "--", *argv]
            async with spawn(command, {}, stdin=stdin, pass_fds=[file.fileno(), *descriptors]) as process:
                yield process
