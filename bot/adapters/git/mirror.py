"""A bare mirror of one repository: the only place where the host runs git."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from bot.adapters.processes import spawn, text
from bot.domain.requests import is_local
from bot.domain.values import Problem, Unavailable
from bot.ports.forge import Repositories

NETWORK_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy", "ssl_cert_file", "ssl_cert_dir")
KEPT_VARIABLES = {"path", "git_ssl_cainfo", "git_ssl_capath", *NETWORK_VARIABLES}
SETTINGS = {
    # Workspaces borrow the mirror's objects, and a run's commits have no refs.
    "gc.auto": "0",
    "maintenance.auto": "false",
    # A fetch that is cut short then leaves no commit without its files.
    "fetch.unpackLimit": "1",
    "core.quotePath": "false",
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": "120",
}
STALE_LOCK_SECONDS = 10
# A local repository may keep its hooks in its tree, where an agent's commit can change them. And whatever its own
# settings say, a branch that somebody has checked out stays where it is.
LOCAL_RECEIVER = "git -c core.hooksPath=/dev/null -c receive.denyCurrentBranch=refuse -c receive.autogc=0 receive-pack"


@dataclass(frozen=True)
class Ran:
    status: int
    out: bytes
    error: str

    @property
    def line(self) -> str:
        return text(self.out).strip()


class Mirror:
    def __init__(self, path: Path, repo: str, forge: Repositories, environ: Mapping[str, str]) -> None:
        self.path, self.repo, self._forge = path, repo, forge
        self._env = {name: value for name, value in environ.items() if name.lower() in KEPT_VARIABLES}
        self._env |= {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}
        self._env |= {"GIT_DIR": str(path), "LC_ALL": "C"}
        self._fetching = asyncio.Lock()

    async def git(
        self,
        *args: str,
        stdin: bytes = b"",
        config: Mapping[str, str] = {},
        allow: int = 0,
        index: str = "",
        magic: bool = False,
    ) -> Ran:
        """Raises a Problem if git's status is above `allow`. `index` is an empty folder to keep an index in.

        Paths are literal, unless `magic` lets them be git's patterns.
        """
        settings = {**SETTINGS, **config}
        env = self._env | {"GIT_CONFIG_COUNT": str(len(settings)), "GIT_LITERAL_PATHSPECS": str(int(not magic))}
        env |= {"GIT_INDEX_FILE": f"{index}/index", "GIT_WORK_TREE": index} if index else {}
        for number, (key, value) in enumerate(settings.items()):
            env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        async with spawn(["git", *args], env, cwd=Path("/"), stdin=stdin) as process:
            out, error = await process.communicate()
        ran = Ran(await process.wait(), out, text(error))
        if not 0 <= ran.status <= allow:
            raise Problem(f"`git {args[0]}` failed in the mirror of {self.repo}.", ran.error)
        return ran

    def beside(self, path: Path, repo: str) -> "Mirror":
        return Mirror(path, repo, self._forge, self._env)

    async def settings(self, commit: str, name: str) -> dict[str, str]:
        """A committed file in git's own format, or nothing."""
        listed = await self.git("config", "--no-includes", "-z", "--list", "--blob", f"{commit}:{name}", allow=255)
        return {key: value for key, _, value in (text(each).partition("\n") for each in listed.out.split(b"\0"))}

    async def create(self) -> None:
        if not (self.path / "objects").is_dir():
            self.path.mkdir(parents=True, exist_ok=True)
            await self.git("init", "--quiet", "--bare", "--template=")

    async def fetch(self, *commits: str, shallow: bool = False) -> None:
        """Every branch and tag, or else just these commits."""
        async with self._fetching:
            await self.create()
            wanted = commits or ("+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
            options = ["--quiet", "--prune", "--no-write-fetch-head", "--depth=1" if shallow else "--update-shallow"]
            await self._remote("fetch", options, list(wanted))

    async def push(self, commit: str, branch: str, expected: str | None) -> Ran:
        """The lease makes it a compare-and-swap. The caller has checked that `commit` descends from `expected`."""
        ref = f"refs/heads/{branch}"
        options = ["--porcelain", f"--force-with-lease={ref}:{expected or ''}"]
        options += [f"--receive-pack={LOCAL_RECEIVER}"] if is_local(self.repo) else []
        return await self._remote("push", options, [f"{commit}:{ref}"])

    async def _remote(self, verb: str, options: list[str], refs: list[str]) -> Ran:
        """A push that the remote answered with a refusal is returned. Whatever else fails is tried again."""

        async def once() -> Ran:
            remote = await self._forge.remote(self.repo, write=verb == "push")
            ran = await self.git(verb, *options, "--", remote.url, *refs, config=remote.config, allow=255)
            if ran.status and "not our ref" in ran.error:
                raise Problem(f"{self.repo} does not have that commit. Was it ever pushed?", ran.error)
            if ran.status and b"rejected]" not in ran.out:
                self._remove_stale_locks()
                raise Unavailable(f"`git {verb}` could not get through to {self.repo}.", ran.error)
            return ran

        retry = retry_if_exception_type(Unavailable)
        return await AsyncRetrying(retry=retry, stop=stop_after_attempt(4), wait=wait_exponential(), reraise=True)(once)

    def _remove_stale_locks(self) -> None:
        for lock in [*self.path.glob("*.lock"), *self.path.glob("refs/**/*.lock")]:
            if lock.stat().st_mtime < time.time() - STALE_LOCK_SECONDS:
                lock.unlink()
