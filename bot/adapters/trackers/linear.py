"""Linear, by its GraphQL API."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

import aiohttp

from bot.adapters.trackers.api import Api
from bot.adapters.trackers.issues import Issues
from bot.config.trackers import Linear
from bot.domain.tickets import Report, TrackerName
from bot.domain.values import Json, Problem, Unavailable

MORE = "pageInfo { hasNextPage endCursor }"
SEARCH = f"""query Search($filter: IssueFilter, $after: String) {{
  issues(filter: $filter, first: 100, after: $after) {{ nodes {{ identifier priorityLabel createdAt }} {MORE} }}
}}"""
ISSUE = "query Issue($id: String!) { issue(id: $id) { title description priorityLabel } }"
COMMENTS = f"""query Comments($id: String!, $after: String) {{
  issue(id: $id) {{ comments(first: 100, after: $after) {{ nodes {{ body createdAt user {{ name }} }} {MORE} }} }}
}}"""
STATES = """query States($id: String!) {
  issue(id: $id) { state { name } team { states(first: 250) { nodes { id name } } } }
}"""
COMMENT = (
    "mutation Comment($id: String!, $body: String!) { commentCreate(input: {issueId: $id, body: $body}) { success } }"
)
MOVE = "mutation Move($id: String!, $state: String!) { issueUpdate(id: $id, input: {stateId: $state}) { success } }"


class LinearIssues(Issues):
    name: TrackerName = "linear"
    config: Linear

    def __init__(self, session: aiohttp.ClientSession, config: Linear) -> None:
        self.config = config
        self._api = Api(session, "Linear", config.api_url, {"Authorization": config.api_key.get_secret_value()})

    async def queued(self) -> dict[str, int]:
        found = await self._every(SEARCH, lambda issues: issues, filter=self.config.query)
        return {each["identifier"]: self.config.priority(each["priorityLabel"]) for each in found}

    async def _issue(self, key: str) -> tuple[str, str, str]:
        issue = await self._ask(ISSUE, id=key)
        return issue["title"], issue["description"] or "", issue["priorityLabel"]

    async def _comments(self, key: str) -> list[tuple[str, str]]:
        found = await self._every(COMMENTS, itemgetter("comments"), id=key)
        return [(each["user"]["name"] if each["user"] else "Somebody", each["body"]) for each in found]

    async def _comment(self, report: Report, signature: str) -> None:
        """The note holds an agent's words, so it is fenced, where it mentions nobody and loads no image."""
        fenced = "```\n" + report.note.replace("```", "'''") + "\n```"
        await self._ask(
            COMMENT, id=report.ticket_id, body="\n\n".join(filter(None, [fenced, report.pull_url, signature]))
        )

    async def _moves(self, key: str) -> dict[str, str | None]:
        issue = await self._ask(STATES, id=key)
        return {each["name"]: each["id"] for each in issue["team"]["states"]["nodes"]} | {issue["state"]["name"]: None}

    async def _move(self, key: str, move: str) -> None:
        await self._ask(MOVE, id=key, state=move)

    async def _every(self, query: str, connection: Callable[[Json], Json], **variables: Any) -> list[Json]:
        """Oldest first."""
        found = []
        while True:
            page = connection(await self._ask(query, **variables))
            found += page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return sorted(found, key=itemgetter("createdAt"))
            variables["after"] = page["pageInfo"]["endCursor"]

    async def _ask(self, query: str, **variables: Any) -> Json:
        """The answer's one field. Errors may come with status 200."""
        answer = await self._api("POST", "", {"query": query, "variables": variables})
        if errors := answer.get("errors"):
            ours = errors[0].get("extensions", {}).get("userError")
            raise (Problem if ours else Unavailable)(f"Linear answered: {errors[0]['message']}")
        found: Json = next(iter(answer["data"].values()))
        if found.get("success") is False:
            raise Problem("Linear did not make the change.")
        return found
