"""The periodic sweep for what has stopped moving. Stalled agents are not its business: their watch ends them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import structlog

from bot.domain.rows import Failed, Failure, Row, Status, Wait
from bot.domain.run import Run, State
from bot.engine.conductor import Conductor
from bot.engine.queues import Queues
from bot.engine.worker import Worker
from bot.ports.workspaces import Workspaces
from bot.reporters.courier import Courier
from bot.store.database import Store, Tx
from bot.store.steps import Attempt

log = structlog.get_logger()
MAX_RESCUES = 3
LATE_SECONDS = 30
AT_REST = (State.AWAITING_FEEDBACK, State.DONE, State.STOPPED, State.FAILED)


@dataclass
class Medic:
    store: Store
    queues: Queues
    conductor: Conductor
    worker: Worker
    workspaces: Workspaces
    courier: Courier
    seconds: float

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self.seconds)
            await self.sweep()

    async def sweep(self) -> None:
        running = await self.store.read(lambda tx: tx.steps.running())
        # Read in this order, a step that ends meanwhile is no longer running when its rescue looks again.
        for attempt in await self.queues.forgotten(running):
            await self._treat(attempt.run_id, partial(self._rescue, attempt))
        for run_id in await self.store.read(lambda tx: tx.runs.astir()):
            await self._treat(run_id, partial(self._nudge, run_id))
        await self.store.write(self.conductor.admit)
        for run_id in self.workspaces.runs():
            if await self.store.read(partial(self._needs_no_folder, run_id)) and not self.worker.works_on(run_id):
                self.workspaces.release(run_id)

    def _needs_no_folder(self, run_id: str, tx: Tx) -> bool:
        """If a stop or a kill cut short the saving of a coder's work, its folder is the only copy."""
        if (state := _state(run_id, tx)) != State.STOPPED:
            return state in (None, *AT_REST)
        run = tx.runs.get(run_id)
        return not any(
            self.workspaces.leftover(run, row.path)
            and not tx.steps.memo(Attempt(run_id, row.path, row.attempt)).get("stored")
            for row in tx.steps.rows(run_id).values()
            if row.uses == "agent" and row.status in (Status.READY, Status.WAITING)
        )

    async def _treat(self, run_id: str, treatment: Callable[[Tx], None]) -> None:
        """One run that is beyond help must not keep the sweep from the others."""
        try:
            await self.store.write(treatment)
        except Exception as error:
            log.error("the sweep could not mend a run", run=run_id, error=f"{type(error).__name__}: {error}"[:500])

    def _rescue(self, attempt: Attempt, tx: Tx) -> None:
        if tx.steps.status(attempt) is not Status.RUNNING:
            return
        run, memo, path = tx.runs.get(attempt.run_id), tx.steps.memo(attempt), attempt.path
        codes = tx.steps.rows(run.id)[path].uses == "agent"
        has_work = codes and bool(memo.get("work") or self.workspaces.leftover(run, path))
        tx.after(partial(self.worker.cancel, attempt))  # The next attempt would wait for whatever is left of this one.
        if (rescues := memo.get("rescues", 0)) < MAX_RESCUES:
            tx.steps.remember(attempt, {"rescues": rescues + 1})
            tx.steps.make_ready(attempt)
            did = "resumed it from its saved work" if has_work else "retried it"
            if memo.get("reply"):
                did = "completed it from the answer that the agent had already given"
        else:
            summary = f"`{path}` stopped moving {rescues + 1} times. The server's log has more under `{run.id}`."
            if has_work:  # A step that has failed cannot go on from its notes.
                tx.steps.remember(attempt, {"rescues": 0})
                tx.steps.end(attempt, Wait(kind="pause", text=summary))
            else:
                tx.steps.end(attempt, Failed(Failure(summary=summary, fixable=codes, final=True)))
            did = "paused it" if has_work else "failed it"
        self._tell(tx, run, str(attempt), path, f"`{path}` had stopped moving, so I {did}.")
        self.conductor.settle(tx, run)

    def _nudge(self, run_id: str, tx: Tx) -> None:
        """A wait whose timer was lost, or a run that is said to work while nothing of it does."""
        standing = tx.runs.standing(run := tx.runs.get(run_id))
        late: list[Row] = [
            row for row, wait in standing.waiting("pause") if wait.until and wait.until < time.time() - LATE_SECONDS
        ]
        for row in late:
            self.conductor.restart(tx, run, row)
            key = str(Attempt(run.id, row.path, row.attempt))
            self._tell(tx, run, key, row.path, f"`{row.path}` was overdue, so I resumed it.")
        if late:
            self.conductor.settle(tx, run)
        elif run.state.working and not standing.having(Status.RUNNING):
            self.conductor.settle(tx, run)
            if not standing.waiting("plan"):  # A plan that is on its way to people has not stopped.
                did = {State.FAILED: "failed it", State.AWAITING_FEEDBACK: "completed it", State.DONE: "completed it"}
                text = f"The run had stopped moving, so I {did.get(run.state, 'resumed it')}."
                self._tell(tx, run, run.post_key(f"{run.turn}.{len(standing.rows)}"), "", text)

    def _tell(self, tx: Tx, run: Run, key: str, path: str, text: str) -> None:
        tx.records.log(run.id, path, [("medic", text)])
        self.courier.post(tx, f"{key}/medic", run.thread(run.reply_to), [text])
        tx.after(partial(log.warning, text, run=run.id))


def _state(run_id: str, tx: Tx) -> str | None:
    return next((each["state"] for each in tx.runs.summaries(run_id)), None)
