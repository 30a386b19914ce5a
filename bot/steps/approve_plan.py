"""Shows the plan and waits. `/build` passes it with `approved`, and `/plan NOTES` with more `notes`."""

from bot.domain.rows import Outcome, Wait
from bot.domain.values import Json, Value
from bot.steps.job import Job


class ApprovePlan:
    class Inputs(Value):
        plan: Json
        guessed: Json | None = None

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        return Wait(kind="plan", data=given.plain())
