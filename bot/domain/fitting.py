"""Fitting long text to a limit in characters, so that what matters survives and every cut is marked."""

import re
from collections.abc import Mapping, Sequence

ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\x00-\x08\x0b\x0c\x0e-\x1f]")
TELLING = re.compile(r"error|fail|panic|exception|assert|traceback|fatal|not ok|expected", re.IGNORECASE)
LONGEST_LINE = 600


def clip(text: str, limit: int) -> str:
    """Both ends of a text: the start says what it is about, and the end what came of it."""
    if len(text) <= limit:
        return text
    if limit < 300:
        return text[: limit - 1].rstrip() + "…"
    keep = limit - 50
    start, end = text[: keep * 2 // 3], text[-(keep // 3) :]
    return f"{start}\n[… {len(text) - len(start) - len(end):,} characters left out …]\n{end}"


def headline(text: str, limit: int) -> str:
    return clip(" ".join(text.split()), min(limit, 299))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def fit_log(log: str, limit: int) -> str:
    """A program's last lines, after the earlier lines that tell of a failure."""
    shown = (line.rstrip("\r").rpartition("\r")[2] for line in ESCAPES.sub("", log).strip().split("\n"))
    lines = [clip(line, min(LONGEST_LINE, limit // 2)) for line in shown]
    if len(whole := "\n".join(lines)) <= limit:
        return whole
    telling = (near for at, line in enumerate(lines) if TELLING.search(line) for near in range(at - 1, at + 4))
    kept: set[int] = set()
    room = limit
    for floor, wanted in ((limit // 2, reversed(range(len(lines)))), (0, telling), (0, reversed(range(len(lines))))):
        for at in wanted:
            if at in kept or not 0 <= at < len(lines):
                continue
            cost = len(lines[at]) + (1 if kept & {at - 1, at + 1} else 5)
            if room - cost < floor and kept:
                break
            kept.add(at)
            room -= cost
    return "\n".join(lines[at] if at - 1 in kept or not at else f"[…]\n{lines[at]}" for at in sorted(kept))


def fit_diff(files: Mapping[str, str], limit: int) -> tuple[str, list[str]]:
    """As many whole files as fit, the smallest first, and the names of the others."""
    kept, room = set(), limit
    for name in sorted(files, key=lambda name: len(files[name])):
        if (room := room - len(files[name])) >= 0:
            kept.add(name)
    return "".join(files[name] for name in files if name in kept), [name for name in files if name not in kept]


def fit_thread(opening: str, comments: Sequence[str], limit: int) -> str:
    """The opening, then the latest comments, which is where a discussion has settled."""
    if len(whole := "\n\n".join([opening, *comments])) <= limit:
        return whole
    limit -= 50  # For the note on what is left out.
    opening = clip(opening, max(limit // 2, limit - sum(len(each) + 2 for each in comments)))
    kept: list[str] = []
    room = limit - len(opening)
    for comment in reversed(comments):
        comment = clip(comment, limit // 4)
        if (room := room - len(comment) - 2) < 0:
            kept.append(f"[… {len(comments) - len(kept)} earlier comments left out …]")
            break
        kept.append(comment)
    return "\n\n".join([opening, *reversed(kept)])
