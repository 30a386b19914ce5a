"""What comes in at a door."""

from typing import Annotated, Literal

from pydantic import Field

from bot.domain.values import Json, Value

NO_THREAD = 0
"""The number of a run that began with no issue."""


def is_local(repo: str) -> bool:
    """A repository goes by `owner/name` on GitHub, and by its absolute path on the server's disk."""
    return repo.startswith("/")


class Person(Value):
    login: str
    id: int
    """0 for the holder of a token, who is nobody on GitHub."""


class Thread(Value):
    """An issue or a pull request, or `NO_THREAD`."""

    repo: str
    number: int

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"


class Post(Value):
    """The thing that a person wrote or labelled. For an issue, `id` is its number."""

    kind: Literal["issue", "comment", "review", "review_comment", "button", "direct"]
    id: int
    review: int | None = None
    """The review that it is, or that it belongs to."""


class Subject(Value):
    """A thread's opening, as it stood when the command was given."""

    title: str
    body: str
    author: str
    is_pull: bool
    is_open: bool
    edited: bool = False
    """Polling found it changed since the command, so this is not what the sender saw."""


class Request(Value):
    """A command as it was typed. The name may be no command's."""

    kind: Literal["request"] = "request"
    name: str
    text: str
    body: str
    """The whole comment."""
    addressed: bool
    """Whether it named Shipmate. Other bots own bare names too."""
    sender: Person
    thread: Thread
    subject: Subject
    post: Post
    public: bool
    default_branch: str
    typed_at: float
    edited: bool = False
    """Polling found it edited, perhaps by somebody other than its sender."""
    implied: bool = False
    """Nobody typed it: it is what a review that asks for changes means to a run, or the closing of its issue."""
    with_no_run: Json = {}
    """A later command of the same comment, for a thread where the first one is another bot's."""


class PullChanged(Value):
    kind: Literal["pull_changed"] = "pull_changed"
    thread: Thread


class Said(Value):
    """In Slack. A message goes by its moment, in microseconds, and a thread by that of its first."""

    kind: Literal["said"] = "said"
    how: Literal["mention", "reply", "command", "button"]
    member: str
    channel: str
    at: int
    thread: int | None = None
    text: str
    revision: int = 0
    """The plan that a button belongs to."""
    respond_at: str = ""


class CiEnded(Value):
    """CI names a commit. It is stored as a change to the pull request whose head that is."""

    repo: str
    commit: str


class Installed(Value):
    """Repositories that were handed to Shipmate. It may be told of one any number of times."""

    repos: list[str]


Stored = Annotated[Request | PullChanged | Said, Field(discriminator="kind")]
Delivery = Request | PullChanged | Said | CiEnded | Installed
