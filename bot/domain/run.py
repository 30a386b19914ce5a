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
from bot.domain.requests import NO_THREAD, Person, Thread, is_local
from bot.domain.rows import Row, Status, Wait
from bot.domain.settings import Gate, RepoSettings
from bot.domain.tickets import USUAL_PRIORITY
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


Halt = Literal["stopped", "closed", "merged", "expired"]


class Run(BaseModel):
    id: str
    repo: str
    issue: int
    title: str
    requester: Person
    public: bool
    confidential: bool = False
    """Whether its goal was written in Slack or a tracker."""
    web_url: str | None = None
    trusted: bool
    """Whether the issue's author has write access. An outsider's issue is never built on a plan that nobody saw."""
    from_fork: bool = False
    priority: int = USUAL_PRIORITY
    """The lowest number gets the next free place."""
    ticket: str | None = None
    """The key of the ticket that it reports to."""
    test_command: str | None = None
    """Its ticket's own gate."""
    workflow: Workflow
    inputs: Json
    """The workflow's first variables. They never change, so that its past always reads the same."""
    settings: RepoSettings
    """Read again with each command that starts work, so that mending the file mends the run."""
    base_branch: str
    roles: dict[str, str] = {}
    """Agents that a command named in place of the configured ones."""
    parallel: int | None = None
    allowance: Allowance
    reply_to: int
    """The thread of the latest command, where news goes."""
    early_answers: list[Json] = []
    """Verdicts on the plan that came while it was being written. Each revision takes the next."""
    halt: Halt | None = None
    follow_up: int | None = None
    """A pull request of its own that was merged or closed in mid-round, and whose leftovers go into a new one."""
    created_at: float

    # Derived from the rows, and stored so that lists need not derive them.
    state: State = State.QUEUED
    turn: int = 0
    """How often the state has changed."""
    busy: bool = False
    """Whether it holds one of `max_runs`."""
    holds_pull: bool = False
    """Whether it holds one of `max_open_pulls`."""
    queued_for: Literal["runs", "pulls"] | None = None
    rested_at: float = 0
    head: str | None = None
    """The commit that it last saw on its branch."""
    risk: str | None = None
    proof: str | None = None
    branch: str | None = None
    pr: int | None = None
    tasks: list[Json] = []
    inferred: Inferred | None = None

    @property
    def recipe(self) -> RepoSettings:
        """The settings, with what was inferred for as long as they have no `setup` or `gates` of their own."""
        recipe = self.settings
        if self.inferred and recipe.infer:
            gates = {name: Gate(run=command) for name, command in self.inferred.gates.items()}
            recipe = recipe.model_copy(update={"setup": self.inferred.setup, "gates": gates})
        return recipe.with_gate("ticket-test", self.test_command) if self.test_command else recipe

    @property
    def published_title(self) -> str:
        """For branches, commits and the pull request."""
        if not (self.public and self.confidential):
            return self.title
        return str(self.tasks[0]["title"]) if self.tasks else "Update"

    @property
    def local(self) -> bool:
        return is_local(self.repo)

    def thread(self, number: int | None = None) -> Thread:
        return Thread(repo=self.repo, number=number or self.issue or self.pr or NO_THREAD)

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
        return advance(
            self.run.workflow, self.rows, self.run.inputs, self.run.parallel or self.run.settings.max_parallel or 1
        )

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

    @property
    def approved_plans(self) -> list[Json]:
        return [wait.data["plan"] for row, wait in self.plans if row.outputs.get("approved")]

    @property
    def planned(self) -> set[str]:
        return {task["id"] for plan in self.approved_plans for task in plan["tasks"]}

    @property
    def planning(self) -> bool:
        """Whether it is at a plan that has not been approved."""
        handled, last = self.progress.handled, self.progress.last
        at_a_plan = not handled or (handled[-1][0].uses == "plan" and last.flow is Flow.PENDING)
        return at_a_plan and not last.scope.get("approved")

    @property
    def partial(self) -> bool:
        """Whether `/resume` would find something to do once it has delivered."""
        scope, last = self.progress.scope, self.progress.last
        failed = last.flow is Flow.FAILED and not last.called_off
        return bool(self.progress.unfinished) or failed or scope.get("head") != scope.get("pushed")

    @property
    def undelivered(self) -> list[TaskProgress]:
        shipped = self.progress.scope.get("shipped", ())
        return [each for each in self.tasks if each.task.id not in shipped and not each.unfinished]

    @property
    def may_follow_up(self) -> bool:
        """Whether its pull request ended in mid-round. One that a person opened and closed is not ours to replace."""
        theirs = self.run.halt == "closed" and self.progress.scope.get("adopted")
        return self.progress.last.flow is Flow.PENDING and bool(self.undelivered) and not theirs

    @property
    def waivers(self) -> dict[str, str]:
        """The tasks that no reviewer approved, with who accepted each."""
        accepted = self.progress.last.scope.get("accepted", {})
        found = {each.task.id: each.work.get("unreviewed") or accepted.get(each.task.id) for each in self.tasks}
        return {key: login for key, login in found.items() if login}

    @property
    def wants_pull(self) -> bool:
        """Whether it has a pull request of its own open, or is building towards one."""
        run = self.run
        over = run.halt in ("closed", "merged", "expired") or run.state is State.DONE
        return not (over or run.local or run.inputs.get("adopted")) and bool(
            run.pr or not (self.planning or run.halt or self.progress.retry)
        )

    def summarise(self) -> None:
        """Copies to the run what lists and look-ups need of its rows."""
        run, scope = self.run, self.progress.scope
        run.branch, run.pr, run.head = scope.get("branch"), scope.get("pr"), scope.get("pushed")
        found = scope.get("delivered")
        run.risk, run.proof = (found["risk"]["level"], found["proof"]["verdict"]) if found else (None, None)
        run.inferred = Inferred(**scope["inferred"]) if scope.get("inferred") else None
        run.holds_pull = self.wants_pull and (run.holds_pull or not run.queued_for)
        run.tasks = [{"id": each.task.id, "title": each.task.title, "state": each.state} for each in self.tasks]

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
