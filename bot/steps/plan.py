"""Has the planner write a plan, or revise the last one."""

from dataclasses import dataclass

from bot.config.library import prompt
from bot.domain import answers
from bot.domain.plan import Plan
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Json
from bot.ports.git import Histories
from bot.ports.workspaces import Workspaces
from bot.steps.briefing import briefing, inferred_for, latest_base
from bot.steps.crew import Ask, Casting, Crew
from bot.steps.job import Job
from bot.steps.recall import Recall


@dataclass
class WritePlan:
    crew: Crew
    histories: Histories
    workspaces: Workspaces
    recall: Recall

    class Inputs(Casting):
        goal: str
        notes: list[str] = []
        plan: Json | None = None
        base: str | None = None
        head: str | None = None
        """With `base`, when the plan is for a pull request that exists."""
        task_prefix: str = ""
        """Keeps its tasks' ids apart from those of the run's earlier plans."""
        failures: list[Failure] = []

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        if not (reply := self.crew.finished(job)):
            history = self.histories(job.run)
            base = given.base or await latest_base(job.run, history)
            if not given.base and (guessed := await inferred_for(job.run, history, base)):
                await job.remember(guessed=guessed.plain())
            lessons = await self.recall(job, *reversed(given.notes), given.goal)
            workspace = await self.workspaces.open(job.run, job.path, given.head or base, base, "read")
            lifted = self.crew.config.repo(job.run.repo).unprotected_paths
            known = dict(given) | await briefing(job.run, history, base)
            text = prompt("planner", **known, lifted=lifted, lessons=lessons)
            reply = await self.crew.call(job, Ask("planner", "", text, Plan, given), workspace)
        if failure := self.crew.failure("planner", reply):
            return Failed(failure)
        try:
            plan = answers.read(Plan, reply.text).prefixed(given.task_prefix).plain()
        except (answers.Unreadable, ValueError) as reason:
            return Failed(Failure(summary=f"The plan could not be used: {reason}.", detail=reply.detail))
        return Passed({"plan": plan, "tasks": plan["tasks"], "guessed": job.memo.get("guessed")})
