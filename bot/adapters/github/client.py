"""Requests to GitHub as an App: narrowed tokens, rate limits and retries, on gidgethub."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeVar
from urllib.parse import urlsplit

import aiohttp
import gidgethub
import structlog
from gidgethub import sansio
from gidgethub.aiohttp import GitHubAPI
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential_jitter

from bot.adapters.processes import ends, text
from bot.config import operator
from bot.domain.values import Json, Problem, Unavailable

T = TypeVar("T")
log = structlog.get_logger()
CHECK_THE_APP = "Check the App's key, and that it is installed there."
API_VERSION = {"x-github-api-version": "2022-11-28"}
JSON = "application/vnd.github+json"
API_PERMISSIONS = dict.fromkeys(["actions", "contents", "metadata", "statuses"], "read")
API_PERMISSIONS |= dict.fromkeys(["checks", "issues", "pull_requests"], "write")
MAX_DOWNLOAD = 16 * 2**20
RENEW_EARLY_SECONDS = 300
RATE_LIMITED_TRIES = 8


class Refused(Problem):
    """GitHub understood, and said no."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


@dataclass(frozen=True)
class Token:
    value: str
    renew_at: float


async def patiently(action: Callable[[], Awaitable[T]]) -> T:
    """Rides out a short outage. The action must be safe to repeat."""
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(Unavailable),
        stop=stop_after_attempt(5),
        wait=wait_exponential_jitter(0.5, jitter=0.25),
        reraise=True,
    )

    async def once() -> T:  # tenacity would not await what a lambda returns.
        return await action()

    return await retrying(once)


class _Api(GitHubAPI):
    """Pins the API's version, and keeps a redirected write a write, where aiohttp would repeat it as a GET."""

    async def _request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes = b""
    ) -> tuple[int, Mapping[str, str], bytes]:
        headers = {**headers, **API_VERSION}
        for _ in range(3):
            async with self._session.request(method, url, headers=headers, data=body, allow_redirects=False) as reply:
                url = reply.headers.get("location", "")
                if reply.status not in (301, 302, 307, 308) or not url.startswith(f"{self.base_url}/"):
                    return reply.status, reply.headers, await reply.read()
        return reply.status, reply.headers, b""


