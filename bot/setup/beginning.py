"""What `shipmate init` does to a home: its file, then its App."""

import secrets
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass

from bot import wiring
from bot.config import operator
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.home import Home
from bot.setup import config_file
from bot.setup.manifest import Wish
from bot.setup.scratch import scratch


@dataclass(frozen=True)
class Created:
    install_url: str
    left_to_do: str | None = None


async def configure(home: Home, environ: Mapping[str, str]) -> AsyncIterator[str]:
    """Yields what it did. A file with a fault stops it before anything is written, or made on GitHub."""
    path = operator.config_path(home.folder, environ)
    config = home.config(environ).model_copy(update={"github": None})
    async with scratch(config, home.folder, environ, Redactor()) as trial:
        installed = [name for name, agent in trial.kit.crew.agents.items() if agent.installed]
    yield f"Found {', '.join(installed)}." if installed else config_file.no_agent()
    if existed := path.exists():
        yield f"Kept {path}."
    else:
        config_file.begin(path)
    if installed and not config_file.has(path, "roles"):
        config_file.add(path, config_file.roles(installed))
        yield f"Added [roles]: {installed[0]} plans, codes and reviews."
    if not existed:
        yield f"Wrote {path}."


async def create_app(home: Home, environ: Mapping[str, str], wish: Wish, code: str, by: str) -> Created:
    """GitHub shows the key this once, so it is stored before anything else can fail."""
    async with wiring.registrar(wish.urls["api_url"]) as registrar:
        app, left_to_do = await registrar.convert(code), None

        def stored(name: str, value: str) -> str:
            home.vault.set(name := f"GITHUB_APP_{app.id}_{name}", value, by)
            return f"${{{name}}}"

        keys: dict[str, object] = {"app_id": app.id, "private_key": stored("KEY", app.pem)}
        secret = app.webhook_secret or secrets.token_hex(32)
        if wish.public_url:
            keys["webhook_secret"] = stored("WEBHOOK_SECRET", secret)
            # The App will be installed before the server first starts, which then asks for that news again.
            await home.store.write(lambda tx: tx.records.set_checkpoint("redelivery", time.time()))
        if wish.web_url != "https://github.com":
            keys |= wish.urls
        config_file.add(operator.config_path(home.folder, environ), config_file.github(app.html_url, keys))
        if wish.public_url and not app.webhook_secret:
            try:
                await registrar.set_webhook_secret(app, secret)
            except Problem as problem:
                left_to_do = (
                    f"{problem.text} Choose a webhook secret in the App's settings, and store it with "
                    f"`shipmate secret set GITHUB_APP_{app.id}_WEBHOOK_SECRET`."
                )
    return Created(f"{app.html_url}/installations/new", left_to_do)
