"""Copying and removing folders that untrusted programs have written to. Nothing here follows a link."""

import asyncio
import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from bot.adapters.processes import spawn, text
from bot.domain.values import Problem


def folder_name(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


async def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    await _host("cp", "-a", str(source), str(target))


class Trash:
    """A folder is gone at once, by a rename, and deleted in the background."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._littered = folder, asyncio.Event()

    def put(self, folder: Path) -> None:
        if folder.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            folder.rename(self._folder / secrets.token_hex(8))
            self._littered.set()

    async def keep_empty(self) -> None:
        while True:
            self._littered.clear()
            if found := [str(each) for each in self._folder.glob("*")][:500]:
                with suppress(Problem):
                    await _host("sh", "-c", 'rm -rf "$@" || { chmod -R u+rwX "$@"; rm -rf "$@"; }', "sh", *found)
                    continue
            await self._littered.wait()


async def _host(*argv: str) -> None:
    async with spawn(argv, {"PATH": os.environ.get("PATH", os.defpath)}) as process:
        _, error = await process.communicate()
    if process.returncode:
        raise Problem(f"`{argv[0]}` failed on a workspace. Is the server's disk full?", text(error))
