"""A run: one goal, and where it stands."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from bot.domain.budget import Allowance, Spent
from bot.domain.ecosystems import Inferred
from bot.domain.interpreter import advance
from bot.domain.progress import Flow, Progress, TaskProgress, TaskState
from bot.domain.requests import Person, Thread
from bot.domain.rows import Row, Status, Wait
from bot.domain.settings import Gate, RepoSettings
from bot.domain.values import Json
from bot.domain.workflow import Workflow


class State(StrEnum):
    QUEUED = "queued"
    PLANNING = "planning"
    BUILDING = "building"
    ITERATING = "iterating"
    AWAITING_APPROVAL = "awaiting_approval"
    AWAITING_FEEDBACK = "awaiting_feedback"
    BLOCKED = "blocked"
    PAUSED = "paused"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"

    @property
    def working(self) -> bool:
        return self in (State.QUEUED, State.PLANNING, State.BUILDING, State.ITERATING)

    @property
    def ended(self) -> bool:
        return self in (State.DONE, State.STOPPED, State.FAILED)


Halt = Literal["stopped", "closed", "merged"]


class Run(BaseModel):
    id: str
    repo: str
    issue: int
    title: str
    requester: Person
    public: bool
    trusted: bool
    """Whether the issue's author has write access. An outsider's issue is never built on a plan that nobody saw."""
    workflow: Workflow
    inputs: Json
    """The workflow's first variables. They never change, so that its past always reads the same."""
    settings: RepoSettings
    """Read again with each command that starts work, so that mending the file mends the run."""
    base_branch: str
    roles: dict[str, str] = {}
    """Agents that a command named in place of the configured ones."""
    allowance: Allowance
    reply_to: int
    """The thread of the latest command, where news goes."""
    early_answers: list[Json] = []
    """Verdicts on the plan that came while it was being written. Each revision takes the next."""
    halt: Halt | None = None
    created_at: float

    # Derived from the rows, and stored so that lists need not derive them.
    state: State = State.QUEUED
    turn: int = 0
    """How often the state has changed."""
    busy: bool = False
    """Whether it holds one of `max_runs`."""
    branch: str | None = None
    pr: int | None = None
    tasks: list[Json] = []
    inferred: Inferred | None = None

    @property
    def recipe(self) -> RepoSettings:
        """The settings, with what was inferred for as long as they have no `setup` or `gates` of their own."""
        if not self.inferred or not self.settings.infer:
            return self.settings
        gates = {name: Gate(run=command) for name, command in self.inferred.gates.items()}
        return self.settings.model_copy(update={"setup": self.inferred.setup, "gates": gates})

    def thread(self, number: int | None = None) -> Thread:
        return Thread(repo=self.repo, number=number or self.issue)

    def post_key(self, name: str) -> str:
        return f"{self.id}/{name}"


@dataclass
class Standing:
    """A run with its rows, read at one moment."""

    run: Run
    rows: dict[str, Row]
    spent: Spent = field(default_factory=Spent)

    @cached_property
    def progress(self) -> Progress:
        return advance(self.run.workflow, self.rows, self.run.inputs, self.run.settings.max_parallel or 1)

    @property
    def tasks(self) -> list[TaskProgress]:
        """Nothing is running in a run that is not at work."""
        idle = self.run.state is State.QUEUED or not self.run.state.working
        return [
            replace(each, state=TaskState.PENDING) if idle and each.state is TaskState.RUNNING else each
            for each in self.progress.tasks.values()
        ]

    def having(self, status: Status) -> list[Row]:
        return [row for row in self.rows.values() if row.status is status]

    def waiting(self, *kinds: str) -> list[tuple[Row, Wait]]:
        return [(row, row.wait) for row in self.having(Status.WAITING) if row.wait and row.wait.kind in kinds]

    @property
    def plans(self) -> list[tuple[Row, Wait]]:
        """Every revision that was put up for approval, oldest first."""
        return [(row, row.wait) for row in self.rows.values() if row.wait and row.wait.kind == "plan"]

    def state(self, *, admitted: bool, plan_shown: bool) -> State:
        """`admitted`: whether its due steps could start. A plan awaits approval only once people can read it."""
        progress = self.progress
        if self.run.halt:
            return State.DONE if self.run.halt == "merged" else State.STOPPED
        if progress.starts and not admitted:
            return State.QUEUED
        if progress.starts or self.having(Status.RUNNING):
            return State(progress.phase)
        if self.waiting("pause"):
            return State.PAUSED
        if self.waiting("question"):
            return State.BLOCKED
        if self.waiting("plan"):
            return State.AWAITING_APPROVAL if plan_shown else State(progress.phase)
        if progress.main.flow is Flow.FAILED:
            return State.FAILED
        return State.AWAITING_FEEDBACK if self.run.workflow.on else State.DONE
