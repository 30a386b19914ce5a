"""The HTTP server that holds the doors, from its start to a clean stop."""

import asyncio
import fcntl
import json
import os
import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog
from aiohttp import web

from bot import logs, wiring
from bot.config import operator
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from handlers.api import runs
from handlers.github import webhook

log = structlog.get_logger()
MAX_BODY = 25 * 2**20  # The most that GitHub sends.


def serve() -> None:
    home = operator.home_folder(os.environ)
    config = operator.load(home, os.environ)
    with _only_server(home):
        asyncio.run(_serve(config, home))


async def _serve(config: operator.Config, home: Path) -> None:
    token, stop = secrets.token_urlsafe(32), asyncio.Event()
    redact = Redactor([token])
    logs.configure(redact)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)

    async with wiring.running(config, home, os.environ, redact) as bot:
        app = web.Application(client_max_size=MAX_BODY)
        app.add_routes([web.get("/healthz", _healthy), *runs.routes(bot.store, token)])
        if bot.dispatch and config.github and config.github.webhook_secret:
            app.add_routes(
                webhook.routes(bot.dispatch, config.github.webhook_secret.get_secret_value(), config.github.app_id)
            )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        contact = home / "server.json"
        try:
            url = await _listen(runner, config.server)
            _write_privately(contact, json.dumps({"url": url, "token": token}))
            log.info("listening", url=url, home=str(home))
            for each in bot.missing:
                log.warning(f"To set up next: {each}")
            await stop.wait()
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


@contextmanager
def _only_server(home: Path) -> Iterator[None]:
    """A second server would take the first one's steps for interrupted, and run them again."""
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (home / "server.lock").open("w")
    except OSError as error:
        raise Problem(f"Cannot use `{home}` as SHIPMATE_HOME: {error.strerror}.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"Another server is already running in `{home}`.") from None
        yield
