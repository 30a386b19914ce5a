"""The API's manners: paging, repeats, streams, limits, and refusals that name the field."""

import asyncio
import base64
import json
from contextlib import AsyncExitStack

import pytest
from yarl import URL

from tests.kit.agents import Act, asks
from tests.kit.rest import Rest
from tests.kit.server import eventually

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(40)).decode()


async def test_a_run_on_github_needs_no_issue(world, admin):
    world.agents.script("coder:t1", asks("Which grey?"), Act({"t1.txt": "slate\n"}))
    await admin.rests(run_id := await admin.start(world.repo.name, "Add dark mode\nAt night."), "awaiting_approval")
    await admin.ok("POST", f"/runs/{run_id}/plan", {"text": "Keep it small"})
    await world.called("planner", times=2)
    await admin.rests(run_id, "awaiting_approval")

    stale = await admin("POST", f"/runs/{run_id}/build", {"revision": 1})
    assert (stale.status, "being replaced" in stale.text) == (409, True)
    await admin.ok("POST", f"/runs/{run_id}/build", {"revision": 2})
    await admin.rests(run_id, "blocked")
    await admin.ok("POST", f"/runs/{run_id}/answer", {"text": "Slate"})
    run = await admin.rests(run_id, "awaiting_feedback")

    (pull,) = world.repo.pulls
    assert (run["title"], run["issue"], run["pr"], run["branch"]) == ("Add dark mode", None, pull.number, pull.head)
    assert "Closes" not in pull.body
    assert "At night." in world.agents.calls("planner")[0].prompt
    assert (await admin.ok("GET", f"/runs/{run_id}/report"))["pr_url"].endswith(f"{world.repo.name}/pull/{pull.number}")
    await pull.merge()
    await admin.rests(run_id, "done")


async def test_pages_miss_and_repeat_nothing_while_runs_come_and_go(world, admin):
    started = [await admin.start(world.repo.name, f"Goal {number}") for number in range(5)]
    for each in started:
        await admin.rests(each, "awaiting_approval")
    pages, query = [], {"repo": world.repo.name, "limit": 2}

    while "next" in (page := await admin.ok("GET", "/runs", params=query)):
        pages.append([each["id"] for each in page["runs"]])
        query["before"] = page["next"]
        await admin.ok("POST", f"/runs/{pages[-1][-1]}/stop")
        await admin.ok("DELETE", f"/runs/{pages[-1][-1]}")
        await admin.rests(await admin.start(world.repo.name), "awaiting_approval")

    assert [*pages, [each["id"] for each in page["runs"]]] == [started[:2:-1], started[2:0:-1], started[:1]]


async def test_a_repeated_key_does_nothing_again_even_after_a_restart(world):
    server = world.configure()
    caller, other = await Rest.of(server), await Rest.of(server)
    body, key = {"goal": "Go", "repo": world.repo.name, "images": [PNG]}, {"Idempotency-Key": "order-1"}

    at_once = await asyncio.gather(*(caller.ok("POST", "/runs", body, headers=key) for _ in range(4)))
    await server.kill()
    await server.start()
    later = await caller.ok("POST", "/runs", body, headers=key)

    assert {each["run"]["id"] for each in (*at_once, later)} == {each["id"] for each in await world.runs()}
    assert len(await world.runs()) == 1
    for change in ({"goal": "Stay"}, {"images": [base64.b64encode(base64.b64decode(PNG) + b"1").decode()]}):
        changed = await caller("POST", "/runs", body | change, headers=key)
        assert (changed.status, "Idempotency-Key" in changed.text) == (422, True)
    assert (await other.ok("POST", "/runs", body, headers=key))["run"]["id"] != later["run"]["id"]


async def test_a_run_can_be_deleted_the_moment_it_is_stopped(world, shop):
    """Its coder is then still saving its work, and its notifications are still going out."""
    server = world.configure(server={"notify_command": "true"}, execution={"sweep_seconds": 0.2})
    admin = await Rest.of(server)
    world.agents.script("coder", Act({"t1.txt": "half"}, sh=f"touch {world.scratch}/written; sleep 600"))
    at_work = await admin.start(shop.path, build=True)
    await eventually("the coder to write", (world.scratch / "written").exists)

    for run_id in (at_work, await admin.start(shop.path)):
        await admin.ok("POST", f"/runs/{run_id}/stop")
        await admin.ok("DELETE", f"/runs/{run_id}")

    await eventually("their folders to go", lambda: not list(server.home.glob("cache/runs/*")))
    assert await server.stop() == 0
    assert "Traceback" not in server.log
    assert not server.query("SELECT 1 FROM runs UNION SELECT 1 FROM bundles UNION SELECT 1 FROM outbox")


async def test_a_refusal_does_not_use_up_its_key(world, admin):
    await admin.rests(run_id := await admin.start(world.repo.name), "awaiting_approval")
    key = {"Idempotency-Key": "again"}
    assert (await admin("POST", f"/runs/{run_id}/resume", headers=key)).status == 409
    await admin.ok("POST", f"/runs/{run_id}/stop")

    assert (await admin.ok("POST", f"/runs/{run_id}/resume", headers=key))["run"]["state"] == "awaiting_approval"


