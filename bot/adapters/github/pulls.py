"""Pull requests on GitHub."""

import asyncio
import re
from collections import defaultdict
from datetime import datetime

from bot.adapters.github.client import Client
from bot.adapters.github.conversations import PULL
from bot.adapters.github.transport import Refused, patiently
from bot.domain.requests import Thread
from bot.domain.values import Json, Problem
from bot.domain.visible import visible
from bot.ports.forge import Pull

OPENING, CLOSING = "<!-- shipmate:description -->", "<!-- shipmate:end -->"
BOX = re.compile(r"^([ \t]*(?:[-*+]|\d+\.) \[)([ xX])\] ([^\r\n]*)", re.MULTILINE)
MAX_BODY = 65_536
READY = "mutation($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId } }"
AUTO_MERGE_OFF = "mutation($id: ID!) { disablePullRequestAutoMerge(input: {pullRequestId: $id}) { clientMutationId } }"
AUTO_MERGE_ON = """mutation($id: ID!, $head: GitObjectID!, $how: PullRequestMergeMethod!) {
  enablePullRequestAutoMerge(input: {pullRequestId: $id, expectedHeadOid: $head, mergeMethod: $how}) {
    clientMutationId
  }
}"""


class GitHubPulls:
    _client: Client

    async def pull(self, thread: Thread) -> Pull:
        return _pull(await self._client.get(thread.repo, PULL, number=thread.number))

    async def closing(self, issue: Thread) -> list[int]:
        """GitHub's own list of links has only those into the default branch, so the descriptions are read."""
        url = "/repos/{+repo}/pulls?sort=updated&direction=desc{&per_page}"
        pulls, own = await asyncio.gather(
            self._client.pages(issue.repo, url, most=300), self._client.credentials.login()
        )
        repo = re.escape(issue.repo)
        keyword = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+"
        closes = re.compile(rf"{keyword}(?:(?:{repo})?#|\S+/{repo}/issues/){issue.number}\b", re.IGNORECASE)
        by_hand = not self._client.credentials.app_id  # The token's owner opens pull requests too.
        theirs = {
            each["number"]: each["body"] or ""
            for each in pulls
            if (each["user"] or {}).get("login") != own or (by_hand and not (each["body"] or "").startswith(OPENING))
        }
        return [number for number, body in theirs.items() if closes.search(body) and closes.search(visible(body))]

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
                url = "/repos/{+repo}/branches/{name}"
                if refusal.status == 422 and not await self._client.find(repo, url, name=base):
                    raise Problem(f"The work is on `{head}`, but its base, `{base}`, is gone. Restore that.") from None
                raise

        return await patiently(create)

    async def update_pull(self, thread: Thread, *, body: str, ready: bool) -> None:
        found = await self._client.get(thread.repo, PULL, number=thread.number)
        old = found["body"] or ""
        ours = f"{OPENING}\n{_ticked_as(old.rpartition(OPENING)[2], body)}\n{CLOSING}"
        new, replaced = re.subn(f"{OPENING}.*?{CLOSING}", lambda _: ours, old, count=1, flags=re.DOTALL)
        new = new if replaced else f"{old}\n\n{ours}".lstrip()
        if new != old and len(new) <= MAX_BODY:  # What people wrote is never cut to make room.
            await patiently(lambda: self._client.write("patch", thread.repo, PULL, {"body": new}, number=thread.number))
        if ready and found["draft"]:
            await self._client.graphql(thread.repo, READY, id=found["node_id"])

    async def auto_merge(self, thread: Thread, pinned: tuple[str, str] | None) -> None:
        found = await self._client.get(thread.repo, PULL, number=thread.number)
        if pinned:
            head, how = pinned
            await self._client.graphql(
                thread.repo, AUTO_MERGE_ON, "contents", id=found["node_id"], head=head, how=how.upper()
            )
        elif found.get("auto_merge"):
            await self._client.graphql(thread.repo, AUTO_MERGE_OFF, "contents", id=found["node_id"])


def _ticked_as(old: str, new: str) -> str:
    """Boxes with the same words, such as "Yes" under two questions, are told apart by their order."""
    marks = defaultdict(list)
    for _, mark, words in BOX.findall(old):
        marks[words.strip()].append(mark)

    def ticked(box: re.Match[str]) -> str:
        earlier = marks[box[3].strip()]
        return f"{box[1]}{earlier.pop(0) if earlier else box[2]}] {box[3]}"

    return BOX.sub(ticked, new)


def _pull(data: Json) -> Pull:
    head, base = data["head"], data["base"]
    return Pull(
        number=data["number"],
        is_open=data["state"] == "open",
        merged=bool(data["merged_at"]),
        head=head["sha"],
        branch=head["ref"],
        base_branch=base["ref"],
        from_fork=not head["repo"] or head["repo"]["id"] != base["repo"]["id"],
        conflicts=data.get("mergeable") is False,
        updated_at=datetime.fromisoformat(data["updated_at"]).timestamp(),
        description=(data["body"] or "").partition(OPENING)[2].partition(CLOSING)[0],
    )
