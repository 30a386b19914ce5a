"""Workspaces' folders: made from the mirror or from the output of `setup`, and removed in the background."""

import asyncio
import os
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from bot.adapters.git import scripts
from bot.adapters.git.history import Mirrors
from bot.adapters.git.workspace import Checkout, folder_name
from bot.adapters.network.proxy import Proxy
from bot.adapters.processes import spawn, text
from bot.adapters.sandboxes.base import Sandbox
from bot.domain.fitting import fit_log
from bot.domain.hosts import Reach
from bot.domain.redaction import Redactor
from bot.domain.run import Run
from bot.domain.values import Problem
from bot.store.database import Store, Tx

KEPT_VARIABLES = {"path", "node_extra_ca_certs", "requests_ca_bundle", "ssl_cert_file", "ssl_cert_dir"}


class Folders:
    def __init__(
        self,
        root: Path,
        sandbox: Sandbox,
        mirrors: Mirrors,
        store: Store,
        environ: Mapping[str, str],
        redact: Redactor,
        allow_hosts: Sequence[str],
    ) -> None:
        self._root, self._trash = root / "runs", root / "trash"
        self._sandbox, self._mirrors, self._store, self._redact = sandbox, mirrors, store, redact
        self._env = {name: value for name, value in environ.items() if name.lower() in KEPT_VARIABLES}
        self._env |= {"LANG": "C.UTF-8", "TERM": "dumb", "TZ": "UTC"}
        self._environ, self._allow_hosts = environ, allow_hosts
        self._installing: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()
        self._littered = asyncio.Event()

    async def install(self, run: Run, path: str, base: str) -> None:
        await self._sandbox.check()
        if run.settings.setup:
            await self._template(run, path, base)

    async def open(self, run: Run, path: str, commit: str, *, base: str | None) -> Checkout:
        await self._sandbox.check()
        checkout = self._checkout(run, path, commit, writable=base is not None)
        self._discard(checkout.folder)
        await checkout.history.need(commit, base or commit)
        if base and run.settings.setup:
            if self._sandbox.relocates:
                template = await self._template(run, path, base)
                await self._host("cp", "-a", "--reflink=auto", str(template), str(checkout.folder))
            else:
                await self._set_up(run, path, replace(checkout, commit=base))
        await checkout.git(scripts.CHECK_OUT)
        (checkout.folder / "commit").write_text(commit)
        learnt = await self._store.read(lambda tx: tx.records.hosts(run.repo))
        return replace(checkout, reach=Reach(self._allow_hosts, learnt))

    def leftover(self, run: Run, path: str) -> Checkout | None:
        with suppress(FileNotFoundError):
            if commit := (self._folder(run.id, path) / "commit").read_text():
                return self._checkout(run, path, commit, writable=True)
        return None

    def release(self, run_id: str, path: str | None = None) -> None:
        self._discard(self._folder(run_id, path) if path else self._root / run_id)

    def runs(self) -> list[str]:
        return [each.name for each in self._root.glob("*")]

    async def empty_trash(self) -> None:
        """Runs for as long as the server does. Neither command follows a link."""
        while True:
            self._littered.clear()
            if found := [str(each) for each in self._trash.glob("*")][:500]:
                with suppress(Problem):
                    await self._host("sh", "-c", 'rm -rf "$@" || { chmod -R u+rwX "$@"; rm -rf "$@"; }', "sh", *found)
                    continue
            await self._littered.wait()

    def _folder(self, run_id: str, name: str) -> Path:
        return self._root / run_id / folder_name(name)

    def _checkout(self, run: Run, path: str, commit: str, *, writable: bool) -> Checkout:
        async def on_traffic(proxy: Proxy) -> None:
            def note(tx: Tx) -> None:
                seen = {"allowed": proxy.allowed, "refused": proxy.refused}
                tx.records.log(
                    run.id, path, [("network", f"{how} {host}") for how in seen for host in sorted(seen[how])]
                )
                if proxy.reach.anywhere:
                    tx.records.learn_hosts(run.repo, proxy.allowed)

            await self._store.write(note)

        folder, history, reach = self._folder(run.id, path), self._mirrors(run), Reach(self._allow_hosts)
        return Checkout(
            folder, commit, writable, self._sandbox, history, self._env, reach, self._environ, self._redact, on_traffic
        )

    async def _template(self, run: Run, path: str, base: str) -> Path:
        """The base after `setup`. No agent ever runs in it."""
        folder = self._folder(run.id, f"setup {base} {run.settings.setup}")
        template = replace(self._checkout(run, path, base, writable=True), folder=folder)
        async with self._installing.setdefault(template.folder, asyncio.Lock()):
            if not (template.folder / "installed").exists():
                self._discard(template.folder)
                await template.history.need(base)
                await self._set_up(run, path, template)
                (template.folder / "installed").touch()
        return template.folder

    async def _set_up(self, run: Run, path: str, checkout: Checkout) -> None:
        checkout = replace(checkout, reach=Reach(self._allow_hosts, anywhere=True))
        await checkout.git(scripts.CHECK_OUT)
        finished = await checkout.shell(run.settings.setup or "", run.settings.setup_timeout_seconds)
        await self._store.write(lambda tx: tx.records.log(run.id, path, [("setup", finished.output)]))
        if finished.status != 0:
            how = "ran out of time" if finished.status is None else f"failed with status {finished.status}"
            raise Problem(
                f"The repository's `setup` {how} on `{run.base_branch}`, before any change. Mend it there or in "
                "`.github/shipmate.yml`.",
                fit_log(finished.output, 6000),
            )
        await checkout.git(scripts.IGNORE_WHAT_SETUP_MADE)

    def _discard(self, folder: Path) -> None:
        if folder.exists():
            self._trash.mkdir(parents=True, exist_ok=True)
            folder.rename(self._trash / secrets.token_hex(8))
            self._littered.set()

    async def _host(self, *argv: str) -> None:
        async with spawn(argv, {"PATH": self._env.get("PATH", os.defpath)}) as process:
            _, error = await process.communicate()
        if process.returncode:
            raise Problem(f"`{argv[0]}` failed on a workspace. Is the server's disk full?", text(error))
