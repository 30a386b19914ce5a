"""The HTTP server that holds the doors, from its start to a clean stop."""

import asyncio
import json
import os
import secrets
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import structlog
from aiohttp import web

from bot import logs, wiring
from bot.config import operator
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.home import Home, opened
from bot.store.database import Store
from handlers import locking
from handlers.api import app as api
from handlers.api.routing import Services
from handlers.github import webhook
from handlers.github.polling import Poller

log = structlog.get_logger()
MAX_BODY = 25 * 2**20  # The most that GitHub sends.
LINGER_SECONDS = 20


def serve(*, passing: bool) -> None:
    """A `passing` server is there for the command line's runs. It hears nothing from GitHub, and ends when idle."""
    with opened(locking.home_folder()) as home, locking.held(home.folder) as ours:
        if not ours:
            mend = "`shipmate server stop` stops it, and its runs go on at the next start."
            raise Problem(f"Another server is already running in `{home.folder}`. {mend}")
        asyncio.run(_serve(home, home.config(os.environ), passing))


@dataclass
class Lifetime:
    store: Store
    passing: bool
    over: asyncio.Event = field(default_factory=asyncio.Event)
    requests: int = 0
    last_request: float = field(default_factory=time.monotonic)

    async def counting(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self.requests += 1
        try:
            return await handler(request)
        finally:
            self.requests, self.last_request = self.requests - 1, time.monotonic()

    async def stop(self, if_idle: bool) -> bool:
        if not if_idle or (self.passing and await self.store.read(lambda tx: tx.runs.idle()) and self.requests <= 1):
            self.over.set()
        return self.over.is_set()

    async def wait(self) -> None:
        while self.passing and not self.over.is_set():
            if not self.requests and time.monotonic() > self.last_request + LINGER_SECONDS:
                await self.stop(if_idle=True)
            await asyncio.wait([asyncio.ensure_future(self.over.wait())], timeout=1)
        await self.over.wait()


async def _serve(home: Home, config: operator.Config, passing: bool) -> None:
    token, lifetime = secrets.token_urlsafe(32), Lifetime(home.store, passing)
    redact = Redactor([token, *home.vault.values().values()])
    logs.configure(redact)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, lifetime.over.set)

    async with wiring.running(config, home, os.environ, redact, listens=not passing) as bot, AsyncExitStack() as doors:
        if bot.activity and config.github:
            await doors.enter_async_context(Poller(bot.activity, bot.dispatch, config.github.poll_seconds).running())
        app = web.Application(
            client_max_size=MAX_BODY, middlewares=[web.middleware(partial(Lifetime.counting, lifetime))]
        )
        app.add_routes([web.get("/healthz", _healthy)])
        app.add_routes(api.routes(Services(home.store, redact, token, bot.direct, lifetime.stop)))
        if not passing and config.github and config.github.app_id and config.github.webhook_secret:
            secret = config.github.webhook_secret.get_secret_value()
            app.add_routes(webhook.routes(bot.dispatch, secret, config.github.app_id))
        if not passing and config.slack and config.slack.bot_token:
            from handlers import slack  # Its library is slow to import, and most starts do without it.

            app.add_routes(await doors.enter_async_context(slack.door(config.slack, bot.dispatch)))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        contact = home.folder / "server.json"
        try:
            url = await _listen(runner, operator.Server(port=0) if passing else config.server)
            facts = {"url": url, "token": token, "pid": os.getpid(), "passing": passing}
            _write_privately(
                contact, json.dumps(facts | {"config": str(operator.config_path(home.folder, os.environ))})
            )
            log.info("listening", url=url, home=str(home.folder))
            for each in bot.missing:
                log.warning(f"To set up next: {each}")
            await lifetime.wait()
            log.info("stopping")
        finally:
            contact.unlink(missing_ok=True)
            await runner.cleanup()


async def _healthy(request: web.Request) -> web.Response:
    return web.json_response({"status": "ok"})


async def _listen(runner: web.AppRunner, server: operator.Server) -> str:
    try:
        await web.TCPSite(runner, server.host, server.port).start()
    except OSError as error:
        raise Problem(f"Cannot listen on {server.host}:{server.port}. Check `[server]`.", str(error)) from None
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(server.host, server.host)
    return f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"


def _write_privately(path: Path, text: str) -> None:
    draft = path.with_suffix(".tmp")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.replace(path)
