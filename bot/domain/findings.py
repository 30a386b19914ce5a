"""A panel's findings: merged across its members, and told from those that people have already seen."""

import re
from collections.abc import Iterable

from bot.domain.answers import Finding
from bot.domain.values import Json, Value

NEAR_LINES = 3
DECLINES = re.compile(
    r"won'?t (fix|do|change)|wontfix|will not fix|not an? (issue|bug|problem)|by design|intentional|as intended"
    r"|false positive|\N{THUMBS DOWN SIGN}|:-1:|\bdeclin(e|ed|ing)( this| it| that)?( one| finding)?\s*([.,:;!]|$)",
    re.IGNORECASE,
)
SENTENCE = re.compile(r"[^.!?\n]+[.!?\n]*")
DENIED = re.compile(
    r"(\bun|(\bnot|n't|\bnever) (\w+ )?)(intentional|by design|as intended|false positive)", re.IGNORECASE
)
FILLER = frozenset("the and for this that with has have are was its from when which should".split())  # noqa: SIM905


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


def declines(reply: str) -> bool:
    """ "That was not intentional" agrees with the finding. A question decides nothing, and nor does a quotation."""
    own = "\n".join(line for line in reply.replace("\u2019", "'").splitlines() if not line.lstrip().startswith(">"))
    return any(DECLINES.search(DENIED.sub("", each)) for each in SENTENCE.findall(own) if "?" not in each)


def same(one: Finding, other: Finding) -> bool:
    """Reviewers word one fault differently, and its line moves. Close lines need fewer words in common."""
    ours, theirs = (
        set(re.findall(r"\w{3,}", each.message.lower())) - FILLER or {each.message} for each in (one, other)
    )
    near = one.line is not None and other.line is not None and abs(one.line - other.line) <= NEAR_LINES
    return one.path == other.path and len(ours & theirs) / len(ours | theirs) >= (0.4 if near else 0.7)


def among(finding: Finding, others: Iterable[Finding]) -> bool:
    return any(same(finding, other) for other in others)


def merged(findings: Iterable[Raised]) -> list[Raised]:
    """Blocking ones first. What one member lists separately is separate, however alike it reads."""

    def repeats(one: Raised, other: Raised) -> bool:
        return str(one) == str(other) if set(one.by) & set(other.by) else same(one, other)

    kept: list[Raised] = []
    for finding in sorted(findings, key=lambda each: each.severity != "blocking"):
        if (at := next((at for at, each in enumerate(kept) if repeats(each, finding)), None)) is None:
            kept.append(finding)
        else:
            first = kept[at]
            suggestion = first.suggestion or (finding.suggestion if finding.line == first.line else None)
            kept[at] = first.model_copy(
                update={"by": [*dict.fromkeys(first.by + finding.by)], "suggestion": suggestion}
            )
    return kept
