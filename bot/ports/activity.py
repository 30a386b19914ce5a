"""What happens on GitHub, for a server that has to ask."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from bot.domain.polling import Cost
from bot.domain.values import Json


@dataclass(frozen=True)
class Happening:
    """A label, a comment or a review, in the words of the webhook that would have told of it."""

    event: str
    id: int
    at: float
    number: int
    payload: Json
    """All but the issue or pull request, which is read only for a command."""
    text: str = ""
    texts: tuple[str, ...] = ()
    """The node ids of all that was written with it."""


@dataclass(frozen=True)
class Detail:
    payload: Json
    edited: bool
    """Whether what was written has changed since."""
    subject_edited: bool
    """Whether the thread's title or opening has."""


class Feed(Protocol):
    """One repository. A turn starts with `begin`."""

    async def begin(self) -> tuple[str, float]:
        """Its name as GitHub spells it, and GitHub's time in whole seconds."""

    async def since(self, moment: float) -> list[Happening]:
        """Oldest first."""

    async def detail(self, happening: Happening) -> Detail | None:
        """None if the thread is gone."""

    async def pull_state(self, number: int) -> Hashable:
        """Differs from the last after a push, a merge, a closing, a conflict or a result of CI."""

    @property
    def cost(self) -> Cost:
        """Of this turn."""


class Activity(Protocol):
    async def repos(self) -> dict[str, list[str]]:
        """Those to poll, by the rate limit that they share."""

    def feed(self, repo: str) -> Feed: ...
