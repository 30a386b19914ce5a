"""Takes up a pull request that a person opened."""

from dataclasses import dataclass

from bot.domain.rows import Outcome, Passed
from bot.domain.values import Problem, Value
from bot.ports.forge import Pulls
from bot.ports.git import Histories
from bot.steps.briefing import latest_base
from bot.steps.job import Job


@dataclass
class Adopt:
    histories: Histories
    forge: Pulls

    class Inputs(Value):
        pass

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        history = self.histories(job.run)
        pull, tip = await self.forge.pull(job.run.thread()), await latest_base(job.run, history)
        if not (base := await history.fork_point(pull.head, tip)):
            raise Problem(f"The pull request has no commit in common with `{job.run.base_branch}`.")
        # A fork's branch is named in another repository, so its name means nothing in ours.
        ours = {} if pull.from_fork else {"branch": pull.branch, "pushed": pull.head}
        return Passed({"pr": pull.number, "base": base, "head": pull.head, **ours})
