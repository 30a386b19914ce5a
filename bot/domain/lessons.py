"""A lesson, and how many go into a prompt."""

import hashlib
from collections.abc import Iterable
from typing import Literal, Self

from bot.domain.fitting import headline
from bot.domain.redaction import Redactor
from bot.domain.requests import is_local
from bot.domain.values import Value
from bot.domain.visible import printable

MAX_LESSON = 280
BYTES_A_TOKEN = 4
Source = Literal["added", "feedback", "review", "ci"]


class Lesson(Value):
    id: str
    repo: str
    text: str
    source: Source
    run_id: str | None

    @classmethod
    def of(cls, repo: str, text: str, source: Source, redact: Redactor, run_id: str | None = None) -> Self:
        """Its id comes from its words, so that a repository has it once."""
        repo, text = filed_under(repo), headline(redact(printable(text)), MAX_LESSON)
        key = hashlib.sha256(f"{repo}\n{text.lower()}".encode()).hexdigest()[:12]
        return cls(id=key, repo=repo, text=text, source=source, run_id=run_id)


def filed_under(repo: str) -> str:
    return repo.rstrip("/") if is_local(repo) else repo.lower()


def within(texts: Iterable[str], tokens: int) -> list[str]:
    """In their order, less each that there is no room left for."""
    kept, room = [], tokens * BYTES_A_TOKEN
    for text in texts:
        if (size := len(f"- {text}\n".encode())) <= room:
            kept.append(text)
            room -= size
    return kept
