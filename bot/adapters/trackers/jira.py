"""Jira Cloud, by version 3 of its REST API."""

from base64 import b64encode

import aiohttp

from bot.adapters.trackers import adf
from bot.adapters.trackers.api import Api
from bot.adapters.trackers.issues import Issues
from bot.config.trackers import Jira
from bot.domain.tickets import Report, TrackerName
from bot.domain.values import Json


class JiraIssues(Issues):
    name: TrackerName = "jira"
    config: Jira

    def __init__(self, session: aiohttp.ClientSession, config: Jira) -> None:
        basic = b64encode(f"{config.email}:{config.api_key.get_secret_value()}".encode()).decode()
        self.config = config
        self._api = Api(session, "Jira", f"{config.api_url}/rest/api/3", {"Authorization": f"Basic {basic}"})

    async def queued(self) -> dict[str, int]:
        found: dict[str, int] = {}
        search = {"jql": self.config.query, "fields": ["priority"], "maxResults": 100}
        while True:
            page = await self._api("POST", "/search/jql", search)
            found |= {each["key"]: self.config.priority(_priority(each)) for each in page["issues"]}
            if not page.get("nextPageToken"):
                return found
            search["nextPageToken"] = page["nextPageToken"]

    async def _issue(self, key: str) -> tuple[str, str, str]:
        issue = await self._api("GET", f"/issue/{key}", fields="summary,description,priority")
        return issue["fields"]["summary"], adf.text(issue["fields"].get("description")), _priority(issue)

    async def _comments(self, key: str) -> list[tuple[str, str]]:
        found: list[Json] = []
        while True:
            page = await self._api("GET", f"/issue/{key}/comment", startAt=len(found), orderBy="created")
            found += page["comments"]
            if not page["comments"] or len(found) >= page["total"]:
                return [
                    (each.get("author", {}).get("displayName", "Somebody"), adf.text(each["body"])) for each in found
                ]

    async def _comment(self, report: Report, signature: str) -> None:
        body = adf.document(report.note, report.pull_url, signature)
        await self._api("POST", f"/issue/{report.ticket_id}/comment", {"body": body})

    async def _moves(self, key: str) -> dict[str, str | None]:
        issue = await self._api("GET", f"/issue/{key}", fields="status", expand="transitions")
        return {each["to"]["name"]: each["id"] for each in issue["transitions"]} | {
            issue["fields"]["status"]["name"]: None
        }

    async def _move(self, key: str, move: str) -> None:
        await self._api("POST", f"/issue/{key}/transitions", {"transition": {"id": move}})


def _priority(issue: Json) -> str:
    return str((issue.get("fields", {}).get("priority") or {}).get("name", ""))
