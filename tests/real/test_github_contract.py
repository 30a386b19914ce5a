"""The contract check itself, and the stand-in and the manifest held to GitHub's official description."""

import re
import time
from pathlib import Path
from urllib.parse import parse_qsl

import jwt
import pytest
import yaml

from bot.adapters.github.pulls import READY
from tests.kit import contract
from tests.kit.github import APP_ID
from tests.kit.github_api import GRANTED, ROUTES, Sent, Token

MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "app.yml").read_text())
PULL = {"head": "topic", "base": "trunk", "title": "A change", "body": "Why.", "draft": False}
TOKENS = "POST /app/installations/7/access_tokens"


def sent(operation, line, body=None):
    method, path = line.replace("~", "/repos/acme/shop").split()
    return Sent(operation, method, f"/api/v3{path}", dict(parse_qsl(path.partition("?")[2])), {}, body, 0)


def graphql(query):
    return Sent("graphql", "POST", "/api/graphql", {}, {}, {"query": query, "variables": {}}, 0)


@pytest.mark.parametrize(
    "request_",
    [
        sent("pulls/create", "POST ~/pulls", PULL),
        sent("pulls/list", "GET ~/pulls?state=all&per_page=100"),
        sent("repos/get-content", "GET ~/contents/.github/shipmate.yml"),
        sent("issues/update", "PATCH ~/issues/1", {"body": None}),
        graphql(READY),
    ],
    ids=lambda each: each.operation,
)
def test_a_sound_request_passes(request_):
    assert contract.request_faults(request_) == []


UNSOUND = {
    "no such endpoint": sent("pulls/list", "GET ~/pull-requests"),
    "DELETE /api/v3/repos/acme/shop/pulls/1: GitHub has no": sent("pulls/update", "DELETE ~/pulls/1"),
    "pulls/None: GitHub has no": sent("pulls/get", "GET ~/pulls/None"),
    "this is pulls/list, not pulls/get": sent("pulls/get", "GET ~/pulls"),
    "unknown parameter status": sent("pulls/list", "GET ~/pulls?status=all"),
    "'merged' is not one of": sent("pulls/list", "GET ~/pulls?state=merged"),
    "'many' is not of type 'integer'": sent("pulls/list", "GET ~/pulls?per_page=many"),
    "the parameter q is required": sent("search/code", "GET /search/code"),
    "the body is missing": sent("pulls/create", "POST ~/pulls"),
    "this takes no body": sent("pulls/get", "GET ~/pulls/1", {}),
    "'base' is a required property": sent("pulls/create", "POST ~/pulls", {"head": "topic"}),
    "body.draft: 'yes' is not of type": sent("pulls/create", "POST ~/pulls", PULL | {"draft": "yes"}),
    "body.title: None is not of type": sent("pulls/create", "POST ~/pulls", PULL | {"title": None}),
    "unknown key body.is_draft": sent("pulls/create", "POST ~/pulls", PULL | {"is_draft": True}),
    "unknown key body.permissions.pulls": sent(
        "apps/create-installation-access-token", TOKENS, {"permissions": {"pulls": "write"}}
    ),
    'Field "pullId" is not defined': graphql(READY.replace("pullRequestId", "pullId")),
    "Syntax Error": graphql("mutation {"),
}


@pytest.mark.parametrize("fault", UNSOUND)
def test_an_unsound_request_is_caught(fault):
    assert fault in "\n".join(contract.request_faults(UNSOUND[fault]))


def test_an_unsound_request_fails_the_scenario_that_sent_it(services, check_requests):
    check_requests()
    services.github.requests.append(UNSOUND["unknown key body.is_draft"])
    with pytest.raises(AssertionError, match="is_draft"):
        check_requests()


@pytest.mark.parametrize(
    ("status", "answer", "fault"),
    [
        (200, [{"user": {"nickname": "maintainer"}}], "unknown key body[0].user.nickname"),
        (200, [{"number": "1"}], "body[0].number: '1' is not of type 'integer'"),
        (201, [], "pulls/list never answers 201"),
    ],
)
def test_an_unsound_answer_is_caught(status, answer, fault):
    assert contract.answer_faults("pulls/list", status, answer) == [fault]


