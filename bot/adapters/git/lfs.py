"""A run's LFS objects. The mirror caches them where a workspace's git-lfs looks, and the database keeps new ones."""

import re
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.adapters.git.mirror import Mirror
from bot.adapters.git.pointers import Pointer, listing, new_pointers, pointers
from bot.adapters.git.survey import uses
from bot.adapters.git.transfers import Transfers
from bot.adapters.processes import text
from bot.domain.requests import is_local
from bot.domain.values import Problem
from bot.store.database import Store

OID_LINE = re.compile(r"^oid sha256:([0-9a-f]{64})$", re.MULTILINE)


@dataclass(frozen=True)
class Lfs:
    mirror: Mirror
    transfers: Transfers
    store: Store
    run_id: str

    async def provide(self, commit: str) -> None:
        """Brings every object of the commit into the cache, or names the files that have none."""
        wanted = await pointers(self.mirror, commit)
        if gone := await self.transfers.download(self.mirror, await self._restore(wanted)):
            names = listing([wanted[each] for each in gone])
            if is_local(self.mirror.repo):
                raise Problem(f"{self.mirror.repo} has no sound LFS object for {names}. Run `git lfs fetch` there.")
            raise Problem(
                f"GitHub has no sound LFS object for {names} in {self.mirror.repo}. "
                "Somebody who has the content can upload it with `git lfs push --all origin`."
            )

    async def unknown(self, since: str, head: str) -> dict[Pointer, str]:
        """The pointers that this work brings in, less those whose objects were there before it."""
        new = await new_pointers(self.mirror, f"{since}..{head}")
        old = await pointers(self.mirror, since) if new else {}
        return {pointer: name for pointer, name in new.items() if pointer not in old}

    async def keep(self, wanted: Mapping[Pointer, str], contents: Mapping[Pointer, bytes]) -> None:
        """Stores what came out of the sandbox. A pointer that came without its content has to name a known object."""
        sound = {each.oid: content for each, content in contents.items() if each.names(content)}
        await self.store.write(lambda tx: tx.records.add_lfs_objects(self.run_id, sound))
        absent = await self._restore([each for each in wanted if each.oid not in sound])
        if gone := await self.transfers.download(self.mirror, absent):
            names = listing([wanted[each] for each in gone])
            raise Problem(f"The LFS pointer in {names} names no object. Write the file's real content instead.")

    async def behind(self, lines: str) -> str:
        """These lines of a change, with the new content that any pointer among them stands for."""
        contents = [await self._stored(oid) for oid in dict.fromkeys(OID_LINE.findall(lines))]
        return "\n".join([lines, *(text(each) for each in contents if each)])

    async def upload(self, commit: str, pushed: str | None) -> None:
        """The objects of every commit that a push would send."""
        if not (await uses(self.mirror, commit)).lfs and not await self._oids():
            return
        wanted = await new_pointers(self.mirror, commit, "--not", "--branches", *([pushed] if pushed else []))
        await self._restore(wanted)
        if gone := await self.transfers.upload(self.mirror, wanted):
            names = listing([wanted[each] for each in gone])
            raise Problem(f"The LFS object of {names} could not be uploaded, so I pushed nothing.")

    async def _restore(self, wanted: Collection[Pointer]) -> list[Pointer]:
        """Refills the cache from the database, and returns what is in neither."""
        absent = [each for each in wanted if not (self.mirror.path / each.place).exists()]
        stored = await self._oids() if absent else set()
        for pointer in absent:
            if pointer.oid in stored:
                (target := self.mirror.path / pointer.place).parent.mkdir(parents=True, exist_ok=True)
                draft = target.with_name(secrets.token_hex(8))
                draft.write_bytes(await self._stored(pointer.oid) or b"")
                draft.rename(target)
        return [each for each in absent if each.oid not in stored]

    async def _oids(self) -> set[str]:
        return await self.store.read(lambda tx: tx.records.lfs_oids(self.run_id))

    async def _stored(self, oid: str) -> bytes | None:
        return await self.store.read(lambda tx: tx.records.lfs_object(self.run_id, oid))
