"""The webhook payloads that GitHub publishes, as input."""

import json
from datetime import datetime

import pytest
from gidgethub.sansio import Event

from bot.domain.requests import Person, Post, PullChanged, Subject, Thread
from handlers.github.events import translate
from tests.kit import npm
from tests.kit.github import APP_ID, Delivery
from tests.kit.server import eventually

REPO = "Codertocat/Hello-World"
SENDER = Person(login="Codertocat", id=21031067)
ISSUE, PULL = Thread(repo=REPO, number=1), Thread(repo=REPO, number=2)


@pytest.fixture
def examples():
    folder = npm.install("@octokit/webhooks-examples@7.6.1") / "@octokit/webhooks-examples"
    return {each["name"]: each["examples"] for each in json.loads((folder / "api.github.com/index.json").read_bytes())}


def of(examples, event, action):
    found = [each for each in examples[event] if each["action"] == action]
    assert found
    return found


def translated(event, payload):
    return translate(Event(payload, event=event, delivery_id="delivery-1"), APP_ID)


def check_origin(request, payload, thread):
    opening = payload["pull_request" if thread == PULL else "issue"]
    assert (request.sender, request.thread, request.public, request.default_branch) == (SENDER, thread, True, "master")
    assert request.subject == Subject(
        title=opening["title"], body=opening["body"], author="Codertocat", is_pull=thread == PULL, is_open=True
    )


async def test_every_example_is_accepted_and_starts_nothing(world, examples):
    server = world.configure()
    answers = {
        (event, payload.get("action"), await world.repo.post(Delivery(event, payload)))
        for event, payloads in examples.items()
        for payload in payloads
    }

    assert len(answers) > 100
    hints = {("pull_request", "closed"), ("pull_request", "synchronize"), ("check_run", "completed"), ("status", None)}
    hints |= {("installation", "created"), ("installation_repositories", "added")}
    assert {each for each in answers if each[2] != 200} == {(*each, 202) for each in hints}
    await eventually("the inbox to empty", lambda: not server.query("SELECT 1 FROM inbox WHERE handled_at IS NULL"))
    assert await server.get("/api/v1/runs") == {"runs": []}
    assert "Traceback" not in server.log


@pytest.mark.parametrize(("label", "command"), [("shipmate", "plan"), ("shipmate:build", "build")])
def test_a_label(examples, label, command):
    for payload in of(examples, "issues", "labeled"):
        payload["label"]["name"] = label
        key, request = translated("issues", payload)
        assert (key, request.name, request.text) == ("delivery-1", command, "")
        assert request.post == Post(kind="issue", id=1)
        check_origin(request, payload, ISSUE)


def test_a_comment(examples):
    for payload in of(examples, "issue_comment", "created"):
        comment = payload["comment"]
        comment["body"] = "/plan Keep it small"
        key, request = translated("issue_comment", payload)
        assert (key, request.name, request.text) == (f"comment:{payload['comment']['id']}", "plan", "Keep it small")
        assert request.post == Post(kind="comment", id=comment["id"])
        assert request.typed_at == datetime.fromisoformat(comment["created_at"]).timestamp()
        check_origin(request, payload, ISSUE)


@pytest.mark.parametrize(
    ("event", "action", "part", "kind", "review_key"),
    [
        ("pull_request_review", "submitted", "review", "review", "id"),
        ("pull_request_review_comment", "created", "comment", "review_comment", "pull_request_review_id"),
    ],
)
def test_a_review(examples, event, action, part, kind, review_key):
    for payload in of(examples, event, action):
        written = payload[part]
        written["body"] = "/feedback Use fewer words"
        key, request = translated(event, payload)
        assert (key, request.name, request.text) == (f"review-{written[review_key]}", "feedback", "Use fewer words")
        assert request.post == Post(kind=kind, id=written["id"], review=written[review_key])
        check_origin(request, payload, PULL)


def test_a_closed_pull_request(examples):
    for payload in of(examples, "pull_request", "closed"):
        assert translated("pull_request", payload) == ("delivery-1", PullChanged(thread=PULL))


@pytest.mark.parametrize("action", ["edited", "deleted"])
def test_a_command_in_an_old_comment_is_not_obeyed(examples, action):
    for payload in of(examples, "issue_comment", action):
        payload["comment"]["body"] = "/build"
        assert translated("issue_comment", payload) is None
