"""Fixes the commit that the run builds on, and makes sure that it can be built before any coder is paid."""

from dataclasses import dataclass

from bot.domain.ecosystems import Inferred
from bot.domain.fitting import fit_log, headline
from bot.domain.rows import Outcome, Passed
from bot.domain.values import Problem, Unavailable, Value
from bot.ports.git import Histories
from bot.ports.workspaces import Workspaces
from bot.steps.briefing import inferred_for, latest_base
from bot.steps.crew import Crew
from bot.steps.job import Job


@dataclass
class Prepare:
    crew: Crew
    histories: Histories
    workspaces: Workspaces

    class Inputs(Value):
        pass

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        self.crew.members(job.run, "coder")
        self.crew.members(job.run, "reviewer")
        history = self.histories(job.run)
        base = await latest_base(job.run, history)
        await self.workspaces.install(job.run, job.path, base)
        guessed = await inferred_for(job.run, history, base)
        tried = (await self._tried(job, base, guessed)).plain() if guessed else None
        return Passed({"base": base, "head": base, "inferred": tried})

    async def _tried(self, job: Job, base: str, guessed: Inferred) -> Inferred:
        """What is left of the guess once it has run on the base."""
        run = job.run.model_copy(update={"inferred": guessed})
        try:
            workspace = await self.workspaces.open(run, job.path, base, base, "check")
        except Unavailable:
            raise
        except Problem as problem:
            dropped = [_why(guessed.setup or "", problem.detail)]
            return guessed.model_copy(update={"setup": None, "gates": {}, "dropped": dropped})
        gates, dropped = {}, []
        for name, command in guessed.gates.items():
            finished = await workspace.shell(command, run.recipe.gates[name].timeout_seconds)
            await job.log("gate", f"$ {command}\n{finished.output}")
            if finished.status == 0:
                gates[name] = command
            else:
                dropped.append(_why(command, finished.output))
        return guessed.model_copy(update={"gates": gates, "dropped": dropped})


def _why(command: str, output: str) -> str:
    last_line = fit_log(output, 2000).rpartition("\n")[2]
    return f"`{command}` fails on the base, so it is not used: {headline(last_line, 250)}"
