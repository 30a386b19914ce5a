"""The `shipmate` executable, as a person or a script runs it, in the home of a world's server."""

import asyncio
import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from handlers import locking
from tests.kit import server
from tests.kit.server import eventually


@dataclass
class Ended:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Running:
    """It leads a process group, as a shell's job does."""

    def __init__(self, argv, env, cwd, stdin, folder):
        self._folder = Path(tempfile.mkdtemp(dir=folder))
        given, out, err = (self._folder / name for name in ("in", "out", "err"))
        given.write_bytes(os.fsencode(stdin))
        with given.open() as given, out.open("w") as out, err.open("w") as err:
            streams = {"stdin": given, "stdout": out, "stderr": err}
            # A test run in a shell's background ignores SIGINT, and so would its children.
            argv = ["/usr/bin/env", "--default-signal=INT", *argv]
            self.process = subprocess.Popen(argv, env=env, cwd=cwd, start_new_session=True, **streams)

    @property
    def out(self):
        return (self._folder / "out").read_text()

    @property
    def err(self):
        return (self._folder / "err").read_text()

    async def run_id(self):
        return (await eventually(lambda: f"a run in {self.err!r}", lambda: re.search(r"Started (r_\w+)", self.err)))[1]

    def ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    async def ends(self, status=0):
        await eventually(lambda: f"{self.process.args} to end: {self.err}", lambda: self.process.poll() is not None)
        assert "Traceback" not in self.err, self.err
        assert self.process.returncode == status, self.out + self.err
        return Ended(status, self.out, self.err)


class Terminal:
    def __init__(self, world):
        self.world, self._started = world, []

    async def served(self):
        """Has `shipmate serve` running in this home."""
        if not self.world.server.running:
            await self.world.server.start()
        return self

    def alone(self, **tables):
        """A home of its own, with no server and no GitHub."""
        own = self.world.configure(**tables)
        own.config.pop("github", None)
        own.write_config()
        return self

    def start(self, *args, env=None, cwd=None, stdin=""):
        own = self.world.server
        argv, env = [server.SHIPMATE, *args], own.env | (env or {})
        self._started.append(Running(argv, env, cwd or own.user_home, stdin, self.world.folder))
        return self._started[-1]

    async def __call__(self, *args, status=0, **options):
        return await self.start(*args, **options).ends(status)

    async def builds(self, checkout, *flags, goal="Add dark mode", **options):
        """The run, as `shipmate run --yes --json` prints it."""
        return (await self("run", goal, "--repo", checkout.path, "--yes", "--json", *flags, **options)).json

    @property
    def contact(self):
        """What `server.json` holds, while a server has the home."""
        with contextlib.suppress(FileNotFoundError):
            if locking.is_held(home := self.world.server.home):
                return json.loads((home / "server.json").read_text())
        return None

    async def close(self):
        for each in self._started:
            each.process.kill()
            await asyncio.to_thread(each.process.wait)
        own = self.world.server
        if not own.running and (hosted := self.contact):
            os.kill(hosted["pid"], signal.SIGKILL)
        if (log := own.home / "server.log").exists():
            print("The hosted server's log:", log.read_text()[-4000:], sep="\n")
            assert "Traceback" not in log.read_text()
