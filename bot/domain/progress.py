"""What the interpreter finds when it reads a run's rows."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.domain.plan import Task
from bot.domain.rows import Failure, Row
from bot.domain.values import Json
from bot.domain.workflow import Phase


class Flow(StrEnum):
    PENDING = "pending"
    PASSED = "passed"
    FAILED = "failed"


class TaskState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    BLOCKED = "blocked"
    DONE = "done"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Result:
    """How far a part of the workflow has come, and the variables as it left them."""

    flow: Flow
    scope: Json

    @property
    def failures(self) -> list[Failure]:
        return list(self.scope.get("failures") or ()) if self.flow is Flow.FAILED else []

    @property
    def called_off(self) -> bool:
        return any(each.called_off for each in self.failures[-1:])

    @property
    def final(self) -> bool:
        return any(each.final for each in self.failures[-1:])


@dataclass(frozen=True)
class Start:
    """A step to start now. `scope` holds the variables that it may read, and its own options."""

    path: str
    uses: str
    slot: bool
    scope: Json


@dataclass(frozen=True)
class TaskProgress:
    task: Task
    state: TaskState = TaskState.PENDING
    path: str = ""
    work: Json = field(default_factory=dict)
    """The variables that the task set. A task that is tried again starts from them."""
    built: bool = False
    """Whether its own steps passed, so that only its join is left."""
    failures: list[Failure] = field(default_factory=list)

    @property
    def unfinished(self) -> bool:
        return self.state in (TaskState.FAILED, TaskState.SKIPPED)


@dataclass
class Progress:
    main: Result = field(default_factory=lambda: Result(Flow.PENDING, {}))
    handled: list[tuple[Row, Result]] = field(default_factory=list)
    """Each event whose turn has come, with how its steps went."""
    scope: Json = field(default_factory=dict)
    """The variables as the run has them now."""
    starts: list[Start] = field(default_factory=list)
    marks: list[Row] = field(default_factory=list)
    """Choices that depended on timing. They are stored with the starts, so that every later reading agrees."""
    tasks: dict[str, TaskProgress] = field(default_factory=dict)
    phase: Phase = "building"
    retry: Row | None = None
    """When the main steps have failed: the mark that has the failed one tried again."""

    @property
    def last(self) -> Result:
        return self.handled[-1][1] if self.handled else self.main

    @property
    def unfinished(self) -> list[TaskProgress]:
        """Less those that a person has given up on."""
        dropped = self.last.scope.get("dropped", ())
        return [each for each in self.tasks.values() if each.unfinished and each.task.id not in dropped]
