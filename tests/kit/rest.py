"""The REST API, as the holder of a token calls it."""

import json
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.kit.server import eventually


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


@dataclass
class Rest:
    server: object
    token: str | None
    name: str = "terminal"

    @classmethod
    async def of(cls, server, role="admin", **more):
        """With a new token, and so with a rate limit of its own."""
        if not server.running:
            await server.start()
        name = f"{role}-{uuid.uuid4().hex[:8]}"
        made = await cls(server, server.token).ok("POST", "/tokens", {"name": name, "role": role} | more)
        return cls(server, made["token"], name)

    def request(self, method, path, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        return self.server.session.request(method, f"{self.server.url}/api/v1{path}", headers=headers, **options)

    async def __call__(self, method, path, body=None, **options):
        async with self.request(method, path, json=body, **options) as reply:
            return Answer(reply.status, reply.headers, await reply.text())

    async def ok(self, *args, **options):
        answer = await self(*args, **options)
        assert answer.status in (200, 201), answer.text
        return answer.json

    async def start(self, repo, goal="Add dark mode", **more):
        """The new run's id."""
        return (await self.ok("POST", "/runs", {"goal": goal, "repo": str(repo)} | more))["run"]["id"]

    async def rests(self, run_id, state):
        seen = {}

        async def probe():
            seen.update(await self.ok("GET", f"/runs/{run_id}"))
            return seen["state"] == state and seen

        return await eventually(lambda: f"the run to be {state}: {seen}", probe)

    @asynccontextmanager
    async def stream(self, run_id, **headers):
        """Server-sent events, each as a dictionary of its fields."""

        async def events(reply):
            fields = {}
            async for line in reply.content:
                name, _, value = line.decode().rstrip("\n").partition(": ")
                if value:
                    fields[name] = value
                elif fields:
                    yield fields
                    fields = {}

        async with self.request("GET", f"/runs/{run_id}/events", {"Accept": "text/event-stream"} | headers) as reply:
            assert (reply.status, reply.content_type) == (200, "text/event-stream"), await reply.text()
            yield events(reply)
