"""A repository on GitHub: its files, its rules, and who may write to it."""

import base64
import re
from contextlib import suppress
from urllib.parse import urlsplit

from bot.adapters.github.client import Client
from bot.adapters.github.credentials import basic
from bot.adapters.github.transport import Refused
from bot.domain.requests import Person
from bot.domain.values import Problem
from bot.ports.forge import Identity, Remote, Repository

SIGNATURES = """query($owner: String!, $name: String!, $ref: String!) {
  repository(owner: $owner, name: $name) { ref(qualifiedName: $ref) { refUpdateRule { requiresSignatures } } }
}"""


class GitHubRepositories:
    def __init__(self, client: Client, web_url: str) -> None:
        self._client, self.web_url = client, web_url
        self._committer: Identity | None = None

    async def describe(self, repo: str) -> Repository:
        if not re.fullmatch(r"[\w-]+/(?!\.+$)[\w.-]+", repo, re.ASCII):
            raise Problem(f"`{repo}` is neither `owner/name` nor an absolute path.")
        found = await self._client.get(repo, "/repos/{+repo}")
        return Repository(found["full_name"], found["default_branch"], public=not found["private"])

    async def reachable(self) -> list[str]:
        return await self._client.credentials.installed()

    async def remote(self, repo: str, *, write: bool) -> Remote:
        secret = basic(await self._client.credentials.git_token(repo, write=write))
        header = {f"http.{self.web_url}/.extraHeader": f"Authorization: Basic {secret}"}
        return Remote(f"{self.web_url}/{repo}.git", header, {"Authorization": f"Basic {secret}"})

    async def committer(self, repo: str) -> Identity:
        if not self._committer:
            user = await self._client.get(repo, "/users/{login}", login=await self._client.credentials.login())
            self._committer = self.identity(Person(login=user["login"], id=user["id"]))
        return self._committer

    def identity(self, person: Person) -> Identity:
        return Identity(person.login, f"{person.id}+{person.login}@users.noreply.{urlsplit(self.web_url).hostname}")

    async def file(self, repo: str, path: str) -> bytes | None:
        if (found := await self._client.find(repo, "/repos/{+repo}/contents/{+path}", path=path)) is None:
            return None
        if not isinstance(found, dict) or found.get("encoding") != "base64":
            raise Problem(f"`{path}` must be a plain file of under 1 MB.")
        return base64.b64decode(found["content"])

    async def has_branch(self, repo: str, name: str) -> bool:
        found = await self._client.find(repo, "/repos/{+repo}/branches/{name}", name=name)
        return isinstance(found, dict) and found.get("name") == name  # A renamed branch answers under its new name.

    async def visibility(self, repo: str) -> str | None:
        if not await self._client.credentials.is_installed(repo):
            return None
        found = await self._client.get(repo, "/repos/{+repo}")
        return str(found.get("visibility") or ("private" if found["private"] else "public"))

    async def can_read(self, repo: str, login: str) -> bool:
        found = await self._client.find(repo, "/repos/{+repo}/collaborators/{login}/permission", login=login)
        return bool(found) and found["permission"] in ("admin", "write", "read")

    async def can_write(self, repo: str, login: str) -> bool:
        return bool(await self.writer(repo, login))

    async def writer(self, repo: str, login: str) -> Person | None:
        found = await self._client.find(repo, "/repos/{+repo}/collaborators/{login}/permission", login=login)
        if not found or found["permission"] not in ("admin", "write"):
            return None
        return Person.model_validate(found.get("user") or {"login": login, "id": 0})

    async def may_change_workflows(self, repo: str) -> bool:
        return await self._client.credentials.may_write(repo, "workflows")

    async def requires_signatures(self, repo: str, branch: str) -> bool:
        """By a ruleset, or by the older branch protection. Not every plan has either, and then GitHub refuses."""
        with suppress(Refused):
            rules = await self._client.pages(repo, "/repos/{+repo}/rules/branches/{name}{?per_page}", name=branch)
            if any(each["type"] == "required_signatures" for each in rules):
                return True
        with suppress(Refused, TypeError):
            owner, _, name = repo.partition("/")
            found = await self._client.graphql(repo, SIGNATURES, owner=owner, name=name, ref=f"refs/heads/{branch}")
            return bool(found["repository"]["ref"]["refUpdateRule"]["requiresSignatures"])
        return False
