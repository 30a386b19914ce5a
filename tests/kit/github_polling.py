"""What a server that polls asks of GitHub, with a person's token too, and a world in which no webhook is sent."""

import secrets
import time

from aiohttp import web

from tests.kit.github import ACTIONS, GRANTED, stamp, user
from tests.kit.github_api import REPO, Token, route
from tests.kit.server import eventually

CLASSIC = GRANTED | {"actions": "write", "checks": "read"}
FINE_GRAINED = {name: level for name, level in GRANTED.items() if name != "checks"}


def _newest_first(items):
    return sorted(items, key=lambda each: (each["created_at"], each["id"]), reverse=True)


@route("GET", REPO + "/issues/comments", "issues/list-comments-for-repo", "issues:read")
async def list_all_comments(api, repo, request, body):
    address = f"{request.url.origin()}/api/v3/repos/{repo.name}/issues"
    found = _newest_first(
        each | {"issue_url": f"{address}/{number}"}
        for number, thread in repo.threads.items()
        for each in thread.comments
    )
    return found if {"sort": "created", "direction": "desc"}.items() <= dict(request.query).items() else found[::-1]


@route("GET", REPO + "/issues/events", "issues/list-events-for-repo", "issues:read")
async def list_events(api, repo, request, body):
    return _newest_first(
        each | {"issue": thread.as_issue()} for thread in repo.threads.values() for each in thread.events
    )


@route("GET", REPO + "/actions/runs", "actions/list-workflow-runs-for-repo", "actions:read")
async def list_workflow_runs(api, repo, request, body):
    """Each job is a workflow of its own."""
    jobs = [
        each
        for each in repo.checks
        if each["app"] == ACTIONS and request.query.get("head_sha") in (None, each["head_sha"])
    ]
    runs = [{"id": each["id"], "workflow_id": user(each["name"])["id"], "event": "push"} for each in reversed(jobs)]
    return {"total_count": len(runs), "workflow_runs": runs}


@route("GET", REPO + "/actions/runs/{id}/jobs", "actions/list-jobs-for-workflow-run", "actions:read")
async def list_jobs(api, repo, request, body):
    own = [each for each in repo.checks if each["id"] == int(request.match_info["id"])]
    jobs = [{key: each[key] for key in ("id", "name", "status", "conclusion")} for each in own]
    return {"total_count": len(jobs), "jobs": jobs}


@route(
    "GET", "/api/v3/user", "users/get-authenticated", lambda request: "nothing" if _person(request) else "metadata:read"
)
async def get_own_user(api, repo, request, body):
    if login := _person(request):
        return user(login)
    classic = "checks" in api.token(request).permissions
    return web.json_response(user(repo.bot), headers={"X-OAuth-Scopes": "read:org, repo"} if classic else {})


def _person(request):
    """Whose token from the device flow it carries."""
    return request.headers.get("Authorization", "").partition(" ghu_")[2]


def edit(repo, post, body):
    """Of a comment or a review. GitHub goes on showing its first author."""
    post["body"], repo.edits[post["node_id"]] = body, {"lastEditedAt": stamp()}


def edit_issue(issue, body=None, title=None):
    rename = {"timelineItems": {"nodes": [{"createdAt": stamp()}]}}
    issue.title, issue.body = title or issue.title, body or issue.body
    issue.repo.edits[issue.node_id] = rename if title else {"lastEditedAt": stamp()}


def personal_token(world, permissions=CLASSIC, owner="maintainer"):
    """One of no known shape, so that only a server that was told of it can redact it."""
    value = f"made-up-{secrets.token_hex(12)}"
    world.services.github.tokens[value] = Token(world.repo, permissions, time.time() + 3600)
    world.repo.bot = owner
    return value


def polling(world, app=True, **settings):
    """Gives the world a server of its own that polls. It is not started."""
    server, world.repo.hooked = world.configure(), False
    kept = ("api_url", "graphql_url", "web_url", *(("app_id", "private_key_path") if app else ()))
    usual = {key: world.services.config()["github"][key] for key in kept}
    server.config["github"] = usual | {"repos": [world.repo.name], "poll_seconds": 0.1} | settings
    return server


async def polled(world):
    """Waits until a whole turn has begun after this second, and all that it found is handled."""
    after = int(time.time()) + 1
    await eventually(
        "two polls", lambda: sum(each.at >= after for each in world.repo.sent("issues/list-events-for-repo")) >= 3
    )
    await world.handled()


def commands(world):
    """Who was heard to ask for what, and what came of it."""
    return world.server.query("SELECT actor, action, outcome FROM audit ORDER BY id")
