"""A piece of work in a tracker, and what is written back to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.domain.fitting import fit_thread
from bot.domain.values import Value

USUAL_PRIORITY = 2
MAX_TASK = 48_000
TrackerName = Literal["notion", "jira", "linear"]
Stage = Literal["queued", "in_progress", "blocked", "in_review", "done", "failed"]


def ticket_key(tracker: TrackerName, ticket_id: str) -> str:
    return f"{tracker}/{ticket_id}"


def _unsigned(line: str) -> str:
    """A file's address is signed afresh each time that it is read."""
    return re.sub(r"(https://[^\s?]+)\?[^\s)]*", r"\1", line).strip()


@dataclass(frozen=True)
class Ticket:
    tracker: TrackerName
    id: str
    title: str
    description: str
    comments: Sequence[str]
    priority: int
    repo: str = ""
    test_command: str = ""
    queued: bool = True
    """A search may lag behind, and list one that has moved on."""

    @property
    def key(self) -> str:
        return ticket_key(self.tracker, self.id)

    @property
    def task(self) -> str:
        return fit_thread(f"{self.title}\n\n{self.description}".strip(), self.comments, MAX_TASK)

    def added_to(self, goal: str) -> str:
        """The lines that people have written since a run took its goal from it."""
        known = set(map(_unsigned, goal.splitlines()))
        return "\n".join(line for line in self.task.splitlines() if _unsigned(line) not in known).strip()


class Report(Value):
    """How a ticket should look."""

    ticket_id: str
    edition: str
    """The run, and the change of its state that this tells of."""
    at: float
    stage: Stage
    note: str
    branch: str | None = None
    pull_url: str | None = None
    cost_usd: float | None = None
