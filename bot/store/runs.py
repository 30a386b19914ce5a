"""Queries on runs."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from bot.domain.requests import Thread
from bot.domain.run import Run, Standing, State
from bot.domain.values import Json
from bot.store.ledger import Ledger
from bot.store.steps import Steps
from bot.store.tables import outbox, runs, spend

FIXED = {"workflow", "inputs"}
OPEN_PULL = runs.c.pr.is_not(None) & (runs.c.state != State.DONE) & (runs.c.halt.is_(None) | (runs.c.halt == "stopped"))
IN_TURN = (runs.c.priority, runs.c.created_at)
LISTED = ("id", "state", "title", "repo", "issue", "branch", "pr", "risk", "proof", "tasks", "created_at", "updated_at")


@dataclass
class Runs:
    connection: Connection
    steps: Steps
    ledger: Ledger
    added: str | None = None
    """The run that this transaction made."""

    def add(self, run: Run) -> None:
        values = run.model_dump(mode="json") | {"unreported": True, "updated_at": time.time()}
        self.connection.execute(runs.insert(), values)
        self.added = run.id

    def save(self, run: Run) -> None:
        values = run.model_dump(mode="json", exclude=FIXED) | {"unreported": True, "updated_at": time.time()}
        self.connection.execute(runs.update().where(runs.c.id == run.id), values)

    def get(self, run_id: str) -> Run:
        return Run.model_validate(
            dict(self.connection.execute(runs.select().where(runs.c.id == run_id)).one()._mapping)
        )

    def standing(self, run: Run) -> Standing:
        return Standing(run, self.steps.rows(run.id), self.ledger.of_run(run.id))

    def on_thread(self, thread: Thread) -> Run | None:
        """The newest run of this issue, or the run that opened this pull request."""
        if not thread.number:
            return None
        here = (runs.c.repo == thread.repo) & ((runs.c.issue == thread.number) | (runs.c.pr == thread.number))
        found = self.connection.scalar(select(runs.c.id).where(here).order_by(runs.c.created_at.desc()).limit(1))
        return self.get(found) if found else None

    def branches(self, repo: str, issue: int) -> list[str]:
        query = select(runs.c.branch).where(runs.c.repo == repo, runs.c.issue == issue, runs.c.branch.is_not(None))
        return list(self.connection.scalars(query))

    def of_ticket(self, key: str) -> Run | None:
        """The newest."""
        query = select(runs.c.id).where(runs.c.ticket == key).order_by(runs.c.created_at.desc()).limit(1)
        return next(map(self.get, self.connection.scalars(query)), None)

    def busy(self, repo: str | None = None) -> int:
        where = [runs.c.repo == repo] if repo else []
        return self.connection.execute(select(func.count()).where(runs.c.busy, *where)).scalar_one()

    def open_pulls(self, repo: str) -> int:
        return self.connection.execute(select(func.count()).where(runs.c.repo == repo, runs.c.holds_pull)).scalar_one()

    def queue(self) -> list[tuple[str, str]]:
        """The id and the repository of each run that waits for a place, in the order in which they get one."""
        query = select(runs.c.id, runs.c.repo).where(runs.c.queued_for == "runs").order_by(*IN_TURN)
        return [(each.id, each.repo) for each in self.connection.execute(query)]

    def set_priority(self, run_id: str, priority: int) -> None:
        self.connection.execute(runs.update().where(runs.c.id == run_id), {"priority": priority})

    def queued_for_a_pull(self, repo: str) -> list[Run]:
        query = select(runs.c.id).where(runs.c.queued_for == "pulls", runs.c.repo == repo).order_by(*IN_TURN)
        return [self.get(each) for each in self.connection.scalars(query).all()]

    def at_commit(self, repo: str, commit: str) -> Run | None:
        return next(map(self.get, self._ids((runs.c.repo == repo) & (runs.c.head == commit) & OPEN_PULL, 1)), None)

    def with_open_pulls(self) -> list[str]:
        return self._ids(OPEN_PULL, None)

    def open_pull_numbers(self, repo: str) -> list[int]:
        return list(self.connection.scalars(select(runs.c.pr).where(runs.c.repo == repo, OPEN_PULL).distinct()))

    def astir(self) -> list[str]:
        """Those that should move without a person, now or in time."""
        return self._ids(runs.c.state.in_((State.PLANNING, State.BUILDING, State.ITERATING, State.PAUSED)), None)

    def unreported(self) -> list[str]:
        return self._ids(runs.c.unreported, None)

    def set_unreported(self, run_id: str, value: bool) -> None:
        self.connection.execute(runs.update().where(runs.c.id == run_id), {"unreported": value})

    def summaries(self, run_id: str) -> list[Json]:
        return self._listed([runs.c.id == run_id], 1)

    def page(self, state: str | None, repo: str | None, before: tuple[float, str] | None, limit: int) -> list[Json]:
        """Newest first. `before` is the time and the id of a run, which need not exist any more."""
        where = [runs.c.state == state] if state else []
        if repo:
            where.append(
                (func.lower(runs.c.repo) == func.lower(repo)) | runs.c.repo.iendswith(f"/{repo}", autoescape=True)
            )
        if before:
            where.append(tuple_(runs.c.created_at, runs.c.id) < before)
        return self._listed(where, limit)

    def starting_with(self, start: str) -> list[str]:
        return self._ids(runs.c.id.between(start, f"{start}~"), 5)

    def repos(self) -> list[str]:
        return list(self.connection.scalars(select(runs.c.repo).distinct()))

    def idle(self) -> bool:
        """Nothing is at work, and nothing is left to say."""
        working = runs.c.state.in_([each for each in State if each.working]) | runs.c.unreported
        unsent = select(outbox.c.id).where(outbox.c.due_at.is_not(None)).limit(1)
        return not self._ids(working, 1) and not self.connection.scalar(unsent)

    def ended_before(self, moment: float) -> list[str]:
        """Nothing tells of a local branch being merged, so there a run that has delivered counts as ended."""
        delivered = (runs.c.state == State.AWAITING_FEEDBACK) & runs.c.repo.startswith("/")
        ended = runs.c.state.in_([each for each in State if each.ended]) | delivered
        return self._ids(ended & (runs.c.updated_at < moment) & (runs.c.pr.is_(None) | ~OPEN_PULL), None)

    def delete(self, run_id: str) -> None:
        self.connection.execute(outbox.delete().where(outbox.c.key.between(f"{run_id}/", f"{run_id}0")))
        self.connection.execute(runs.delete().where(runs.c.id == run_id))

    def _listed(self, where: list[ColumnElement[bool]], limit: int) -> list[Json]:
        cost = select(func.sum(spend.c.cost_usd)).where(spend.c.run_id == runs.c.id).scalar_subquery()
        query = select(*(runs.c[name] for name in LISTED), cost.label("cost_usd"))
        query = query.order_by(runs.c.created_at.desc(), runs.c.id.desc())
        return [dict(row) for row in self.connection.execute(query.where(*where).limit(limit)).mappings()]

    def _ids(self, where: ColumnElement[bool], limit: int | None) -> list[str]:
        return list(self.connection.scalars(select(runs.c.id).where(where).order_by(runs.c.created_at).limit(limit)))