async def test_the_stand_in_answers_with_githubs_fields(world, services):
    for branch in ("topic", "other"):
        world.git.commit({"new.txt": branch}, branch)
    pull = world.repo.open_pull("other")
    comment = pull.write("A remark.", "maintainer")
    world.repo.hooked = False
    await pull.label("bug")
    await pull.review("A review.", [("new.txt", 1, "A note.")])
    names = {"owner": world.repo.owner, "repo": "shop", "installation": world.repo.id, "number": pull.number}
    names |= {"login": "maintainer", "path": "README.md", "name": "trunk"}
    ids = {"/issues/comments/": comment, "/pulls/comments/": pull.inline[0], "/reviews/": pull.reviews[0]}
    sha = names["ref"] = pull.sha
    job = world.repo.add_check("tests", sha)
    job.update(status="completed", conclusion="failure")
    world.repo.signatures = "ruleset"
    world.repo.statuses[sha] = {"lint": {"id": 1, "context": "lint", "state": "success", "description": ""}}
    world.repo.attempted(pull.typed("A remark."), 202)
    ids |= {"/replies": pull.inline[0], "/check-runs/": job, "/actions/": job}
    bodies = {"apps/": {}, "issues/": {"body": "Hello."}, "reactions/": {"content": "eyes"}}
    bodies |= {"pulls/create": PULL, "pulls/update": {"body": "Why."}}
    bodies = {
        "pulls/create-review": {"event": "COMMENT", "body": "Why."},
        "pulls/create-reply": {"body": "So."},
    } | bodies
    bodies |= {"checks/create": {"name": "Shipmate", "head_sha": sha}, "checks/update": {"conclusion": "failure"}}
    services.github.tokens["ghs_contract"] = Token(world.repo, GRANTED, time.time() + 600)
    bodies = {"apps/create-from-manifest": None} | bodies
    bodies = {"issues/create-label": {"name": "shipmate", "description": "Plans."}} | bodies
    world.repo.labels["trunk"] = {"id": 1, "name": "trunk"}
    services.github.code, services.github.pem = names.setdefault("code", "abc123"), "A key."
    as_app = jwt.encode({"iss": str(APP_ID)}, services.key_path.read_text(), "RS256")

    faults = {}
    for method, template, operation, needs, status, _ in ROUTES:
        if not template.startswith("/api/v3/") or template.endswith(("/logs", "/attempts", "/rerun-failed-jobs")):
            continue
        key = next((each["id"] for part, each in ids.items() if part in template), None)
        url = services.github_url + re.sub(r":.*?}", "}", template).format(id=key, **names)
        body = next((each for part, each in bodies.items() if method != "GET" and operation.startswith(part)), None)
        headers = {"Authorization": f"Bearer {as_app if needs == 'app' else 'ghs_contract'}"}
        async with services.session.request(method, url, json=body, headers=headers) as reply:
            assert reply.status == status, f"{operation}: {await reply.text()}"
            answer = await reply.json()
        assert answer, f"{operation} had nothing to show"
        faults[operation] = contract.answer_faults(operation, status, answer)

    assert "pulls/create" in faults
    assert {operation: found for operation, found in faults.items() if found} == {}


def test_the_manifest_asks_for_real_permissions():
    real = contract.description()["components"]["schemas"]["app-permissions"]["properties"]
    for name, level in MANIFEST["default_permissions"].items():
        assert level in real[name]["enum"]


def test_the_manifest_subscribes_to_events_that_an_app_can_get():
    hooks = [each["post"]["x-github"] for each in contract.description()["x-webhooks"].values()]
    real = {each["subcategory"] for each in hooks if "app" in each["supported-webhook-types"]}
    assert set(MANIFEST["default_events"]) <= real
