"""Queries on a run's rows."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from bot.domain.rows import Failed, Failure, Outcome, Passed, Row, Status, Wait
from bot.domain.values import Json
from bot.store.tables import steps

LIGHT = [steps.c[name] for name in ("path", "uses", "status", "attempt", "slot", "outputs", "failure", "wait")]


@dataclass(frozen=True)
class Attempt:
    run_id: str
    path: str
    number: int

    def same_step(self, other: "Attempt") -> bool:
        return (self.run_id, self.path) == (other.run_id, other.path)

    def __str__(self) -> str:
        return f"{self.run_id}/{self.path}#{self.number}"


@dataclass(frozen=True)
class Claim:
    uses: str
    inputs: Json
    memo: Json
    count: int
    """1, unless the server was ended during this attempt."""


@dataclass
class Steps:
    connection: Connection

    def rows(self, run_id: str) -> dict[str, Row]:
        """In the order in which they were made."""
        found = self.connection.execute(select(*LIGHT).where(steps.c.run_id == run_id).order_by(steps.c.id))
        return {
            path: Row(
                path,
                uses,
                Status(status),
                attempt,
                slot,
                outputs,
                failure and Failure(**failure),
                wait and Wait(**wait),
            )
            for path, uses, status, attempt, slot, outputs, failure, wait in found
        }

    def add(self, run_id: str, row: Row, inputs: Json | None = None) -> None:
        values = {key: getattr(row, key) for key in ("path", "uses", "status", "attempt", "slot", "outputs")}
        self.connection.execute(
            steps.insert(), values | {"run_id": run_id, "inputs": inputs or {}, "started_at": time.time()}
        )

    def start_again(self, attempt: Attempt, inputs: Json) -> None:
        values = {"attempt": attempt.number, "claims": 0, "inputs": inputs, "wait": None, "ended_at": None}
        self._update(_row(attempt.run_id, attempt.path), status=Status.RUNNING, **values)

    def claim(self, attempt: Attempt) -> Claim | None:
        """None if the attempt has ended or was called off."""
        update = steps.update().where(_attempt(attempt), steps.c.status == Status.RUNNING)
        update = update.values(claims=steps.c.claims + 1)
        found = self.connection.execute(update.returning(steps.c.uses, steps.c.inputs, steps.c.memo, steps.c.claims))
        return next((Claim(*each) for each in found.all()), None)

    def times(self, run_id: str) -> dict[str, tuple[float, float | None]]:
        query = select(steps.c.path, steps.c.started_at, steps.c.ended_at).where(steps.c.run_id == run_id)
        return {path: (started, ended) for path, started, ended in self.connection.execute(query)}

    def running(self) -> list[Attempt]:
        query = select(steps.c.run_id, steps.c.path, steps.c.attempt).where(steps.c.status == Status.RUNNING)
        return [Attempt(*each) for each in self.connection.execute(query)]

    def status(self, attempt: Attempt) -> Status | None:
        """None if a later attempt has begun."""
        found = self.connection.scalar(select(steps.c.status).where(_attempt(attempt)))
        return Status(found) if found else None

    def end(self, attempt: Attempt, outcome: Outcome) -> None:
        values: Json
        match outcome:
            case Passed():
                values = {"status": Status.PASSED, "outputs": outcome.outputs, "memo": {}}
            case Failed():
                values = {
                    "status": Status.FAILED,
                    "outputs": outcome.outputs,
                    "failure": outcome.failure.plain(),
                    "memo": {},
                }
            case Wait():
                values = {"status": Status.WAITING, "wait": outcome.plain()}
        self._update(_attempt(attempt), ended_at=time.time(), **values)

    def make_ready(self, attempt: Attempt) -> None:
        self._update(_attempt(attempt), status=Status.READY)

    def memo(self, attempt: Attempt) -> Json:
        return self.connection.scalar(select(steps.c.memo).where(_attempt(attempt))) or {}

    def remember(self, attempt: Attempt, facts: Json) -> None:
        self._update(_attempt(attempt), memo=self.memo(attempt) | facts)

    def _update(self, where: ColumnElement[bool], **values: Any) -> None:
        self.connection.execute(steps.update().where(where), values)


def _row(run_id: str, path: str) -> ColumnElement[bool]:
    return (steps.c.run_id == run_id) & (steps.c.path == path)


def _attempt(attempt: Attempt) -> ColumnElement[bool]:
    return _row(attempt.run_id, attempt.path) & (steps.c.attempt == attempt.number)
