"""A step's workspace: a clean checkout, on a copy of what `setup` made of the base."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from bot.adapters.git import scripts
from bot.adapters.git.history import Mirrors
from bot.adapters.network.proxy import FOR_SETUP, Proxy
from bot.adapters.sandboxes.base import Sandbox
from bot.adapters.workspaces.caches import Caches, copy_caches
from bot.adapters.workspaces.checkout import Checkout, Surroundings
from bot.adapters.workspaces.contents import Contents
from bot.adapters.workspaces.folders import Trash, copy, folder_name
from bot.config.operator import Config
from bot.domain.ecosystems import changes_setup
from bot.domain.fitting import fit_log
from bot.domain.hosts import Reach
from bot.domain.redaction import Redactor
from bot.domain.run import Run
from bot.domain.values import Problem
from bot.ports.workspaces import Purpose, SetupFailed
from bot.store.database import Store, Tx

SERVICES_SECONDS = 3600


class Sandboxed:
    def __init__(
        self,
        root: Path,
        sandbox: Sandbox,
        mirrors: Mirrors,
        store: Store,
        config: Config,
        environ: Mapping[str, str],
        redact: Redactor,
    ) -> None:
        self._root, self._mirrors, self._store, self._config = root / "runs", mirrors, store, config
        self._sandbox, self._surroundings = sandbox, Surroundings(sandbox, environ, redact)
        self.trash = Trash(root / "trash")
        self._caches = Caches(root / "packages", self.trash)
        self._contents = Contents(store, self.trash)
        self._installing: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()

    async def install(self, run: Run, path: str, base: str) -> None:
        await self._sandbox.check()
        await self._contents.provide(run, path, self._checkout(run, path, base))
        if run.recipe.services:
            finished = await (await self.open(run, path, base, base, "check")).shell("true", SERVICES_SECONDS)
            if finished.status != 0:
                text = f"A service does not start on `{run.base_branch}`. Mend it in `.github/shipmate.yml`."
                raise Problem(text, fit_log(finished.output, 6000))
        elif run.recipe.setup:
            await self._template(run, path, base)

    async def has_hook(self, run: Run, path: str, base: str) -> bool:
        if not run.recipe.setup:
            return False
        template = replace(self._checkout(run, path, base), folder=await self._template(run, path, base))
        return bool(await template.git(scripts.FIND_HOOK))

    async def open(self, run: Run, path: str, commit: str, base: str, purpose: Purpose) -> Checkout:
        await self._sandbox.check()
        checkout = replace(self._checkout(run, path, commit), base=base)
        self.trash.put(checkout.folder)
        await checkout.history.need(commit, base)
        if purpose != "read" and run.recipe.setup:
            await self._furnish(run, path, checkout, base, purpose)
        # A change can be reviewed even if something that it points to cannot be had.
        await self._contents.check_out(run, path, checkout, strict=purpose != "read" or commit == base)
        (checkout.folder / "commit").write_text(commit)
        secrets = self._config.repo(run.repo).gate_secrets if purpose == "check" else {}
        services = {} if purpose == "read" else run.recipe.services
        checkout = replace(checkout, env=checkout.env | secrets, services=services, writable=purpose != "read")
        return await self._restricted(run, checkout)

    def leftover(self, run: Run, path: str) -> Checkout | None:
        with suppress(FileNotFoundError):
            if commit := (self._folder(run.id, path) / "commit").read_text():
                return self._checkout(run, path, commit)
        return None

    def release(self, run_id: str, path: str | None = None) -> None:
        self.trash.put(self._folder(run_id, path) if path else self._root / run_id)

    def runs(self) -> list[str]:
        return [each.name for each in self._root.glob("*")]

    async def _furnish(self, run: Run, path: str, checkout: Checkout, base: str, purpose: Purpose) -> None:
        template = await self._template(run, path, base)
        changed = await checkout.history.changed(base, checkout.commit) if checkout.commit != base else []
        if changes_setup(changed, run.recipe.setup or "") or await self._contents.moves_a_submodule(checkout, changed):
            try:
                # A coder could have `setup` leave the secrets where it finds them, so its own goes without.
                return await self._set_up_again(run, path, checkout, template, secrets=purpose == "check")
            except SetupFailed:
                if purpose == "check":
                    raise
                self.trash.put(checkout.folder)
        if self._sandbox.relocates:
            return await copy(template, checkout.folder)
        return await self._set_up_again(run, path, replace(checkout, commit=base), template, secrets=True)

    async def _set_up_again(self, run: Run, path: str, checkout: Checkout, template: Path, *, secrets: bool) -> None:
        await copy_caches(template / "home", checkout.folder / "home")
        await self._set_up(run, path, await self._restricted(run, checkout), "on this change", secrets=secrets)

    async def _template(self, run: Run, path: str, base: str) -> Path:
        """The base after `setup`. No agent ever runs in it."""
        folder = self._folder(run.id, f"setup {base} {run.recipe.setup} {run.recipe.env} {run.recipe.image}")
        async with self._installing.setdefault(folder, asyncio.Lock()):
            if not (folder / "installed").exists():
                self.trash.put(folder)
                checkout = self._checkout(run, path, base)
                # A base that is itself an agent's branch is no more to be trusted than any other change.
                prefix = self._config.execution.branch_prefix
                reach = replace(checkout.reach, anywhere=not (prefix and run.base_branch.startswith(prefix)))
                checkout = await self._restricted(run, replace(checkout, folder=folder, reach=reach))
                await checkout.history.need(base)
                await self._caches.lend(run.repo, run.base_branch, folder / "home")
                try:
                    await self._set_up(run, path, checkout, f"on `{run.base_branch}`, before any change", secrets=True)
                except SetupFailed as failure:
                    text = f"{failure.text} Mend it there, or in `.github/shipmate.yml`."
                    raise Problem(text, failure.detail) from None
                await self._caches.keep(run.repo, run.base_branch, folder / "home")
                (folder / "installed").touch()
        return folder

    async def _set_up(self, run: Run, path: str, checkout: Checkout, where: str, *, secrets: bool) -> None:
        granted = self._config.repo(run.repo).setup_secrets if secrets else {}
        await self._contents.check_out(run, path, checkout)
        with_secrets = replace(checkout, env=FOR_SETUP | checkout.env | granted)
        finished = await with_secrets.shell(run.recipe.setup or "", run.recipe.setup_timeout_seconds)
        await self._store.write(lambda tx: tx.records.log(run.id, path, [("setup", finished.output)]))
        if finished.status != 0:
            how = "ran out of time" if finished.status is None else f"failed with status {finished.status}"
            raise SetupFailed(f"The repository's `setup` {how} {where}.", fit_log(finished.output, 6000))
        await checkout.forget(granted.values())
        await checkout.git(scripts.IGNORE_WHAT_SETUP_MADE)

    async def _restricted(self, run: Run, checkout: Checkout) -> Checkout:
        learnt = await self._store.read(lambda tx: tx.records.hosts(run.repo))
        return replace(checkout, reach=replace(checkout.reach, learnt=learnt))

    def _folder(self, run_id: str, name: str) -> Path:
        return self._root / run_id / folder_name(name)

    def _checkout(self, run: Run, path: str, commit: str) -> Checkout:
        def note(proxy: Proxy, tx: Tx) -> None:
            seen = {"allowed": proxy.allowed, "refused": proxy.refused}
            lines = [self._surroundings.redact(f"{how} {host}") for how in seen for host in sorted(seen[how])]
            tx.records.log(run.id, path, [("network", each) for each in lines])
            if proxy.reach.anywhere:
                tx.records.learn_hosts(run.repo, proxy.allowed)

        return Checkout(
            self._surroundings,
            self._mirrors(run),
            self._folder(run.id, path),
            commit,
            base=commit,
            env=run.recipe.env,
            image=run.recipe.image,
            reach=Reach([*self._config.sandbox.allow_hosts, *self._config.repo(run.repo).allow_hosts]),
            on_traffic=lambda proxy: self._store.write(lambda tx: note(proxy, tx)),
        )
