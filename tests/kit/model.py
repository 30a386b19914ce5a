"""A scripted model behind Anthropic's, OpenAI's and Google's APIs, with their token endpoints."""

import asyncio
import json
from dataclasses import dataclass

from aiohttp import web

from tests.kit.model_apis import Anthropic, Google, OpenAI, Says

ROUTING = {"workspace_backend_origin": "https://chatgpt.com", "account_routing_override": "NO_CONSTRAINT"}
ACCOUNTS = {
    "/backend-api/wham/accounts/check": {"accounts": [{"id": "made-up", **ROUTING}]},
    "/tokeninfo": {"expires_in": 3600, "scope": "openid"},
    "/v1internal:loadCodeAssist": {"currentTier": {"id": "standard-tier"}, "cloudaicompanionProject": "made-up"},
}
"""What agents ask about a login before they use it."""


@dataclass
class Refuses:
    """`key`, `credit`, `allowance` (a subscription's, for an hour) or `overload`, in the provider's own words."""

    why: str


class Hangs:
    """Takes the request and never answers."""


@dataclass
class Request:
    host: str
    path: str
    credential: str
    body: dict
    main: bool
    """False for titles, routing and the like, which carry no tools."""

    @property
    def text(self):
        return json.dumps(self.body)


class Model:
    """The main conversation's requests take the turns in order, whoever makes them. The last turn repeats."""

    def __init__(self):
        self.turns, self.requests, self.strays, self.refreshes = [], [], [], []
        self.tokens = None
        """What a refresh of a login gives. None refuses it."""
        self.refresh_seconds = 0
        self.app = web.Application(client_max_size=2**26)
        self.app.router.add_route("*", "/{path:.*}", self._serve)

    def script(self, *turns):
        """A turn may be a function of the request."""
        self.turns = list(turns)

    @property
    def conversation(self):
        return [each for each in self.requests if each.main]

    async def _serve(self, request):
        if request.path.endswith("/token"):
            self.refreshes.append(await request.text())
            await asyncio.sleep(self.refresh_seconds)
            return web.json_response(self.tokens or {"error": "invalid_grant"}, status=200 if self.tokens else 400)
        if request.path in ACCOUNTS:
            return web.json_response(ACCOUNTS[request.path])
        kind = next((each for each in (Anthropic, OpenAI, Google) if each.PATH.search(request.path)), None)
        if not kind or request.method != "POST":
            self.strays.append(f"{request.method} {request.host}{request.path}")
            return web.json_response({}, status=426 if "Upgrade" in request.headers else 404)

        api = kind(request.path, await request.json())
        given = next(filter(None, map(request.headers.get, ("x-api-key", "x-goog-api-key", "authorization"))), "")
        seen = Request(request.host, request.path, given.removeprefix("Bearer "), api.body, bool(api.tools))
        self.requests.append(seen)
        turn = (self.turns.pop(0) if len(self.turns) > 1 else self.turns[0]) if seen.main else Says("A title")
        turn = turn(seen) if callable(turn) else turn
        if isinstance(turn, Hangs):
            await asyncio.Future()
        if isinstance(turn, Refuses):
            status, error, headers = api.refusal(turn.why)
            return web.json_response(error, status=status, headers=headers)
        if fault := api.fault():
            return web.json_response({"error": {"type": "invalid_request_error", "message": fault}}, status=400)

        events = api.events(turn, f"{len(self.requests):06}")
        if not api.streams:
            return web.json_response(api.whole(events))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            await response.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return response
