"""Puts what is not pushed yet on top of what people have pushed meanwhile, and meets a conflict with the base."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Json, Problem, Value
from bot.ports.forge import Pulls
from bot.ports.git import Histories, History
from bot.steps.change import Origin
from bot.steps.job import Job
from bot.steps.merge import landed

NO_PULL: Json = dict.fromkeys(["pr", "branch", "pushed", "delivered", "judged"]) | {"draft": False, "adopted": False}


@dataclass
class Sync:
    histories: Histories
    forge: Pulls

    class Inputs(Value):
        base: str
        head: str
        branch: str | None = None
        pushed: str | None = None
        pr: int | None = None
        shipped: list[str] = []
        auto_merge: bool = False
        on_conflict: Literal["mark", "skip"] = "mark"
        """`mark` fails, and leaves `conflicts` and git's markers for a resolver in the next round."""

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        run, history = job.run, self.histories(job.run)
        branches = await history.fetch()
        if not (tip := branches.get(run.base_branch)):
            raise Problem(f"The branch `{run.base_branch}` was deleted. Restore it.")
        outputs: Json = {"head": given.head, "auto_merge": False}
        if given.pr and given.pushed and run.follow_up == given.pr:
            if merged := (await self.forge.pull(run.thread(given.pr))).merged:
                outputs |= landed(await history.replay(given.pushed, given.head, tip), "") | {"base": tip}
            outputs |= NO_PULL | {
                "follows": {"pr": given.pr, "tasks": given.shipped if merged else [], "merged": merged}
            }
        elif given.branch and given.pushed:
            if given.auto_merge and given.pr:  # It was for the commit that was rated, and GitHub would keep it on.
                await self.forge.auto_merge(run.thread(given.pr), None)
            if not (remote := branches.get(given.branch)):
                raise Problem(f"The branch `{given.branch}` was deleted. Restore it, and reopen its pull request.")
            outputs |= landed(await history.replay(given.pushed, given.head, remote), "") | {"pushed": remote}
            outputs["base"] = await history.fork_point(outputs["head"], tip) or given.base

        if given.on_conflict == "skip":
            return Passed({"auto_merge": False} if outputs.get("conflicts") else outputs)
        other = run.base_branch if "follows" in outputs or not outputs.get("conflicts") else given.branch
        if not outputs.get("conflicts") and outputs.get("base", given.base) != tip:
            outputs |= await _base_merged(history, outputs["head"], tip, run.base_branch)
        if conflicts := outputs.get("conflicts"):
            summary = f"The work conflicts with what was pushed to `{other}`."
            return Failed(Failure(summary=summary, detail="\n".join(conflicts[:200]), fixable=False), outputs)
        return Passed(outputs)


async def _base_merged(history: History, head: str, tip: str, name: str) -> Json:
    """Only a conflict is reason to merge the base. It is a merge, because the remote only moves forward."""
    if not (conflicted := await history.conflict(head, tip, f"Merge branch '{name}'\n")):
        return {}
    origin = Origin(task="", commit=head, merged=tip).plain()
    return {"head": conflicted.head, "conflicts": conflicted.conflicts, "origin": origin, "base": tip}
