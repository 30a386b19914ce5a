"""The service that hosts the repositories and their conversations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.domain.agents import Image
from bot.domain.answers import Finding
from bot.domain.ci import Check
from bot.domain.requests import Person, Post, Thread
from bot.domain.values import Json, Value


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
    parent: "Comment | None" = None
    """The first comment of its thread, if it is a reply."""


@dataclass(frozen=True)
class FindingThread:
    id: int
    """Of its first comment, which replies go to."""
    finding: Finding
    resolved: bool
    resolved_by: str | None
    """Unknown once their account is gone."""
    replies: list[tuple[str, str]]
    """By people: who, and what."""


@dataclass(frozen=True)
class Pull:
    number: int
    is_open: bool
    merged: bool
    head: str
    branch: str
    base_branch: str
    from_fork: bool
    conflicts: bool
    updated_at: float
    description: str
    """Our part of it, as people have left it."""


@dataclass(frozen=True)
class Remote:
    url: str
    config: Mapping[str, str]
    """Git settings that authorise one operation. They reach git through its environment."""
    headers: Mapping[str, str]
    """The same authorisation, for LFS."""


@dataclass(frozen=True)
class Identity:
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>"


class InlinePost(Value):
    path: str
    line: int
    body: str


class ReviewPost(Value):
    commit: str
    body: str
    inline: list[InlinePost]
    flat: str
    """The whole of it as one text, for when the inline comments are refused."""


class CheckPost(Value):
    commit: str
    pr: int
    conclusion: str | None
    title: str
    summary: str
    buttons: list[Json]
    annotations: list[Json]


@dataclass(frozen=True)
class Repository:
    name: str
    """As it is properly spelt."""
    default_branch: str
    public: bool


class LocalRepos(Protocol):
    async def fast_forward(self, repo: str, branch: str, commit: str) -> None:
        """Raises a Problem rather than merge, or touch uncommitted work."""


class Label(Value):
    name: str
    color: str
    description: str


class Labels(Value):
    labels: list[Label]


class Repositories(Protocol):
    web_url: str

    async def describe(self, repo: str) -> Repository: ...

    async def reachable(self) -> list[str]:
        """Those that we have been given."""

    async def remote(self, repo: str, *, write: bool) -> Remote: ...

    async def committer(self, repo: str) -> Identity: ...

    def identity(self, person: Person) -> Identity: ...

    async def file(self, repo: str, path: str) -> bytes | None:
        """From the default branch."""

    async def has_branch(self, repo: str, name: str) -> bool: ...

    async def visibility(self, repo: str) -> str | None:
        """`public`, `internal` or `private`. None where the App is not installed."""

    async def can_read(self, repo: str, login: str) -> bool: ...

    async def can_write(self, repo: str, login: str) -> bool: ...

    async def writer(self, repo: str, login: str) -> Person | None:
        """Who has that login, if they have write access."""

    async def may_change_workflows(self, repo: str) -> bool: ...

    async def requires_signatures(self, repo: str, branch: str) -> bool: ...


class Conversations(Protocol):
    """A post is tried once, and may have been made even if that fails. `find_post` tells."""

    async def comments(self, thread: Thread) -> list[Comment]: ...

    async def remarks(self, pull: Thread) -> list[Comment]:
        """Its comments, its reviews and their inline comments, oldest first."""

    async def review(self, thread: Thread, review: int) -> list[Comment]:
        """Its body, then its inline comments."""

    async def findings(self, thread: Thread) -> list[FindingThread]:
        """The threads that our reviews began."""

    async def react(self, thread: Thread, post: Post) -> None: ...

    async def ensure_labels(self, repo: str, labels: list[Label]) -> None:
        """One that is there already stays as it is."""

    async def find_post(self, thread: Thread, key: str, kind: str) -> int | None:
        """Our own `comment`, `review` or `reply` that was posted under this key."""

    async def put_comment(self, thread: Thread, key: str, body: str, existing: int | None) -> int:
        """Edits `existing` if it is still there, and posts otherwise."""

    async def post_reply(self, thread: Thread, key: str, to: int, body: str) -> int: ...

    async def post_review(self, thread: Thread, key: str, review: ReviewPost) -> int: ...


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
        """Replaces our part of the description, keeping people's ticks. `ready` takes it out of draft."""

    async def auto_merge(self, thread: Thread, pinned: tuple[str, str] | None) -> None:
        """On, for a commit and by a method, or off."""


class Ci(Protocol):
    async def checks(self, repo: str, commit: str) -> list[Check]:
        """All but our own."""

    async def job(self, repo: str, check: Check) -> tuple[list[str], str]:
        """Its failed steps, and its log."""

    async def rerun(self, repo: str, failed: Sequence[Check]) -> bool:
        """Has those that ran only once run again, if we may. Whether any does."""

    async def find_check(self, repo: str, check: CheckPost) -> int | None: ...

    async def put_check(self, repo: str, check: CheckPost, existing: int | None) -> int: ...


class Forge(Repositories, Conversations, Pulls, Ci, Protocol):
    pass
