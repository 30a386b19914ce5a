"""Fills a checkout with its commit, and with what the commit only points to: LFS objects and submodules."""

import asyncio
from dataclasses import dataclass, field, replace
from pathlib import Path
from weakref import WeakValueDictionary

from bot.adapters.git import scripts, submodule_scripts
from bot.adapters.git.pointers import listing
from bot.adapters.git.submodules import Gathering, links
from bot.adapters.git.survey import uses
from bot.adapters.network.proxy import Proxy
from bot.adapters.workspaces.checkout import Checkout
from bot.adapters.workspaces.folders import Trash
from bot.domain.run import Run
from bot.domain.submodules import source
from bot.domain.values import Problem
from bot.store.database import Store


@dataclass
class Contents:
    store: Store
    trash: Trash
    _turns: WeakValueDictionary[Path, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def check_out(self, run: Run, path: str, checkout: Checkout, *, strict: bool = True) -> None:
        if (submodules := await self.provide(run, path, checkout, strict=strict)) is None:
            await checkout.git(scripts.CHECK_OUT)
        else:
            lines = "\n".join(f"{commit} {name}" for name, commit in submodules.items())
            await checkout.git(submodule_scripts.CHECK_OUT_ALL, checkout.where("submodules"), lines)

    async def provide(self, run: Run, path: str, checkout: Checkout, *, strict: bool = True) -> dict[str, str] | None:
        """Fetches what a checkout needs, and returns its submodules. Only if `strict` is a missing part a Problem."""
        history, commit = checkout.history, checkout.commit
        await history.need(commit, checkout.base)
        used = await uses(history.mirror, commit)
        url = f"{history.forge.web_url}/{run.repo}.git"
        if used.lfs:
            await _require_lfs(checkout, url)
            try:
                await history.lfs.provide(commit)
            except Problem:
                if strict:
                    raise
        if not used.submodules and not (await uses(history.mirror, checkout.base)).submodules:
            return None

        async def anonymously(url: str, commit: str) -> bytes:
            return await self._fetch(run, path, checkout, url, commit)

        gathering = Gathering(run, history.forge, history.lfs, checkout.submodules, anonymously, strict)
        async with self._turns.setdefault(checkout.submodules, asyncio.Lock()):
            await gathering.gather(history.mirror, url, commit, checkout.base)
        if gathering.left_empty:
            await self._log(run, path, "setup", [f"Submodules left empty: {listing(gathering.left_empty)}."])
        return gathering.found

    async def moves_a_submodule(self, checkout: Checkout, changed: list[str]) -> bool:
        if not changed or not (await uses(mirror := checkout.history.mirror, checkout.base)).submodules:
            return False
        return not (await links(mirror, checkout.base)).keys().isdisjoint(changed)

    async def _fetch(self, run: Run, path: str, checkout: Checkout, url: str, commit: str) -> bytes:
        """With the network that `setup` has on the base. Unlike there, agents do not come to reach the same hosts."""

        async def note(proxy: Proxy) -> None:
            seen = {"allowed": proxy.allowed, "refused": proxy.refused}
            await self._log(run, path, "network", [f"{how} {host}" for how in seen for host in sorted(seen[how])])

        folder, reach = checkout.folder.with_name("fetching"), replace(checkout.reach, anywhere=True)
        spare = replace(checkout, folder=folder, reach=reach, on_traffic=note, env={}, services={}, writable=True)
        self.trash.put(folder)
        try:
            return await spare.git(submodule_scripts.FETCH, url, commit, online=True)
        finally:
            self.trash.put(folder)

    async def _log(self, run: Run, path: str, kind: str, lines: list[str]) -> None:
        await self.store.write(lambda tx: tx.records.log(run.id, path, [(kind, line) for line in lines]))


async def _require_lfs(checkout: Checkout, url: str) -> None:
    history = checkout.history
    settings = await history.mirror.settings(checkout.base, ".lfsconfig")
    for key in {"lfs.url", "lfs.pushurl", "remote.origin.lfsurl"} & settings.keys():
        named = source(settings[key].rstrip("/").removesuffix("/info/lfs"), url, history.forge.web_url)
        if not named or named.url.lower() != url.lower():
            raise Problem(
                f"`{key}` in `.lfsconfig` names another LFS server. I have a login only for this repository's own, "
                "so I could neither fetch its files nor upload new ones."
            )
    if not await checkout.git(scripts.FIND_LFS):
        raise Problem(
            "This repository uses Git LFS, and the sandbox has no working `git-lfs`. "
            "Install the package `git-lfs` on the server, or in the sandbox's image."
        )