async def test_a_stream_goes_on_from_the_last_id_with_no_gap_and_no_repeat(world, admin):
    await admin.rests(run_id := await admin.start(world.repo.name), "awaiting_approval")
    async with admin.stream(run_id) as events:
        heard = [await anext(events), await anext(events)]

    async with admin.stream(run_id, **{"Last-Event-ID": heard[-1]["id"]}) as events:
        await admin.ok("POST", f"/runs/{run_id}/build")
        while json.loads(heard[-1]["data"])["text"] != "awaiting_feedback":
            heard.append(await anext(events))

    paged = []
    while page := (await admin.ok("GET", f"/runs/{run_id}/events?limit=7&after={paged[-1]['id'] if paged else 0}"))[
        "events"
    ]:
        paged += page
    assert [json.loads(each["data"]) for each in heard] == paged
    assert [(each["id"], each["event"]) for each in heard] == [(str(each["id"]), each["kind"]) for each in paged]


async def test_one_token_cannot_hold_streams_without_end(world, admin):
    await admin.rests(run_id := await admin.start(world.repo.name), "awaiting_approval")
    viewer, path = await Rest.of(world.server, "viewer"), f"/runs/{run_id}/events"

    async with AsyncExitStack() as held:
        for _ in range(32):
            await held.enter_async_context(viewer.stream(run_id))
        async with viewer.request("GET", path, {"Accept": "text/event-stream"}) as one_more:
            assert one_more.status == 429
        async with admin.stream(run_id) as events:
            assert await anext(events)


async def test_a_flood_is_refused_and_holds_nobody_else_up(world, admin):
    flooder, refused = await Rest.of(world.server, "viewer"), None

    for _ in range(100):
        answers = await asyncio.gather(*(flooder("GET", "/audit") for _ in range(90)))
        if refused := next((each for each in answers if each.status == 429), None):
            break

    assert refused
    assert int(refused.headers["Retry-After"]) >= 1
    assert (await admin("GET", "/runs")).status == 200


@pytest.mark.parametrize("chunked", [False, True])
async def test_a_body_past_the_limit_is_refused(admin, chunked):
    async def pieces():
        for _ in range(17):
            yield b" " * 2**20

    headers = {} if chunked else {"Content-Length": str(17 * 2**20)}
    answer = await admin("POST", "/runs", data=pieces(), headers=headers)

    assert (answer.status, answer.json["error"]) == (413, "A request may have 16 MB at most.")


BAD_RUNS = [
    ("goal", None),
    ("goal", " \n"),
    ("goal", "a\0b"),
    ("goal", "x" * 48_001),
    ("repo", ""),
    ("repo", "never-heard-of"),
    ("repo", "a/b/c"),
    ("repo", "/no/such/folder"),
    ("repo", "nobody/nothing"),
    ("build", "perhaps"),
    ("base", "absent"),
    ("base", "--upload-pack=x"),
    ("workflow", "absent"),
    ("budget", "lots"),
    ("budget", 10**6),
    ("tokens", -1),
    ("parallel", 0),
    ("planner", "nobody"),
    ("coder", "scripted:-x"),
    ("images", ["not base64"]),
    ("images", [base64.b64encode(b"no image").decode()]),
    ("colour", "red"),
]


@pytest.mark.parametrize(("field", "value"), BAD_RUNS, ids=[f"{field}={value!r:.20}" for field, value in BAD_RUNS])
async def test_a_bad_field_of_a_new_run_is_named(world, admin, field, value):
    answer = await admin("POST", "/runs", {"goal": "Go", "repo": world.repo.name, field: value})

    assert answer.status == 422, answer.text
    assert answer.json["error"].lstrip("`").startswith(field)
    assert not await world.runs()


async def test_other_bad_input_is_named(world, admin):
    await admin.rests(run_id := await admin.start(world.repo.name), "awaiting_approval")
    run = f"/runs/{run_id}"
    cases = [
        ("limit", "GET", "/runs?limit=0", {}),
        ("state", "GET", "/runs?state=asleep", {}),
        ("before", "GET", "/runs?before=yesterday", {}),
        ("page", "GET", "/runs?page=2", {}),
        ("after", "GET", f"{run}/events?after={2**70}", {}),
        ("Last-Event-ID", "GET", f"{run}/events", {"headers": {"Last-Event-ID": "first"}}),
        ("Idempotency-Key", "POST", f"{run}/stop", {"headers": {"Idempotency-Key": "k" * 2000}}),
        ("revision", "POST", f"{run}/build", {"body": {"revision": 9}}),
        ("base", "POST", f"{run}/build", {"body": {"base": "absent"}}),
        ("days", "POST", "/cleanup", {"data": '{"days": NaN}'}),
        ("role", "POST", "/tokens", {"body": {"name": "a", "role": "king"}}),
        ("name", "POST", "/tokens", {"body": {"name": "terminal"}}),
        ("body", "POST", "/runs", {"data": "{"}),
        ("body", "POST", "/runs", {"data": b'{"goal": "\xff"}'}),
        ("body", "POST", "/runs", {"data": "[" * 10_000}),
        (
            "body",
            "POST",
            "/runs",
            {"data": "not packed", "headers": {"Content-Encoding": "gzip", "Connection": "close"}},
        ),
    ]

    for field, method, path, options in cases:
        answer = await admin(method, path, **options)
        assert (answer.status, answer.json["error"].lstrip("`")[: len(field)]) == (422, field), answer.text
    assert (await admin.ok("GET", run))["state"] == "awaiting_approval"


async def test_what_is_not_there_is_refused_in_json_too(world, admin):
    async def asked(method, path):
        url, headers = URL(f"{world.server.url}/api/v1{path}", encoded=True), {"Authorization": f"Bearer {admin.token}"}
        async with world.server.session.request(method, url, headers=headers) as reply:
            return reply.status, bool((await reply.json())["error"])

    for path in ("/runs/zz", "/runs/%ff", "/runs/%00", "/runs/", "/runs/r_1/undo", "/nothing"):
        assert await asked("GET", path) == (404, True), path
    assert await asked("PUT", "/runs") == (405, True)
