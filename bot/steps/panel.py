"""Has several reviewers read the whole change side by side, each with a brief of its own."""

import asyncio
from dataclasses import dataclass

from bot.config.library import prompt
from bot.domain import answers
from bot.domain.answers import Finding, Review
from bot.domain.findings import DECLINES, Judged, Raised, among, merged
from bot.domain.fitting import clip, fit_diff
from bot.domain.rows import Failed, Failure, Outcome, Passed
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
        posted, declined = await self._threads(job, given.pr)
        posted += [each for each in before.findings if each.posted]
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

        standing = [each for each in before.findings if not verdicts.keys() >= set(each.by)]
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
        shown = sitting.whole
        if since := sitting.before.heard.get(name):
            delta = await self.histories(job.run).diff(since, given.head)
            shown = {path: patch for path, patch in delta.items() if path in sitting.whole or _concerns(path, earlier)}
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
        for each in (review.findings or unsaid)[:MAX_FINDINGS]:
            # A later round judges what changed. What it finds elsewhere it could have found before, and loops begin so.
            late = since and each.path and each.path not in shown and not _concerns(each.path, earlier)
            changes = {"message": clip(each.message, 2000), "severity": "minor" if late else each.severity}
            raised.append(Raised(**dict(each) | changes, by=[name]))
        return raised

    async def _threads(self, job: Job, pr: int | None) -> tuple[list[Finding], list[Finding]]:
        """The findings on the pull request, and those of them that a person has resolved or declined."""
        posted, declined = [], []
        for thread in await self.forge.findings(job.run.thread(pr)) if pr else ():
            posted.append(thread.finding)
            objectors = {author for author, said in thread.replies if DECLINES.search(said)}
            if thread.resolved or any([await self.forge.can_write(job.run.repo, each) for each in objectors]):
                declined.append(thread.finding)
        return posted, declined


def _concerns(path: str, findings: list[Raised]) -> bool:
    return any(each.path == path for each in findings)
