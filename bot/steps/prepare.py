"""Fixes the commit that the run builds on, and makes sure that it can be built before any coder is paid."""

from dataclasses import dataclass

from bot.domain.rows import Outcome, Passed
from bot.domain.values import Value
from bot.ports.git import Histories
from bot.ports.workspaces import Workspaces
from bot.steps.briefing import latest_base
from bot.steps.crew import Crew
from bot.steps.job import Job


@dataclass
class Prepare:
    crew: Crew
    histories: Histories
    workspaces: Workspaces

    class Inputs(Value):
        pass

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        self.crew.members(job.run, "coder")
        self.crew.members(job.run, "reviewer")
        base = await latest_base(job.run, self.histories(job.run))
        await self.workspaces.install(job.run, job.path, base)
        return Passed({"base": base, "head": base})
