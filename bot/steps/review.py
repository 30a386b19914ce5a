"""Has the reviewer judge a task's change. Only an explicit, valid approval passes."""

from dataclasses import dataclass

from bot.config.library import prompt
from bot.domain import answers
from bot.domain.answers import Review
from bot.domain.evidence import Evidence
from bot.domain.fitting import clip, fit_diff
from bot.domain.plan import Task
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Json
from bot.ports.git import Histories
from bot.ports.workspaces import Workspaces
from bot.steps.briefing import briefing
from bot.steps.change import Origin
from bot.steps.crew import Ask, Casting, Crew
from bot.steps.job import Job

MAX_DIFF = 120_000
MAX_FINDINGS = 30


@dataclass
class ReviewTask:
    crew: Crew
    histories: Histories
    workspaces: Workspaces
    waivable = True

    class Inputs(Casting):
        goal: str
        base: str
        head: str
        origin: Origin
        task: Task
        note: str = ""
        summary: str = ""
        evidence: Evidence | None = None
        failures: list[Failure] = []
        answers: list[Json] = []

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        if job.by_hand:
            return Passed({"unreviewed": job.by_hand.by})
        if not (reply := self.crew.finished(job)):
            history = self.histories(job.run)
            workspace = await self.workspaces.open(job.run, job.path, given.head, given.base, "read")
            diff, left_out = fit_diff(await history.diff(given.origin.commit, given.head), MAX_DIFF)
            known = dict(given) | await briefing(job.run, history, given.base)
            text = prompt("reviewer", **known, diff=diff, left_out=left_out[:500])
            reply = await self.crew.call(job, Ask("reviewer", given.task.id, text, Review, given), workspace)
        if failure := self.crew.failure("reviewer", reply):
            return Failed(failure)
        try:
            review = answers.read(Review, reply.text)
        except answers.Unreadable as reason:
            return Failed(
                Failure(summary=f"The review could not be read: {reason}.", detail=reply.detail, fixable=False)
            )

        findings = [clip(str(each), 2000) for each in (review.blocking or review.findings)[:MAX_FINDINGS]]
        if review.approves:
            return Passed({"remarks": findings})
        detail = "\n".join([clip(review.summary, 2000), *(f"- {each}" for each in findings)])
        return Failed(Failure(summary="The reviewer asked for changes.", detail=detail, findings=findings))
