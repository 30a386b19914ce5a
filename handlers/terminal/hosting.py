"""Finding, starting and stopping the server of a home."""

import json
import os
import re
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import click

from handlers import locking

START_SECONDS = 60
# `-P` keeps the current folder off the path: it may be a repository with a `bot/` of its own.
ITSELF = (sys.executable, "-P", "-c", "from handlers.main import main; main()")


class BadInput(click.ClickException):
    exit_code = 2


class NoServer(click.ClickException):
    exit_code = 3


@dataclass(frozen=True)
class Contact:
    url: str
    token: str
    pid: int | None = None
    passing: bool = False
    config: str | None = None

    def request(self, method: str, path: str, body: Any, headers: dict[str, str]) -> tuple[int, IO[bytes]]:
        """No redirect is followed, since the token would go along. A local server is never asked through a proxy."""
        import http.client
        import urllib.request as urllib

        opener = urllib.OpenerDirector()
        for handler in (urllib.ProxyHandler({} if self.pid else None), urllib.HTTPHandler()):
            opener.add_handler(handler)
        if self.url.startswith("https:"):
            opener.add_handler(urllib.HTTPSHandler())
        headers = {**headers, "Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        try:
            answer = opener.open(urllib.Request(f"{self.url}/api/v1{path}", data, headers, method=method), timeout=600)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise NoServer(f"Cannot reach the server at {self.url}: {getattr(error, 'reason', error)}") from None
        return answer.status, answer


def find(after: Contact | None = None) -> Contact | None:
    """Waits for a server that is starting, or for the one in `after` to be gone."""
    if url := os.environ.get("SHIPMATE_URL"):
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w./%~-]*)?", url, re.ASCII):
            raise BadInput("SHIPMATE_URL must be an http:// or https:// address.")
        if not re.fullmatch("[!-~]+", token := os.environ.get("SHIPMATE_TOKEN", "").strip()):
            raise BadInput("SHIPMATE_URL needs SHIPMATE_TOKEN beside it, from `shipmate token create` on that server.")
        return Contact(url.rstrip("/"), token)
    home, deadline = locking.home_folder(), time.monotonic() + START_SECONDS
    while locking.is_held(home):
        with suppress(FileNotFoundError):
            if (contact := Contact(**json.loads((home / "server.json").read_text()))) != after:
                return contact
        if time.monotonic() > deadline:
            raise NoServer(f"The server in {home} does not answer. Its log may say why.")
        time.sleep(0.03)
    return None


def successor(gone: Contact) -> Contact | None:
    with locking.turn_to_start(locking.home_folder()):
        return find(after=gone)


def use_config(path: Path | None) -> None:
    if not path:
        return
    if os.environ.get("SHIPMATE_URL"):
        raise BadInput("The server at SHIPMATE_URL has its own configuration, so --config cannot apply.")
    if (running := find()) and running.config != str(path.resolve()) and not stop(running, if_idle=True):
        raise click.UsageError("The server is running with another configuration. `shipmate server stop` stops it.")
    os.environ["SHIPMATE_CONFIG"] = str(path.resolve())


def start(*, passing: bool) -> Contact:
    """The home's server, which may be there already. A passing one makes way for a full one, and its runs go on."""
    try:
        with locking.turn_to_start(home := locking.home_folder()):
            if (found := find()) and (passing or not found.passing):
                return found
            if found and not stop(found, if_idle=False):
                raise NoServer(f"The server, process {found.pid}, has not stopped.")
            return _spawn(home, passing)
    except OSError as error:
        raise BadInput(f"Cannot use `{locking.home_folder()}` as SHIPMATE_HOME: {error.strerror}.") from None


def _spawn(home: Path, passing: bool) -> Contact:
    """In a session of its own, so that neither Ctrl-C nor a closed terminal ends it."""
    import subprocess

    (log_path := home / "server.log").touch(mode=0o600)
    with log_path.open("ab") as log:
        since, argv = log.tell(), [*ITSELF, "serve", *(["--passing"] if passing else [])]
        env = {**os.environ, "SHIPMATE_HOME": str(home)}
        server = subprocess.Popen(
            argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=home, env=env, start_new_session=True
        )
    while not (contact := find()):
        if server.poll() is not None:
            said = log_path.read_bytes()[since:].decode(errors="replace")[-3000:].strip()
            kind = BadInput if server.returncode == 2 else NoServer
            raise kind(f"The server did not start. {said.removeprefix('shipmate: ')}")
        time.sleep(0.03)
    return contact


def stop(contact: Contact, *, if_idle: bool) -> bool:
    """Whether it has gone."""
    with suppress(NoServer):
        _, answer = contact.request("POST", "/server/stop", {"if_idle": if_idle}, {})
        with answer:
            if not json.load(answer).get("done"):
                return False
    with suppress(NoServer):
        find(after=contact)
        return True
    return False


def inside(*, commands: bool = False) -> Contact:
    """The API in this process, over the home's database and with no engine behind it. It ends with the command.

    With `commands` it also answers those of the table that only show things.
    """
    import asyncio
    import secrets
    import threading
    from contextlib import AsyncExitStack

    from aiohttp import web

    from bot.domain.redaction import Redactor
    from bot.home import opened
    from handlers.api import app as api
    from handlers.api.routing import Services

    context, token, stack = click.get_current_context().find_root(), secrets.token_urlsafe(32), AsyncExitStack()
    home, loop = context.with_resource(opened(locking.home_folder())), asyncio.new_event_loop()

    async def listen() -> int:
        services = Services(home.store, Redactor(), token)
        if commands:
            from bot import wiring

            services.redact.add(home.vault.values().values())
            looking = wiring.looking(home.config(os.environ), home, os.environ, services.redact)
            services.direct = await stack.enter_async_context(looking)
        (app := web.Application()).add_routes(api.routes(services))
        await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=0.1)).setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return int(runner.addresses[0][1])

    threading.Thread(target=loop.run_forever, daemon=True).start()
    context.call_on_close(lambda: asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result())
    port = asyncio.run_coroutine_threadsafe(listen(), loop).result()
    return Contact(f"http://127.0.0.1:{port}", token, os.getpid())
