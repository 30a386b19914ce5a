"""Has several reviewers read the whole change side by side, each with a brief of its own."""

import asyncio
from dataclasses import dataclass

from bot.config.library import prompt
from bot.domain import answers
from bot.domain.answers import Finding, Review
from bot.domain.findings import Judged, Raised, among, declines, merged
from bot.domain.fitting import clip, fit_diff
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.run import Run
from bot.domain.values import Json
from bot.ports.forge import Forge
from bot.ports.git import Histories
from bot.ports.workspaces import Workspaces
from bot.steps.briefing import briefing
from bot.steps.crew import Ask, Casting, Crew
from bot.steps.job import Job
from bot.steps.review import MAX_DIFF, MAX_FINDINGS


@dataclass(frozen=True)
class Sitting:
    """What every member is told."""

    whole: dict[str, str]
    before: Judged
    declined: list[Finding]
    known: Json


@dataclass
class Panel:
    crew: Crew
    histories: Histories
    workspaces: Workspaces
    forge: Forge
    waivable = True

    class Inputs(Casting):
        goal: str
        base: str
        head: str
        panel: dict[str, str]
        """Each member's brief."""
        advisory: bool = False
        """Whether blocking findings are only reported."""
        evidence: Json | None = None
        judged: Judged | None = None
        pr: int | None = None
        note: str = ""

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        history, before = self.histories(job.run), given.judged or Judged(commit=given.base)
        threads, declined = await on_the_pull(self.forge, job.run, given.pr)
        posted = [*threads.values(), *(each for each in before.findings if each.posted)]
        asked = [each.task for each in (await job.standing()).tasks]
        known = await briefing(job.run, history, given.base) | {"goal": given.goal, "note": given.note, "asked": asked}
        sitting = Sitting(await history.diff(given.base, given.head), before, declined, known)

        due = [name for name in given.panel if before.heard.get(name) != given.head and not job.by_hand]
        # Every member is heard out before one's pause parks the step, since each is paid for.
        results = await asyncio.gather(*(self._hear(job, given, sitting, name) for name in due), return_exceptions=True)
        verdicts: dict[str, list[Raised]] = {}
        failures: list[Failure] = []
        for name, result in zip(due, results, strict=True):
            if isinstance(result, BaseException):
                raise result
            if isinstance(result, Failure):
                failures.append(result)
            else:
                verdicts[name] = result

        standing = [
            each.model_copy(update={"by": silent})
            for each in before.findings
            if (silent := [name for name in each.by if name not in verdicts])
        ]
        found = merged([*standing, *(each for raised in verdicts.values() for each in raised)])
        found = [each.model_copy(update={"posted": among(each, posted)}) for each in found if not among(each, declined)]
        heard = before.heard | dict.fromkeys(verdicts, given.head)
        unheard = [name for name in given.panel if heard.get(name) != given.head]
        judged = Judged(commit=given.head, evidence=given.evidence, heard=heard, findings=found, unheard=unheard)
        outputs = {"judged": judged.plain(), "origin": None}
        if not given.advisory and (
            blocking := [each for each in found if each.severity == "blocking" and not each.posted]
        ):
            detail = "\n".join(f"- {each}" for each in blocking)
            return Failed(Failure(summary="The review panel asked for changes.", detail=detail), outputs)
        return Failed(failures[0], outputs) if failures else Passed(outputs)

    async def _hear(self, job: Job, given: Inputs, sitting: Sitting, name: str) -> list[Raised] | Failure:
        earlier = [each for each in sitting.before.findings if name in each.by]
        since = sitting.before.heard.get(name)
        shown = await self._delta(job, given, sitting, since) if since else sitting.whole
        if since and not shown:
            return [each.model_copy(update={"by": [name]}) for each in earlier]
        key, path = f"reply {name}", f"{job.path}/{name}"
        if not (reply := self.crew.finished(job, key)):
            diff, left_out = fit_diff(shown, MAX_DIFF)
            told = {"brief": given.panel[name], "again": bool(since), "earlier": earlier, "declined": sitting.declined}
            text = prompt("panel", **sitting.known, **told, diff=diff, left_out=left_out[:500])
            workspace = await self.workspaces.open(job.run, path, given.head, given.base, "read")
            try:
                reply = await self.crew.call(job, Ask("reviewer", "", text, Review, given, memo=key), workspace)
            finally:
                self.workspaces.release(job.run.id, path)
        if failure := self.crew.failure("reviewer", reply):
            return failure
        try:
            review = answers.read(Review, reply.text)
        except answers.Unreadable as reason:
            return Failure(
                summary=f"The {name} review could not be read: {reason}.", detail=reply.detail, fixable=False
            )

        unsaid = (
            []
            if review.verdict == "approve"
            else [Finding(severity="blocking", message=review.summary or "Not approved.")]
        )
        raised = []
        for each in sorted(review.findings or unsaid, key=lambda each: each.severity != "blocking")[:MAX_FINDINGS]:
            place = each.path and each.path.removeprefix("./")
            # A later round judges what changed. What it finds elsewhere it could have found before, and loops begin so.
            late = since and place and place not in shown and all(old.path != place for old in earlier)
            changes = {
                "path": place,
                "message": clip(each.message, 2000),
                "severity": "minor" if late else each.severity,
            }
            raised.append(Raised(**dict(each) | changes, by=[name]))
        return raised

    async def _delta(self, job: Job, given: Inputs, sitting: Sitting, since: str) -> dict[str, str]:
        """What changed since, in the files that the pull request changes or did change then. The rest is the base's."""
        history = self.histories(job.run)
        ours = {
            *sitting.whole,
            *await history.changed(await history.fork_point(since, given.base) or given.base, since),
        }
        return {path: patch for path, patch in (await history.diff(since, given.head)).items() if path in ours}


async def on_the_pull(forge: Forge, run: Run, pr: int | None) -> tuple[dict[int, Finding], list[Finding]]:
    """The findings on the pull request by thread, and those that somebody with write access resolved or declined."""
    posted, declined = {}, []
    for thread in await forge.findings(run.thread(pr)) if pr else ():
        posted[thread.id] = thread.finding
        objectors = {author for author, said in thread.replies if declines(said)}
        # GitHub lets the author of a pull request resolve its threads, and a fork's author may be anybody.
        objectors |= {thread.resolved_by} if thread.resolved and thread.resolved_by else set()
        by_a_former_member = thread.resolved and not thread.resolved_by and not run.from_fork
        if by_a_former_member or any([await forge.can_write(run.repo, each) for each in objectors]):
            declined.append(thread.finding)
    return posted, declined
