"""Reading from GitHub's lists what its webhooks would have told. The addresses never vary, so their ETags hold."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from datetime import datetime

from bot.adapters.github.client import Client
from bot.adapters.github.conversations import PULL
from bot.adapters.github.forge import GitHub
from bot.adapters.github.memory import Memory
from bot.adapters.github.transport import Refused
from bot.domain.polling import Cost
from bot.domain.requests import Thread
from bot.domain.values import Json
from bot.ports.activity import Detail, Happening

COMMENTS = "/repos/{+repo}/issues/comments?sort=created&direction=desc&per_page=30"
EVENTS = "/repos/{+repo}/issues/events?per_page=30"
PULLS = "/repos/{+repo}/pulls?state=all&sort=updated&direction=desc&per_page=30"
# REST has no time of editing for a review, and for the others one that moves for many reasons.
EDITS = """query($ids: [ID!]!) { nodes(ids: $ids) {
  ... on Comment { lastEditedAt }
  ... on Issue { timelineItems(last: 1, itemTypes: [RENAMED_TITLE_EVENT]) { nodes { ...renamed } } }
  ... on PullRequest { timelineItems(last: 1, itemTypes: [RENAMED_TITLE_EVENT]) { nodes { ...renamed } } }
} }
fragment renamed on RenamedTitleEvent { createdAt }"""
MOST_NODES = 100
# Times are whole seconds. Within one, a label comes before what is said of it, and a review after its comments.
ORDER = ("issues", "issue_comment", "pull_request_review_comment", "pull_request_review")


class GitHubActivity:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def repos(self) -> dict[str, list[str]]:
        credentials, found = self._client.credentials, defaultdict(list)
        for repo in dict.fromkeys(each.lower() for each in self._client.config.repos or await credentials.installed()):
            found[credentials.quota(repo)].append(repo)
        return found

    def feed(self, repo: str) -> "GitHubFeed":
        return GitHubFeed(self._client, repo)


class GitHubFeed:
    def __init__(self, client: Client, repo: str) -> None:
        self._memory, self._repo = Memory(), repo
        self._client = client.remembering(self._memory)
        self._forge = GitHub(self._client, client.config.web_url)
        self._repository: Json = {}

    @property
    def cost(self) -> Cost:
        return self._memory.cost

    async def begin(self) -> tuple[str, float]:
        self._memory.turn()
        self._repository = await self._client.get(self._repo, "/repos/{+repo}")
        assert self._memory.began
        return self._repository["full_name"], self._memory.began

    async def since(self, moment: float) -> list[Happening]:
        async def newer(url: str, by: str) -> list[Json]:
            return await self._client.pages(self._repo, url, until=lambda each: _time(each[by]) < moment)

        found = [
            _written("issue_comment", each, int(each["issue_url"].rpartition("/")[2]), _time(each["created_at"]))
            for each in await newer(COMMENTS, "created_at")
        ]
        found += [
            _on_the_issue(each)
            for each in await newer(EVENTS, "created_at")
            if each["event"] in ("labeled", "closed") and each.get("issue")
        ]
        for pull in await newer(PULLS, "updated_at"):
            found += await self._reviews(pull["number"], moment)
        by_somebody = (each for each in found if each.payload["sender"])
        return sorted(by_somebody, key=lambda each: (each.at, ORDER.index(each.event), each.id))

    async def _reviews(self, number: int, moment: float) -> list[Happening]:
        """An inline comment may have been drafted long before. It happens when its review is submitted."""
        reviews = await self._client.pages(self._repo, PULL + "/reviews{?per_page}", number=number)
        reviews = [each for each in reviews if each.get("submitted_at") and _time(each["submitted_at"]) >= moment]
        inline = await self._client.pages(self._repo, PULL + "/comments{?per_page}", number=number) if reviews else []
        found = []
        for review in reviews:
            at, own = (
                _time(review["submitted_at"]),
                [each for each in inline if each["pull_request_review_id"] == review["id"]],
            )
            parts = [_written("pull_request_review_comment", each, number, at) for each in own]
            parts.append(_written("pull_request_review", review | {"state": review["state"].lower()}, number, at))
            texts = tuple(each["node_id"] for each in (review, *own))
            found += [replace(each, texts=texts) for each in parts]
        return found

    async def detail(self, happening: Happening) -> Detail | None:
        """The edits are asked for last, so that none can slip in between them and the text."""
        try:
            issue = await self._client.get(self._repo, "/repos/{+repo}/issues/{number}", number=happening.number)
        except Refused as refusal:
            if refusal.status not in (404, 410):
                raise
            return None
        ids, nodes = [issue["node_id"], *happening.texts], []
        for start in range(0, len(ids), MOST_NODES):
            nodes += (await self._client.graphql(self._repo, EDITS, ids=ids[start : start + MOST_NODES]))["nodes"]
        subject, *texts = (_last_change(each) >= happening.at for each in nodes)
        return Detail(happening.payload | {"issue": issue, "repository": self._repository}, any(texts), subject)

    async def pull_state(self, number: int) -> Hashable:
        try:
            pull = await self._forge.pull(Thread(repo=self._repo, number=number))
            checks = await self._forge.checks(self._repo, pull.head) if pull.is_open else []
        except Refused as refusal:  # One that cannot be read must not hold up the repository's commands.
            return refusal.status
        return replace(pull, updated_at=0), frozenset(
            (each.id, each.verdict) for each in checks if each.verdict != "pending"
        )


def _written(event: str, post: Json, number: int, at: float) -> Happening:
    action, part = ("submitted", "review") if event == "pull_request_review" else ("created", "comment")
    payload = {"action": action, part: post, "sender": post["user"]}
    return Happening(event, post["id"], at, number, payload, post.get("body") or "", (post["node_id"],))


def _on_the_issue(event: Json) -> Happening:
    payload = {"action": event["event"], "label": event.get("label", {}), "sender": event["actor"]}
    return Happening("issues", event["id"], _time(event["created_at"]), event["issue"]["number"], payload)


def _last_change(node: Json) -> float:
    renames = [each["createdAt"] for each in node.get("timelineItems", {"nodes": []})["nodes"]]
    return max((_time(each) for each in (node["lastEditedAt"], *renames) if each), default=0)


def _time(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
