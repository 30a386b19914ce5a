"""What the trackers' stand-ins share: a server on loopback, faults on demand, and a way to wait for polls."""

from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.kit.server import eventually

KEY = "made-up-tracker-key"
PAGE = 2


def page_of(items, start):
    """A page, and where the next one starts."""
    start = int(start or 0)
    return items[start : start + PAGE], str(start + PAGE) if start + PAGE < len(items) else None


class Tracker:
    """A subclass gives `name`, `authorization`, `settings`, `operation` and a method for each operation."""

    def __init__(self, world):
        self.world, self.tickets, self.requests = world, {}, []
        self.faults = {}
        """By operation, or `*`: a function of the real handler that answers in its place."""

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._answer)
        async with TestServer(app, host="127.0.0.1") as server:
            usual = {"api_key": KEY, "api_url": f"http://127.0.0.1:{server.port}", "repo": self.world.repo.name}
            self.configure(**usual, poll_seconds=0.1, **self.settings)
            yield self

    def configure(self, **keys):
        return self.world.configure(**{self.name: keys})

    async def _answer(self, request):
        body = await request.json() if request.can_read_body else None
        operation, key = self.operation(request, body)
        self.requests.append((operation, body))

        def real():
            if request.headers.get("Authorization") != self.authorization:
                return web.json_response({"message": "Unauthorized"}, status=401)
            if key and key not in self.tickets:
                return self.missing()
            answer = getattr(self, f"on_{operation}")(self.tickets.get(key), body, request.query)
            return answer if isinstance(answer, web.Response) else web.json_response(answer)

        fault = self.faults.get(operation) or self.faults.get("*")
        return fault(real) if fault else real()

    def missing(self):
        return web.json_response({"message": "Not found"}, status=404)

    def fail(self, operation, status=503, text="Down", headers=None, after=False):
        """Until `faults` is cleared. With `after`, each request takes effect first."""
        self.faults[operation] = lambda real: (
            after and real(),
            web.Response(status=status, text=text, headers=headers),
        )[1]

    def limit(self, seconds):
        self.fail("*", 429, headers={"Retry-After": str(seconds)})

    def count(self, operation):
        return sum(name == operation for name, _ in self.requests)

    async def asked(self, operation, times=1):
        """Waits for this many more requests."""
        wanted = self.count(operation) + times
        await eventually(f"{times} more of {operation}", lambda: self.count(operation) >= wanted)

    async def polled(self):
        """Waits for a whole poll that begins from now on, of up to three pages."""
        await self.asked("search", 7)

    async def shows(self, ticket, status):
        await eventually(lambda: f"{status}: {ticket}", lambda: ticket.status == status)
