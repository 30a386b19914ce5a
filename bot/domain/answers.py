"""What agents answer, and how an answer is found in their output."""

import json
import re
from typing import Literal, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from bot.domain.values import Json, Value, faults

Answer = TypeVar("Answer", bound=Value)
OBJECT_START = re.compile(r'\{\s*"')
UNPAIRED = re.compile("[\ud800-\udfff\0]")


class Finding(Value):
    severity: Literal["blocking", "minor"]
    path: str | None = None
    line: int | None = None
    message: str = Field(description="What is wrong, when it shows, and what would mend it.")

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

    @model_validator(mode="after")
    def _blocked_by_something(self) -> Self:
        if self.status == "blocked" and not self.question.strip():
            raise ValueError("a blocked answer needs a question")
        return self


class Unreadable(Exception):
    """An answer that is missing or invalid. The text is the reason."""


def read(kind: type[Answer], output: str) -> Answer:
    """The last JSON object in the output that is not a usage line. An earlier object never stands in for it."""
    decoder, position = json.JSONDecoder(strict=False), 0
    last: Json | str = "it holds no JSON object"
    while start := OBJECT_START.search(output, position):
        try:
            found, position = decoder.raw_decode(output, start.start())
        except RecursionError:
            raise Unreadable("its JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
            if re.match(rf'\{{\s*"({"|".join(kind.model_fields)})"', output[start.start() : start.end() + 40]):
                last = f"its JSON is broken: {error.msg}"
        else:
            last = last if found.keys() == {"usage"} else found
    if isinstance(last, str):
        raise Unreadable(last)
    try:
        return kind.model_validate(storable(last))
    except ValidationError as error:
        raise Unreadable(faults(error)) from None


def storable(data: Json) -> Json:
    """JSON can spell half a surrogate pair, which no database or service takes."""
    cleaned: Json = json.loads(UNPAIRED.sub("\ufffd", json.dumps(data, ensure_ascii=False)))
    return cleaned
