"""`$SHIPMATE_HOME`: its database, its secrets and its configuration, for the server and the command line alike."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.config import operator
from bot.domain.values import Problem
from bot.store.database import Store
from bot.store.vault import Vault


@dataclass(frozen=True)
class Home:
    folder: Path
    store: Store
    vault: Vault

    def config(self, environ: Mapping[str, str]) -> operator.Config:
        """`${NAME}` reads the environment, or else the stored secret of that name."""
        return operator.load(self.folder, {**self.vault.values(), **environ})


@contextmanager
def opened(folder: Path) -> Iterator[Home]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = Store(folder / "shipmate.db")
    except OSError as error:
        raise Problem(f"Cannot use `{folder}` as SHIPMATE_HOME: {error.strerror}.") from None
    try:
        store.migrate()
        yield Home(folder, store, Vault(store, folder / "secret.key"))
    finally:
        store.close()
