"""Pushes the commit that the gates passed, and opens or updates the one pull request."""

from dataclasses import dataclass

from bot.domain.evidence import Evidence
from bot.domain.naming import branch_name, subject
from bot.domain.plan import Plan
from bot.domain.redaction import Redactor
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Problem, Value
from bot.messages import commits, pulls
from bot.messages.markdown import markdown
from bot.ports.forge import Pulls
from bot.ports.git import Histories, History
from bot.steps.change import objection
from bot.steps.job import Job


@dataclass
class Publish:
    histories: Histories
    forge: Pulls
    redact: Redactor
    branch_prefix: str

    class Inputs(Value):
        base: str
        head: str
        plan: Plan
        evidence: Evidence
        branch: str | None = None
        pushed: str | None = None
        pr: int | None = None
        draft: bool = False

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        run, history = job.run, self.histories(job.run)
        if given.evidence.commit != given.head or not given.evidence.passed:
            return Failed(Failure(summary="The gates have not passed on the commit to be pushed.", fixable=False))
        if failure := await objection(run, history, self.redact, given.pushed or given.base, given.head):
            return Failed(failure)
        if not given.pr and await history.same_tree(given.base, given.head):
            return Failed(Failure(summary="Taken together, the tasks change nothing.", fixable=False))
        if given.pr and not (await self.forge.pull(run.thread(given.pr))).is_open:
            raise Problem("The pull request is closed, so I pushed nothing to it. Reopen it.")

        again = "branch" in job.memo
        branch = given.branch or job.memo.get("branch") or await self._name(job, history)
        if not await history.push(given.head, branch, given.pushed):
            remote = (await history.fetch()).get(branch)
            if not remote or not await history.contains(remote, given.head):  # Or an earlier try did get through.
                return Failed(Failure(summary=f"Somebody pushed to `{branch}` meanwhile.", fixable=False))

        standing = await job.standing()
        draft = bool({each.id for each in given.plan.tasks} & {each.task.id for each in standing.progress.unfinished})
        body = markdown(pulls.description(standing, given.plan.summary, given.evidence), self.redact)
        if number := given.pr:
            await self.forge.update_pull(run.thread(number), body=body, ready=given.draft and not draft)
        else:
            named = given.plan.tasks[0].title if len(given.plan.tasks) == 1 else run.title
            title = commits.title(subject(named, run.settings.commit_style), self.redact)
            pull = await self.forge.find_pull(run.repo, branch) if again else None
            pull = pull or await self.forge.ensure_pull(
                run.repo, head=branch, base=run.base_branch, title=title, body=body, draft=draft
            )
            number = pull.number
        return Passed({"branch": branch, "pushed": given.head, "pr": number, "draft": draft, "origin": None})

    async def _name(self, job: Job, history: History) -> str:
        run = job.run
        earlier = await job.store.read(lambda tx: tx.runs.branches(run.repo, run.issue))
        name = branch_name(self.branch_prefix, run.issue, self.redact(run.title), [*await history.fetch(), *earlier])
        await job.remember(branch=name)
        return name
