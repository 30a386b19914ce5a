"""The service that hosts the repositories and their conversations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.domain.agents import Image
from bot.domain.requests import Person, Post, Thread


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    body: str
    by_bot: bool
    created_at: float
    edited_at: float
    place: str = ""
    """The file and line of an inline comment."""


@dataclass(frozen=True)
class Pull:
    number: int
    is_open: bool
    merged: bool


@dataclass(frozen=True)
class Remote:
    url: str
    config: Mapping[str, str]
    """Git settings that authorise one operation. They reach git through its environment."""


@dataclass(frozen=True)
class Identity:
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>"


class Repositories(Protocol):
    async def remote(self, repo: str, *, write: bool) -> Remote: ...

    async def committer(self, repo: str) -> Identity: ...

    def identity(self, person: Person) -> Identity: ...

    async def file(self, repo: str, path: str) -> bytes | None:
        """From the default branch."""

    async def has_branch(self, repo: str, name: str) -> bool: ...

    async def can_write(self, repo: str, login: str) -> bool: ...


class Conversations(Protocol):
    async def comments(self, thread: Thread) -> list[Comment]: ...

    async def review(self, thread: Thread, review: int) -> list[Comment]:
        """Its body, then its inline comments."""

    async def react(self, thread: Thread, post: Post) -> None: ...

    async def find_comment(self, thread: Thread, key: str) -> int | None:
        """Our own comment that was posted under this key."""

    async def put_comment(self, thread: Thread, key: str, body: str, existing: int | None) -> int:
        """Edits `existing` if it is still there, and posts otherwise. It is tried once: look before trying again."""


class Attachments(Protocol):
    async def shown_in(self, thread: Thread, posts: Sequence[tuple[Post, str]]) -> list[Image]:
        """The images in these posts, each given with its text. One whose text has changed since is passed over."""


class Pulls(Protocol):
    async def pull(self, thread: Thread) -> Pull: ...

    async def closing(self, issue: Thread) -> list[int]:
        """Other people's open pull requests that say they close it."""

    async def find_pull(self, repo: str, head: str) -> Pull | None:
        """The newest from this branch, open or not."""

    async def ensure_pull(self, repo: str, *, head: str, base: str, title: str, body: str, draft: bool) -> Pull: ...

    async def update_pull(self, thread: Thread, *, body: str, ready: bool) -> None:
        """Replaces our part of the description. `ready` takes it out of draft."""


class Forge(Repositories, Conversations, Pulls, Protocol):
    pass
