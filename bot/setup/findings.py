"""What a check comes to."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.values import Problem


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    part: str
    text: str
    """For a failure, with its mend."""
    detail: str = ""


def failed(part: str, problem: Problem) -> Finding:
    return Finding("FAIL", part, problem.text, problem.detail)
