"""The periodic sweep for what has stopped moving. Stalled agents are not its business: their watch ends them."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

import structlog

from bot.domain.rows import Failed, Failure, Row, Status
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
            await self.store.write(partial(self._rescue, attempt))
        for run_id in await self.store.read(lambda tx: tx.runs.astir()):
            await self.store.write(partial(self._nudge, run_id))
        await self.store.write(self.conductor.admit)
        for run_id in self.workspaces.runs():
            found = await self.store.read(partial(_state, run_id))
            if found in (None, *AT_REST) and not self.worker.works_on(run_id):
                self.workspaces.release(run_id)

    def _rescue(self, attempt: Attempt, tx: Tx) -> None:
        if tx.steps.status(attempt) is not Status.RUNNING:
            return
        run, memo = tx.runs.get(attempt.run_id), tx.steps.memo(attempt)
        if (rescues := memo.get("rescues", 0)) >= MAX_RESCUES:
            summary = f"`{attempt.path}` stopped moving {rescues + 1} times. The server's log says why."
            tx.steps.end(attempt, Failed(Failure(summary=summary, fixable=False)))
            did = "failed it"
        else:
            tx.steps.remember(attempt, {"rescues": rescues + 1})
            tx.steps.make_ready(attempt)
            did = "completed it from the answer that the agent had already given"
            if not memo.get("reply"):
                did = "resumed it from its saved work" if memo.get("work") else "retried it"
        self._tell(tx, run, attempt, f"`{attempt.path}` had stopped moving, so I {did}.")
        self.conductor.settle(tx, run)

    def _nudge(self, run_id: str, tx: Tx) -> None:
        """A wait whose timer was lost, or a run that is said to work while nothing of it does."""
        standing = tx.runs.standing(run := tx.runs.get(run_id))
        late: list[Row] = [
            row for row, wait in standing.waiting("pause") if wait.until and wait.until < time.time() - LATE_SECONDS
        ]
        for row in late:
            self.conductor.restart(tx, run, row)
            self._tell(tx, run, Attempt(run.id, row.path, row.attempt), f"`{row.path}` was overdue, so I resumed it.")
        if late or (run.state.working and not standing.having(Status.RUNNING)):
            self.conductor.settle(tx, run)

    def _tell(self, tx: Tx, run: Run, attempt: Attempt, text: str) -> None:
        tx.records.log(run.id, attempt.path, [("medic", text)])
        self.courier.post(tx, f"{attempt}/medic", run.thread(run.reply_to), [text])
        tx.after(partial(log.warning, text, run=run.id))


def _state(run_id: str, tx: Tx) -> str | None:
    return next((each["state"] for each in tx.runs.summaries(run_id)), None)
