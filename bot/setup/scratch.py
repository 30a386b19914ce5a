"""The real adapters over a database and a cache that are thrown away, so that a trial leaves nothing behind."""

import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bot import wiring
from bot.config.operator import Config
from bot.domain.redaction import Redactor
from bot.home import Home
from bot.store.database import Store
from bot.store.vault import Vault


@dataclass(frozen=True)
class Scratch:
    config: Config
    kit: wiring.Tools
    store: Store
    folder: Path
    redact: Redactor


def stored_secrets(home: Path) -> dict[str, str]:
    """Without making or migrating a database."""
    if not (home / "shipmate.db").exists() or not (home / "secret.key").exists():
        return {}
    with closing(Store(home / "shipmate.db")) as store:
        return Vault(store, home / "secret.key").values()


@asynccontextmanager
async def scratch(config: Config, home: Path, environ: Mapping[str, str], redact: Redactor) -> AsyncIterator[Scratch]:
    """It lies in the home if there is one, since /tmp may be small, or forbid programs."""
    with (
        tempfile.TemporaryDirectory(prefix="trial-", dir=home if home.is_dir() else None) as name,
        closing(Store((folder := Path(name)) / "shipmate.db")) as store,
    ):
        borrowed = Home(home, store, Vault(store, folder / "secret.key"))
        async with wiring.tools(config, borrowed, environ, redact, cache=folder / "cache") as kit:
            yield Scratch(config, kit, store, folder, redact)
