"""One request to GitHub, whoever makes it: its rate limits, its refusals and its outages, on gidgethub."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import aiohttp
import gidgethub
import structlog
from gidgethub.aiohttp import GitHubAPI
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential_jitter

from bot.adapters.github.memory import Memory
from bot.domain.values import Problem, Unavailable

T = TypeVar("T")
log = structlog.get_logger()
API_VERSION = {"x-github-api-version": "2022-11-28"}
RATE_LIMITED_TRIES = 8


class Refused(Problem):
    """GitHub understood, and said no."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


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


class Api(GitHubAPI):
    """Pins the API's version, and keeps a redirected write a write, where aiohttp would repeat it as a GET."""

    memory: Memory | None = None
    headers: Mapping[str, str] = {}
    """Of the latest answer."""

    async def _request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes = b""
    ) -> tuple[int, Mapping[str, str], bytes]:
        headers = {**headers, **API_VERSION}
        for _ in range(3):
            async with self._session.request(method, url, headers=headers, data=body, allow_redirects=False) as reply:
                self.headers = reply.headers
                if self.memory:
                    self.memory.note(reply.status, reply.headers)
                url = reply.headers.get("location", "")
                if reply.status not in (301, 302, 307, 308) or not url.startswith(f"{self.base_url}/"):
                    return reply.status, reply.headers, await reply.read()
        return reply.status, reply.headers, b""


class Transport:
    def __init__(self, session: aiohttp.ClientSession, api_url: str) -> None:
        self.session, self._api_url = session, api_url
        self._quiet_until: defaultdict[str, float] = defaultdict(float)

    def api(self, memory: Memory | None = None, **credentials: Any) -> Api:
        """With a memory, its reads are conditional."""
        cache = memory.answers if memory else None
        api = Api(self.session, "shipmate", base_url=self._api_url, cache=cache, **credentials)
        api.memory = memory
        return api

    async def send(self, quota: str, doing: str, request: Callable[[], Awaitable[T]]) -> T:
        """Waits out a rate limit, together with every other request that the limit covers."""
        for tries in range(RATE_LIMITED_TRIES):
            while (left := self._quiet_until[quota] - time.time()) > 0:
                await asyncio.sleep(left)
            try:
                return await request()
            except (aiohttp.ClientError, TimeoutError, ValueError, gidgethub.GitHubBroken) as error:
                raise Unavailable(f"GitHub did not answer while I was {doing}.", repr(error)) from None
            except gidgethub.HTTPException as error:
                if (seconds := _rate_limit(error, tries)) is None:
                    raise Refused(error.status_code, _refusal(error, doing)) from None
                log.warning("rate limited by GitHub", quota=quota, seconds=round(seconds))
                self._quiet_until[quota] = max(self._quiet_until[quota], time.time() + seconds)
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
    holder = "token" if "personal access token" in said else "App"
    mend = f" The {holder} needs the permission `{needed}`." if needed else ""
    return f"GitHub answered {int(error.status_code)} while I was {doing}: {said}.{mend}"
