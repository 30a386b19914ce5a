"""Repositories on the server's own disk, which have commits and branches but no conversations."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.adapters.processes import spawn, text
from bot.domain.requests import Person, Thread, is_local
from bot.domain.values import Problem
from bot.ports.forge import Forge, Identity, Remote, Repository

NO_GITHUB = "No GitHub is set up, so I work only on local paths. `shipmate init` sets it up."


class LocalRepositories:
    """The branch that is checked out plays the default branch. Only commits are read, never the working tree."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._env = {name: environ[name] for name in ("PATH", "HOME", "XDG_CONFIG_HOME") if name in environ}

    async def _git(self, repo: str, *args: str) -> tuple[int, bytes, str]:
        # No hooks: the repository may keep them in its tree, where an agent's commit can change them.
        async with spawn(["git", "-C", repo, "-c", "core.hooksPath=/dev/null", *args], self._env) as process:
            out, error = await process.communicate()
        return await process.wait(), out, text(error)

    async def _line(self, repo: str, *args: str) -> str:
        status, out, _ = await self._git(repo, *args)
        return "" if status else text(out).removesuffix("\n")

    async def describe(self, repo: str) -> Repository:
        status, _, error = await self._git(repo, "rev-parse", "--git-dir")
        if status:
            raise Problem(f"`{repo}` is not a git repository that the server can read.", error)
        top = await self._line(repo, "rev-parse", "--show-toplevel") or str(Path(repo).resolve())
        branch = (await self._line(top, "symbolic-ref", "--quiet", "HEAD")).removeprefix("refs/heads/")
        if not branch or not await self.has_branch(top, branch):
            raise Problem(f"`{top}` is on no branch that has a commit. Commit, or switch to the branch to build on.")
        return Repository(top, branch, public=False)

    async def remote(self, repo: str, *, write: bool) -> Remote:
        return Remote(repo, {}, {})

    async def committer(self, repo: str) -> Identity:
        return Identity("Shipmate", "shipmate@localhost")

    async def file(self, repo: str, path: str) -> bytes | None:
        status, out, _ = await self._git(repo, "cat-file", "blob", f"HEAD:{path}")
        return None if status else out

    async def has_branch(self, repo: str, name: str) -> bool:
        return bool(await self._line(repo, "show-ref", "--verify", f"refs/heads/{name}"))

    async def may_change_workflows(self, repo: str) -> bool:
        return True

    async def requires_signatures(self, repo: str, branch: str) -> bool:
        return False

    async def fast_forward(self, repo: str, branch: str, commit: str) -> None:
        if (await self._git(repo, "merge-base", "--is-ancestor", f"refs/heads/{branch}", commit))[0]:
            raise Problem(
                f"`{branch}` has moved on, and the gates have not run on the two together. Merge it yourself."
            )
        if await self._line(repo, "symbolic-ref", "--quiet", "HEAD") != f"refs/heads/{branch}":
            # This refuses a branch that another working tree has checked out.
            status, _, error = await self._git(repo, "fetch", "--quiet", ".", f"{commit}:refs/heads/{branch}")
        elif await self._line(repo, "rev-parse", "--is-bare-repository") == "true":
            status, _, error = await self._git(repo, "update-ref", f"refs/heads/{branch}", commit)
        else:
            options = ("--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore")
            status, _, error = await self._git(repo, "merge", *options, commit)
        if status:
            raise Problem(f"`{branch}` cannot move without touching uncommitted work, so it stays where it is.", error)


class Forges:
    """Sends each call to where its repository is, which its first argument says."""

    def __init__(self, local: LocalRepositories, hosted: Forge | None) -> None:
        self._local, self._hosted = local, hosted
        self.web_url = hosted.web_url if hosted else "https://github.com"

    async def visibility(self, repo: str) -> str | None:
        if is_local(repo):
            return "private"
        return await self._hosted.visibility(repo) if self._hosted else None

    def identity(self, person: Person) -> Identity:
        if not self._hosted:
            raise Problem(NO_GITHUB)
        return self._hosted.identity(person)

    async def reachable(self) -> list[str]:
        return await self._hosted.reachable() if self._hosted else []

    def __getattr__(self, name: str) -> Any:
        async def call(place: str | Thread, *args: Any, **options: Any) -> Any:
            if is_local(repo := place if isinstance(place, str) else place.repo):
                if not hasattr(self._local, name):
                    raise Problem(f"`{repo}` is a local repository, which has no issues or pull requests.")
                return await getattr(self._local, name)(place, *args, **options)
            if not self._hosted:
                raise Problem(NO_GITHUB)
            return await getattr(self._hosted, name)(place, *args, **options)

        return call
