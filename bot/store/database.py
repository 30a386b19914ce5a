"""The database, and transactions on it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from bot.domain.values import Problem
from bot.store.access import Access
from bot.store.ledger import Ledger
from bot.store.lessons import Lessons
from bot.store.mail import Inbox, Outbox
from bot.store.records import Records
from bot.store.runs import Runs
from bot.store.steps import Steps

T = TypeVar("T")


class Tx:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.steps, self.records, self.ledger = Steps(connection), Records(connection), Ledger(connection)
        self.lessons = Lessons(connection)
        self.runs = Runs(connection, self.steps, self.ledger)
        self.inbox, self.outbox = Inbox(connection), Outbox(connection)
        self.access = Access(connection)
        self.callbacks: list[Callable[[], object]] = []

    def after(self, callback: Callable[[], object]) -> None:
        """Calls it on the event loop once this has committed."""
        self.callbacks.append(callback)


class Store:
    """Work on the database is a plain function of a transaction, and runs off the event loop."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self.engine = create_engine(URL.create("sqlite", database=str(path)), pool_size=16, max_overflow=-1)
        event.listen(self.engine, "connect", _configure)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(2, "store-reader")

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "bot.store:migrations")

        def upgrade(tx: Tx) -> None:
            config.attributes["connection"] = tx.connection
            command.upgrade(config, "head")

        try:
            self.write_now(upgrade)
        except DatabaseError as error:
            raise Problem(f"Cannot open `{self.engine.url.database}`: {error.orig}.") from None
        except CommandError as error:
            raise Problem(f"The database was written by a newer Shipmate. Upgrade to open it. ({error})") from None

    async def read(self, work: Callable[[Tx], T]) -> T:
        return (await asyncio.wrap_future(self._readers.submit(self._transact, "BEGIN", work)))[0]

    async def write(self, work: Callable[[Tx], T]) -> T:
        """Goes through, with its callbacks, even if the caller is cancelled meanwhile."""
        loop = asyncio.get_running_loop()

        def commit() -> T:
            result, tx = self._transact("BEGIN IMMEDIATE", work)
            for callback in tx.callbacks:
                loop.call_soon_threadsafe(callback)
            return result

        return await asyncio.shield(loop.run_in_executor(self._writer, commit))

    def write_now(self, work: Callable[[Tx], T]) -> T:
        """For code that has no event loop, and so no callbacks."""
        return self._transact("BEGIN IMMEDIATE", work)[0]

    def _transact(self, begin: str, work: Callable[[Tx], T]) -> tuple[T, Tx]:
        # A transaction that reads before it writes must lock first, or SQLite refuses it when another writer got in.
        with self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            tx = Tx(connection)
            return work(tx), tx

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = "IMMEDIATE"
    for pragma in ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
