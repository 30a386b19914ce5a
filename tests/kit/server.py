"""A real `shipmate serve` process, with a home of its own and nothing of the machine's environment."""

import asyncio
import contextlib
import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

from tests.kit.github import WEBHOOK_SECRET

SHIPMATE = str(Path(sys.executable).with_name("shipmate"))
PATIENCE = 60


async def eventually(what, probe, seconds=PATIENCE):
    """The probe's first true result. It may be a coroutine function."""
    deadline = time.monotonic() + seconds
    while True:
        result = probe()
        if result := await result if asyncio.iscoroutine(result) else result:
            return result
        assert time.monotonic() < deadline, f"waited {seconds} s for {what() if callable(what) else what}"
        await asyncio.sleep(0.03)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


class Server:
    def __init__(self, folder, session, config):
        self.home, self.user_home, self.log_path = folder / "home", folder / "user", folder / "server.log"
        self.session, self.config, self.process = session, config, None
        self.home.mkdir(parents=True)
        self.user_home.mkdir()
        tools = dict.fromkeys(
            str(Path(found).parent) for name in ("git", "git-lfs", "bwrap") if (found := shutil.which(name))
        )
        self.env = {"PATH": ":".join(dict.fromkeys(["/usr/bin", "/bin", *tools])), "HOME": str(self.user_home)}
        self.env |= {"SHIPMATE_HOME": str(self.home), "WEBHOOK_SECRET": WEBHOOK_SECRET}

    async def start(self, *options):
        contact = self.home / "server.json"
        contact.unlink(missing_ok=True)
        self.write_config()
        with self.log_path.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen([SHIPMATE, "serve", *options], env=self.env, cwd=self.user_home, **streams)
        await eventually("the server to start", lambda: contact.exists() or self.process.poll() is not None)
        assert self.running, self.log
        self.url, self.token = map(json.loads(contact.read_text()).get, ("url", "token"))

    def write_config(self):
        (self.home / "config.toml").write_text("".join(f"{key} = {toml(each)}\n" for key, each in self.config.items()))

    @property
    def running(self):
        return bool(self.process) and self.process.poll() is None

    @property
    def log(self):
        return self.log_path.read_text()

    async def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        await eventually("the server to end", lambda: not self.running)
        return self.process.returncode

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def get(self, path):
        async with self.session.get(self.url + path, headers={"Authorization": f"Bearer {self.token}"}) as reply:
            assert reply.status == 200, await reply.text()
            return await reply.json()

    def query(self, sql, *values):
        """Reads the database, for what no door shows."""
        opened = sqlite3.connect(self.home / "shipmate.db", timeout=30, isolation_level=None)
        with contextlib.closing(opened) as connection:
            return connection.execute(sql, values).fetchall()

    def freeze(self, change, when):
        """Has the server hang just before a write, such as `UPDATE ON steps`, so that a kill lands exactly there."""
        endless = "WITH RECURSIVE spin(n) AS (SELECT 1 UNION ALL SELECT n FROM spin) SELECT count(*) FROM spin"
        self.query(f"CREATE TRIGGER freeze BEFORE {change} WHEN {when} BEGIN SELECT ({endless}); END")

    def thaw(self):
        """Only once it is dead, since a frozen server holds the database's lock."""
        self.query("DROP TRIGGER IF EXISTS freeze")

    async def refusal(self):
        """What one more `shipmate serve` in this home prints as it exits with status 2."""
        self.write_config()
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = await asyncio.create_subprocess_exec(SHIPMATE, "serve", env=self.env, cwd=self.user_home, **streams)
        try:
            said = (await asyncio.wait_for(process.communicate(), PATIENCE))[0].decode()
        finally:
            if process.returncode is None:
                process.kill()
        assert process.returncode == 2, said
        assert "Traceback" not in said
        return said
