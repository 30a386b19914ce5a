"""What agents answer, and how an answer is found in their output."""

import json
import re
from collections.abc import Iterator
from typing import Literal, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from bot.domain.values import Json, Value, faults

Answer = TypeVar("Answer", bound=Value)
OBJECT_START = re.compile(r'\{\s*"')
UNSTORABLE = re.compile(r"(\\\\)|\\u0000|[\ud800-\udfff]")


class Finding(Value):
    severity: Literal["blocking", "minor"]
    path: str | None = None
    line: int | None = None
    message: str = Field(description="What is wrong, when it shows, and what would mend it.")
    suggestion: str | None = Field(default=None, description="That line as it should be, if that is the whole mend.")

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"`{place}` {self.message}" if place else self.message


class Review(Value):
    verdict: Literal["approve", "request_changes"]
    summary: str = ""
    findings: list[Finding] = []

    @property
    def blocking(self) -> list[Finding]:
        return [each for each in self.findings if each.severity == "blocking"]

    @property
    def approves(self) -> bool:
        """An approval that lists a blocking finding contradicts itself, and the careful half wins."""
        return self.verdict == "approve" and not self.blocking


class Report(Value):
    status: Literal["done", "blocked"]
    summary: str = Field(default="", description="What you changed and how you checked it, in one to three sentences.")
    question: str = Field(default="", description="When blocked: the one question that a person must answer.")

    @model_validator(mode="before")
    @classmethod
    def _leniently(cls, given: Json) -> Json:
        """A report that cannot be read is not sent back, so a question in it would be lost without a word."""
        given = {key: value for key, value in given.items() if value is not None}
        if given.get("status") == "blocked" and not given.get("question"):
            given["question"] = given.get("summary", "")
        return given

    @model_validator(mode="after")
    def _blocked_by_something(self) -> Self:
        if self.status == "blocked" and not self.question.strip():
            raise ValueError("a blocked answer needs a question")
        return self


class Unreadable(Exception):
    """An answer that is missing or invalid. The text is the reason."""


def read(kind: type[Answer], output: str) -> Answer:
    """The last JSON object in the output that is not a usage line. An earlier object never stands in for it."""
    own_key = re.compile(rf'"(?:{"|".join(kind.model_fields)})"\s*(?::|\Z)')
    last: Json | None = None
    broken = ""
    try:
        for found, source, starts_line in _objects(output):
            if isinstance(found, str):
                broken = found if own_key.search(source) else broken
            # What follows a break may be a part of the broken answer: one of its tasks, or something that it quotes.
            elif found.keys() != {"usage"} and (starts_line or not broken):
                last, broken = found, ""
        if broken or last is None:
            raise Unreadable(f"its JSON is broken: {broken}" if broken else "it holds no JSON object")
        return kind.model_validate(storable(last))
    except RecursionError:
        raise Unreadable("its JSON is nested too deeply") from None
    except ValidationError as error:
        raise Unreadable(faults(error)) from None


def _objects(output: str) -> Iterator[tuple[Json | str, str, bool]]:
    """All that starts like an object: its value or its fault, its text up to the next, and whether it starts a line."""
    decoder, output = json.JSONDecoder(strict=False), f"\n{output}"
    start = OBJECT_START.search(output)
    while start:
        at = start.start()
        if at > 4000:  # Each error counts the lines before it, which would take minutes on a long output.
            output, at = output[at - 1 :], 1
        found: Json | str
        try:
            found, end = decoder.raw_decode(output, at)
        except json.JSONDecodeError as error:
            found, end = error.msg, max(error.pos, at + 1)
            # A string that was cut short runs on into the next object, as far as its first quote.
            if (line := output.rfind("\n{", at, end)) >= 0 and OBJECT_START.fullmatch(output, line + 1, end):
                end = line
        except ValueError:
            found, end = "a number is too long", at + 1
        start = OBJECT_START.search(output, end)
        yield found, output[at : start.start() if start else None], output[at - 1] == "\n"


def storable(data: Json) -> Json:
    """JSON can spell a null character or half a surrogate pair, which git, databases and services do not take."""
    text = json.dumps(data, ensure_ascii=False)
    cleaned: Json = json.loads(UNSTORABLE.sub(lambda found: found[1] or "\ufffd", text))
    return cleaned
