"""Puts what is not pushed yet on top of what people have pushed to the branch meanwhile."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.rows import Outcome, Passed
from bot.domain.values import Problem, Value
from bot.ports.git import Histories
from bot.steps.job import Job
from bot.steps.merge import landed


@dataclass
class Sync:
    histories: Histories

    class Inputs(Value):
        base: str
        branch: str
        head: str
        pushed: str
        on_conflict: Literal["mark", "skip"] = "mark"

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        history = self.histories(job.run)
        branches = await history.fetch()
        if not (remote := branches.get(given.branch)):
            raise Problem(f"The branch `{given.branch}` was deleted. Restore it, and reopen its pull request.")
        replayed = await history.replay(given.pushed, given.head, remote)
        if replayed.conflicts and given.on_conflict == "skip":
            return Passed()
        # A rebase or "Update branch" moves the base, on which `setup` runs and against which the diff is shown.
        base = await history.fork_point(remote, branches.get(job.run.base_branch, given.base)) or given.base
        return Passed(landed(replayed, "", remote) | {"pushed": remote, "base": base})
