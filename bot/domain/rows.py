"""A step's instance in a run, and the ways in which it can end."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.domain.values import Json, Value


class Status(StrEnum):
    READY = "ready"  # It has run before, and starts again when there is room.
    RUNNING = "running"
    WAITING = "waiting"
    PASSED = "passed"
    FAILED = "failed"


class Failure(Value):
    summary: str
    detail: str = ""
    fixable: bool = True
    """Whether a change to the code could mend it. A reviewer that crashed is no reason to pay the coder again."""
    final: bool = False
    """No further round follows."""
    called_off: bool = False
    """By a person."""
    gates: list[str] = []
    """Those that failed, each of which may have its own cap on retries."""
    findings: list[str] = []
    """What a task's reviewer objected to."""


class ByHand(Value):
    verb: Literal["skip", "complete"]
    by: str


class Wait(Value):
    """The step needs a person, or time. It parks its own branch of the workflow and holds nothing."""

    kind: Literal["plan", "question", "pause"]
    text: str = ""
    detail: str = ""
    then: str = ""
    """What a person can do about it, if that is more than `/resume`."""
    data: Json = {}
    until: float | None = None
    """When it goes on by itself."""


@dataclass(frozen=True)
class Passed:
    outputs: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Failed:
    failure: Failure
    outputs: Json = field(default_factory=dict)


Outcome = Passed | Failed | Wait


@dataclass(frozen=True)
class Row:
    """Keyed by its path, such as `build/t2/round-2/review`."""

    path: str
    uses: str
    status: Status
    attempt: int = 0
    slot: bool = False
    outputs: Json = field(default_factory=dict)
    failure: Failure | None = None
    wait: Wait | None = None
