"""Pushes the commit that the gates passed, and opens or updates the one pull request."""

import asyncio
import time
from dataclasses import dataclass

from bot.domain import risk
from bot.domain.evidence import Delivered, Evidence, Proof
from bot.domain.findings import Judged
from bot.domain.naming import branch_name, subject
from bot.domain.patches import patches
from bot.domain.progress import TaskState
from bot.domain.redaction import Redactor
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.run import Run, Standing
from bot.domain.values import Json, Problem, Unavailable, Value
from bot.messages import commits
from bot.messages.markdown import markdown
from bot.messages.pulls import Follows, description
from bot.ports.forge import Pulls
from bot.ports.git import Histories, History
from bot.steps.change import Guard
from bot.steps.job import Job


class Release(Value):
    base: str
    head: str
    evidence: Evidence
    proof: Proof
    judged: Judged | None = None
    delivered: Delivered | None = None
    template: str = ""
    branch: str | None = None
    pushed: str | None = None
    pr: int | None = None
    draft: bool = False
    adopted: bool = False
    """A person's pull request keeps its description and its state."""
    follows: Follows | None = None
    auto_merge: bool = False


@dataclass
class Publish:
    histories: Histories
    forge: Pulls
    guard: Guard
    redact: Redactor
    branch_prefix: str
    Inputs = Release

    async def __call__(self, job: Job, given: Release) -> Outcome:
        run, history, moved = job.run, self.histories(job.run), given.head != given.pushed
        again = "branch" in job.memo
        if not given.head == given.evidence.commit == given.proof.commit or (moved and not given.evidence.passed):
            return Failed(Failure(summary="The gates have not passed on the commit to be pushed.", fixable=False))
        if not given.pr and await history.same_tree(given.base, given.head):
            return Failed(Failure(summary="Taken together, the tasks change nothing.", fixable=False, final=True))
        branch = given.branch or job.memo.get("branch") or await self._name(job, history)
        if moved and (failure := await self._push(run, given, history, branch)):
            return Failed(failure)

        changed = patches(await history.diff(given.base, given.head), run.settings.test_paths)
        judged = given.judged or Judged(commit=given.head)
        since = given.delivered.at if given.delivered and given.delivered.evidence.commit == given.head else time.time()
        delivered = Delivered(
            evidence=given.evidence,
            proof=given.proof,
            risk=await asyncio.to_thread(risk.rate, changed, run.recipe),
            findings=judged.findings,
            unheard=judged.unheard,
            at=since,
        )
        standing = await job.standing()
        shipped = [each.task.id for each in standing.tasks if each.state is TaskState.DONE]
        outputs: Json = {
            "branch": branch,
            "pushed": given.head,
            "pr": given.pr,
            "moved": moved,
            "shipped": shipped,
            "origin": None,
        }
        outputs["delivered"] = delivered.plain()
        if given.adopted or run.local:
            return Passed(outputs)

        draft = delivered.objected_to or any(each.task.id in standing.planned for each in standing.progress.unfinished)
        written = (await self.forge.pull(run.thread(given.pr))).description if given.pr and given.template else ""
        body = markdown(description(standing, delivered, changed, given.template, written, given.follows), self.redact)
        if number := given.pr:
            await self.forge.update_pull(run.thread(number), body=body, ready=given.draft and not draft)
        else:
            pull = await self.forge.find_pull(run.repo, branch) if again else None
            title = commits.title(subject(_title(standing, given.follows), run.settings.commit_style), self.redact)
            pull = pull or await self.forge.ensure_pull(
                run.repo, head=branch, base=run.base_branch, title=title, body=body, draft=draft
            )
            number = pull.number
        # A pull request that is ready stays ready: sending it back to draft is for people.
        outputs |= {"pr": number, "draft": draft and (given.draft or not given.pr)}
        ready = not draft and not standing.waivers and not standing.progress.unfinished
        return Passed(outputs | await self._auto_merge(run, number, given, delivered, ready=ready))

    async def _push(self, run: Run, given: Release, history: History, branch: str) -> Failure | None:
        if failure := await self.guard.objection(run, history, given.pushed or given.base, given.head):
            return failure
        if given.pr and not (await self.forge.pull(run.thread(given.pr))).is_open:
            if run.follow_up == given.pr:
                return Failure(summary="The pull request was merged meanwhile.", fixable=False)
            raise Problem("The pull request is no longer open, so I pushed nothing to it.")
        if not await history.push(given.head, branch, given.pushed):
            remote = (await history.fetch()).get(branch)
            if not remote or not await history.contains(remote, given.head):  # Or an earlier try did get through.
                return Failure(summary=f"Somebody pushed to `{branch}` meanwhile.", fixable=False)
        return None

    async def _auto_merge(self, run: Run, pr: int, given: Release, delivered: Delivered, *, ready: bool) -> Json:
        method = run.settings.auto_merge
        wanted = (
            bool(method) and ready and run.trusted and delivered.risk.level == "low" and delivered.evidence.verified
        )
        if wanted == given.auto_merge:
            return {}
        try:
            await self.forge.auto_merge(run.thread(pr), (given.head, method) if method and wanted else None)
        except Problem as problem:
            if isinstance(problem, Unavailable) or not wanted:
                raise
            return {
                "news": f"The risk is low, but auto-merge could not be turned on, so merging is yours. {problem.text}"
            }
        return {"auto_merge": wanted}

    async def _name(self, job: Job, history: History) -> str:
        run = job.run
        earlier = await job.store.read(lambda tx: tx.runs.branches(run.repo, run.issue))
        taken = [*await history.branches(), *earlier]
        await job.remember(branch=branch_name(self.branch_prefix, run.issue, self.redact(run.published_title), taken))
        return str(job.memo["branch"])


def _title(standing: Standing, follows: Follows | None) -> str:
    """One task's title says what was done. An issue's says what was wrong, and has to do for several."""
    tasks = [each.task for each in standing.tasks if not follows or each.task.id not in follows.tasks]
    return tasks[0].title if len(tasks) == 1 else standing.run.published_title
