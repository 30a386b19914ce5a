"""A panel's findings: merged across its members, and told from those that people have already seen."""

import re
from collections.abc import Iterable

from bot.domain.answers import Finding
from bot.domain.values import Json, Value

NEAR_LINES = 3
DECLINES = re.compile(
    r"won'?t (fix|do|change)|wontfix|will not fix|declin|not an? (issue|bug|problem)|by design|intentional|as intended"
    r"|false positive|\N{THUMBS DOWN SIGN}|:-1:",
    re.IGNORECASE,
)


class Raised(Finding):
    by: list[str]
    posted: bool = False
    """People have it already, so it is theirs to decide: it is not posted again, and calls no coder."""


class Judged(Value):
    """The panel's last sitting."""

    commit: str
    evidence: Json | None = None
    heard: dict[str, str] = {}
    """The last commit on which each member gave a verdict."""
    findings: list[Raised] = []
    unheard: list[str] = []


def same(one: Finding, other: Finding) -> bool:
    """Reviewers word one fault differently, and its line moves. Close lines need fewer words in common."""
    ours, theirs = (set(re.findall(r"\w{3,}", each.message.lower())) or {each.message} for each in (one, other))
    near = one.line is not None and other.line is not None and abs(one.line - other.line) <= NEAR_LINES
    return one.path == other.path and len(ours & theirs) / len(ours | theirs) >= (0.45 if near else 0.7)


def among(finding: Finding, others: Iterable[Finding]) -> bool:
    return any(same(finding, other) for other in others)


def merged(findings: Iterable[Raised]) -> list[Raised]:
    """Blocking ones first."""
    kept: list[Raised] = []
    for finding in sorted(findings, key=lambda each: each.severity != "blocking"):
        if (at := next((at for at, each in enumerate(kept) if same(each, finding)), None)) is None:
            kept.append(finding)
        else:
            kept[at] = kept[at].model_copy(update={"by": list(dict.fromkeys(kept[at].by + finding.by))})
    return kept
