"""From GitHub's payloads to the few things that Shipmate acts on."""

import time
from datetime import datetime

from gidgethub.sansio import Event

from bot.commands.parsing import Typed, find_commands
from bot.commands.table import LABELS, meant
from bot.domain.answers import storable
from bot.domain.requests import CiEnded, Delivery, Installed, Person, Post, PullChanged, Request, Subject, Thread
from bot.domain.values import Json
from bot.messages.checks import BUTTONS

OUR_MARKER = "<!-- shipmate:"


def translate(event: Event, app_id: int | None) -> tuple[str, Delivery] | None:
    """What a delivery asks for, under the key that tells a repeat of it."""
    data, key = event.data, event.delivery_id
    match event.event, data.get("action"):
        case ("installation", "created") | ("installation_repositories", "added"):
            added = data.get("repositories") or data.get("repositories_added") or []
            return key, Installed(repos=[each["full_name"] for each in added])
        case "pull_request", "closed" | "synchronize":
            return key, PullChanged(thread=_thread(data))
        case "check_run", "completed" if (data["check_run"]["app"] or {}).get("id") != app_id:
            return key, CiEnded(repo=data["repository"]["full_name"], commit=data["check_run"]["head_sha"])
        case "status", _ if data["state"] != "pending":
            return key, CiEnded(repo=data["repository"]["full_name"], commit=data["sha"])
        case "check_run" | "check_suite", "requested_action" | "rerequested" if (
            data[event.event]["app"]["id"] == app_id
        ):
            request = _clicked(data, data[event.event])
        case "issues", "labeled" if name := LABELS.get(data.get("label", {}).get("name", "").lower()):
            post = Post(kind="issue", id=data["issue"]["number"])
            request = _request(data, Typed(name, "", addressed=True), "", post, time.time())
        case "issues", "closed" if data["issue"].get("state") == "closed":  # A poll sees it as it is now.
            request = _request(data, Typed("stop", "", addressed=False), "", Post(kind="button", id=0), time.time())
            request = request and request.model_copy(update={"implied": True})
        case "issue_comment", "created":
            request = _written(data, data["comment"], Post(kind="comment", id=data["comment"]["id"]))
        case "pull_request_review", "submitted":
            review = data["review"]
            post = Post(kind="review", id=review["id"], review=review["id"])
            request = _written(data, review, post) or _changes_requested(data, review, post)
        case "pull_request_review_comment", "created":
            comment = data["comment"]
            post = Post(kind="review_comment", id=comment["id"], review=comment["pull_request_review_id"])
            request = _written(data, comment, post)
        case _:
            return None
    if request and request.post.kind in ("comment", "review", "review_comment"):
        key = f"{request.post.kind}:{request.post.id}"  # The same whether it was delivered or polled.
    if request and request.post.review and request.name == "feedback":
        key = f"review-{request.post.review}"  # One review is several deliveries, and one round of feedback.
    return (key, request) if request else None


def _written(data: Json, written: Json, post: Post) -> Request | None:
    """The first line that can be meant for us, so that another bot's command above it does not hide it."""
    body = written["body"] or ""
    ours = [each for each in find_commands(body) if each.addressed or meant(each.name)]
    if body.rstrip().rpartition("\n")[2].startswith(OUR_MARKER) or not ours:
        return None
    typed_at = datetime.fromisoformat(written.get("created_at") or written["submitted_at"]).timestamp()
    request = _request(data, ours[0], body, post, typed_at)
    surely = next((each for each in ours if each.addressed or ((row := meant(each.name)) and row.bare)), ours[0])
    if request and surely is not ours[0]:
        return request.model_copy(update={"with_no_run": storable(vars(surely))})
    return request


def _changes_requested(data: Json, review: Json, post: Post) -> Request | None:
    if review["state"] != "changes_requested":
        return None
    request = _request(data, Typed("feedback", "", addressed=False), review["body"] or "", post, time.time())
    return request and request.model_copy(update={"implied": True})


def _clicked(data: Json, check: Json) -> Request | None:
    """A button on our check, or its re-run. The check knows its pull request's number, and no more of it."""
    name = data["requested_action"]["identifier"] if "requested_action" in data else "recheck"
    named = (check.get("external_id") or "").partition("/")[0]
    number = named or next((each["number"] for each in check["pull_requests"]), None)
    if name not in (*BUTTONS, "recheck") or not str(number).isdigit():
        return None
    pull = {"number": int(str(number)), "title": "", "body": "", "user": None}
    return _request(
        data | {"pull_request": pull}, Typed(name, "", addressed=False), "", Post(kind="button", id=0), time.time()
    )


def _request(data: Json, typed: Typed, body: str, post: Post, typed_at: float) -> Request | None:
    if data["sender"]["type"] == "Bot":
        return None
    opening = data.get("issue") or data["pull_request"]
    subject = Subject(
        **storable({"title": opening["title"], "body": opening["body"] or ""}),
        author=(opening["user"] or {"login": "ghost"})["login"],
        is_pull="issue" not in data or "pull_request" in opening,
        is_open=opening.get("state") != "closed",
    )
    return Request(
        **storable(vars(typed) | {"body": body}),
        sender=Person(login=data["sender"]["login"], id=data["sender"]["id"]),
        thread=_thread(data),
        subject=subject,
        post=post,
        public=not data["repository"]["private"],
        default_branch=data["repository"]["default_branch"],
        typed_at=typed_at,
    )


def _thread(data: Json) -> Thread:
    return Thread(repo=data["repository"]["full_name"], number=(data.get("issue") or data["pull_request"])["number"])
