"""The parts of a message, free of any service's markup.

A plain string is text. Its `code spans` are shown as code, and nothing else in it has any effect.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Mention:
    login: str


@dataclass(frozen=True)
class Reference:
    """An issue or a pull request of the run's repository."""

    number: int
    closes: bool = False


Inline = str | Code | Strong | Mention | Reference
Line = Inline | tuple[Inline, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    """Somebody's paragraphs, which may hold lists and fenced code."""

    text: str


@dataclass(frozen=True)
class Items:
    items: Sequence[Line]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Line]]


@dataclass(frozen=True)
class Output:
    text: str
    language: str = "text"


@dataclass(frozen=True)
class Suggestion:
    """A replacement for the line that a review's comment is on."""

    text: str


@dataclass(frozen=True)
class Verbatim:
    """Markdown from the repository's maintainers."""

    text: str


@dataclass(frozen=True)
class Graph:
    labels: dict[str, str]
    edges: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Fold:
    title: str
    blocks: "Message"


Block = Line | Heading | Prose | Items | Table | Output | Suggestion | Verbatim | Graph | Fold
Message = Sequence[Block]
