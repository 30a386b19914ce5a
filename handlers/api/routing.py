"""The API's table of routes: one row gives a route its authorisation, its validation and its description."""

import hmac
import json
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import structlog
from aiohttp import web
from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.commands.direct import Direct
from bot.domain.access import Caller, Forbidden
from bot.domain.redaction import Redactor
from bot.domain.values import Invalid, Problem, Unavailable, faults
from bot.store.database import Store
from handlers.api.throttle import Throttle, TooMany

log = structlog.get_logger()
PREFIX = "/api/v1"
MAX_BODY = 16 * 2**20
TERMINAL = Caller("terminal", "admin")


class Missing(Problem):
    pass


class Error(BaseModel):
    error: str
    detail: str = ""


@dataclass
class Services:
    store: Store
    redact: Redactor
    token: str
    """The server's own, which is in `server.json`."""
    direct: Direct | None = None
    """None when the command line reads a home that no server has open."""
    stop: Callable[[bool], Awaitable[bool]] | None = None
    throttle: Throttle = field(default_factory=Throttle)


@dataclass(frozen=True)
class Asked:
    services: Services
    request: web.Request
    caller: Caller
    given: Any
    """The body or the query, validated."""

    @property
    def direct(self) -> Direct:
        if not self.services.direct:
            raise Unavailable("No server is running.")
        return self.services.direct

    def header(self, name: str, shape: Any) -> Any:
        try:
            return TypeAdapter(shape | None).validate_python(self.request.headers.get(name) or None)
        except ValidationError as error:
            raise Invalid(name, faults(error)) from None

    async def still_valid(self) -> bool:
        return await _caller(self.request, self.services) == self.caller

    async def run_id(self) -> str:
        """Of the run in the path, which may be given by its start, with or without `r_`."""
        start = self.request.match_info["id"]
        found = await self.services.store.read(lambda tx: tx.runs.starting_with(f"r_{start.removeprefix('r_')}"))
        if len(found) > 1:
            raise Invalid("id", f"Several runs start so: {', '.join(found)}.")
        if not found:
            raise Missing("`id`: there is no such run.")
        return found[0]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    summary: str
    needs: str
    handle: Callable[[Asked], Awaitable[BaseModel | web.StreamResponse]]
    takes: type[BaseModel] | None
    gives: type[BaseModel]
    status: int = 200
    idempotent: bool = False
    """Whether it takes an `Idempotency-Key`. Such a route authorises and audits in the dispatch."""


def serve(table: Sequence[Route], services: Services) -> list[web.RouteDef]:
    def handler(route: Route) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
        async def handle(request: web.Request) -> web.StreamResponse:
            caller = await _caller(request, services)
            try:
                services.throttle.admit(caller.name if caller else "")
                if not caller:
                    said = "Send `Authorization: Bearer TOKEN`, with a live token from `shipmate token create`."
                    return _error(401, said, {"WWW-Authenticate": "Bearer"})
                return await _answer(route, request, caller, services)
            except ValidationError as error:
                return _error(422, faults(error) if error.errors()[0]["loc"] else f"body: {faults(error)}")
            except web.HTTPRequestEntityTooLarge:
                return _error(413, f"A request may have {MAX_BODY // 2**20} MB at most.")
            except (web.RequestPayloadError, ConnectionResetError):
                return _error(422, "body: It was cut short, or is not in its Content-Encoding.")
            except TooMany as excess:
                return _error(429, excess.text, {"Retry-After": excess.retry_after})
            except Problem as problem:
                kinds = {Forbidden: 403, Missing: 404, Invalid: 422, Unavailable: 503}
                status = next((status for kind, status in kinds.items() if isinstance(problem, kind)), 409)
                return _error(status, services.redact(problem.text), detail=services.redact(problem.detail))

        return handle

    return [web.route(each.method, PREFIX + each.path, handler(each)) for each in table]


def unrouted(table: Sequence[Route], request: web.Request) -> web.Response:
    """So that a script gets JSON here too."""
    here = (each for each in table if re.fullmatch(re.sub(r"{\w+}", "[^/]+", PREFIX + each.path), request.path))
    if methods := ", ".join(each.method for each in here):
        return _error(405, f"This takes {methods}.", {"Allow": methods})
    return _error(404, f"There is no such route. `{PREFIX}/openapi.json` lists them.")


async def _caller(request: web.Request, services: Services) -> Caller | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        return None
    if hmac.compare_digest(token.encode(errors="replace"), services.token.encode()):
        return TERMINAL
    return await services.store.read(lambda tx: tx.access.holder(token))


async def _answer(route: Route, request: web.Request, caller: Caller, services: Services) -> web.StreamResponse:
    if not caller.may(route.needs):
        if route.method != "GET":
            facts = (caller.login, f"{route.method} {route.path}", request.path[:200], None, "refused: not its role")
            await services.store.write(lambda tx: tx.records.audit(*facts))
        caller.require(route.needs)
    given = None
    if route.takes and route.method == "GET":
        given = route.takes.model_validate(dict(request.query))
    elif route.takes:
        if (request.content_length or 0) > MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
        given = route.takes.model_validate_json(await request.clone(client_max_size=MAX_BODY).read() or b"{}")
    answer = await route.handle(Asked(services, request, caller, given))
    return (
        web.json_response(text=answer.model_dump_json(), status=route.status)
        if isinstance(answer, BaseModel)
        else answer
    )


def _error(status: int, text: str, headers: dict[str, str] | None = None, detail: str = "") -> web.Response:
    return web.json_response(text=json.dumps({"error": text, "detail": detail}), status=status, headers=headers)
