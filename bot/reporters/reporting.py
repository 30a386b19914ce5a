"""Shows each run that has changed to every reporter."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import structlog

from bot.domain.run import Standing
from bot.store.database import Store, Tx

log = structlog.get_logger()
PROGRESS_SECONDS = 2
Reporter = Callable[[Tx, Standing], None]
"""Puts in the outbox what an outside view of the run lacks. It is called again and again, and repeats nothing."""


@dataclass
class Reporting:
    store: Store
    reporters: Sequence[Reporter]
    news: asyncio.Event
    """Set for what should not wait. Mere progress is picked up on a timer."""

    async def run(self) -> None:
        while True:
            self.news.clear()
            for run_id in await self.store.read(lambda tx: tx.runs.unreported()):
                try:
                    await self.store.write(partial(self._report, run_id))
                except Exception:
                    log.exception("could not report", run=run_id)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.news.wait(), PROGRESS_SECONDS)

    def _report(self, run_id: str, tx: Tx) -> None:
        if not tx.runs.summaries(run_id):
            return  # It was deleted meanwhile.
        standing = tx.runs.standing(tx.runs.get(run_id))
        for reporter in self.reporters:
            reporter(tx, standing)
        tx.runs.set_unreported(run_id, False)
