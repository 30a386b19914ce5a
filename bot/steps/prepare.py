"""Fixes the commit that the run builds on, and makes sure that it can be built before any coder is paid."""

import re
from dataclasses import dataclass

from bot.domain.ecosystems import Inferred
from bot.domain.fitting import clip, fit_log
from bot.domain.rows import Outcome, Passed
from bot.domain.settings import Gate
from bot.domain.values import Problem, Unavailable, Value
from bot.ports.git import Histories
from bot.ports.workspaces import Workspace, Workspaces
from bot.steps import hooks
from bot.steps.briefing import inferred_for, latest_base
from bot.steps.crew import Crew
from bot.steps.job import Job

TEMPLATE = re.compile(r"(\.github/|docs/)?pull_request_template(\.md|\.txt)?", re.IGNORECASE)
MAX_TEMPLATE = 12_000
MAX_OUTPUT = 3000


@dataclass
class Prepare:
    crew: Crew
    histories: Histories
    workspaces: Workspaces

    class Inputs(Value):
        base: str | None = None
        head: str | None = None

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        self.crew.members(job.run, "coder")
        self.crew.members(job.run, "reviewer")
        history = self.histories(job.run)
        base = given.base or await latest_base(job.run, history)
        await self.workspaces.install(job.run, job.path, base)
        guessed = await inferred_for(job.run, history, base)
        tried = await self._tried(job, base, guessed) if guessed else None
        names = await history.names(base, ".github", "docs", ".githooks", ".husky")
        template = next((name for name in sorted(names) if TEMPLATE.fullmatch(name)), None)
        run = job.run.model_copy(update={"inferred": tried})
        return Passed(
            {
                "base": base,
                "head": given.head or base,
                "inferred": tried and tried.plain(),
                "template": clip(await history.read(base, template) or "", MAX_TEMPLATE) if template else "",
                "hook": bool({*hooks.COMMITTED} & {*names}) or await self.workspaces.has_hook(run, job.path, base),
            }
        )

    async def _tried(self, job: Job, base: str, guessed: Inferred) -> Inferred:
        """What is left of the guess once it has run on the base."""
        dropped: dict[str, str] = {}
        kept: Inferred | None = guessed
        workspace = await self._installed(job, base, guessed, dropped)
        if not workspace and len(guessed.files) > 1:
            # A `package.json` that is there for a formatter must not cost a Python repository its gate.
            history, dropped = self.histories(job.run), {}
            alone = {name: await inferred_for(job.run, history, base, [name]) for name in guessed.files}
            sound = [name for name, each in alone.items() if await self._installed(job, base, each, dropped)]
            kept = await inferred_for(job.run, history, base, sound)
            workspace = await self._installed(job, base, kept, dropped)
        if not workspace or not kept:
            return guessed.model_copy(update={"setup": None, "gates": {}, "dropped": dropped})
        gates = {}
        for name, command in kept.gates.items():
            finished = await workspace.shell(command, Gate(run=command).seconds)
            await job.log("gate", f"$ {command}\n{finished.output}")
            if finished.status == 0:
                gates[name] = command
            else:
                late = "\nIt ran out of time." if finished.status is None else ""
                dropped[command] = fit_log(finished.output + late, MAX_OUTPUT)
        return kept.model_copy(update={"gates": gates, "dropped": dropped})

    async def _installed(
        self, job: Job, base: str, guess: Inferred | None, dropped: dict[str, str]
    ) -> Workspace | None:
        """The base after this guess's `setup`. One that fails is added to `dropped`."""
        if not guess:
            return None
        run = job.run.model_copy(update={"inferred": guess})
        try:
            return await self.workspaces.open(run, job.path, base, base, "check")
        except Unavailable:
            raise
        except Problem as problem:
            dropped[guess.setup or ""] = fit_log(problem.detail or problem.text, MAX_OUTPUT)
            return None
