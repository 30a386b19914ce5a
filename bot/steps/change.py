"""The change in hand, and the checks that the host makes on it whatever an agent says."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from bot.config.operator import Config
from bot.domain.redaction import Redactor
from bot.domain.rows import Failure
from bot.domain.run import Run
from bot.domain.secrets import secrets_in
from bot.domain.settings import ALWAYS_PROTECTED
from bot.domain.values import Value
from bot.ports.forge import Repositories
from bot.ports.git import History

MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
OUR_MARKER = re.compile(r"^(<{7}|>{7}) [0-9a-f]{40}", re.MULTILINE)
DIVIDER = re.compile(r"^={7}\r?$", re.MULTILINE)
CONFLICT = re.compile(r"^<{7} .*\n(?:(?!<{7} ).*\n)*?={7}\r?\n(?:(?!<{7} |={7}).*\n)*?>{7} ", re.MULTILINE)
SHOWS_CONFLICTS = ("*.md", "*.mdx", "*.rst", "*.adoc", "*.patch", "*.diff")
# A workspace ignores these, so they arrive only by `git add --force`.
SCRATCH = GitIgnoreSpec.from_lines(
    ["/.claude/settings.local.json", "/.crush/", "/.aider.*history*", "/.aider.tags*", "/.openclaw/", "/.gemini/tmp/"]
)
UNDERLINES_HEADINGS = (".md", ".rst", ".adoc")


class Origin(Value):
    """Where the change in hand began. Further attempts at it amend it, so it stays one commit."""

    task: str
    """Empty outside a task."""
    commit: str
    merged: str | None = None
    """Its second parent, if it merges the base."""


@dataclass
class Guard:
    config: Config
    forge: Repositories
    redact: Redactor

    async def objection(
        self, run: Run, history: History, start: str, head: str, conflicts: Sequence[str] = ()
    ) -> Failure | None:
        """Why these commits must not be pushed."""
        touched, added = await asyncio.gather(history.touched(start, head), history.added(start, head))
        if failure := await self._forbidden(run, touched):
            return failure
        if found := [name for name, lines in added.items() if self.redact.holds_secret(lines)]:
            return _listing("The change holds one of the server's own secrets. Take it out of", found)
        exempt = GitIgnoreSpec.from_lines(run.settings.allow_secrets_in)
        if kinds := await asyncio.to_thread(
            secrets_in, {key: added[key] for key in added if not exempt.match_file(key)}
        ):
            said = f"The change seems to hold a secret ({', '.join(sorted(set(kinds.values())))})."
            return _listing(f"{said} Unless `allow_secrets_in` names the file, take it out of", list(kinds))
        if found := [name for name in _scratch(run, added) if await history.read(start, name) is None]:
            return _listing("The change adds an agent's scratch files or a gate's report. Remove", found)
        # A test or a manual may well show a conflict, so there only our own markers count.
        shows = GitIgnoreSpec.from_lines([*run.settings.test_paths, *SHOWS_CONFLICTS])
        found = [
            name
            for name, lines in added.items()
            if OUR_MARKER.search(lines) or (CONFLICT.search(lines) and not shows.match_file(name))
        ]
        found += [name for name in conflicts if name not in found and await _marked(history, start, head, name)]
        return _listing("Conflict markers are left in", found) if found else None

    async def _forbidden(self, run: Run, touched: list[str]) -> Failure | None:
        # Two lists, so that a `!` in the repository's cannot lift what is always protected. The operator's can.
        lifted = GitIgnoreSpec.from_lines(self.config.repo(run.repo).unprotected_paths)
        rules = [GitIgnoreSpec.from_lines(each) for each in (ALWAYS_PROTECTED, run.settings.protected_paths)]
        protected = [
            name for name in touched if any(rule.match_file(name) for rule in rules) and not lifted.match_file(name)
        ]
        workflows = [name for name in touched if name.startswith(".github/workflows/")]
        if workflows and not await self.forge.may_change_workflows(run.repo):
            said = "CI's workflows are protected paths, and the App lacks the `workflows` permission to change them."
            return _listing(f"{said} Undo that in", list(dict.fromkeys(workflows + protected)))
        said = "The change touches protected paths, which only people may change. Undo that in"
        return _listing(said, protected) if protected else None


def in_submodules(names: list[str]) -> Failure | None:
    said = (
        "A submodule is another repository: this pull request can neither change its files nor move its pointer. "
        "The rest of the work is kept. Do the task without the changes that were dropped from"
    )
    return _listing(said, names) if names else None


def _scratch(run: Run, added: Mapping[str, str]) -> list[str]:
    """A coder that runs the gates leaves their JUnit reports. Among the tests, one is more likely a fixture."""
    tests = GitIgnoreSpec.from_lines(run.settings.test_paths)
    commands = " ".join(gate.shown for gate in run.recipe.gates.values())
    return [
        name
        for name, lines in added.items()
        if SCRATCH.match_file(name)
        or (name.endswith(".xml") and "<testcase " in lines[:4096] and (name in commands or not tests.match_file(name)))
    ]


async def _marked(history: History, start: str, head: str, name: str) -> bool:
    before, after = await history.read(start, name) or "", await history.read(head, name) or ""
    kinds = (MARKER,) if name.endswith(UNDERLINES_HEADINGS) else (MARKER, DIVIDER)
    return any(len(kind.findall(after)) > len(kind.findall(before)) for kind in kinds)


def _listing(summary: str, names: list[str]) -> Failure:
    shown = ", ".join(f"`{name}`" for name in names[:5])
    return Failure(summary=f"{summary} {shown}.", detail="\n".join(names[5:200]))
