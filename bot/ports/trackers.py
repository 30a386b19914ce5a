"""A service in which a team keeps its tickets."""

from typing import Protocol

from bot.config.trackers import TrackerConfig
from bot.domain.tickets import Report, Ticket, TrackerName


class Tracker(Protocol):
    name: TrackerName
    requeues: bool
    """Whether a ticket leaves `queued` when it is reported on, so that its return is a new request."""

    @property
    def config(self) -> TrackerConfig: ...

    async def queued(self) -> dict[str, int]:
        """The ids of the tickets that ask for work, each with its priority."""

    async def read(self, ticket_id: str) -> Ticket: ...

    async def show(self, report: Report) -> None:
        """Safe to repeat."""
