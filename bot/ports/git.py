"""A run's commits, on the host. Every commit made here is stored, so the disk is only a cache."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from bot.domain.run import Run


@dataclass(frozen=True)
class Replayed:
    head: str
    conflicts: list[str]
    """If there are any, `head` has git's markers in these files."""
    clean: str | None = None
    """With conflicts, the parent of `head`: the last commit that has none."""


class History(Protocol):
    async def fetch(self) -> dict[str, str]:
        """Every branch of the remote, with its commit."""

    async def branches(self) -> dict[str, str]:
        """The same, as it was last fetched."""

    async def need(self, *commits: str) -> None:
        """Makes sure that the mirror has these, whatever became of the cache."""

    async def read(self, commit: str, path: str) -> str | None: ...

    async def names(self, commit: str, *folders: str) -> list[str]:
        """What is at the top of its tree, and in these folders."""

    async def changed(self, start: str, head: str) -> list[str]: ...

    async def diff(self, start: str, head: str) -> dict[str, str]:
        """The patch of each file that differs."""

    async def touched(self, start: str, head: str) -> list[str]:
        """The paths that any of the commits changes, even if a later one changes them back."""

    async def added(self, start: str, head: str) -> dict[str, str]:
        """The lines that any of the commits adds, by file."""

    async def same_tree(self, one: str, other: str) -> bool: ...

    async def contains(self, head: str, commit: str) -> bool: ...

    async def fork_point(self, one: str, other: str) -> str | None:
        """The latest commit that both contain."""

    async def message(self, commit: str) -> str: ...

    async def squash(self, start: str, head: str, message: str, merged: str | None = None) -> str: ...

    async def conflict(self, head: str, tip: str, message: str) -> Replayed | None:
        """The merge of the two, with git's markers, if they conflict."""

    async def graft(self, base: str, head: str, names: Collection[str]) -> str:
        """The base, with these files as the head has them."""

    async def reword(self, start: str, head: str, message: Callable[[str], str]) -> str:
        """The same commits, as ours. Work that the agent left uncommitted has an empty message."""

    async def replay(self, start: str, head: str, onto: str) -> Replayed: ...

    async def push(self, commit: str, branch: str, expected: str | None) -> bool:
        """Moves the branch forward from `expected`. False if it is no longer there."""


Histories = Callable[[Run], History]
