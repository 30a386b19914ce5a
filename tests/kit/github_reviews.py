"""GitHub's endpoints for reviews, and what it offers only through GraphQL."""

import re

from tests.kit.github_api import REPO, Refusal, fitting, found, holding, route, thread_of


def _shown_lines(pull, path):
    patch = pull.repo.git("diff", f"{pull.base}...{pull.sha}", "--", path)
    hunks = re.findall(r"^@@ -\S+ \+(\d+),?(\d*)", patch, re.MULTILINE)
    return {int(start) + offset for start, count in hunks for offset in range(int(count or 1))}


@route("GET", REPO + "/pulls/{number}/reviews", "pulls/list-reviews", "pull_requests:read")
async def list_reviews(api, repo, request, body):
    return thread_of(repo, request).reviews


@route("POST", REPO + "/pulls/{number}/reviews", "pulls/create-review", "pull_requests:write")
async def create_review(api, repo, request, body):
    pull, inline = thread_of(repo, request), body.get("comments", [])
    if body["event"] != "COMMENT" and pull.author == repo.bot:
        raise Refusal(
            422, "Unprocessable Entity", errors=["Can not approve or request changes on your own pull request"]
        )
    if any(each["line"] not in _shown_lines(pull, each["path"]) for each in inline):
        raise Refusal(422, "Unprocessable Entity", errors=["Line could not be resolved"])
    places = [(each["path"], each["line"], fitting(each["body"])) for each in inline]
    return pull.add_review(fitting(body["body"]), places, "commented", repo.bot)[0]


@route(
    "POST",
    REPO + "/pulls/{number}/comments/{id}/replies",
    "pulls/create-reply-for-review-comment",
    "pull_requests:write",
    201,
)
async def create_reply(api, repo, request, body):
    pull, top = holding(repo, request, "inline")
    found(None if "in_reply_to_id" in top else top)
    return pull.add_reply(top, fitting(body["body"]), repo.bot)[1]


@route("GET", REPO + "/rules/branches/{name:.+}", "repos/get-branch-rules", "metadata:read")
async def branch_rules(api, repo, request, body):
    return [{"type": "required_signatures"}] if repo.signatures == "ruleset" else []


def _threads(pull):
    def node(each):
        author = {"login": each["user"]["login"].removesuffix("[bot]"), "__typename": each["user"]["type"]}
        return {"fullDatabaseId": str(each["id"]), "body": each["body"], "author": author}

    return [
        {"isResolved": top["id"] in pull.resolved, "path": top["path"], "line": top["line"]}
        | {"resolvedBy": {"login": pull.resolved[top["id"]]} if top["id"] in pull.resolved else None}
        | {
            "comments": {
                "nodes": [node(each) for each in pull.inline if top["id"] in (each["id"], each.get("in_reply_to_id"))]
            }
        }
        for top in pull.inline
        if "in_reply_to_id" not in top
    ]


def _error(message):
    return {"errors": [{"message": message}]}


@route("POST", "/api/graphql", "graphql", "pull_requests:write")
async def graphql(api, repo, request, body):
    query, given = body["query"], body["variables"]
    if "lastEditedAt" in query:
        return {"data": {"nodes": [{"lastEditedAt": None} | repo.edits.get(each, {}) for each in given["ids"]]}}
    if "refUpdateRule" in query:
        rule = {"requiresSignatures": True} if repo.signatures == "protection" else None
        return {"data": {"repository": {"ref": {"refUpdateRule": rule}}}}
    if "reviewThreads" in query:
        page = {"nodes": _threads(repo.threads[given["number"]]), "pageInfo": {"hasNextPage": False, "endCursor": None}}
        return {"data": {"repository": {"pullRequest": {"reviewThreads": page}}}}
    if not (pull := next((each for each in repo.pulls if each.data()["node_id"] == given.get("id")), None)):
        return _error("Could not resolve to a node with the global id")
    mutation = re.search(r"\{\s*(\w+)", query)[1]
    if "AutoMerge" in mutation and api.token(request).permissions.get("contents") != "write":
        return _error("Resource not accessible by integration")
    match mutation:
        case "markPullRequestReadyForReview":
            pull.draft = False
        case "disablePullRequestAutoMerge":
            pull.auto_merge = None
        case "enablePullRequestAutoMerge" if pull.draft or given["head"] != pull.sha or not repo.auto_merges:
            return _error("Pull request is in clean status")
        case "enablePullRequestAutoMerge":
            pull.auto_merge = {"merge_method": given["how"].lower()}
        case _:
            return _error(f"Field '{mutation}' doesn't exist on type 'Mutation'")
    return {"data": {mutation: {"clientMutationId": None}}}
