"""The LFS pointers in a commit."""

import hashlib
import re
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from bot.adapters.git.mirror import Mirror
from bot.adapters.git.survey import uses
from bot.adapters.processes import text
from bot.domain.values import Problem

POINTER = re.compile(rb"version https://\S+\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*")
MAX_POINTER = 1024


@dataclass(frozen=True)
class Pointer:
    oid: str
    size: int

    @property
    def place(self) -> Path:
        """Where git-lfs looks for the object, below a git folder."""
        return Path("lfs/objects", self.oid[:2], self.oid[2:4], self.oid)

    def names(self, content: bytes) -> bool:
        return len(content) == self.size and hashlib.sha256(content).hexdigest() == self.oid


async def pointers(mirror: Mirror, commit: str) -> dict[Pointer, str]:
    """Each with a file that holds it."""
    return {pointer: name for name, pointer in (await _tracked(mirror, commit)).items() if pointer}


async def new_pointers(mirror: Mirror, *revisions: str) -> dict[Pointer, str]:
    """Those that these commits bring in. Raises a Problem if one of them holds an LFS file as a raw blob."""
    found: dict[Pointer, str] = {}
    for commit in (await mirror.git("rev-list", *revisions)).line.split():
        changed = await mirror.git("diff-tree", "-r", "-c", "-z", "--root", "--no-commit-id", "--name-only", commit)
        tracked = await _tracked(mirror, commit, set(changed.out.split(b"\0")))
        if raw := [name for name, pointer in tracked.items() if not pointer]:
            raise Problem(f"`.gitattributes` gives {listing(raw)} to LFS, but a commit holds the raw content.")
        found |= {pointer: name for name, pointer in tracked.items() if pointer}
    return found


def listing(names: Collection[str]) -> str:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(f"`{name}`" for name in sorted(names)[:5]) + more


async def _tracked(mirror: Mirror, commit: str, among: Collection[bytes] | None = None) -> dict[str, Pointer | None]:
    """The files that LFS should hold. It leaves out empty files and links."""
    if not (await uses(mirror, commit)).lfs:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        await mirror.git("read-tree", commit, index=folder)
        listed = await mirror.git("ls-files", "-sz", "--", ":(attr:filter=lfs)", index=folder, magic=True)
    entries = (each.split(b"\t", 1) for each in listed.out.split(b"\0") if each.startswith(b"100"))
    blobs = {text(name): about.split()[1] for about, name in entries if among is None or name in among}
    measured = await mirror.git("cat-file", "--batch-check=%(objectsize)", stdin=b"\n".join(blobs.values()))
    sizes = dict(zip(blobs.values(), map(int, measured.out.split()), strict=True))
    small = [blob for blob, size in sizes.items() if size < MAX_POINTER]
    read, at, found = (await mirror.git("cat-file", "--batch", stdin=b"\n".join(small))).out, 0, {}
    for blob in small:
        start = read.index(b"\n", at) + 1
        if match := POINTER.fullmatch(read, start, start + sizes[blob]):
            found[blob] = Pointer(match[1].decode(), int(match[2]))
        at = start + sizes[blob] + 1
    return {name: found.get(blob) for name, blob in blobs.items() if sizes[blob]}
