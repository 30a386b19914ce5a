"""What a file's patch does, and what kind of file it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pathspec import GitIgnoreSpec

from bot.domain.ecosystems import MANIFESTS

HUNK = re.compile(r"^@@ \S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
GENERATED = GitIgnoreSpec.from_lines(
    ["*.lock", "*-lock.json", "*-lock.yaml", "go.sum", "*.min.js", "*.min.css", "*.snap", "*_pb2.py", "*.pb.go"]
)
PROSE = GitIgnoreSpec.from_lines(["*.md", "*.rst", "*.adoc", "/docs/", "/doc/", "CHANGELOG*", "LICENSE*"])


@dataclass(frozen=True)
class Patch:
    name: str
    text: str
    is_test: bool
    was_test: bool

    @cached_property
    def _parts(self) -> tuple[str, list[str]]:
        header, _, hunks = self.text.partition("\n@@")
        return header, hunks.split("\n")

    @cached_property
    def added(self) -> list[str]:
        return [line[1:] for line in self._parts[1] if line.startswith("+")]

    @cached_property
    def removed(self) -> list[str]:
        return [line[1:] for line in self._parts[1] if line.startswith("-")]

    @property
    def deleted(self) -> bool:
        return "\ndeleted file mode" in self._parts[0]

    @property
    def new(self) -> bool:
        return "\nnew file mode" in self._parts[0]

    @property
    def binary(self) -> bool:
        return "\nBinary files " in self._parts[0]

    @property
    def submodule(self) -> bool:
        return " 160000" in self._parts[0]

    @property
    def old_name(self) -> str:
        return _old_name(self.name, self.text)

    @property
    def generated(self) -> bool:
        return GENERATED.match_file(self.name)

    @property
    def is_source(self) -> bool:
        return not (self.is_test or self.generated or PROSE.match_file(self.name) or MANIFESTS.match_file(self.name))

    def shows(self, line: int) -> bool:
        """Whether a review can comment on this line of the new file."""
        return any(int(start) <= line < int(start) + int(count or 1) for start, count in HUNK.findall(self.text))


def patches(diff: Mapping[str, str], test_paths: Sequence[str]) -> list[Patch]:
    tests = GitIgnoreSpec.from_lines(test_paths)
    return [
        Patch(name, text, tests.match_file(name), tests.match_file(_old_name(name, text)))
        for name, text in diff.items()
    ]


def reading_order(changed: Sequence[Patch]) -> list[Patch]:
    """The source, new files before those that use them; then the tests; then the rest, and generated files last."""

    def rank(patch: Patch) -> tuple[int, bool, int]:
        kind = 3 if patch.generated else 0 if patch.is_source else 1 if patch.is_test else 2
        return kind, not patch.new, -len(patch.added) - len(patch.removed)

    return sorted(changed, key=rank)


def _old_name(name: str, text: str) -> str:
    found = re.search(r"^rename from (.+)$", text.partition("\n@@")[0], re.MULTILINE)
    return found[1].strip('"') if found else name
