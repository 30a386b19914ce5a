"""The change in hand, and the checks that the host makes on it whatever an agent says."""

import asyncio
import re
from collections.abc import Sequence

from pathspec import GitIgnoreSpec

from bot.domain.redaction import Redactor
from bot.domain.rows import Failure
from bot.domain.run import Run
from bot.domain.settings import ALWAYS_PROTECTED
from bot.domain.values import Value
from bot.ports.git import History

MARKER = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)
OUR_MARKER = re.compile(r"^(<{7}|>{7}) [0-9a-f]{40}", re.MULTILINE)
DIVIDER = re.compile(r"^={7}\r?$", re.MULTILINE)
UNDERLINES_HEADINGS = (".md", ".rst", ".adoc")


class Origin(Value):
    """Where the change in hand began. Further attempts at it amend it, so it stays one commit."""

    task: str
    """Empty outside a task."""
    commit: str


async def objection(
    run: Run, history: History, redact: Redactor, start: str, head: str, conflicts: Sequence[str] = ()
) -> Failure | None:
    """Why these commits must not be pushed."""
    touched, added = await asyncio.gather(history.touched(start, head), history.added(start, head))
    # Two lists, so that a `!` in the repository's cannot lift what is always protected.
    rules = [GitIgnoreSpec.from_lines(each) for each in (ALWAYS_PROTECTED, run.settings.protected_paths)]
    if found := [name for name in touched if any(rule.match_file(name) for rule in rules)]:
        return _listing("The change touches protected paths, which only people may change. Undo that in", found)
    if found := [name for name, lines in added.items() if redact.holds_secret(lines)]:
        return _listing("The change holds one of the server's own secrets. Take it out of", found)
    if found := [name for name, lines in added.items() if _marked(name, lines, conflicted=name in conflicts)]:
        return _listing("Conflict markers are left in", found)
    return None


def _marked(name: str, lines: str, *, conflicted: bool) -> bool:
    """Elsewhere only our own markers count, since a test or a manual may well show some."""
    if not conflicted:
        return bool(OUR_MARKER.search(lines))
    return bool(MARKER.search(lines) or (DIVIDER.search(lines) and not name.endswith(UNDERLINES_HEADINGS)))


def _listing(summary: str, names: list[str]) -> Failure:
    shown = ", ".join(f"`{name}`" for name in names[:5])
    return Failure(summary=f"{summary} {shown}.", detail="\n".join(names[5:200]))
