"""Keeps a ticket in line with its newest run. Each ticket has one letter, under the ticket's own key."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from bot.domain.fitting import clip
from bot.domain.redaction import Redactor
from bot.domain.requests import NO_THREAD
from bot.domain.run import Run, Standing, State
from bot.domain.tickets import Report, Stage
from bot.messages import status
from bot.messages.blocks import Message
from bot.messages.text import plain_text
from bot.ports.trackers import Tracker
from bot.reporters.courier import Carrier, Courier
from bot.reporters.thread import current_notices
from bot.store.database import Tx
from bot.store.mail import Kind, Letter

MAX_NOTE = 6000
STAGES: dict[State, Stage] = {
    State.QUEUED: "queued",
    State.PLANNING: "in_progress",
    State.BUILDING: "in_progress",
    State.ITERATING: "in_progress",
    State.AWAITING_APPROVAL: "blocked",
    State.BLOCKED: "blocked",
    State.PAUSED: "blocked",
    State.STOPPED: "blocked",
    State.AWAITING_FEEDBACK: "in_review",
    State.DONE: "done",
    State.FAILED: "failed",
}


@dataclass
class TicketReporter:
    courier: Courier
    redact: Redactor

    def __call__(self, tx: Tx, standing: Standing) -> None:
        """Only a change of state is written, so that what a person sets in between stays."""
        run = standing.run
        if not run.ticket or tells_of(tx.outbox.get(run.ticket), run):
            return
        if (newest := tx.runs.of_ticket(run.ticket)) and newest.id == run.id:
            notices = [] if run.state.working or run.halt else current_notices(standing)
            message = [block for each in notices for block in each] or [status.headline(standing)]
            self.tell(tx, run.ticket, run.repo, standing, STAGES[run.state], [*message, f"Run `{run.id}`."])

    def tell(self, tx: Tx, key: str, repo: str, standing: Standing | None, stage: Stage, message: Message) -> None:
        (tracker, _, ticket_id), run = key.partition("/"), standing.run if standing else None
        report = Report(
            ticket_id=ticket_id,
            edition=_edition(run) if run else "not started",
            at=time.time(),
            stage=stage,
            note=clip(plain_text(message, self.redact), MAX_NOTE),
            branch=run.branch if run else None,
            pull_url=f"{run.web_url}/pull/{run.pr}" if run and run.pr else None,
            cost_usd=standing.spent.usd if standing else None,
        )
        letter = Letter(key, cast(Kind, tracker), repo, NO_THREAD, report.model_dump_json(), due_at=0)
        self.courier.put(tx, letter, urgent=True)


def tells_of(letter: Letter | None, run: Run) -> bool:
    return letter is not None and Report.model_validate_json(letter.body).edition == _edition(run)


def carriers_to(trackers: Sequence[Tracker]) -> dict[Kind, Carrier]:
    async def carry(tracker: Tracker, letter: Letter) -> int:
        await tracker.show(Report.model_validate_json(letter.body))
        return 1

    return {each.name: partial(carry, each) for each in trackers}


def _edition(run: Run) -> str:
    return f"{run.id}.{run.turn}"
