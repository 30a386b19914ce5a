"""The bases of every value and of every error that is meant for a person."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

Json = dict[str, Any]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)

    def plain(self) -> Json:
        return self.model_dump(mode="json", by_alias=True)


class Written(Value):
    """A value that people write by hand, where an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid")


class Problem(Exception):
    """Something that a person can mend. The text says what happened and how; `detail` holds a program's output."""

    def __init__(self, text: str, detail: str = "") -> None:
        super().__init__(text)
        self.text, self.detail = text, detail


class Invalid(Problem):
    """One field of a request is at fault, and the same request would be refused at any time."""

    def __init__(self, field: str, text: str, detail: str = "") -> None:
        super().__init__(f"`{field}`: {text}", detail)


class Unavailable(Problem):
    """An outside service did not answer, and may answer later."""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    return next(iter(get_close_matches(word, list(known), n=1, cutoff=cutoff)), None)


def faults(error: ValidationError) -> str:
    """A validation error as `place: fault` clauses, without the input, which may be huge or secret."""
    found = ((".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, ")) for each in error.errors())
    return "; ".join([f"{place}: {fault}" if place else fault for place, fault in found][:10])
