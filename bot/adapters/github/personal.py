"""Being a person on GitHub, by their token."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.adapters.github.transport import Transport, patiently
from bot.adapters.processes import spawn, text
from bot.domain.values import Problem

VARIABLES = ("GITHUB_TOKEN", "GH_TOKEN")
GH_SECONDS = 20
QUOTA = "personal token"


async def find_token(given: str | None, host: str, environ: Mapping[str, str]) -> str:
    sources = {"`github.token`": given} | {f"`{name}`": environ.get(name) for name in VARIABLES}
    found = next(((name, value) for name, value in sources.items() if value), None)
    source, token = found or ("`gh`'s login", await _ask_gh(host, environ))
    if not (token := token.strip()):
        raise Problem(
            f"`[github]` names no App and no token, and `gh` has no login for {host}. Run `shipmate init`, "
            f"set `token` or `GITHUB_TOKEN`, or run `gh auth login --hostname {host}`."
        )
    if not re.fullmatch("[!-~]{8,}", token):  # An error about a header would quote it.
        raise Problem(f"{source} does not hold a token as GitHub makes them.")
    return token


def gh_folder(environ: Mapping[str, str]) -> Path:
    settings = environ.get("XDG_CONFIG_HOME") or Path(environ.get("HOME", "/"), ".config")
    return Path(environ.get("GH_CONFIG_DIR") or Path(settings, "gh"))


async def _ask_gh(host: str, environ: Mapping[str, str]) -> str:
    """Empty if it has none. It would answer for any Enterprise host with these variables, so it is not given them."""
    env = {name: value for name, value in environ.items() if not name.endswith("_ENTERPRISE_TOKEN")}
    try:
        async with asyncio.timeout(GH_SECONDS), spawn(["gh", "auth", "token", "--hostname", host], env) as process:
            said, _ = await process.communicate()
    except (OSError, TimeoutError):
        return ""
    return "" if process.returncode else text(said)


class Personal:
    """The token cannot be narrowed, so it is used for the repositories that the operator named and for no others."""

    app_id: int | None = None

    def __init__(self, transport: Transport, token: str, repos: Sequence[str]) -> None:
        self._transport, self._token, self._repos = transport, token, list(repos)
        self._login, self._scopes = "", list[str]()

    async def login(self) -> str:
        if not self._login:
            api = self._transport.api(oauth_token=self._token)
            user = await patiently(lambda: self._transport.send(QUOTA, "asking who I am", lambda: api.getitem("/user")))
            self._login, self._scopes = user["login"], re.split(r",\s*", api.headers.get("x-oauth-scopes", ""))
        return self._login

    def quota(self, repo: str) -> str:
        return QUOTA

    async def installed(self) -> list[str]:
        return self._repos

    async def is_installed(self, repo: str) -> bool:
        return repo.lower() in map(str.lower, self._repos)

    async def may_write(self, repo: str, permission: str) -> bool:
        """A fine-grained token does not tell. A refusal costs little, unless it is of a push that ends a build."""
        await self.login()
        return permission != "workflows" or "workflow" in self._scopes

    async def token(self, repo: str, needs: str = "") -> str:
        if not await self.is_installed(repo):
            raise Problem(f"The token is for the repositories in `github.repos`. Add `{repo}` there to use it.")
        return self._token

    async def git_token(self, repo: str, *, write: bool) -> str:
        return await self.token(repo)

    def forget(self, repo: str) -> bool:
        return False
