"""One repository, its scripted agents, and a real server between them."""

import itertools
import json
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.kit import github_ci, github_lfs, github_polling, github_reviews, github_setup  # noqa: F401 (they add routes)
from tests.kit.agents import Agents, Stage
from tests.kit.github import APP_ID, Repo
from tests.kit.github_api import Api
from tests.kit.server import Server, eventually

WORKING = ("queued", "planning", "building", "iterating")


class Services:
    """What worlds share: GitHub, the stage, and one server for all that leave the configuration alone."""

    def __init__(self, folder, session):
        self.folder, self.session, self.numbers = folder, session, itertools.count(1)
        key = rsa.generate_private_key(65537, 2048)
        pem = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        self.key_path = folder / "app.pem"
        self.key_path.write_bytes(key.private_bytes(*pem))
        self.github = Api(key.public_key())
        (folder / "stage").mkdir()
        self.stage = Stage(folder / "stage")

    @classmethod
    @asynccontextmanager
    async def running(cls):
        async with AsyncExitStack() as stack:
            # Short, since a socket's path is limited to about 100 bytes.
            folder = Path(
                stack.enter_context(tempfile.TemporaryDirectory(prefix="shipmate-", ignore_cleanup_errors=True))
            )
            self = cls(folder, await stack.enter_async_context(aiohttp.ClientSession()))
            github = await stack.enter_async_context(TestServer(self.github.app, host="127.0.0.1"))
            self.github_url = f"http://127.0.0.1:{github.port}"
            stack.callback((await self.stage.open()).close)
            self.server = Server(folder / "shared", self.session, self.config())
            stack.callback(lambda: self.server.running and self.server.process.kill())
            yield self

    def config(self):
        url = self.github_url
        return {
            "server": {"port": 0},
            "github": {"app_id": APP_ID, "private_key_path": str(self.key_path), "webhook_secret": "${WEBHOOK_SECRET}"}
            | {"api_url": f"{url}/api/v3", "graphql_url": f"{url}/api/graphql", "web_url": url},
            "roles": dict.fromkeys(("planner", "coder", "reviewer"), "scripted"),
            "agents": {name: self.stage.agent(name) for name in ("scripted", "second")}
            | {"absent": {"command": "not-installed"}},
            "review": {"panel": []},
            "lessons": {"model": str(self.folder / "no-model")},
            "sandbox": {"write": [str(self.stage.folder)]},
        }


class World:
    def __init__(self, services, folder, owner=None):
        self.services, self.folder, self.server = services, folder, services.server
        owner = owner or f"team{next(services.numbers)}"
        self.repo = services.github.repos[owner] = Repo(folder, services.session, owner)
        self.repo.hook_url, self.git = self._hook_url, self.repo.git
        self.agents = services.stage.scenes[owner] = Agents()
        self.scratch = services.stage.folder / owner
        """A folder that agents, setup and gates can write to, at the same path."""
        self.scratch.mkdir()
        self.git.commit({"README.md": "# Shop\n", "shared.txt": "value = 0\n", ".scene": owner})

    def configure(self, **tables):
        """Gives this world a server of its own, which it may kill. Each table is merged into the usual one."""
        if self.server is self.services.server:
            self.server = Server(self.folder, self.services.session, self.services.config())
        for name, table in tables.items():
            self.server.config[name] = self.server.config.get(name, {}) | table
        return self.server

    def settings(self, **keys):
        """Commits the repository's own file."""
        self.git.commit({".github/shipmate.yml": json.dumps(keys)})

    def sibling(self, name, owner=None):
        """Another repository on the same GitHub, which sends no webhooks."""
        repo = Repo(self.folder, self.services.session, owner or self.repo.owner, name=name)
        self.services.github.repos[repo.name] = repo
        return repo

    async def _hook_url(self):
        if not self.server.process:
            await self.server.start()
        return f"{self.server.url}/webhooks/github"

    async def runs(self):
        return [each for each in (await self.server.get("/api/v1/runs"))["runs"] if each["repo"] == self.repo.name]

    async def rests(self, state, issue=None):
        """The newest run, of this issue, once every delivery is handled and the run is in this state."""
        seen = []

        async def probe():
            seen[:] = [each for each in await self.runs() if not issue or each["issue"] == issue.number]
            return seen and seen[0]["state"] == state and seen[0]

        await self.handled()
        return await eventually(lambda: f"the run to be {state}: {seen}", probe)

    async def handled(self):
        unhandled = "SELECT 1 FROM inbox WHERE handled_at IS NULL AND delivery ->> '$.thread.repo' = ?"
        await eventually("deliveries to be handled", lambda: not self.server.query(unhandled, self.repo.name))

    async def quiet(self):
        """Waits until the server has nothing left to do or to say, so that a test can assert what did not happen."""
        astir = f"""
            SELECT 1 FROM runs WHERE repo = ?1 AND (unreported OR state IN {WORKING})
            UNION SELECT 1 FROM outbox WHERE repo = ?1 AND due_at IS NOT NULL
        """
        await self.handled()
        await eventually("the server to fall quiet", lambda: not self.server.query(astir, self.repo.name))

    async def hears(self, thread, text):
        """The bot's latest comment there that holds this text, as a person reads it."""

        def probe():
            return next((each for each in reversed(thread.said) if text in each), None)

        return await eventually(lambda: f"{text!r} among {thread.said}", probe)

    async def asks(self, thread, command, by="maintainer"):
        """Comments a command, and returns the bot's reply to it, or None if it has none."""
        delivery = await thread.comment(command, by)
        await self.handled()
        if not self.server.query("SELECT 1 FROM outbox WHERE key = ?", f"{delivery.key}/reply"):
            return None

        def probe():
            return next(
                (said for said, post in zip(thread.said, thread.posts, strict=True) if delivery.key in post), None
            )

        return await eventually(f"a reply to {command!r}", probe)

    async def called(self, role, task=None, times=1):
        """The agent's nth call, once it has begun."""
        await eventually(f"call {times} of the {role}", lambda: len(self.agents.calls(role, task)) >= times)
        return self.agents.calls(role, task)[times - 1]

    async def begin(self, command="/build", **issue):
        opened = self.repo.open_issue(**issue)
        await opened.comment(command)
        return opened

    async def build(self, command="/build", **issue):
        """From a new issue to its pull request."""
        run = await self.rests("awaiting_feedback", await self.begin(command, **issue))
        return self.repo.threads[run["pr"]]

    async def plan(self, command="/plan", **issue):
        """From a new issue to its plan."""
        await self.rests("awaiting_approval", opened := await self.begin(command, **issue))
        return opened

    async def iterate(self, pull, command):
        """Comments a command on a pull request, and returns the last that the bot said there once it rests."""
        await pull.comment(command)
        await self.rests("awaiting_feedback")
        await self.quiet()
        return pull.said[-1]

    async def states(self):
        """The newest run's tasks."""
        return {each["id"]: each["state"] for each in (await self.runs())[0]["tasks"]}

    async def close(self):
        """A shared server must not go on working for a test that is over."""
        if self.server is not self.services.server:
            if self.server.running:
                await self.server.kill()
        elif self.server.running:
            self.repo.faults.clear()
            for run in await self.runs():
                if run["state"] in (*WORKING, "paused") and run["issue"]:
                    await self.repo.threads[run["issue"]].comment("/stop", by="owner")
