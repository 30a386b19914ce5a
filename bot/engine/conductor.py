"""Every change to a run. Each is stored, interpreted and enqueued in the caller's one transaction."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import structlog
from pydantic_core import to_jsonable_python

from bot.domain.agents import Image
from bot.domain.interpreter import next_event
from bot.domain.progress import Start
from bot.domain.rows import ByHand, Failed, Outcome, Passed, Row, Status, Wait
from bot.domain.run import Halt, Run, Standing, State
from bot.domain.values import Json
from bot.engine.queues import Queues
from bot.steps.job import Step
from bot.store.database import Tx
from bot.store.steps import Attempt

log = structlog.get_logger()


@dataclass
class Conductor:
    queues: Queues
    steps: dict[str, Step]
    max_runs: int
    on_news: Callable[[], object]
    max_runs_in: Callable[[str], int | None] = lambda repo: None
    """A repository's own limit."""
    on_rest: list[Callable[[str], object]] = field(default_factory=list)
    """Told of a run that has delivered or ended."""
    on_pause: list[Callable[[str], object]] = field(default_factory=list)
    on_stop: list[Callable[[Attempt], object]] = field(default_factory=list)

    def begin(self, tx: Tx, run: Run, images: list[Image]) -> None:
        tx.runs.add(run)
        tx.records.add_images(run.id, images)
        self.settle(tx, run)

    def finish(self, tx: Tx, attempt: Attempt, outcome: Outcome) -> bool:
        """An outcome counts only from the step's current attempt. It does count if `/stop` came a moment before."""
        if tx.steps.status(attempt) not in (Status.RUNNING, Status.READY):
            return False
        run = tx.runs.get(attempt.run_id)
        tx.steps.end(attempt, outcome)
        tx.records.log(run.id, attempt.path, [("ended", _told(outcome))])
        if isinstance(outcome, Wait):
            tx.steps.remember(attempt, {"reply": None})
            tx.after(self.on_news)
            if outcome.until:
                self.queues.timer(tx, attempt, outcome.until)
            if outcome.kind == "plan" and run.early_answers:
                tx.steps.end(attempt, Passed(run.early_answers.pop(0)))
        self.settle(tx, run)
        return True

    def decide(self, tx: Tx, run: Run, row: Row, outcome: Passed | Failed) -> None:
        """Ends a waiting step with a person's verdict."""
        tx.steps.end(Attempt(run.id, row.path, row.attempt), outcome)

    def restart(self, tx: Tx, run: Run, row: Row, answer: str = "") -> None:
        """Has a waiting step run again, from its memo."""
        attempt = Attempt(run.id, row.path, row.attempt)
        if row.wait and row.wait.kind == "question":
            earlier = tx.steps.memo(attempt).get("answers", [])
            tx.steps.remember(attempt, {"answers": [*earlier, {"question": row.wait.text, "answer": answer}]})
        tx.steps.make_ready(attempt)

    def take_over(self, tx: Tx, run: Run, row: Row, by_hand: ByHand | None) -> None:
        """Ends what a step is doing, and has it run again from its saved work."""
        tx.steps.remember(
            Attempt(run.id, row.path, row.attempt), {"by_hand": by_hand and by_hand.plain(), "reply": None}
        )
        self._interrupt(tx, run, row)

    def _interrupt(self, tx: Tx, run: Run, row: Row) -> None:
        self.restart(tx, run, row)
        for callback in self.on_stop:
            tx.after(partial(callback, Attempt(run.id, row.path, row.attempt)))

    def raise_event(self, tx: Tx, standing: Standing, name: str, data: Json) -> None:
        tx.steps.add(standing.run.id, next_event(standing.rows, name, data))

    def halt(self, tx: Tx, standing: Standing, why: Halt) -> None:
        standing.run.halt = why
        for row in standing.having(Status.RUNNING):
            self._interrupt(tx, standing.run, row)

    def settle(self, tx: Tx, run: Run) -> None:
        """Starts what is due and stores the run. Whoever changed a run or its rows calls this last."""
        was_busy, held_pull = run.busy, run.holds_pull
        self._advance(tx, run)
        for waiting in tx.runs.queued_for_a_pull(run.repo) if held_pull and not run.holds_pull else ():
            self._advance(tx, waiting)
        if was_busy and not run.busy:
            self.admit(tx)

    def admit(self, tx: Tx) -> None:
        """A run whose repository is at its limit keeps its place, and holds up no other."""
        for run_id, repo in tx.runs.queue():
            if tx.runs.busy() >= self.max_runs:
                return
            if self._has_room(tx, repo):
                self._advance(tx, tx.runs.get(run_id))

    def _has_room(self, tx: Tx, repo: str) -> bool:
        most = self.max_runs_in(repo)
        return tx.runs.busy() < self.max_runs and (not most or tx.runs.busy(repo) < most)

    def _lacks(self, tx: Tx, standing: Standing) -> Literal["runs", "pulls"] | None:
        """What the run has to wait for before its due steps can start."""
        run, most = standing.run, standing.run.settings.max_open_pulls
        if run.halt or not standing.progress.starts:
            return None
        if most and standing.wants_pull and not run.holds_pull and not run.pr and tx.runs.open_pulls(run.repo) >= most:
            return "pulls"
        return None if run.busy or self._has_room(tx, run.repo) else "runs"

    def _advance(self, tx: Tx, run: Run) -> None:
        standing = Standing(run, tx.steps.rows(run.id))
        progress, run.queued_for = standing.progress, self._lacks(tx, standing)
        if admitted := not run.halt and not run.queued_for:
            for mark in progress.marks:
                tx.steps.add(run.id, mark)
            for start in progress.starts:
                self._start(tx, run, start, standing.rows.get(start.path))

        letters = [tx.outbox.get(run.post_key(row.path)) for row, _ in standing.waiting("plan")]
        state = standing.state(admitted=admitted, plan_shown=all(each and each.due_at is None for each in letters))
        if state is not run.state or not run.turn:
            run.state, run.turn = state, run.turn + 1
            tx.records.log(run.id, "", [("state", state)])
            tx.after(self.on_news)
            tx.after(partial(log.info, "state changed", run=run.id, state=state.value))
            if state in (State.AWAITING_FEEDBACK, State.FAILED, State.DONE):
                run.rested_at = time.time()
                for callback in self.on_rest:
                    tx.after(partial(callback, run.id))
            for callback in self.on_pause if state is State.PAUSED else ():
                tx.after(partial(callback, run.id))
        run.busy = admitted and bool(progress.starts or standing.having(Status.RUNNING))
        standing.summarise()
        tx.runs.save(run)

    def _start(self, tx: Tx, run: Run, start: Start, earlier: Row | None) -> None:
        wanted = self.steps[start.uses].Inputs.model_fields
        inputs = to_jsonable_python({name: start.scope[name] for name in wanted if name in start.scope})
        attempt = Attempt(run.id, start.path, earlier.attempt + 1 if earlier else 1)
        if earlier:
            tx.steps.start_again(attempt, inputs)
        else:
            tx.steps.add(run.id, Row(start.path, start.uses, Status.RUNNING, attempt.number, start.slot), inputs)
        tx.records.log(run.id, start.path, [("started", start.uses)])
        self.queues.step(tx, attempt)


def _told(outcome: Outcome) -> str:
    match outcome:
        case Passed():
            return "passed"
        case Failed(failure):
            return f"failed: {failure.summary}"
        case Wait():
            return f"waits ({outcome.kind}) {outcome.text}".strip()
