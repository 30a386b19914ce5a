"""`/api/v1/runs`, for whoever holds the server's token."""

import hmac
from datetime import UTC, datetime

from aiohttp import web

from bot.domain.values import Json
from bot.store.database import Store


def routes(store: Store, token: str) -> list[web.RouteDef]:
    async def runs(request: web.Request) -> web.Response:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {token}".encode()):
            error = {"error": "Send `Authorization: Bearer TOKEN`, with the token in the server's `server.json`."}
            return web.json_response(error, status=401, headers={"WWW-Authenticate": "Bearer"})
        run_id = request.match_info.get("id")
        found = await store.read(lambda tx: [_shown(each) for each in tx.runs.summaries(run_id)])
        if not run_id:
            return web.json_response({"runs": found})
        return web.json_response(found[0]) if found else web.json_response({"error": "No such run."}, status=404)

    return [web.get("/api/v1/runs", runs), web.get("/api/v1/runs/{id}", runs)]


def _shown(run: Json) -> Json:
    times = {key: datetime.fromtimestamp(run[key], UTC).isoformat() for key in ("created_at", "updated_at")}
    return run | times | {"cost_usd": run["cost_usd"] and round(run["cost_usd"], 6)}
