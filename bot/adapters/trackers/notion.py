"""A Notion board: each row is a ticket."""

from collections.abc import Awaitable, Callable

import aiohttp

from bot.adapters.trackers import notion_cells as cells
from bot.adapters.trackers.api import Api, Refused
from bot.config.trackers import Notion
from bot.domain.tickets import Report, Ticket, TrackerName
from bot.domain.values import Json, Problem

VERSION = "2025-09-03"


class NotionBoard:
    name: TrackerName = "notion"
    requeues = True

    def __init__(self, session: aiohttp.ClientSession, config: Notion) -> None:
        headers = {"Authorization": f"Bearer {config.api_key.get_secret_value()}", "Notion-Version": VERSION}
        self.config, self._api, self._source = config, Api(session, "Notion", f"{config.api_url}/v1", headers), ""

    async def queued(self) -> dict[str, int]:
        column, types = self.config.columns.status, await self._column_types()
        query = {
            "filter": {"property": column, types[column]: {"equals": self.config.status_names["queued"]}},
            "sorts": [{"timestamp": "created_time", "direction": "ascending"}],
        }
        rows = await _every(lambda page: self._api("POST", f"{self._source}/query", query | page))
        return {row["id"]: self.config.priority(self._cells(row)["priority"]) for row in rows}

    async def read(self, ticket_id: str) -> Ticket:
        row = self._cells(await self._api("GET", f"/pages/{ticket_id}"))
        if row["test_command"] and not self.config.test_commands:
            raise Problem("A row may not name a test command here. Clear it, or have the operator set `test_commands`.")
        body = (await self._api("GET", f"/pages/{ticket_id}/markdown"))["markdown"]
        return Ticket(
            self.name,
            ticket_id,
            title=row["task"],
            description=f"{row['description']}\n\n{body}".strip(),
            comments=await self._comments(ticket_id),
            priority=self.config.priority(row["priority"]),
            repo=row["repo"],
            test_command=row["test_command"],
            queued=row["status"] == self.config.status_names["queued"],
        )

    async def show(self, report: Report) -> None:
        columns, types = self.config.columns, await self._column_types()
        values = {
            columns.status: self.config.status_names[report.stage],
            columns.branch: report.branch,
            columns.pull_request: report.pull_url,
            columns.notes: report.note,
            columns.blocked_reason: report.note if report.stage in ("blocked", "failed") else None,
            columns.cost: report.cost_usd and round(report.cost_usd, 4),
        }
        properties = {name: cells.written(types[name], value) for name, value in values.items() if name in types}
        await self._api("PATCH", f"/pages/{report.ticket_id}", {"properties": properties})

    async def _column_types(self) -> dict[str, str]:
        """Read each time, since people change a board while it is in use."""
        if not self._source:
            database = await self._api("GET", f"/databases/{self.config.database_id}")
            if not database["data_sources"]:
                raise Problem("The database has no data source. Give the id of the board itself, not of a linked view.")
            self._source = f"/data_sources/{database['data_sources'][0]['id']}"
        return cells.checked_types((await self._api("GET", self._source))["properties"], self.config)

    def _cells(self, page: Json) -> dict[str, str]:
        return {key: cells.text(page["properties"].get(name)) for key, name in self.config.columns}

    async def _comments(self, ticket_id: str) -> list[str]:
        try:
            found = await _every(lambda page: self._api("GET", "/comments", block_id=ticket_id, **page))
        except Refused as refusal:
            if refusal.status != 403:  # Reading comments is a capability that an integration may lack.
                raise
            return []
        return [cells.joined(each["rich_text"]) for each in found]


async def _every(ask: Callable[[Json], Awaitable[Json]]) -> list[Json]:
    results = (page := await ask({}))["results"]
    while page["has_more"]:
        results += (page := await ask({"start_cursor": page["next_cursor"]}))["results"]
    return list(results)
