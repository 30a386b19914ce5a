"""Repositories, conversations and pull requests on GitHub."""

import asyncio
import base64
import re
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from bot.adapters.github.client import Client, Refused, patiently
from bot.domain.requests import Person, Post, Thread
from bot.domain.values import Json, Problem
from bot.domain.visible import visible
from bot.ports.forge import Comment, Identity, Pull, Remote

COMMENTS = "/repos/{+repo}/issues/{number}/comments"
PULL = "/repos/{+repo}/pulls/{number}"
REACTIONS = {
    "issue": "/repos/{+repo}/issues/{number}/reactions",
    "comment": "/repos/{+repo}/issues/comments/{id}/reactions",
    "review_comment": "/repos/{+repo}/pulls/comments/{id}/reactions",
    "review": "/repos/{+repo}/issues/{number}/reactions",  # A review takes none over REST, so its pull request does.
}
OPENING, CLOSING = "<!-- shipmate:description -->", "<!-- shipmate:end -->"
MAX_BODY = 65_536
READY = "mutation($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId } }"


class GitHub:
    def __init__(self, client: Client, web_url: str) -> None:
        self._client, self._web_url = client, web_url
        self._login: str | None = None
        self._committer: Identity | None = None

    async def _own_login(self) -> str:
        self._login = self._login or f"{(await self._client.app())['slug']}[bot]"
        return self._login

    async def _find(self, repo: str, url: str, **names: Any) -> Any:
        try:
            return await self._client.get(repo, url, **names)
        except Refused as refusal:
            if refusal.status != 404:
                raise
        return None

    # Repositories

    async def remote(self, repo: str, *, write: bool) -> Remote:
        token = await self._client.mint(repo, {"contents": "write" if write else "read"})
        basic = base64.b64encode(f"x-access-token:{token.value}".encode()).decode()
        return Remote(
            f"{self._web_url}/{repo}.git", {f"http.{self._web_url}/.extraHeader": f"Authorization: Basic {basic}"}
        )

    async def committer(self, repo: str) -> Identity:
        if not self._committer:
            user = await self._client.get(repo, "/users/{login}", login=await self._own_login())
            self._committer = self.identity(Person(login=user["login"], id=user["id"]))
        return self._committer

    def identity(self, person: Person) -> Identity:
        return Identity(person.login, f"{person.id}+{person.login}@users.noreply.{urlsplit(self._web_url).hostname}")

    async def file(self, repo: str, path: str) -> bytes | None:
        if (found := await self._find(repo, "/repos/{+repo}/contents/{+path}", path=path)) is None:
            return None
        if not isinstance(found, dict) or found.get("encoding") != "base64":
            raise Problem(f"`{path}` must be a plain file of under 1 MB.")
        return base64.b64decode(found["content"])

    async def has_branch(self, repo: str, name: str) -> bool:
        found = await self._find(repo, "/repos/{+repo}/branches/{name}", name=name)
        return isinstance(found, dict) and found.get("name") == name  # A renamed branch answers under its new name.

    async def can_write(self, repo: str, login: str) -> bool:
        found = await self._find(repo, "/repos/{+repo}/collaborators/{login}/permission", login=login)
        return bool(found) and found["permission"] in ("admin", "write")

    # Conversations

    async def comments(self, thread: Thread) -> list[Comment]:
        listed = await self._client.pages(thread.repo, COMMENTS + "{?per_page}", number=thread.number)
        return [_comment(each) for each in listed]

    async def review(self, thread: Thread, review: int) -> list[Comment]:
        """The list for a single review has no line numbers, so the pull request's whole list is read."""
        body = await self._client.get(thread.repo, PULL + "/reviews/{id}", number=thread.number, id=review)
        inline = await self._client.pages(thread.repo, PULL + "/comments{?per_page}", number=thread.number)
        return [
            _comment(each) for each in (body, *(each for each in inline if each["pull_request_review_id"] == review))
        ]

    async def react(self, thread: Thread, post: Post) -> None:
        url = REACTIONS[post.kind]
        await self._client.write("post", thread.repo, url, {"content": "eyes"}, number=thread.number, id=post.id)

    async def find_comment(self, thread: Thread, key: str) -> int | None:
        login = await self._own_login()
        own = (each for each in await self.comments(thread) if each.author == login)
        return next((each.id for each in own if each.body.rstrip().endswith(_marker(key))), None)

    async def put_comment(self, thread: Thread, key: str, body: str, existing: int | None) -> int:
        data = {"body": f"{body}\n\n{_marker(key)}"}
        if existing:
            try:
                await self._client.write("patch", thread.repo, "/repos/{+repo}/issues/comments/{id}", data, id=existing)
                return existing
            except Refused as refusal:
                if refusal.status != 404:
                    raise
        return int((await self._client.write("post", thread.repo, COMMENTS, data, number=thread.number))["id"])

    # Pull requests

    async def pull(self, thread: Thread) -> Pull:
        return _pull(await self._client.get(thread.repo, PULL, number=thread.number))

    async def closing(self, issue: Thread) -> list[int]:
        """GitHub's own list of links has only those into the default branch, so the descriptions are read."""
        url = "/repos/{+repo}/pulls?sort=updated&direction=desc{&per_page}"
        pulls, own = await asyncio.gather(self._client.pages(issue.repo, url, most=300), self._own_login())
        repo = re.escape(issue.repo)
        closes = re.compile(
            rf"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:(?:{repo})?#|\S+/{repo}/issues/){issue.number}\b",
            re.IGNORECASE,
        )
        theirs = (each for each in pulls if (each["user"] or {}).get("login") != own)
        return [
            each["number"]
            for each in theirs
            if closes.search(each["body"] or "") and closes.search(visible(each["body"]))
        ]

    async def find_pull(self, repo: str, head: str) -> Pull | None:
        label = f"{repo.partition('/')[0]}:{head}"
        found = await self._client.get(repo, "/repos/{+repo}/pulls{?head,state}", head=label, state="all")
        return _pull(found[0]) if found else None

    async def ensure_pull(self, repo: str, *, head: str, base: str, title: str, body: str, draft: bool) -> Pull:
        data = {"head": head, "base": base, "title": title, "body": f"{OPENING}\n{body}\n{CLOSING}", "draft": draft}

        async def create() -> Pull:
            try:
                return _pull(await self._client.write("post", repo, "/repos/{+repo}/pulls", data))
            except Refused as refusal:
                if refusal.status == 422 and data["draft"] and "draft" in refusal.text.lower():
                    data["draft"] = False  # Not every plan has drafts.
                    return await create()
                if refusal.status == 422 and (found := await self.find_pull(repo, head)):
                    return found
                if refusal.status == 422 and not await self.has_branch(repo, base):
                    raise Problem(f"The work is on `{head}`, but its base, `{base}`, is gone. Restore that.") from None
                raise

        return await patiently(create)

    async def update_pull(self, thread: Thread, *, body: str, ready: bool) -> None:
        found = await self._client.get(thread.repo, PULL, number=thread.number)
        old, ours = found["body"] or "", f"{OPENING}\n{body}\n{CLOSING}"
        new, replaced = re.subn(f"{OPENING}.*?{CLOSING}", lambda _: ours, old, count=1, flags=re.DOTALL)
        new = new if replaced else f"{old}\n\n{ours}".lstrip()
        if new != old and len(new) <= MAX_BODY:  # What people wrote is never cut to make room.
            await patiently(lambda: self._client.write("patch", thread.repo, PULL, {"body": new}, number=thread.number))
        if ready and found["draft"]:
            await self._client.graphql(thread.repo, READY, id=found["node_id"])


def _marker(key: str) -> str:
    return f"<!-- shipmate:{re.sub(r'[^A-Za-z0-9_/.:~#]+', '-', key)} -->"


def _comment(data: Json) -> Comment:
    user = data["user"] or {"login": "ghost", "type": "User"}
    created = data.get("created_at") or data["submitted_at"]
    place = ":".join(str(part) for part in (data.get("path"), data.get("line") or data.get("original_line")) if part)
    times = (datetime.fromisoformat(each).timestamp() for each in (created, data.get("updated_at") or created))
    return Comment(
        data["id"], user["login"], data["body"] or "", user["type"] == "Bot", next(times), next(times), place
    )


def _pull(data: Json) -> Pull:
    return Pull(data["number"], data["state"] == "open", bool(data["merged_at"]))
