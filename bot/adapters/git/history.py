"""A run's commits: made in the mirror, and stored in the database as bundles."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import aiohttp

from bot.adapters.git.lfs import Lfs
from bot.adapters.git.mirror import Mirror
from bot.adapters.git.submodules import refuse_moved
from bot.adapters.git.transfers import Transfers
from bot.adapters.processes import text
from bot.domain.naming import folder_for
from bot.domain.run import Run
from bot.domain.values import Problem
from bot.ports.forge import Repositories
from bot.ports.git import Replayed
from bot.store.database import Store

UNCOMMITTED = "Shipmate: what was left uncommitted"
BUNDLE = re.compile(rb"# v2 git bundle\n(?P<needs>(?:-[0-9a-f]{40}.*\n)*)(?P<commit>[0-9a-f]{40}) .*\n\n")
# Of a merge with the base, only how it was resolved is our own work.
OWN = ("--first-parent", "--diff-merges=remerge")
PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color")


class Mirrors:
    def __init__(
        self,
        folder: Path,
        forge: Repositories,
        store: Store,
        environ: Mapping[str, str],
        session: aiohttp.ClientSession,
    ) -> None:
        self._folder, self._forge, self._store, self._environ = folder, forge, store, environ
        self._transfers = Transfers(session, forge)
        self._mirrors: dict[str, Mirror] = {}

    def __call__(self, run: Run) -> "GitHistory":
        if (key := folder_for(run.repo)) not in self._mirrors:
            self._mirrors[key] = Mirror(self._folder / f"{key}.git", run.repo, self._forge, self._environ)
        return GitHistory(self._mirrors[key], run.id, self._store, self._forge, self._transfers)


class GitHistory:
    def __init__(self, mirror: Mirror, run_id: str, store: Store, forge: Repositories, transfers: Transfers) -> None:
        self.mirror, self._git = mirror, mirror.git
        self._run_id, self._store, self.forge = run_id, store, forge
        self.lfs = Lfs(mirror, transfers, store, run_id)
        self._present: set[str] = set()

    async def fetch(self) -> dict[str, str]:
        await self.mirror.fetch()
        return await self.branches()

    async def branches(self) -> dict[str, str]:
        listed = await self._git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        branches = dict(line.rsplit(" ", 1) for line in listed.line.split("\n") if line)
        self._present.update(branches.values())
        return branches

    async def need(self, *commits: str) -> None:
        if not await self._missing(*commits):
            return
        await self.mirror.fetch()
        for key in await self._store.read(lambda tx: tx.records.bundle_ids(self._run_id)):
            bundle = await self._store.read(lambda tx: tx.records.bundle(key))  # noqa: B023
            with suppress(Problem):  # It may be an abandoned attempt's. What is needed and lost is named below.
                await self._unbundle(bundle)
        if gone := await self._missing(*commits):
            await self.mirror.fetch(*gone)

    async def _missing(self, *commits: str) -> list[str]:
        if not (asked := [each for each in commits if each not in self._present]):
            return []
        found = await self._git("cat-file", "--batch-check", stdin="\n".join(asked).encode(), allow=128)
        self._present.update(each for each in asked if f"{each} commit " in found.line)
        return [each for each in asked if each not in self._present]

    async def take(self, bundle: bytes, since: str) -> str:
        """Checks and stores a bundle that came out of the sandbox."""
        commit = await self._unbundle(bundle)
        if not await self.contains(commit, since):
            raise Problem("The work does not descend from the commit that was checked out.")
        await refuse_moved(self.mirror, since, commit)
        await self._store.write(lambda tx: tx.records.add_bundle(self._run_id, commit, bundle))
        return commit

    async def _unbundle(self, bundle: bytes) -> str:
        """`git fetch` does not check a bundle's objects before 2.46, so its pack is unpacked strictly instead."""
        if not (header := BUNDLE.match(bundle)):
            raise Problem("The work is not a git bundle.")
        if gone := await self._missing(*(line[1:41].decode() for line in header["needs"].splitlines())):
            await self.mirror.fetch(*gone)
        await self._git("unpack-objects", "-q", "--strict", stdin=bundle[header.end() :])
        return header["commit"].decode()

    async def _keep(self, head: str, since: str, *more: str) -> str:
        if head != since:
            known = "".join(f"^{each}\n" for each in (since, *more))
            pack = await self._git("pack-objects", "-q", "--revs", "--stdout", stdin=f"{head}\n{known}".encode())
            bundle = f"# v2 git bundle\n{known.replace('^', '-')}{head} HEAD\n\n".encode() + pack.out
            await self._store.write(lambda tx: tx.records.add_bundle(self._run_id, head, bundle))
        return head

    async def read(self, commit: str, path: str) -> str | None:
        await self.need(commit)
        found = await self._git("cat-file", "--batch", "--follow-symlinks", stdin=f"{commit}:{path}\n".encode())
        header, _, content = found.out.partition(b"\n")
        return text(content[:-1]) if b" blob " in header else None

    async def names(self, commit: str, *folders: str) -> list[str]:
        await self.need(commit)
        inside = [".", *(f"{each}/" for each in folders)] if folders else []
        return _names((await self._git("ls-tree", "--name-only", "-z", commit, "--", *inside)).out)

    async def changed(self, start: str, head: str) -> list[str]:
        await self.need(start, head)
        return _names((await self._git("diff", "--no-renames", "--name-only", "-z", start, head)).out)

    async def diff(self, start: str, head: str) -> dict[str, str]:
        await self.need(start, head)
        names = _names((await self._git("diff", "-M", "--name-only", "-z", start, head)).out)
        patches = re.split(r"(?m)^(?=diff --git )", text((await self._git("diff", "-M", *PLAIN, start, head)).out))[1:]
        # A file that became a link has two patches under the same first line.
        joined = ("".join(group) for _, group in groupby(patches, key=lambda patch: patch.partition("\n")[0]))
        return dict(zip(names, joined, strict=True))

    async def touched(self, start: str, head: str) -> list[str]:
        await self.need(start, head)
        listed = await self._git("log", *OWN, "--format=", "--no-renames", "--name-only", "-z", f"{start}..{head}")
        return sorted(set(_names(listed.out)))

    async def added(self, start: str, head: str) -> dict[str, str]:
        await self.need(start, head)
        options = (*OWN, "--format=", "-M", "-U0", "--text", "--output-indicator-new=>", *PLAIN)
        lines, name = defaultdict(list), ""
        for line in text((await self._git("log", *options, f"{start}..{head}")).out).split("\n"):
            if line.startswith("+++ "):
                name = line[4:].rstrip("\t").strip('"').removeprefix("b/")
            elif line.startswith(">"):
                lines[name].append(line[1:])
        return {name: await self.lfs.behind("\n".join(each)) for name, each in lines.items()}

    async def same_tree(self, one: str, other: str) -> bool:
        await self.need(one, other)
        return one == other or not (await self._git("diff-tree", "--quiet", one, other, allow=1)).status

    async def contains(self, head: str, commit: str) -> bool:
        await self.need(head, commit)
        return not (await self._git("merge-base", "--is-ancestor", commit, head, allow=1)).status

    async def fork_point(self, one: str, other: str) -> str | None:
        await self.need(one, other)
        return (await self._git("merge-base", one, other, allow=1)).line or None

    async def message(self, commit: str) -> str:
        await self.need(commit)
        return (await self._git("log", "-1", "--format=%B", commit)).line + "\n"

    async def squash(self, start: str, head: str, message: str, merged: str | None = None) -> str:
        await self.need(start, head)
        others = [merged] if merged else []
        return await self._keep(await self._commit(f"{head}^{{tree}}", start, message, others), start, *others)

    async def conflict(self, head: str, tip: str, message: str) -> Replayed | None:
        await self.need(head, tip)
        tree, conflicts = await self._merged(head, tip)
        if not conflicts:
            return None
        return Replayed(await self._keep(await self._commit(tree, head, message, [tip]), head, tip), conflicts, head)

    async def graft(self, base: str, head: str, names: Collection[str]) -> str:
        await self.need(base, head)
        fields = (await self._git("diff-tree", "-r", "-z", "--no-renames", base, head)).out.split(b"\0")
        changes = ((entry.split(b" "), name) for entry, name in zip(fields[:-1:2], fields[1::2], strict=True))
        entries = b"".join(
            b"%s %s\t%s\0" % (parts[1], parts[3], name) for parts, name in changes if text(name) in names
        )
        with tempfile.TemporaryDirectory() as folder:
            await self._git("read-tree", base, index=folder)
            await self._git("update-index", "-z", "--index-info", stdin=entries, index=folder)
            tree = (await self._git("write-tree", index=folder)).line
        return await self._keep(await self._commit(tree, base, "The base, with the changed tests\n"), base)

    async def reword(self, start: str, head: str, message: Callable[[str], str]) -> str:
        top = start
        for commit, _, said in await self._commits(start, head):
            if not await self.same_tree(top, commit):
                top = await self._commit(
                    f"{commit}^{{tree}}", top, message("" if said.strip() == UNCOMMITTED else said)
                )
        return await self._keep(top, start)

    async def replay(self, start: str, head: str, onto: str) -> Replayed:
        """Commit by commit, leaving out those that add nothing. From the first that conflicts, the rest as one."""
        if start == onto:
            return Replayed(head, [])
        await self.need(start, head, onto)
        commits, top, parent = await self._commits(start, head), onto, start
        for at, (commit, merged, message) in enumerate(commits):
            tree, conflicts = await self._merge(parent, top, commit)
            if conflicts:
                tree, conflicts = await self._merge(parent, top, head)
                rest = await self._commit(tree, top, _folded([said for _, _, said in commits[at:]]))
                return Replayed(await self._keep(rest, onto), conflicts, top)
            if merged or (await self._git("diff-tree", "--quiet", top, tree, allow=1)).status:
                top = await self._commit(tree, top, message, merged)
            parent = commit
        return Replayed(await self._keep(top, onto), [])

    async def _merge(self, base: str, ours: str, theirs: str) -> tuple[str, list[str]]:
        """Git 2.39 cannot be told the merge base, so our side is first made a child of it."""
        child = await self._commit(f"{ours}^{{tree}}", base, "Our side")
        return await self._merged(child, theirs)

    async def _merged(self, ours: str, theirs: str) -> tuple[str, list[str]]:
        options = ("--write-tree", "--name-only", "--no-messages", "-z")
        tree, *conflicts = _names((await self._git("merge-tree", *options, ours, theirs, allow=1)).out)
        return tree, conflicts

    async def _commits(self, start: str, head: str) -> list[tuple[str, list[str], str]]:
        """Each with the parents that it merged, and its message."""
        await self.need(start, head)
        listed = await self._git("log", "--first-parent", "--reverse", "-z", "--format=%H %P%n%B", f"{start}..{head}")
        parts = (each.partition("\n") for each in _names(listed.out))
        return [(ids[:40], ids.split()[2:], message) for ids, _, message in parts]

    async def _commit(self, tree: str, parent: str, message: str, merged: Sequence[str] = ()) -> str:
        author = await self.forge.committer(self.mirror.repo)
        config = {"user.name": author.name, "user.email": author.email}
        parents = [word for each in (parent, *merged) for word in ("-p", each)]
        commit = (await self._git("commit-tree", tree, *parents, stdin=message.encode(), config=config)).line
        self._present.add(commit)
        return commit

    async def push(self, commit: str, branch: str, expected: str | None) -> bool:
        await self.need(commit)
        if expected and not await self.contains(commit, expected):
            return False
        await self.lfs.upload(commit, expected)
        pushed = await self.mirror.push(commit, branch, expected)
        if "branch is currently checked out" in pushed.line:
            raise Problem(f"`{branch}` is checked out, and I will not move it under you. Switch to another branch.")
        if pushed.status and not re.search("stale info|cannot lock ref|failed to update ref", pushed.line):
            raise Problem(f"The push to `{branch}` was refused.", f"{pushed.error}{pushed.line}")
        return not pushed.status


def _folded(messages: list[str]) -> str:
    """The first message, which keeps its trailers last, with the subjects of the others."""
    (subject, _, body), *others = (each.partition("\n") for each in messages)
    listed = "".join(f"- {each[0]}\n" for each in others)
    return f"{subject}\n\nIncludes:\n{listed}{body}" if others else messages[0]


def _names(listed: bytes) -> list[str]:
    return [text(each) for each in listed.split(b"\0") if each]
