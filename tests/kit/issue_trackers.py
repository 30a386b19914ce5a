"""Jira and Linear. The query of each finds every ticket that is `wanted`, whatever its status."""

import re
import time
from base64 import b64encode
from dataclasses import dataclass, field

from aiohttp import web

from tests.kit.trackers import KEY, Tracker, page_of


@dataclass
class Issue:
    id: str
    title: str
    priority: str | None
    body: str | None
    wanted: bool
    status: str = "To Do"
    comments: list = field(default_factory=list)


class Issues(Tracker):
    def __init__(self, world):
        super().__init__(world)
        self.statuses = ["To Do", "In Progress", "In Review", "Done", "Stuck"]

    def add(self, title="Add dark mode", priority=None, body=None, wanted=True):
        issue = Issue(f"ENG-{len(self.tickets) + 1}", title, priority, body, wanted)
        self.tickets[issue.id] = issue
        return issue

    def found(self, query):
        assert query == self.settings["query"]
        return [each for each in self.tickets.values() if each.wanted]


def document(text):
    lines = [{"type": "paragraph", "content": [{"type": "text", "text": each}]} for each in text.splitlines()]
    return {"type": "doc", "version": 1, "content": lines}


class Jira(Issues):
    name, authorization = "jira", "Basic " + b64encode(f"bot@example.com:{KEY}".encode()).decode()
    settings = {"email": "bot@example.com", "projects": ["ENG"], "query": "labels = shipmate"}

    def operation(self, request, body):
        match request.method, request.path.removeprefix("/rest/api/3/").split("/"):
            case "POST", ["search", "jql"]:
                return "search", None
            case "GET", ["issue", key]:
                return "read", key
            case "GET", ["issue", key, "comment"]:
                return "comments", key
            case "POST", ["issue", key, "comment"]:
                return "comment", key
            case "POST", ["issue", key, "transitions"]:
                return "move", key
        raise web.HTTPNotFound

    def _shown(self, issue, wanted):
        fields = {"summary": issue.title, "description": issue.body and document(issue.body)}
        fields |= {"status": {"name": issue.status}, "priority": issue.priority and {"name": issue.priority}}
        return {"key": issue.id, "fields": {name: fields[name] for name in wanted}}

    def on_search(self, issue, body, query):
        issues, following = page_of(self.found(body["jql"]), body.get("nextPageToken"))
        more = {"nextPageToken": following} if following else {}
        return {"issues": [self._shown(each, body["fields"]) for each in issues], "isLast": not following} | more

    def on_read(self, issue, body, query):
        moves = [{"id": str(at), "name": "Go", "to": {"name": name}} for at, name in enumerate(self.statuses)]
        expanded = {"transitions": moves} if query.get("expand") == "transitions" else {}
        return self._shown(issue, query["fields"].split(",")) | expanded

    def on_comments(self, issue, body, query):
        said = page_of(issue.comments, query["startAt"])[0]
        comments = [{"author": {"displayName": "Reporter"}, "body": document(each)} for each in said]
        return {"comments": comments, "total": len(issue.comments)}

    def on_comment(self, issue, body, query):
        issue.comments.append("\n".join(each["content"][0]["text"] for each in body["body"]["content"]))
        return web.json_response({"id": str(len(issue.comments))}, status=201)

    def on_move(self, issue, body, query):
        issue.status = self.statuses[int(body["transition"]["id"])]
        return web.Response(status=204)


def connection(nodes, after):
    """Newest first, as Linear lists them."""
    dated = [each | {"createdAt": f"2026-01-01T00:00:{at:02}.000Z"} for at, each in enumerate(nodes)]
    page, following = page_of(dated[::-1], after)
    return {"nodes": page, "pageInfo": {"hasNextPage": bool(following), "endCursor": following}}


class Linear(Issues):
    name, authorization = "linear", KEY
    settings = {"projects": ["ENG"], "query": {"labels": {"name": {"eq": "shipmate"}}}}

    def operation(self, request, body):
        name = re.match(r"\w+ (\w+)", body["query"])[1].lower()
        return "read" if name == "issue" else name, body["variables"].get("id")

    def missing(self):
        return web.json_response({"errors": [{"message": "Entity not found", "extensions": {"userError": True}}]})

    def limit(self, seconds):
        reset = {"X-RateLimit-Requests-Reset": str(int((time.time() + seconds) * 1000))}
        self.fail("*", 400, '{"errors": [{"message": "Slow down", "extensions": {"code": "RATELIMITED"}}]}', reset)

    def on_search(self, issue, body, query):
        found = self.found(body["variables"]["filter"])
        nodes = [{"identifier": each.id, "priorityLabel": each.priority or "No priority"} for each in found]
        return {"data": {"issues": connection(nodes, body["variables"].get("after"))}}

    def on_read(self, issue, body, query):
        shown = {"title": issue.title, "description": issue.body, "priorityLabel": issue.priority or "No priority"}
        return {"data": {"issue": shown}}

    def on_comments(self, issue, body, query):
        nodes = [{"body": each, "user": {"name": "Reporter"} if at else None} for at, each in enumerate(issue.comments)]
        return {"data": {"issue": {"comments": connection(nodes, body["variables"].get("after"))}}}

    def on_states(self, issue, body, query):
        states = {"nodes": [{"id": f"state-{at}", "name": name} for at, name in enumerate(self.statuses)]}
        return {"data": {"issue": {"state": {"name": issue.status}, "team": {"states": states}}}}

    def on_comment(self, issue, body, query):
        issue.comments.append(body["variables"]["body"])
        return {"data": {"commentCreate": {"success": True}}}

    def on_move(self, issue, body, query):
        issue.status = self.statuses[int(body["variables"]["state"].removeprefix("state-"))]
        return {"data": {"issueUpdate": {"success": True}}}
