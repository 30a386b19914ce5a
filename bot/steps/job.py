"""What a step is, and what it is given."""

from dataclasses import dataclass
from typing import Any, Protocol

from bot.domain.rows import ByHand, Outcome, Wait
from bot.domain.run import Run, Standing
from bot.domain.values import Json, Value
from bot.store.database import Store
from bot.store.steps import Attempt


@dataclass
class Job:
    """One attempt at a step. It may be cut short anywhere and run again, with `memo` as it was last stored."""

    run: Run
    attempt: Attempt
    memo: Json
    store: Store

    @property
    def path(self) -> str:
        return self.attempt.path

    @property
    def by_hand(self) -> ByHand | None:
        """A person's word on this step. Only a step that says it is `waivable` is given one."""
        return ByHand.model_validate(found) if (found := self.memo.get("by_hand")) else None

    async def remember(self, **facts: Any) -> None:
        self.memo |= facts
        await self.store.write(lambda tx: tx.steps.remember(self.attempt, facts))

    async def log(self, kind: str, text: str) -> None:
        await self.store.write(lambda tx: tx.records.log(self.run.id, self.path, [(kind, text)]))

    async def standing(self) -> Standing:
        return await self.store.read(lambda tx: tx.runs.standing(tx.runs.get(self.run.id)))


class Step(Protocol):
    """A step that raises a Problem pauses the run with that text, and costs no attempt."""

    @property
    def Inputs(self) -> type[Value]:
        """The variables and options that it reads."""

    async def __call__(self, job: Job, given: Any) -> Outcome: ...


class Parked(Exception):
    """Ends a step with a wait, from any depth."""

    def __init__(self, wait: Wait) -> None:
        self.wait = wait
