"""Makes one review of the panel's open findings. One that is outside the diff goes in its body."""

from dataclasses import dataclass

from bot.domain.findings import Judged, Raised
from bot.domain.patches import patches
from bot.domain.rows import Outcome, Passed
from bot.domain.values import Value
from bot.ports.git import Histories
from bot.steps.job import Job


@dataclass
class Findings:
    histories: Histories

    class Inputs(Value):
        base: str
        head: str
        pr: int
        judged: Judged
        always: bool = False
        """Whether to post a review that has nothing new to say, as when a person asked for it."""

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        history, judged = self.histories(job.run), given.judged
        new = [each for each in judged.findings if not each.posted]
        if not new and not given.always:
            return Passed()
        shown = {each.name: each for each in patches(await history.diff(given.base, given.head), [])}
        moved = await history.changed(judged.commit, given.head)

        def inline(each: Raised) -> bool:
            patch = shown.get(each.path or "")
            return bool(patch and each.line and patch.name not in moved and patch.shows(each.line))

        review = {
            "pr": given.pr,
            "commit": given.head,
            "inline": [each.plain() for each in new if inline(each)],
            "elsewhere": [each.plain() for each in new if not inline(each)],
            "earlier": len(judged.findings) - len(new),
            "heard": [name for name in judged.heard if name not in judged.unheard],
            "unheard": judged.unheard,
        }
        handed_over = [each.model_copy(update={"posted": True}) for each in judged.findings]
        return Passed({"review": review, "judged": judged.model_copy(update={"findings": handed_over}).plain()})
