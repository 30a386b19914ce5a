"""`POST /webhooks/github`: verify, store, and only then answer."""

import gidgethub
import structlog
from aiohttp import web
from gidgethub.sansio import Event

from bot.commands.dispatch import Dispatch
from handlers.github.events import translate

log = structlog.get_logger()


def routes(dispatch: Dispatch, secret: str, app_id: int) -> list[web.RouteDef]:
    async def receive(request: web.Request) -> web.Response:
        # gidgethub would fall back to SHA-1, and cannot compare a signature that is not ASCII.
        signature = request.headers.get("X-Hub-Signature-256", "")
        try:
            if not signature.startswith("sha256=") or not signature.isascii():
                raise gidgethub.ValidationFailure
            event = Event.from_http(request.headers, await request.read(), secret=secret)
            found = translate(event, app_id)
        except gidgethub.ValidationFailure:
            log.warning("a delivery's signature is wrong", delivery=request.headers.get("X-GitHub-Delivery", "")[:64])
            return web.Response(status=401, text="The signature does not match `webhook_secret`.\n")
        except (gidgethub.BadRequest, LookupError, RecursionError, TypeError, ValueError, AttributeError) as error:
            fault = f"{type(error).__name__}: {str(error)[:200]}"
            log.warning("a delivery is malformed", delivery=request.headers.get("X-GitHub-Delivery"), error=fault)
            return web.Response(status=400, text=f"This is not a delivery as GitHub sends them: {fault}\n")
        if not found:
            return web.Response(text="Nothing to do.\n")
        await dispatch.receive(*found)
        return web.Response(status=202, text="Stored.\n")

    return [web.post("/webhooks/github", receive)]
