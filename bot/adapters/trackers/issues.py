"""What Jira and Linear share: a report is a comment and a move."""

import re
from abc import ABC, abstractmethod

import structlog

from bot.config.trackers import IssueTracker
from bot.domain.tickets import Report, Ticket, TrackerName

log = structlog.get_logger()
SIGNED = re.compile(r"^Shipmate \((.+)\)\s*\Z", re.MULTILINE)


class Issues(ABC):
    name: TrackerName
    config: IssueTracker
    requeues = False

    async def read(self, ticket_id: str) -> Ticket:
        title, description, priority = await self._issue(ticket_id)
        said = [
            f"{author} commented:\n{text}"
            for author, text in await self._comments(ticket_id)
            if not SIGNED.search(text)
        ]
        return Ticket(self.name, ticket_id, title, description, said, self.config.priority(priority))

    async def show(self, report: Report) -> None:
        if report.stage not in ("queued", "in_progress"):
            # Markdown may come back with escapes that it was not sent with.
            signed = (SIGNED.search(text.replace("\\", "")) for _, text in await self._comments(report.ticket_id))
            if report.edition not in [each[1] for each in signed if each]:
                await self._comment(report, f"Shipmate ({report.edition})")
        if status := self.config.status_names.get(report.stage):
            moves = {name.lower(): key for name, key in (await self._moves(report.ticket_id)).items()}
            if status.lower() not in moves:
                log.warning("the ticket cannot move to that status", ticket=report.ticket_id, status=status)
            elif move := moves[status.lower()]:
                await self._move(report.ticket_id, move)

    @abstractmethod
    async def _issue(self, key: str) -> tuple[str, str, str]:
        """Its title, its description and the name of its priority."""

    @abstractmethod
    async def _comments(self, key: str) -> list[tuple[str, str]]:
        """Who, and what, oldest first."""

    @abstractmethod
    async def _comment(self, report: Report, signature: str) -> None: ...

    @abstractmethod
    async def _moves(self, key: str) -> dict[str, str | None]:
        """The way to each status that it can reach, and None for the one that it has."""

    @abstractmethod
    async def _move(self, key: str, move: str) -> None: ...
