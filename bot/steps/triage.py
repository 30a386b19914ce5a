"""Decides what a result from CI calls for: nothing, a second try, a repair, or a person."""

import asyncio
from dataclasses import dataclass

from bot.domain.ci import Check, red_on_the_base, telling_lines
from bot.domain.fitting import clip, headline
from bot.domain.plan import Task
from bot.domain.redaction import Redactor
from bot.domain.rows import Outcome, Passed
from bot.domain.values import Json, Value
from bot.messages import ci as messages
from bot.ports.forge import Ci
from bot.steps.job import Job

MAX_LOGS = 36_000
MAX_JOBS = 12


@dataclass
class Triage:
    forge: Ci
    redact: Redactor

    class Inputs(Value):
        base: str
        pushed: str
        failed: list[Check]
        repairs: int = 0
        """Since a person last gave feedback."""
        all_repairs: int = 0
        silent: list[str] = []
        """Checks that a gate waited for in vain."""
        excused: list[str] = []
        """Those that people were told are red on the base."""
        handed_over: bool = False
        """Whether people were told that the repairs are spent."""

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        repo = job.run.repo
        nothing: Json = {"tasks": []}
        if not given.failed:
            return Passed(nothing | ({"news": messages.silent(given.pushed, given.silent)} if given.silent else {}))
        now, *on_the_base = await asyncio.gather(
            *(self.forge.checks(repo, each) for each in (given.pushed, given.base, job.run.base_branch))
        )
        if {each.id for each in given.failed} - {each.id for each in now}:
            return Passed(nothing)  # One is running again, at our request or a person's. Its end is looked at.
        old = red_on_the_base(*on_the_base)
        if not (failed := [each for each in given.failed if each.name not in old][:MAX_JOBS]):
            untold = [each for each in given.failed if each.name not in given.excused]
            news = messages.red_on_the_base(given.pushed, untold) if untold else None
            return Passed(nothing | {"news": news, "excused": given.excused + [each.name for each in untold]})
        if job.memo.get("rerun") or await self.forge.rerun(repo, failed):
            await job.remember(rerun=True)
            return Passed(nothing)
        if given.repairs >= job.run.settings.max_ci_repairs:
            news = None if given.handed_over else messages.handed_over(given.pushed, failed, given.repairs)
            return Passed(nothing | {"news": news, "handed_over": True})

        told = await asyncio.gather(*(self._told(repo, each, MAX_LOGS // len(failed)) for each in failed))
        task = Task(
            id=f"ci-{given.all_repairs + 1}",
            title=headline(f"Fix the failure of {' and '.join(dict.fromkeys(each.name for each in failed))} in CI", 72),
            description="\n\n".join([messages.REPAIR, *told]),
        )
        return Passed({"tasks": [task.plain()], "repairs": given.repairs + 1, "all_repairs": given.all_repairs + 1})

    async def _told(self, repo: str, check: Check, limit: int) -> str:
        steps, log = await self.forge.job(repo, check) if check.is_job else ([], "")
        lines = await asyncio.to_thread(lambda: telling_lines(self.redact(log), limit))
        place = f"Job: {check.name}" + "".join(f"\nStep: {each}" for each in steps)
        return f"{place}\n````\n{lines or clip(self.redact(check.summary), limit) or 'It gave no log.'}\n````"
