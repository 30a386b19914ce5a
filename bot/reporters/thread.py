"""Keeps a run's issue and pull request in line with its state."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from zlib import crc32

import structlog

from bot.domain.ecosystems import Inferred
from bot.domain.plan import Plan
from bot.domain.progress import Flow
from bot.domain.rows import Status
from bot.domain.run import Standing, State
from bot.messages import notices, plans, status
from bot.messages.blocks import Message
from bot.reporters.courier import Courier
from bot.store.database import Store, Tx

log = structlog.get_logger()
PROGRESS_SECONDS = 2


class ThreadReporter:
    def __init__(self, store: Store, courier: Courier, news: asyncio.Event) -> None:
        """`news` is set for what should not wait. Mere progress is picked up on a timer."""
        self._store, self._courier, self._news = store, courier, news

    async def run(self) -> None:
        while True:
            self._news.clear()
            for run_id in await self._store.read(lambda tx: tx.runs.unreported()):
                try:
                    await self._store.write(partial(self._report, run_id))
                except Exception:
                    log.exception("could not report", run=run_id)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), PROGRESS_SECONDS)

    def _report(self, run_id: str, tx: Tx) -> None:
        run = tx.runs.get(run_id)
        standing = tx.runs.standing(run)
        revision = 0
        for row, wait in standing.plans:
            key, approved = run.post_key(row.path), bool(row.outputs.get("approved"))
            if tx.outbox.get(key):
                revision += 1
            elif approved or row.status is Status.WAITING:
                guessed = Inferred(**found) if (found := wait.data["guessed"]) else None
                message = plans.plan(run, Plan(**wait.data["plan"]), guessed, revision + 1, approved=approved)
                self._courier.post(tx, key, run.thread(run.reply_to), message, run.id)
        # It starts below the plan, where people are looking once they have approved it.
        key = run.post_key("status")
        if run.state not in (State.PLANNING, State.AWAITING_APPROVAL) or tx.outbox.get(key):
            self._courier.keep(tx, key, run.thread(), status.status(standing), urgent=not run.state.working)
        for name, message in _notices(standing):
            self._courier.post(tx, run.post_key(name), run.thread(run.reply_to), message)
        tx.runs.set_unreported(run_id, False)


def _notices(standing: Standing) -> Iterator[tuple[str, Message]]:
    """Each under a name that stays the same for as long as it is the same news."""
    run = standing.run
    for event, result in standing.progress.handled:
        if result.flow is Flow.PASSED:
            yield event.path, notices.round_pushed(standing, result)
        elif result.flow is Flow.FAILED:
            yield event.path, notices.round_failed(standing, result)
    if run.halt:
        return
    for row, wait in standing.waiting("question"):
        yield f"{row.path}#{row.attempt}", notices.question(run, wait)
    if run.state is State.PAUSED:
        row, wait = standing.waiting("pause")[0]
        # A wait that ends by itself may come round many times, and is news only once.
        name = f"{row.path}#{crc32(wait.text.encode())}" if wait.until else f"paused#{run.turn}"
        yield name, notices.paused(run, wait)
    if run.state is State.FAILED:
        yield f"failed#{run.turn}", notices.failed(standing)
