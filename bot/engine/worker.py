"""Runs one attempt at a step, and sees that it ends in an outcome whatever happens."""

import asyncio
import time
from functools import partial

import structlog

from bot.domain.redaction import Redactor
from bot.domain.rows import Outcome, Status, Wait
from bot.domain.run import Run
from bot.domain.values import Problem, Unavailable
from bot.engine.conductor import Conductor
from bot.ports.workspaces import Workspaces
from bot.steps.job import Job, Parked
from bot.store.database import Store, Tx
from bot.store.steps import Attempt, Claim

log = structlog.get_logger()
MAX_INTERRUPTIONS = 10
OUTAGE_RETRIES = 12
OUTAGE_SECONDS = 15


class Worker:
    def __init__(self, store: Store, conductor: Conductor, workspaces: Workspaces, redact: Redactor) -> None:
        self._store, self._conductor, self._workspaces, self._redact = store, conductor, workspaces, redact
        self._working: dict[Attempt, asyncio.Task[None]] = {}
        conductor.on_stop.append(self.cancel)
        conductor.on_rest.append(self._tidy)

    async def work(self, attempt: Attempt) -> None:
        with structlog.contextvars.bound_contextvars(run=attempt.run_id, step=attempt.path):
            # An earlier attempt that was stopped may still be saving its work.
            earlier = [task for each, task in self._working.items() if each.same_step(attempt)]
            task = self._working[attempt] = asyncio.create_task(self._attempt(attempt, earlier))
            try:
                await asyncio.wait([task])
            finally:
                self.cancel(attempt)  # If the server is going down, the step gets to save what it has.
                await asyncio.wait([task])
                del self._working[attempt]
            if not task.cancelled():
                task.result()

    async def wake(self, attempt: Attempt) -> None:
        """A wait's time has come."""

        def restart(tx: Tx) -> None:
            if tx.steps.status(attempt) is Status.WAITING:
                tx.steps.make_ready(attempt)
                self._conductor.settle(tx, tx.runs.get(attempt.run_id))

        await self._store.write(restart)

    def works_on(self, run_id: str) -> bool:
        return any(each.run_id == run_id for each in list(self._working))  # The store's thread asks too.

    def _tidy(self, run_id: str) -> None:
        """A step that was just stopped, as by a merge, still has its work to save. The medic tidies after that one."""
        if not any(task.cancelling() for each, task in self._working.items() if each.run_id == run_id):
            self._workspaces.release(run_id)

    def cancel(self, attempt: Attempt) -> None:
        """Once only, or a second cancel would cut short the saving of its work."""
        if (task := self._working.get(attempt)) and not task.cancelling():
            task.cancel()

    async def _attempt(self, attempt: Attempt, earlier: list[asyncio.Task[None]]) -> None:
        if earlier:
            await asyncio.wait(earlier)

        def take(tx: Tx) -> tuple[Claim, Run] | None:
            return (claim, tx.runs.get(attempt.run_id)) if (claim := tx.steps.claim(attempt)) else None

        if not (taken := await self._store.write(take)):
            return
        claim, run = taken
        outcome = await self._outcome(Job(run, attempt, claim.memo, self._store), claim)

        def finish(tx: Tx) -> None:
            # A waiting step's folder may hold work that could not be stored.
            if self._conductor.finish(tx, attempt, outcome) and not isinstance(outcome, Wait):
                tx.after(partial(self._workspaces.release, run.id, attempt.path))

        if not self._working[attempt].cancelling():  # A failure while being stopped says nothing about the step.
            await self._store.write(finish)

    async def _outcome(self, job: Job, claim: Claim) -> Outcome:
        step = self._conductor.steps[claim.uses]
        try:
            if claim.count > MAX_INTERRUPTIONS:
                raise Problem(f"The server went down {MAX_INTERRUPTIONS} times during `{job.path}`. Check its memory.")
            return await step(job, step.Inputs.model_validate(claim.inputs))
        except Parked as parked:
            return parked.wait
        except Problem as problem:
            log.warning("paused", reason=problem.text, detail=problem.detail[-500:])
            wait = Wait(kind="pause", text=self._redact(problem.text), detail=self._redact(problem.detail))
            if isinstance(problem, Unavailable) and job.attempt.number <= OUTAGE_RETRIES:
                then = "I will try again by myself, or at once if you comment `/resume`."
                return wait.model_copy(
                    update={"until": time.time() + OUTAGE_SECONDS * job.attempt.number, "then": then}
                )
            return wait
        except Exception as error:
            log.exception("a step broke")
            text = f"Shipmate itself failed in `{job.path}`. The server's log has more under `{job.run.id}`."
            return Wait(kind="pause", text=text, detail=self._redact(f"{type(error).__name__}: {error}"))