class Client:
    def __init__(self, session: aiohttp.ClientSession, config: operator.GitHub, private_key: str) -> None:
        self._session, self._config = session, config
        self._app = _Api(
            session, "shipmate", app_id=str(config.app_id), private_key=private_key, base_url=config.api_url
        )
        self.app_id, self._login = config.app_id, ""
        self._installations: dict[str, tuple[Json, float]] = {}
        self._tokens: dict[str, Token] = {}
        self._minting: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._quiet_until: defaultdict[str, float] = defaultdict(float)  # By owner, who has one installation.

    async def login(self) -> str:
        if not self._login:
            self._login = (await self._as_app("asking who I am", lambda: self._app.getitem("/app")))["slug"] + "[bot]"
        return self._login

    async def deliveries(self, recent: Callable[[Json], bool]) -> list[Json]:
        """The App's webhook deliveries, newest first, for as long as they are recent."""

        async def every() -> list[Json]:
            found = []
            async for each in self._app.getiter("/app/hook/deliveries?per_page=100"):
                if not recent(each):
                    break
                found.append(each)
            return found

        return await self._as_app("listing deliveries", every)

    async def installed(self) -> list[str]:
        """The repositories of every installation. The token that lists them can do nothing else."""

        async def every() -> list[str]:
            names = []
            for each in [each async for each in self._app.getiter("/app/installations?per_page=100")]:
                if each.get("suspended_at"):
                    continue
                url, data = "/app/installations/{id}/access_tokens", {"permissions": {"metadata": "read"}}
                token = (await self._app.post(url, {"id": str(each["id"])}, data=data))["token"]
                api = _Api(self._session, "shipmate", oauth_token=token, base_url=self._config.api_url)
                listed = api.getiter("/installation/repositories?per_page=100", iterable_key="repositories")
                names += [repo["full_name"] async for repo in listed]
            return names

        return await self._as_app("listing my repositories", every)

    async def redeliver(self, key: int) -> None:
        url = "/app/hook/deliveries/{id}/attempts"
        await self._as_app("asking for a delivery again", lambda: self._app.post(url, {"id": str(key)}, data=b""))

    async def is_installed(self, repo: str) -> bool:
        url = "/repos/{+repo}/installation"
        try:
            await self._as_app(f"looking for {repo}", lambda: self._app.getitem(url, {"repo": repo}))
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return False
        return True

    async def may_write(self, repo: str, permission: str) -> bool:
        return bool((await self._installation(repo))["permissions"].get(permission) == "write")

    async def find(self, repo: str, url: str, **names: Any) -> Any:
        """None if there is no such thing."""
        try:
            return await self.get(repo, url, **names)
        except Refused as refusal:
            if refusal.status != 404:
                raise
        return None

    async def download(self, repo: str, url: str, **names: Any) -> str:
        """A log may be huge, and need not be UTF-8. aiohttp drops the token when a redirect leaves GitHub's API."""

        async def fetch(api: GitHubAPI) -> str:
            address = sansio.format_url(url, names | {"repo": repo}, base_url=api.base_url)
            headers = sansio.create_headers("shipmate", oauth_token=api.oauth_token) | API_VERSION
            async with self._session.get(address, headers=headers, timeout=aiohttp.ClientTimeout(total=300)) as reply:
                if reply.status != 200:
                    sansio.decipher_response(reply.status, reply.headers, await reply.read())
                return text(await ends(reply.content, MAX_DOWNLOAD))

        return await patiently(lambda: self._as(repo, url, names, fetch))

    async def get(self, repo: str, url: str, accept: str = JSON, **names: Any) -> Any:
        """`url` is a URI template, where `{+repo}` is the repository. Names never go into it by formatting."""
        return await patiently(
            lambda: self._as(repo, url, names, lambda api: api.getitem(url, names | {"repo": repo}, accept=accept))
        )

    async def pages(self, repo: str, url: str, *, within: str = "", most: int = 10_000, **names: Any) -> list[Json]:
        """`within` is the key under which the answer wraps its list."""

        async def every(api: GitHubAPI) -> list[Json]:
            found = []
            async for each in api.getiter(url, names | {"repo": repo, "per_page": "100"}, iterable_key=within):
                found.append(each)
                if len(found) == most:
                    break
            return found

        return await patiently(lambda: self._as(repo, url, names, every))

    async def write(
        self, method: Literal["post", "patch"], repo: str, url: str, data: Json, needs: str = "", /, **names: Any
    ) -> Any:
        """Tried once, since a write that timed out may have happened. `needs` is a permission that we seldom use."""
        return await self._as(
            repo, url, names, lambda api: getattr(api, method)(url, names | {"repo": repo}, data=data), needs
        )

    async def graphql(self, repo: str, query: str, needs: str = "", /, **variables: Any) -> Any:
        """As a plain POST: gidgethub's own call would pass over the rate limits."""
        body = {"query": query, "variables": variables}
        answer = await patiently(lambda: self.write("post", repo, self._config.graphql_url, body, needs))
        if errors := answer.get("errors"):
            raise Refused(422, f"GitHub said: {errors[0]['message'].rstrip('.')}.")
        return answer["data"]

    async def _as_app(self, doing: str, request: Callable[[], Awaitable[T]]) -> T:
        return await patiently(lambda: self._send("", doing, request))

    async def _installation(self, repo: str) -> Json:
        """Asked for again now and then, since its owner may have granted more."""
        if repo not in self._installations or self._installations[repo][1] < time.time() - RENEW_EARLY_SECONDS:
            url = "/repos/{+repo}/installation"
            try:
                found = await self._as_app(f"looking for {repo}", lambda: self._app.getitem(url, {"repo": repo}))
            except Refused as refusal:
                raise Problem(f"{refusal.text} {CHECK_THE_APP}") from None
            self._installations[repo] = found, time.time()
        return self._installations[repo][0]

    async def mint(self, repo: str, wanted: Mapping[str, str]) -> Token:
        """A new token for this repository alone, with as much of what is wanted as has been granted."""

        async def once() -> Any:
            known, installation = repo in self._installations, await self._installation(repo)
            granted = installation["permissions"]
            permissions = {
                name: "read" if granted[name] == "read" else wanted[name] for name in wanted if name in granted
            }
            data = {"repositories": [repo.partition("/")[2]], "permissions": permissions or {"metadata": "read"}}
            url, names = "/app/installations/{id}/access_tokens", {"id": str(installation["id"])}
            try:
                return await self._send(
                    "", f"getting a token for {repo}", lambda: self._app.post(url, names, data=data)
                )
            except Refused as refusal:
                self._installations.pop(repo, None)  # The App may have been installed anew.
                if known and refusal.status in (404, 422):
                    raise Unavailable(refusal.text) from None
                raise Problem(f"{refusal.text} {CHECK_THE_APP}") from None

        made = await patiently(once)
        life = datetime.fromisoformat(made["expires_at"]).timestamp() - time.time()
        return Token(made["token"], time.time() + max(life - RENEW_EARLY_SECONDS, life / 2))

    async def _as(
        self, repo: str, url: str, names: Json, request: Callable[[GitHubAPI], Awaitable[T]], needs: str = ""
    ) -> T:
        async def authorised() -> T:
            async with self._minting[repo]:
                if repo not in self._tokens or self._tokens[repo].renew_at < time.time():
                    self._tokens[repo] = await self.mint(repo, API_PERMISSIONS)
                token = self._tokens[repo].value
            if needs:
                token = (await self.mint(repo, API_PERMISSIONS | {needs: "write"})).value
            return await request(_Api(self._session, "shipmate", oauth_token=token, base_url=self._config.api_url))

        path = urlsplit(sansio.format_url(url, names | {"repo": repo})).path
        owner, doing = repo.partition("/")[0], f"asking for `{path}`"
        try:
            return await self._send(owner, doing, authorised)
        except Refused as refusal:
            if refusal.status != 401 or not self._tokens.pop(repo, None):
                raise
        return await self._send(owner, doing, authorised)

    async def _send(self, owner: str, doing: str, request: Callable[[], Awaitable[T]]) -> T:
        """Waits out a rate limit, together with every other request that the limit covers."""
        for tries in range(RATE_LIMITED_TRIES):
            while (left := self._quiet_until[owner] - time.time()) > 0:
                await asyncio.sleep(left)
            try:
                return await request()
            except (aiohttp.ClientError, TimeoutError, ValueError, gidgethub.GitHubBroken) as error:
                raise Unavailable(f"GitHub did not answer while I was {doing}.", repr(error)) from None
            except gidgethub.HTTPException as error:
                if (seconds := _rate_limit(error, tries)) is None:
                    raise Refused(error.status_code, _refusal(error, doing)) from None
                log.warning("rate limited by GitHub", owner=owner, seconds=round(seconds))
                self._quiet_until[owner] = max(self._quiet_until[owner], time.time() + seconds)
        raise Unavailable(f"GitHub's rate limit did not lift while I was {doing}.")


def _rate_limit(error: gidgethub.HTTPException, tries: int) -> float | None:
    headers = error.headers
    if error.status_code not in (403, 429):
        return None
    if headers.get("retry-after", "").isdigit():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0":
        return max(1.0, float(headers.get("x-ratelimit-reset", 0)) - time.time() + 1)
    return 60.0 * 2.0**tries if error.status_code == 429 or "rate limit" in str(error).lower() else None


def _refusal(error: gidgethub.HTTPException, doing: str) -> str:
    more = [
        each.get("message", "") if isinstance(each, dict) else each for each in getattr(error, "errors", None) or ()
    ]
    said = " ".join([str(error), *(each for each in more if each not in str(error))]).rstrip(".")
    needed = error.headers.get("x-accepted-github-permissions") if error.status_code == 403 else None
    mend = f" The App needs the permission `{needed}`." if needed else ""
    return f"GitHub answered {int(error.status_code)} while I was {doing}: {said}.{mend}"
