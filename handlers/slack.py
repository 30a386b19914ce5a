"""Slack's door, by HTTP or Socket Mode. It stores what came, and only then lets Slack know that it has it."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from bot.commands.dispatch import Dispatch
from bot.config.slack import Slack
from bot.domain.requests import Said
from bot.domain.values import Json

ANY = re.compile(".*")
BY_A_PERSON = (None, "thread_broadcast", "file_share")


def _moment(ts: str) -> int:
    seconds, _, fraction = ts.partition(".")
    return int(seconds + fraction.ljust(6, "0")[:6])


def _bolt(config: Slack, dispatch: Dispatch) -> AsyncApp:
    async def authorize() -> AuthorizeResult:
        """Bolt's own would ask Slack, and drop the event if Slack did not answer."""
        return AuthorizeResult(enterprise_id=None, team_id=None)

    async def on_event(event: Json) -> None:
        if (
            event.get("subtype") in BY_A_PERSON
            and event.get("user")
            and not event.get("bot_id")
            and "edited" not in event
        ):
            said = Said(
                how="mention" if event["type"] == "app_mention" else "reply",
                member=event["user"],
                channel=event["channel"],
                at=_moment(event["ts"]),
                thread=_moment(event.get("thread_ts") or event["ts"]),
                text=event.get("text", ""),
            )
            await dispatch.receive(f"slack/{said.channel}/{said.at}/{said.how}", said)

    async def on_command(command: Json, ack: AsyncAck) -> None:
        said = Said(
            how="command",
            member=command["user_id"],
            channel=command["channel_id"],
            at=time.time_ns() // 1000,
            text=command.get("text", ""),
            respond_at=command["response_url"],
        )
        await dispatch.receive(f"slack/{command['trigger_id']}", said)
        await ack()

    async def on_button(body: Json, action: Json, ack: AsyncAck) -> None:
        (run_id, revision), message = action["value"].split(), body["message"]
        said = Said(
            how="button",
            member=body["user"]["id"],
            channel=body["channel"]["id"],
            at=_moment(message["ts"]),
            thread=_moment(message.get("thread_ts") or message["ts"]),
            text=f"{action['action_id']} {run_id}",
            revision=int(revision),
        )
        await dispatch.receive(f"slack/{body['trigger_id']}", said)
        await ack()

    app = AsyncApp(
        client=AsyncWebClient(base_url=f"{config.api_url}/"),
        signing_secret=config.signing_secret.get_secret_value() if config.signing_secret else "",
        request_verification_enabled=bool(config.signing_secret),
        authorize=authorize,
        process_before_response=True,
    )
    app.event(re.compile("^(app_mention|message)$"))(on_event)
    app.command(ANY)(on_command)
    app.action(ANY)(on_button)
    return app


@asynccontextmanager
async def door(config: Slack, dispatch: Dispatch) -> AsyncIterator[list[web.RouteDef]]:
    """Its routes, which in Socket Mode are none."""
    app = _bolt(config, dispatch)

    async def receive(request: web.Request) -> web.Response:
        return await to_aiohttp_response(await app.async_dispatch(await to_bolt_request(request)))

    if not config.app_token:
        yield [web.post("/webhooks/slack", receive)]
        return
    socket: Any = AsyncSocketModeHandler(app, config.app_token.get_secret_value())
    connecting = asyncio.create_task(socket.connect_async())  # It keeps trying, and must not hold up the other doors.
    try:
        yield []
    finally:
        connecting.cancel()
        await socket.close_async()
