"""A Notion board, with Notion's refusals."""

import uuid
from dataclasses import dataclass, field

from aiohttp import web

from tests.kit.trackers import KEY, Tracker, page_of

DATABASE = "0f4e3a52c1b94d7e8a6b5c4d3e2f1a09"
TEXTS = ("Description", "Test Command", "Agent Branch", "Agent Notes", "Blocked Reason")
COLUMNS = {"Task": "title", "Status": "status", "Priority": "select", "Repo": "select", "Agent PR": "url"}
COLUMNS |= {"Cost": "number"} | dict.fromkeys(TEXTS, "rich_text")


@dataclass
class Row:
    cells: dict
    body: str
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    comments: list = field(default_factory=list)

    @property
    def status(self):
        return self.cells["Status"]

    def queue(self):
        self.cells["Status"] = "Queued"


def pieces(text):
    return [{"type": "text", "plain_text": each} for each in (text[:3], text[3:])] if text else []


def listing(items, cursor):
    results, following = page_of(items, cursor)
    return {"object": "list", "results": results, "has_more": bool(following), "next_cursor": following}


def invalid(message):
    return web.json_response({"object": "error", "code": "validation_error", "message": message}, status=400)


class Board(Tracker):
    name, authorization, settings = "notion", f"Bearer {KEY}", {"database_id": DATABASE}

    def __init__(self, world):
        super().__init__(world)
        self.columns, self.lagging = dict(COLUMNS), []
        """`lagging` rows are listed whatever their status."""
        self.statuses = ["Queued", "In Progress", "Blocked", "In Review", "Done", "Failed"]

    def add(self, title="Add dark mode", priority=None, body="", cells=None):
        row = Row({"Task": title, "Status": "Queued", "Priority": priority} | (cells or {}), body)
        self.tickets[row.id] = row
        return row

    def operation(self, request, body):
        assert request.headers["Notion-Version"] == "2025-09-03"
        match request.method, request.path.split("/")[2:]:
            case "GET", ["databases", key] if key == DATABASE:
                return "database", None
            case "GET", ["data_sources", "source-1"]:
                return "source", None
            case "POST", ["data_sources", "source-1", "query"]:
                return "search", None
            case "GET", ["pages", key]:
                return "read", key
            case "PATCH", ["pages", key]:
                return "move", key
            case "GET", ["pages", key, "markdown"]:
                return "markdown", key
            case "GET", ["comments"]:
                return "comments", request.query["block_id"]
        raise web.HTTPNotFound

    def on_database(self, row, body, query):
        return {"object": "database", "data_sources": [{"id": "source-1", "name": "Tasks"}]}

    def on_source(self, row, body, query):
        options = {"status": {"options": [{"name": each} for each in self.statuses]}}
        return {
            "properties": {name: {"type": kind, kind: options.get(kind, {})} for name, kind in self.columns.items()}
        }

    def on_search(self, row, body, query):
        column = body["filter"]["property"]
        if not (rule := body["filter"].get(self.columns[column])):
            return invalid("The filter does not match the property's type.")
        rows = [
            each for each in self.tickets.values() if each.cells.get(column) == rule["equals"] or each in self.lagging
        ]
        return listing([self.on_read(each) for each in rows], body.get("start_cursor"))

    def on_read(self, row, body=None, query=None):
        def cell(kind, value):
            if kind in ("title", "rich_text"):
                return pieces(value)
            return {"name": value} if value and kind in ("status", "select") else value

        cells = {name: {"type": kind, kind: cell(kind, row.cells.get(name))} for name, kind in self.columns.items()}
        return {"object": "page", "id": row.id, "properties": cells}

    def on_move(self, row, body, query):
        changes = {}
        for name, cell in body["properties"].items():
            if (kind := self.columns.get(name)) not in cell:
                return invalid(f"{name} is expected to be {kind}.")
            value = cell[kind]
            if kind == "rich_text":
                texts = [each["text"]["content"] for each in value]
                if any(len(each.encode("utf-16-le")) > 4000 for each in texts):
                    return invalid("text.content.length should be ≤ 2000.")
                value = "".join(texts)
            elif kind == "status" and value["name"] not in self.statuses:
                return invalid("Invalid status option.")
            changes[name] = value["name"] if kind in ("status", "select") else value
        row.cells |= changes
        return self.on_read(row)

    def on_markdown(self, row, body, query):
        return {"object": "page_markdown", "markdown": row.body, "truncated": False, "unknown_block_ids": []}

    def on_comments(self, row, body, query):
        return listing([{"rich_text": pieces(each)} for each in row.comments], query.get("start_cursor"))
