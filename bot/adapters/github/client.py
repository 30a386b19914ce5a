"""Requests about a repository, under whichever credentials the operator gave."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

import aiohttp
from gidgethub import sansio
from gidgethub.aiohttp import GitHubAPI

from bot.adapters.github.credentials import Credentials
from bot.adapters.github.memory import Memory
from bot.adapters.github.transport import API_VERSION, Refused, Transport, patiently
from bot.adapters.processes import ends, text
from bot.config.github import GitHub
from bot.domain.values import Json

T = TypeVar("T")
JSON = "application/vnd.github+json"
MAX_DOWNLOAD = 16 * 2**20


@dataclass(frozen=True)
class Client:
    transport: Transport
    config: GitHub
    credentials: Credentials
    memory: Memory | None = None
    denied: dict[tuple[str, str], float] = field(default_factory=dict)
    """By repository and address, until when not to ask again for what the token may not read."""

    def remembering(self, memory: Memory) -> Self:
        """The same client, whose reads cost no quota while their answers stay the same."""
        return replace(self, memory=memory)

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
            async with self.transport.session.get(
                address, headers=headers, timeout=aiohttp.ClientTimeout(total=300)
            ) as reply:
                if reply.status != 200:
                    sansio.decipher_response(reply.status, reply.headers, await reply.read())
                return text(await ends(reply.content, MAX_DOWNLOAD))

        return await patiently(lambda: self._as(repo, url, names, fetch))

    async def get(self, repo: str, url: str, accept: str = JSON, **names: Any) -> Any:
        """`url` is a URI template, where `{+repo}` is the repository. Names never go into it by formatting."""
        return await patiently(
            lambda: self._as(repo, url, names, lambda api: api.getitem(url, names | {"repo": repo}, accept=accept))
        )

    async def pages(
        self,
        repo: str,
        url: str,
        *,
        within: str = "",
        most: int = 10_000,
        until: Callable[[Json], bool] | None = None,
        **names: Any,
    ) -> list[Json]:
        """`within` is the key under which the answer wraps its list. `until` knows the first that is not wanted."""

        async def every(api: GitHubAPI) -> list[Json]:
            found = []
            async for each in api.getiter(url, names | {"repo": repo, "per_page": "100"}, iterable_key=within):
                if until and until(each):
                    break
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
        answer = await patiently(lambda: self.write("post", repo, self.config.graphql_url, body, needs))
        if errors := answer.get("errors"):
            raise Refused(422, f"GitHub said: {errors[0]['message'].rstrip('.')}.")
        return answer["data"]

    async def _as(
        self, repo: str, url: str, names: Json, request: Callable[[GitHubAPI], Awaitable[T]], needs: str = ""
    ) -> T:
        async def authorised() -> T:
            return await request(self.transport.api(self.memory, oauth_token=await self.credentials.token(repo, needs)))

        path = urlsplit(sansio.format_url(url, names | {"repo": repo})).path
        quota, doing = self.credentials.quota(repo), f"asking for `{path}`"
        try:
            return await self.transport.send(quota, doing, authorised)
        except Refused as refusal:
            if refusal.status != 401 or not self.credentials.forget(repo):
                raise
        return await self.transport.send(quota, doing, authorised)
