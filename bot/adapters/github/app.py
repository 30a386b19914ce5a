"""Being a GitHub App: its installations, and a short-lived token for each repository."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from bot.adapters.github.memory import Memory
from bot.adapters.github.transport import Refused, Transport, patiently
from bot.domain.values import Json, Problem, Unavailable

T = TypeVar("T")
CHECK_THE_APP = "Check the App's key, and that it is installed there."
API_PERMISSIONS = dict.fromkeys(["actions", "contents", "metadata", "statuses"], "read")
API_PERMISSIONS |= dict.fromkeys(["checks", "issues", "pull_requests"], "write")
RENEW_EARLY_SECONDS = 300


@dataclass(frozen=True)
class Token:
    value: str
    renew_at: float

    @classmethod
    def of(cls, made: Json) -> "Token":
        life = datetime.fromisoformat(made["expires_at"]).timestamp() - time.time()
        return cls(made["token"], time.time() + max(life - RENEW_EARLY_SECONDS, life / 2))


class App:
    def __init__(self, transport: Transport, app_id: int, private_key: str) -> None:
        self._transport, self._app = transport, transport.api(app_id=str(app_id), private_key=private_key)
        self.app_id: int | None = app_id
        self._login = ""
        self._installations: dict[str, tuple[Json, float]] = {}
        self._tokens: dict[str, Token] = {}
        self._listers: dict[int, tuple[Token, Memory]] = {}
        self._minting: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def quota(self, repo: str) -> str:
        """An owner has one installation, which has one rate limit."""
        return repo.partition("/")[0].lower()

    async def login(self) -> str:
        if not self._login:
            self._login = (await self._as_app("asking who I am", lambda: self._app.getitem("/app")))["slug"] + "[bot]"
        return self._login

    async def own(self, url: str) -> Any:
        """Something about the App itself."""
        return await self._as_app(f"asking for `{url}`", lambda: self._app.getitem(url))

    async def own_list(self, url: str) -> list[Json]:
        async def every() -> list[Json]:
            return [each async for each in self._app.getiter(url)]

        return await self._as_app(f"asking for `{url}`", every)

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

        async def of(installation: int) -> list[str]:
            token, memory = self._listers.pop(installation, (Token("", 0), Memory()))
            if token.renew_at < time.time():
                url, data = "/app/installations/{id}/access_tokens", {"permissions": {"metadata": "read"}}
                token = Token.of(await self._app.post(url, {"id": str(installation)}, data=data))
            api = self._transport.api(memory, oauth_token=token.value)
            listed = api.getiter("/installation/repositories?per_page=100", iterable_key="repositories")
            names = [repo["full_name"] async for repo in listed]
            self._listers[installation] = token, memory
            return names

        async def every() -> list[str]:
            found = [each async for each in self._app.getiter("/app/installations?per_page=100")]
            return [name for each in found if not each.get("suspended_at") for name in await of(each["id"])]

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
        """A no is asked again: whoever was told of it may have just granted the permission."""
        if (known := self._installations.get(repo)) and known[0]["permissions"].get(permission) != "write":
            del self._installations[repo]
        return bool((await self._installation(repo))["permissions"].get(permission) == "write")

    async def token(self, repo: str, needs: str = "") -> str:
        if needs:
            return (await self._mint(repo, API_PERMISSIONS | {needs: "write"})).value
        async with self._minting[repo]:
            if repo not in self._tokens or self._tokens[repo].renew_at < time.time():
                self._tokens[repo] = await self._mint(repo, API_PERMISSIONS)
            return self._tokens[repo].value

    async def git_token(self, repo: str, *, write: bool) -> str:
        wanted = {"contents": "write", "workflows": "write"} if write else {"contents": "read"}
        return (await self._mint(repo, wanted)).value

    def forget(self, repo: str) -> bool:
        return bool(self._tokens.pop(repo, None))

    async def _as_app(self, doing: str, request: Callable[[], Awaitable[T]]) -> T:
        return await patiently(lambda: self._transport.send("", doing, request))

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

    async def _mint(self, repo: str, wanted: Mapping[str, str]) -> Token:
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
                return await self._transport.send(
                    "", f"getting a token for {repo}", lambda: self._app.post(url, names, data=data)
                )
            except Refused as refusal:
                self._installations.pop(repo, None)  # The App may have been installed anew.
                if known and refusal.status in (404, 422):
                    raise Unavailable(refusal.text) from None
                raise Problem(f"{refusal.text} {CHECK_THE_APP}") from None

        return Token.of(await patiently(once))
