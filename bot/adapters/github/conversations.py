"""Comments, reactions and reviews on GitHub. Each post of ours ends in a marker, by which it is found again."""

from datetime import datetime

from markdown_it import MarkdownIt

from bot.adapters.github.client import Client
from bot.adapters.github.markers import marked, marker, marker_of
from bot.adapters.github.transport import Refused
from bot.domain.answers import Finding
from bot.domain.inert import JOINER
from bot.domain.requests import Post, Thread
from bot.domain.values import Json
from bot.ports.forge import Comment, FindingThread, ReviewPost

COMMENTS = "/repos/{+repo}/issues/{number}/comments"
PULL = "/repos/{+repo}/pulls/{number}"
REACTIONS = {
    "issue": "/repos/{+repo}/issues/{number}/reactions",
    "comment": "/repos/{+repo}/issues/comments/{id}/reactions",
    "review_comment": "/repos/{+repo}/pulls/comments/{id}/reactions",
    "review": "/repos/{+repo}/issues/{number}/reactions",  # A review takes none over REST, so its pull request does.
}
THREADS = """query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes {
      isResolved resolvedBy { login } path line
      comments(first: 50) { nodes { fullDatabaseId body author { login __typename } } }
    }
  } } }
}"""


class GitHubConversations:
    _client: Client

    async def comments(self, thread: Thread) -> list[Comment]:
        return await self._listed(thread, COMMENTS)

    async def remarks(self, pull: Thread) -> list[Comment]:
        lists = [await self._listed(pull, url) for url in (COMMENTS, PULL + "/reviews", PULL + "/comments")]
        submitted = (each for listed in lists for each in listed if each.created_at)
        return sorted(submitted, key=lambda each: each.created_at)

    async def review(self, thread: Thread, review: int) -> list[Comment]:
        """The list for a single review has no line numbers, so the pull request's whole list is read."""
        body = await self._client.get(thread.repo, PULL + "/reviews/{id}", number=thread.number, id=review)
        inline = await self._client.pages(thread.repo, PULL + "/comments{?per_page}", number=thread.number)
        by_id = {each["id"]: each for each in inline}
        own = [each for each in inline if each["pull_request_review_id"] == review]
        login = await self._client.credentials.login()
        return [_comment(body, login), *(_comment(each, login, by_id.get(each.get("in_reply_to_id"))) for each in own)]

    async def findings(self, thread: Thread) -> list[FindingThread]:
        (owner, _, name), login = thread.repo.partition("/"), await self._client.credentials.login()
        us = {"login": login.removesuffix("[bot]"), "__typename": "Bot" if self._client.credentials.app_id else "User"}

        def ours(comment: Json) -> bool:
            return comment["author"] == us and bool(marker_of(comment["body"]))

        found, after = [], None
        while True:
            data = await self._client.graphql(
                thread.repo, THREADS, owner=owner, name=name, number=thread.number, after=after
            )
            page = data["repository"]["pullRequest"]["reviewThreads"]
            for each in page["nodes"]:
                first, *rest = each["comments"]["nodes"]
                if ours(first):
                    finding = Finding(
                        severity="minor", path=each["path"], line=each["line"], message=_said(first["body"])
                    )
                    people = [reply for reply in rest if (reply["author"] or {}).get("__typename") == "User"]
                    replies = [(reply["author"]["login"], reply["body"]) for reply in people if not ours(reply)]
                    top, resolver = int(first["fullDatabaseId"]), (each.get("resolvedBy") or {}).get("login")
                    found.append(FindingThread(top, finding, each["isResolved"], resolver, replies))
            if not page["pageInfo"]["hasNextPage"]:
                return found
            after = page["pageInfo"]["endCursor"]

    async def react(self, thread: Thread, post: Post) -> None:
        url = REACTIONS[post.kind]
        await self._client.write("post", thread.repo, url, {"content": "eyes"}, number=thread.number, id=post.id)

    async def find_post(self, thread: Thread, key: str, kind: str) -> int | None:
        url = {"comment": COMMENTS, "review": PULL + "/reviews", "reply": PULL + "/comments"}[kind]
        login = await self._client.credentials.login()
        own = (each for each in await self._listed(thread, url) if each.author == login)
        return next((each.id for each in own if marker_of(each.body) == marker(key)), None)

    async def put_comment(self, thread: Thread, key: str, body: str, existing: int | None) -> int:
        data = {"body": marked(body, key)}
        if existing:
            try:
                await self._client.write("patch", thread.repo, "/repos/{+repo}/issues/comments/{id}", data, id=existing)
                return existing
            except Refused as refusal:
                if refusal.status != 404:
                    raise
        return await self._post(thread, COMMENTS, data)

    async def post_reply(self, thread: Thread, key: str, to: int, body: str) -> int:
        return await self._post(thread, PULL + "/comments/{id}/replies", {"body": marked(body, key)}, id=to)

    async def post_review(self, thread: Thread, key: str, review: ReviewPost) -> int:
        """As a comment: an author can neither approve its own pull request nor ask it for changes."""
        inline = [
            {"path": each.path, "line": each.line, "side": "RIGHT", "body": marked(each.body, "finding")}
            for each in review.inline
        ]
        data = {"commit_id": review.commit, "event": "COMMENT", "body": marked(review.body, key), "comments": inline}
        try:
            return await self._post(thread, PULL + "/reviews", data)
        except Refused as refusal:
            if refusal.status != 422:
                raise
        # One line that GitHub's diff does not show fails the whole review, as does a commit that was pushed over.
        return await self._post(thread, PULL + "/reviews", {"event": "COMMENT", "body": marked(review.flat, key)})

    async def _post(self, thread: Thread, url: str, data: Json, **names: int) -> int:
        return int((await self._client.write("post", thread.repo, url, data, number=thread.number, **names))["id"])

    async def _listed(self, thread: Thread, url: str) -> list[Comment]:
        login = await self._client.credentials.login()
        return [
            _comment(each, login)
            for each in await self._client.pages(thread.repo, url + "{?per_page}", number=thread.number)
        ]


def _said(body: str) -> str:
    """A finding's own words, without its label, its suggestion and our markup."""
    paragraphs = [token.children or [] for token in MarkdownIt().parse(body) if token.type == "inline"][1:]
    return " ".join(each.content for children in paragraphs for each in children).replace(JOINER, "")


def _comment(data: Json, own: str, parent: Json | None = None) -> Comment:
    user = data["user"] or {"login": "ghost", "type": "User"}
    created = data.get("created_at") or data.get("submitted_at") or "1970-01-01T00:00:00Z"  # A pending review has none.
    return Comment(
        id=data["id"],
        author=user["login"],
        body=data["body"] or "",
        by_bot=user["type"] == "Bot" or (user["login"] == own and bool(marker_of(data["body"] or ""))),
        created_at=datetime.fromisoformat(created).timestamp(),
        edited_at=datetime.fromisoformat(data.get("updated_at") or created).timestamp(),
        place=":".join(str(part) for part in (data.get("path"), data.get("line") or data.get("original_line")) if part),
        parent=_comment(parent, own) if parent else None,
    )
