"""LFS's batch API, spoken to the repository's own endpoint.

Not by running git-lfs on the host: it reads `.lfsconfig`, and its crash logs would put the token in the mirror.
"""

import asyncio
import hashlib
import shutil
import tempfile
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path

import aiohttp
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from bot.adapters.git.mirror import Mirror
from bot.adapters.git.pointers import Pointer
from bot.domain.requests import is_local
from bot.domain.values import Json, Problem, Unavailable
from bot.ports.forge import Repositories

MEDIA = dict.fromkeys(("Accept", "Content-Type"), "application/vnd.git-lfs+json")
BATCH = 100
AT_ONCE = 8
UNHURRIED = aiohttp.ClientTimeout(sock_connect=30, sock_read=120)

Move = Callable[[Pointer, Json], Awaitable[bool]]


class Transfers:
    """Each direction returns the objects that it could not move."""

    def __init__(self, session: aiohttp.ClientSession, forge: Repositories) -> None:
        self._session, self._forge = session, forge

    async def download(self, mirror: Mirror, wanted: Collection[Pointer]) -> list[Pointer]:
        if is_local(mirror.repo):
            return await asyncio.to_thread(_copy, wanted, await _git_folder(mirror), mirror.path)

        async def move(pointer: Pointer, actions: Json) -> bool:
            if (target := mirror.path / pointer.place).exists():
                return True
            if not (action := actions.get("download")):
                return False
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent) as spare:
                digest, draft = hashlib.sha256(), Path(spare, "draft")
                async with self._follow("GET", action) as reply:
                    with draft.open("wb") as file:
                        async for chunk in reply.content.iter_chunked(2**18):
                            digest.update(chunk)
                            file.write(chunk)
                if sound := digest.hexdigest() == pointer.oid:
                    draft.rename(target)
            return sound

        return await self._all(mirror.repo, "download", list(wanted), move)

    async def upload(self, mirror: Mirror, wanted: Collection[Pointer]) -> list[Pointer]:
        if is_local(mirror.repo):
            return await asyncio.to_thread(_copy, wanted, mirror.path, await _git_folder(mirror))

        async def move(pointer: Pointer, actions: Json) -> bool:
            if "upload" not in actions:
                return True  # The server has it.
            if not (source := mirror.path / pointer.place).exists():
                return False
            with source.open("rb") as file:
                async with self._follow("PUT", actions["upload"], "application/octet-stream", data=file):
                    pass
            if verify := actions.get("verify"):
                async with self._follow("POST", verify, MEDIA["Accept"], json=vars(pointer)):
                    pass
            return True

        return await self._all(mirror.repo, "upload", list(wanted), move)

    def _follow(
        self, method: str, action: Json, kind: str = "", *, data: object = None, json: Json | None = None
    ) -> "aiohttp.client._RequestContextManager":
        """With the action's own authorisation, never with our token."""
        headers = ({"Content-Type": kind} if kind else {}) | (MEDIA if json else {}) | (action.get("header") or {})
        return self._session.request(
            method, action["href"], headers=headers, data=data, json=json, timeout=UNHURRIED, raise_for_status=True
        )

    async def _all(self, repo: str, operation: str, wanted: list[Pointer], move: Move) -> list[Pointer]:
        batches = (wanted[at : at + BATCH] for at in range(0, len(wanted), BATCH))
        return [each for batch in batches for each in await self._batch(repo, operation, batch, move)]

    @retry(
        retry=retry_if_exception_type(Unavailable), stop=stop_after_attempt(4), wait=wait_exponential(), reraise=True
    )
    async def _batch(self, repo: str, operation: str, wanted: list[Pointer], move: Move) -> list[Pointer]:
        remote, turns = await self._forge.remote(repo, write=operation == "upload"), asyncio.Semaphore(AT_ONCE)
        url = f"{remote.url}/info/lfs/objects/batch"
        body = {"operation": operation, "transfers": ["basic"], "objects": [vars(each) for each in wanted]}

        async def one(pointer: Pointer, answer: Json | None) -> bool:
            async with turns:
                return bool(answer and not answer.get("error") and await move(pointer, answer.get("actions") or {}))

        try:
            # aiohttp drops the authorisation when a redirect leaves the origin.
            async with self._session.post(url, json=body, headers={**MEDIA, **remote.headers}) as reply:
                if reply.status != 200:
                    kind = Unavailable if reply.status == 429 or reply.status >= 500 else Problem
                    said = (await reply.text(errors="replace"))[:2000]
                    raise kind(f"GitHub answered {reply.status} to an LFS {operation} for {repo}.", said)
                answers = {each["oid"]: each for each in (await reply.json(content_type=None))["objects"]}
            moved = await asyncio.gather(*(one(each, answers.get(each.oid)) for each in wanted), return_exceptions=True)
            if failure := next((each for each in moved if isinstance(each, BaseException)), None):
                raise failure
        except (aiohttp.ClientError, TimeoutError, ValueError, KeyError) as error:
            # The error's own text would show a signed address.
            why = f"{type(error).__name__} {getattr(error, 'status', '')}"
            raise Unavailable(f"An LFS {operation} for {repo} did not get through.", why) from None
        return [pointer for pointer, done in zip(wanted, moved, strict=True) if not done]


async def _git_folder(mirror: Mirror) -> Path:
    """Of a local repository, which has no server. Its working trees share one store."""
    inside = Path(mirror.repo, ".git")
    folder = f"--git-dir={inside if inside.exists() else mirror.repo}"
    return Path((await mirror.git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir")).line)


def _copy(wanted: Collection[Pointer], source: Path, target: Path) -> list[Pointer]:
    for pointer in wanted:
        place = pointer.place
        if (source / place).exists() and not (target / place).exists():
            (target / place).parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=(target / place).parent) as spare:
                with shutil.copyfile(source / place, draft := Path(spare, "draft")).open("rb") as file:
                    sound = hashlib.file_digest(file, "sha256").hexdigest() == pointer.oid
                if sound:
                    draft.rename(target / place)
    return [each for each in wanted if not (target / each.place).exists()]
