"""Package caches, kept from one `setup` to the next.

Only `setup` on an untouched base adds to them. Agents and gates get a copy, so what they do reaches no other run.
"""

import asyncio
import time
from collections import defaultdict
from pathlib import Path

from bot.adapters.workspaces.folders import Trash, copy, folder_name
from bot.domain.naming import folder_for

IN_A_HOME = (
    ".bun/install/cache",
    ".cache",
    ".cargo/git",
    ".cargo/registry",
    ".gradle/caches",
    ".gradle/wrapper",
    ".local/share/pnpm/store",
    ".local/share/uv/python",
    ".m2/repository",
    ".npm/_cacache",
    ".nuget/packages",
    ".yarn/berry/cache",
    "go/pkg/mod",
)
MAX_AGE_SECONDS = 14 * 86400  # A cache only grows, and every workspace copies it.


async def copy_caches(source_home: Path, home: Path) -> None:
    for name in IN_A_HOME:
        if (found := source_home / name).is_dir() and found.resolve() == source_home.resolve() / name:
            await copy(found, home / name)


class Caches:
    """One for each base branch: a branch that an agent once wrote must not feed the default branch's."""

    def __init__(self, root: Path, trash: Trash) -> None:
        self._root, self._trash = root, trash
        self._turns: defaultdict[Path, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def lend(self, repo: str, branch: str, home: Path) -> None:
        async with self._turns[folder := self._folder(repo, branch)]:
            if (folder / "begun").exists() and (folder / "begun").stat().st_mtime < time.time() - MAX_AGE_SECONDS:
                self._trash.put(folder)
            await copy_caches(folder / "home", home)

    async def keep(self, repo: str, branch: str, home: Path) -> None:
        async with self._turns[folder := self._folder(repo, branch)]:
            self._trash.put(draft := folder / "draft")
            draft.mkdir(parents=True)
            await copy_caches(home, draft)
            self._trash.put(folder / "home")
            draft.rename(folder / "home")
            if not (folder / "begun").exists():
                (folder / "begun").touch()

    def _folder(self, repo: str, branch: str) -> Path:
        return self._root / folder_for(repo) / folder_name(branch)
