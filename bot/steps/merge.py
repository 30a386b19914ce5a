"""Puts an approved task's commits on top of the run's. A conflict is left, with its markers, for the resolver."""

from dataclasses import dataclass

from bot.domain.evidence import Evidence
from bot.domain.plan import Task
from bot.domain.rows import Outcome, Passed
from bot.domain.values import Json, Value
from bot.ports.git import Histories, Replayed
from bot.steps.change import Origin
from bot.steps.job import Job


class Work(Value):
    origin: Origin
    head: str
    evidence: Evidence | None = None


@dataclass
class Merge:
    histories: Histories

    class Inputs(Value):
        head: str
        task: Task
        work: Work

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        work = given.work
        replayed = await self.histories(job.run).replay(work.origin.commit, work.head, given.head)
        evidence = work.evidence and work.evidence.plain()
        return Passed(landed(replayed, given.task.id) | {"evidence": evidence})


def landed(replayed: Replayed, task_id: str) -> Json:
    origin = Origin(task=task_id, commit=replayed.clean).plain() if replayed.conflicts and replayed.clean else None
    return {"head": replayed.head, "conflicts": replayed.conflicts, "origin": origin}
