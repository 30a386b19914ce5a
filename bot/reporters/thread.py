"""Keeps a run's conversation in line with its state: the plans, the status comment, and notices."""

from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

from bot.domain.ecosystems import Inferred
from bot.domain.evidence import Delivered
from bot.domain.plan import Plan
from bot.domain.progress import Flow
from bot.domain.rows import Status
from bot.domain.run import Standing, State
from bot.messages import evidence, notices, plans, status
from bot.messages.blocks import Message
from bot.reporters.courier import Courier
from bot.store.database import Tx


@dataclass
class ThreadReporter:
    courier: Courier

    def __call__(self, tx: Tx, standing: Standing) -> None:
        run, revision = standing.run, 1
        for row, wait in standing.plans:
            key, approved = run.post_key(row.path), bool(row.outputs.get("approved"))
            if not tx.outbox.get(key) and (approved or row.status is Status.WAITING):
                guessed = Inferred(**found) if (found := wait.data["guessed"]) else None
                message = plans.plan(run, Plan(**wait.data["plan"]), guessed, revision, approved=approved)
                self.courier.post(tx, key, run.thread(run.reply_to), message, run.id)
            revision = 1 if approved else revision + bool(tx.outbox.get(key))
        # It starts below the plan, where people are looking once they have approved it. A review speaks for itself.
        key = run.post_key("status")
        under_way = not standing.planning and (run.workflow.on or not (run.state.working or run.state is State.DONE))
        if under_way or run.state is State.QUEUED or tx.outbox.get(key):
            self.courier.keep(tx, key, run.thread(), status.status(standing), urgent=not run.state.working)
        for name, notice in notices_by_name(standing):
            self.courier.post(tx, run.post_key(name), run.thread(run.reply_to), notice)


def current_notices(standing: Standing) -> list[Message]:
    """For a reader who sees no thread: what is still news."""
    run, handled = standing.run, standing.progress.handled
    past = tuple(event.path for event, _ in (handled if run.state.working or run.halt else handled[:-1]))
    found = [
        each
        for name, each in notices_by_name(standing)
        if not f"{name}/".startswith(tuple(f"{path}/" for path in past))
    ]
    if run.state is State.AWAITING_FEEDBACK and (delivered := standing.progress.scope.get("delivered")):
        known = Delivered(**delivered)
        left = [] if handled else status.unfinished(standing.progress.unfinished)
        found += [[*left, *evidence.checks(known), *evidence.findings(known), status.headline(standing)]]
    return found


def notices_by_name(standing: Standing) -> Iterator[tuple[str, Message]]:
    """Each under a name that stays the same for as long as it is the same news."""
    run = standing.run
    for row in standing.rows.values():
        if news := row.outputs.get("news"):
            yield f"{row.path}/news", notices.news(run, news)
    for event, result in standing.progress.handled:
        moved = any(
            row.outputs.get("moved") for path, row in standing.rows.items() if path.startswith(f"{event.path}/")
        )
        if result.flow is Flow.PASSED and (moved or event.outputs.get("tasks")):
            yield event.path, notices.round_pushed(standing, event, result, moved=moved)
        elif result.flow is Flow.FAILED and not result.called_off:
            yield event.path, notices.round_failed(standing, result)
    if run.halt in ("merged", "closed") and standing.progress.last.flow is Flow.PENDING and standing.undelivered:
        yield f"overtaken#{run.turn}", notices.overtaken(standing)
    if run.halt:
        return
    for row, wait in standing.waiting("question"):
        yield f"{row.path}#{row.attempt}", notices.question(run, wait)
    for number, (row, wait) in enumerate(standing.waiting("pause")):
        # A wait may come round many times, or in many tasks. It is news once, and again when a person has tried.
        news = f"{crc32(wait.text.encode())}@{run.rested_at}"
        if wait.data.get("urgent"):
            yield news, notices.paused(run, wait)
        elif run.state is State.PAUSED and not number:
            yield f"{row.path}#{news}" if wait.until else f"paused#{run.turn}", notices.paused(run, wait)
    if run.state is State.FAILED:
        yield f"failed#{run.turn}", notices.failed(standing)
