"""The way to a model's API. It adds the real key, which the agent never holds, and meters what comes back."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.adapters.network.metering import Tally
from bot.adapters.processes import text
from bot.domain import quota
from bot.domain.agents import Reply
from bot.ports.agents import Listener

# A key can do more than this, such as store files and run batches, and none of that could be metered.
INFERENCE = re.compile(
    r"(/v\w+)?/(messages(/count_tokens)?|responses(/compact)?|chat/completions"
    r"|models/[\w.-]+:(generateContent|streamGenerateContent|countTokens))"
)
LISTING = re.compile(r"(/v\w+)?/models(/\w[\w.-]*)?")
CREDENTIALS = ("authorization", "x-api-key", "x-goog-api-key", "api-key")
OF_ONE_HOP = (
    "host",
    "connection",
    "upgrade",
    "content-length",
    "content-encoding",
    "accept-encoding",
    "transfer-encoding",
)
MAX_REQUEST = 64 * 2**20


@dataclass(frozen=True)
class ModelApi:
    url: str
    """The base address, as the agent's own setting would have it."""
    key: str


@dataclass
class Passage:
    """One call's use of the gateway. The agent is given `url` and `key` in place of the real ones."""

    api: ModelApi
    listener: Listener
    port: int
    key: str = field(default_factory=lambda: f"shipmate-{secrets.token_hex(16)}")
    refused: asyncio.Future[Reply] = field(default_factory=asyncio.Future)
    """Done once the provider has said that the login or the quota is at fault. Agents would try on for minutes."""
    requests: set[asyncio.Task[object]] = field(default_factory=set)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/{self.key}"


class Gateway:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self.session = session
        self._handlers: dict[str, Handler] = {}
        self._passages: dict[str, Passage] = {}
        app = web.Application(client_max_size=MAX_REQUEST)
        app.router.add_route("*", "/{key}{path:(/.*)?}", self._forward)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)

    async def __aenter__(self) -> "Gateway":
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @asynccontextmanager
    async def open(self, api: ModelApi, listener: Listener) -> AsyncIterator[Passage]:
        passage = Passage(api, listener, self._runner.addresses[0][1])
        self._passages[passage.key] = passage
        try:
            yield passage
        finally:
            del self._passages[passage.key]
            for request in passage.requests:
                request.cancel()
            await asyncio.gather(*passage.requests, return_exceptions=True)

    @contextmanager
    def answering(self, handler: Handler) -> Iterator[URL]:
        """An address at which one call can have the host do something for it."""
        self._handlers[key := secrets.token_hex(16)] = handler
        try:
            yield URL(f"http://127.0.0.1:{self._runner.addresses[0][1]}/{key}")
        finally:
            del self._handlers[key]

    async def _forward(self, request: web.Request) -> web.StreamResponse:
        if handler := self._handlers.get(request.match_info["key"]):
            return await handler(request)
        passage, path = self._passages.get(request.match_info["key"]), request.match_info["path"]
        permitted = {"POST": INFERENCE, "GET": LISTING}.get(request.method)
        if not passage or not permitted or not permitted.fullmatch(path):
            return _error(404, "Shipmate's gateway passes on requests for inference, and no others.")
        if not passage.listener.may_spend:
            return _error(400, "The run has reached its budget.")
        relay: asyncio.Task[web.StreamResponse] = asyncio.create_task(self._relay(passage, request, path))
        passage.requests.add(relay)
        relay.add_done_callback(passage.requests.discard)
        return await relay

    async def _relay(self, passage: Passage, request: web.Request, path: str) -> web.StreamResponse:
        # The key goes where the agent put its stand-in, and only there: a provider may echo other headers.
        headers = {
            name: value.replace(passage.key, passage.api.key) if name.lower() in CREDENTIALS else value
            for name, value in _end_to_end(request.headers).items()
        }
        url, tally = passage.api.url.rstrip("/") + path, None
        timeout = aiohttp.ClientTimeout(total=None, connect=30)
        try:
            async with self.session.request(
                request.method,
                url,
                params=request.query,
                headers=headers,
                data=await request.read(),
                timeout=timeout,
                allow_redirects=False,
            ) as upstream:
                if upstream.status >= 300:
                    return await self._refusal(passage, upstream)
                response = web.StreamResponse(status=upstream.status, headers=_end_to_end(upstream.headers))
                tally = Tally(streamed=upstream.content_type == "text/event-stream")
                await response.prepare(request)
                async for chunk in upstream.content.iter_any():
                    tally.feed(chunk)
                    passage.listener.alive()
                    await response.write(chunk)
                return response
        except (aiohttp.ClientError, TimeoutError, ConnectionError) as error:
            if tally and request.transport:
                request.transport.abort()  # Or half an answer would look like a whole one.
            return _error(502, f"Shipmate's gateway cannot reach the model: {type(error).__name__}")
        finally:
            if usage := tally and tally.usage():
                await passage.listener.spent(usage, "gateway")

    async def _refusal(self, passage: Passage, upstream: aiohttp.ClientResponse) -> web.Response:
        said = text(await upstream.read()).replace(passage.api.key, "[redacted]")
        wait = float(after) if (after := upstream.headers.get("Retry-After", "")).isdigit() else None
        if (reply := quota.refusal(said, time.time(), upstream.status, wait)) and not passage.refused.done():
            passage.refused.set_result(reply)
        return web.Response(status=upstream.status, body=said.encode(), headers=_end_to_end(upstream.headers))


def _end_to_end(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.lower() not in OF_ONE_HOP}


def _error(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"type": "shipmate_gateway", "code": status, "message": message}}, status=status)
