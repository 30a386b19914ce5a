"""Gathers the commits of a run's submodules, without their history, in one bare repository of the run's own.

A sandbox is shown that repository, and so sees nothing of a sibling but the commit that is pinned.
"""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.adapters.git.lfs import Lfs
from bot.adapters.git.mirror import Mirror
from bot.adapters.git.survey import uses
from bot.adapters.processes import text
from bot.domain.run import Run
from bot.domain.submodules import Source, refusal, source
from bot.domain.values import Problem, Unavailable
from bot.ports.forge import Repositories

LINK = re.compile(rb"(?:^|\0)160000 commit ([0-9a-f]{40})\t([^\0\n]+)(?=\0)")


async def declared(mirror: Mirror, commit: str) -> dict[str, str]:
    """The URL of each path in `.gitmodules`. One with `update = none` is not wanted in a checkout."""
    settings = await mirror.settings(commit, ".gitmodules")
    names = [key.removesuffix(".path") for key in settings if re.fullmatch(r"submodule\..+\.path", key)]
    return {
        settings[f"{name}.path"].rstrip("/"): settings.get(f"{name}.url", "")
        for name in names
        if settings.get(f"{name}.update") != "none"
    }


async def links(mirror: Mirror, commit: str) -> dict[str, str]:
    listed = await mirror.git("ls-tree", "-rdz", commit)
    return {text(path): pinned.decode() for pinned, path in LINK.findall(listed.out)}


async def refuse_moved(mirror: Mirror, since: str, head: str) -> None:
    """The sandbox puts pointers back as it saves, but what runs there is in an agent's reach."""
    if (await uses(mirror, since)).submodules:
        changes = await mirror.git("log", "-m", "--format=", "--raw", "--no-renames", f"{since}..{head}")
        if moved := re.search(r"^:160000 160000 .*\t(.*)", changes.line, re.MULTILINE):
            raise Problem(f"It moves the submodule `{moved[1]}`, which only people may do.")


@dataclass
class Gathering:
    run: Run
    forge: Repositories
    lfs: Lfs
    folder: Path
    anonymously: Callable[[str, str], Awaitable[bytes]]
    """Fetches a commit from a URL in the sandbox, and returns it as a pack."""
    strict: bool
    """Otherwise a submodule that cannot be had is left empty."""
    found: dict[str, str] = field(default_factory=dict)
    """The commit for each path, parents first."""
    left_empty: list[str] = field(default_factory=list)

    async def gather(self, mirror: Mirror, url: str, commit: str, trusted: str, above: str = "") -> None:
        """The pointers are `commit`'s. The URLs are `trusted`'s, at every depth."""
        if not (await uses(mirror, commit)).submodules:
            return
        urls, pinned = await declared(mirror, trusted), await links(mirror, trusted)
        doubted = set() if above else await self._written_by_agents(mirror, trusted, set(urls.values()))
        for path, wanted in (pinned if commit == trusted else await links(mirror, commit)).items():
            if path not in urls or path not in pinned or (self.run.from_fork and wanted != pinned[path]):
                self.left_empty.append(above + path)
                continue
            try:
                origin = source(urls[path], url, self.forge.web_url)
                if not origin:
                    raise Problem("Its URL is neither a web address nor an ssh one.")
                if urls[path] in doubted:
                    raise Problem("An agent may have written its URL, which is not yet on the default branch.")
                store = await self._get(origin, wanted)
                if (await uses(store, wanted)).submodules:
                    await self._get(origin, pinned[path])
            except Problem as problem:
                if self.strict:
                    said = f"The submodule `{above}{path}` cannot be checked out at `{wanted[:7]}`. {problem.text}"
                    kind = Unavailable if isinstance(problem, Unavailable) else Problem
                    raise kind(said, problem.detail) from None
                self.left_empty.append(above + path)
                continue
            self.found[above + path] = wanted
            await self.gather(store, origin.url, wanted, pinned[path], f"{above}{path}/")

    async def _written_by_agents(self, mirror: Mirror, base: str, urls: set[str]) -> set[str]:
        """A run may build on the branch of another, which nobody has merged."""
        merged = text(await self.forge.file(self.run.repo, ".gitmodules") or b"")
        if not (unmerged := urls - set(re.split(r'[\s="]+', merged))):
            return set()
        us = f"--author=<{(await self.forge.committer(self.run.repo)).email}>"
        ours = await mirror.git("rev-list", "-1", "--fixed-strings", us, base, "--", ".gitmodules")
        return unmerged if ours.line else set()

    async def _get(self, origin: Source, commit: str) -> Mirror:
        store = self.lfs.mirror.beside(self.folder, origin.repo or origin.url)
        if (done := self.folder / "gathered" / commit).exists():
            return store
        await store.create()
        if origin.repo and await self._may_use_the_app(origin.repo):
            await store.fetch(commit, shallow=True)
            await replace(self.lfs, mirror=store).provide(commit)
        else:
            try:
                pack = await self.anonymously(origin.url, commit)
            except Problem as problem:
                hint = f" If it is private, install the App on {origin.repo}." if origin.repo else ""
                said = f"The sandbox could not fetch that commit from {origin.url}, where it has no login.{hint}"
                raise Problem(said, problem.detail or problem.text) from None
            await store.git("index-pack", "--stdin", stdin=pack)
        done.parent.mkdir(exist_ok=True)
        done.touch()
        return store

    async def _may_use_the_app(self, sibling: str) -> bool:
        """False where it is not installed. Raises a Problem where it is, but this run must not see what it sees."""
        if not (theirs := await self.forge.visibility(sibling)):
            return False
        if theirs != "public" and sibling.lower() != self.run.repo.lower():
            ours, login = await self.forge.visibility(self.run.repo) or "public", self.run.requester.login
            if why := refusal(self.run.repo, ours, sibling, theirs):
                raise Problem(why)
            if not await self.forge.can_read(sibling, login):
                raise Problem(f"It is {theirs}, and `{login}`, who started this run, may not read {sibling}.")
        return True
