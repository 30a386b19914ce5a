"""The panel's review, and the replies in people's threads."""

from bot.domain.findings import Raised
from bot.domain.values import Json
from bot.messages import evidence
from bot.messages.blocks import Items, Message, Prose, Strong, Suggestion


def summary(review: Json, *, fixable: bool) -> Message:
    found = [Raised(**each) for each in (*review["inline"], *review["elsewhere"])]
    blocking = sum(each.severity == "blocking" for each in found)
    counts = [f"{count} {kind}" for kind, count in (("blocking", blocking), ("minor", len(found) - blocking)) if count]
    said = f"{' and '.join(counts)} {'finding' if len(found) == 1 else 'findings'}" if found else "nothing new"
    earlier = f" Still open from before: {review['earlier']}." if review["earlier"] else ""
    read = f"I read {review['commit'][:7]} for {', '.join(review['heard'])}: {said}.{earlier}"
    return [
        read if review["heard"] else "",
        *evidence.unheard(review["unheard"]),
        "The reviewer failed or could not be read. `/review` tries again." if review["unheard"] else "",
        "Outside the diff:" if review["elsewhere"] and review["inline"] else "",
        Items([evidence.finding(Raised(**each)) for each in review["elsewhere"]]),
        "`/fix` has me mend these. Resolve a thread to decline its finding." if found and fixable else "",
    ]


def inline(finding: Raised) -> Message:
    """The first line is a label, and the paragraphs up to a suggestion are the finding as a later review reads it."""
    return [
        (Strong(finding.severity.capitalize()), f" ({', '.join(finding.by)})"),
        Prose(finding.message),
        Suggestion(finding.suggestion or ""),
    ]


def addressed(commit: str) -> Message:
    return [f"Taken up in {commit[:7]}."]
