"""`shipmate serve` as its operator meets it: starting, its doors, its logs and its database."""

import hmac
import json
import shutil
import socket
import stat
import uuid
from datetime import datetime
from urllib.parse import urlencode

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store.database import Store
from bot.store.tables import metadata
from tests.kit.agents import Act
from tests.kit.github import WEBHOOK_SECRET
from tests.kit.server import eventually


def signed(body, secret=WEBHOOK_SECRET, digest="sha256"):
    return f"{digest}={hmac.new(secret.encode(), body, digest).hexdigest()}"


async def post(world, body, **changed):
    """The status for a comment's delivery, rightly signed but for these headers. None leaves a header out."""
    headers = {"Content-Type": "application/json", "X-GitHub-Event": "issue_comment"}
    headers |= {"X-GitHub-Delivery": str(uuid.uuid4()), "X-Hub-Signature-256": signed(body)}
    headers |= {name.replace("_", "-"): value for name, value in changed.items()}
    headers = {name: value for name, value in headers.items() if value is not None}
    async with world.server.session.post(await world.repo.hook_url(), data=body, headers=headers) as reply:
        return reply.status


async def status(world, path, authorization=None):
    headers = {"Authorization": authorization} if authorization else {}
    async with world.server.session.get(world.server.url + path, headers=headers) as reply:
        return reply.status


def stored(world):
    return world.server.query("SELECT id FROM inbox WHERE delivery ->> '$.thread.repo' = ?", world.repo.name)


def body_of(delivery):
    return json.dumps(delivery.payload).encode()


async def test_with_nothing_configured_it_starts_and_says_what_to_set_up(world):
    server = world.configure()
    server.config = {"server": {"port": 0}}
    server.env["PATH"] = str(server.user_home)
    await server.start()

    assert await status(world, "/healthz") == 200
    assert await server.get("/api/v1/runs") == {"runs": []}
    assert await post(world, b"{}") == 404
    assert await server.stop() == 0
    for advice in ("shipmate init", "Install Claude Code", "Install the package `bubblewrap`"):
        assert advice in server.log


async def test_without_a_webhook_secret_there_is_no_webhook_door(world):
    server = world.configure()
    server.env["WEBHOOK_SECRET"] = ""
    body = body_of(world.repo.open_issue().typed("/build"))

    assert await post(world, body, X_Hub_Signature_256=signed(body, "")) == 404
    assert await post(world, body, X_Hub_Signature_256=None) == 404
    assert stored(world) == []


SIGNATURES = {
    "missing": lambda body: {"X_Hub_Signature_256": None},
    "empty": lambda body: {"X_Hub_Signature_256": "sha256="},
    "another secret": lambda body: {"X_Hub_Signature_256": signed(body, "another")},
    "another body": lambda body: {"X_Hub_Signature_256": signed(body + b" ")},
    "not ASCII": lambda body: {"X_Hub_Signature_256": "sha256=" + "é" * 64},
    "SHA-1 alone": lambda body: {"X_Hub_Signature_256": None, "X_Hub_Signature": signed(body, digest="sha1")},
    "SHA-1 in its place": lambda body: {"X_Hub_Signature_256": signed(body, digest="sha1")},
    "SHA-1 beside a wrong one": lambda body: {
        "X_Hub_Signature_256": signed(body, "another"),
        "X_Hub_Signature": signed(body, digest="sha1"),
    },
}


@pytest.mark.parametrize("headers", SIGNATURES.values(), ids=SIGNATURES)
async def test_a_delivery_with_a_bad_signature_is_refused(world, headers):
    body = body_of(world.repo.open_issue().typed("/build"))
    assert await post(world, body, **headers(body)) == 401
    assert stored(world) == []


MALFORMED = {
    "not JSON": (b"{", {}),
    "not UTF-8": (b'{"action": "\xff"}', {}),
    "empty": (b"", {}),
    "a list": (b"[]", {}),
    "nested without end": (b"[" * 100_000, {}),
    "no comment": (b'{"action": "created"}', {}),
    "a null comment": (b'{"action": "created", "comment": null}', {}),
    "another type": (b"{}", {"Content_Type": "text/plain"}),
    "an unknown charset": (b"{}", {"Content_Type": "application/json; charset=klingon"}),
    "a form with no payload": (b"a=b", {"Content_Type": "application/x-www-form-urlencoded"}),
    "no event": (b"{}", {"X_GitHub_Event": None}),
    "no id": (b"{}", {"X_GitHub_Delivery": None}),
}


@pytest.mark.parametrize(("body", "headers"), MALFORMED.values(), ids=MALFORMED)
async def test_a_malformed_delivery_is_the_senders_fault(world, body, headers):
    assert await post(world, body, **headers) == 400


async def test_events_that_ask_for_nothing_are_acknowledged_and_not_stored(world):
    assert await post(world, b'{"zen": "Made up."}', X_GitHub_Event="ping") == 200
    assert await post(world, body_of(world.repo.open_issue().typed("Thanks!"))) == 200
    assert stored(world) == []


async def test_a_form_encoded_delivery_works(world):
    issue = world.repo.open_issue()
    body = urlencode({"payload": json.dumps(issue.typed("/shipmate help").payload)}).encode()
    assert await post(world, body, Content_Type="application/x-www-form-urlencoded") == 202
    await world.hears(issue, "/feedback")


async def test_a_delivery_of_two_megabytes_works_and_counts_once(world):
    issue = world.repo.open_issue()
    delivery = issue.typed("/shipmate help")
    delivery.payload["repository"]["description"] = "x" * 2**21
    for _ in range(2):
        assert await world.repo.post(delivery) == 202
        assert stored(world) == [(delivery.key,)]
    await world.quiet()
    assert len(issue.said) == 1


async def test_half_a_surrogate_pair_and_a_null_do_not_lose_the_command(world):
    pull = await world.build("/build keep \ud83d it \0 small", title="Dark \ud83d mode \0", body="\0 \ud83d")
    assert pull.head == "shipmate/1-dark-mode"
    assert "keep \ufffd it \ufffd small" in world.agents.calls("planner")[0].prompt


async def test_the_api_needs_the_token_that_only_the_operator_can_read(world):
    await world.repo.hook_url()
    token = world.server.token
    for path in ("/api/v1/runs", "/api/v1/runs/r_none"):
        for wrong in (None, "Bearer", "Bearer wrong", f"Bearer {token[:-1]}", token, f"Basic {token}", "Bearer é"):
            assert await status(world, path, wrong) == 401
    assert await status(world, "/api/v1/runs", f"Bearer {token}") == 200
    assert await status(world, "/api/v1/runs/r_none", f"Bearer {token}") == 404
    for name in ("server.json", "shipmate.db", "shipmate.db-wal"):
        assert stat.S_IMODE((world.server.home / name).stat().st_mode) == 0o600, name


async def test_the_api_lists_runs_newest_first(world):
    world.agents.script("coder", Act({"t1.txt": "done\n"}, sh="""echo '{"usage": {"cost_usd": 0.42}}'"""))
    await world.build()
    await world.rests("awaiting_approval", await world.begin("/plan", title="Add a cart"))

    planned, built = await world.runs()

    shared = {"repo": world.repo.name, "risk": "low", "proof": "no_test_gate"}
    task = {"id": "t1", "title": "Write part t1"}
    expected = {"state": "awaiting_feedback", "title": "Add dark mode", "issue": 1, "pr": 2, "cost_usd": 0.42}
    expected |= {"branch": "shipmate/1-add-dark-mode", "tasks": [task | {"state": "done"}]}
    assert built == built | shared | expected
    expected = {"state": "awaiting_approval", "title": "Add a cart", "issue": 3, "pr": None, "cost_usd": None}
    assert planned == planned | shared | expected | {
        "branch": None,
        "risk": None,
        "proof": None,
        "tasks": [task | {"state": "pending"}],
    }
    assert datetime.fromisoformat(built["created_at"]) < datetime.fromisoformat(planned["created_at"])
    assert await world.server.get(f"/api/v1/runs/{built['id']}") == built


async def test_a_second_server_in_one_home_is_refused_and_leaves_the_first_alone(world):
    await world.repo.hook_url()
    assert "already running" in await world.server.refusal()
    assert json.loads((world.server.home / "server.json").read_text())["token"] == world.server.token
    assert await status(world, "/healthz") == 200


async def test_a_mistyped_setting_is_named_with_the_nearest(world):
    said = await world.configure(execution={"max_paralel": 2}).refusal()
    assert "`execution.max_paralel`" in said
    assert "`max_parallel`" in said


async def test_a_port_in_use_is_named(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in await world.configure(server={"port": port}).refusal()
    assert not (world.server.home / "server.json").exists()


async def test_without_a_sandbox_nothing_runs_until_there_is_one(world):
    server = world.configure()
    (tools := world.folder / "tools").mkdir()
    for name in ("git", "sh", "rm", "cp", "tr", "mkdir"):
        (tools / name).symlink_to(shutil.which(name))
    server.env["PATH"] = str(tools)
    issue = await world.begin("/plan")

    await world.rests("paused")
    notice = await world.hears(issue, "the run is paused")
    for part in ("Install the package `bubblewrap`", 'backend = "container"', 'backend = "none"', "`/resume`"):
        assert part in notice
    assert world.agents.calls() == []

    (tools / "bwrap").symlink_to(shutil.which("bwrap"))
    await issue.comment("/resume")
    await world.rests("awaiting_approval")


async def test_a_run_is_on_the_record_and_no_secret_is(world, services):
    key = "made-up-agent-key-0123"
    server = world.configure(agents={"scripted": services.stage.agent("scripted") | {"env": {"TOOL_KEY": key}}})
    report = {"status": "done", "summary": "Added a palette."}
    world.agents.script(
        "coder",
        Act(sh='echo "cannot sign in with $TOOL_KEY" >&2', exit=1),
        Act({"t1.txt": "done\n"}, sh="echo thinking aloud", say=report),
    )
    issue = world.repo.open_issue()
    delivery = await issue.comment("/build")
    run = await world.rests("awaiting_feedback")
    await world.quiet()
    await eventually("the last line of the log", lambda: '"awaiting_feedback"' in server.log)

    calls = server.query("SELECT role, prompt, reply ->> 'ending', reply ->> 'text' FROM calls ORDER BY id")
    assert [each[:2] for each in calls] == [(each.role, each.prompt) for each in world.agents.calls()]
    assert [each[2] for each in calls] == ["answered", "crashed", "answered", "answered"]
    assert "Added a palette." in calls[2][3]
    heard = server.query("SELECT kind, text FROM events WHERE path LIKE '%/code'")
    assert ("stderr", "cannot sign in with [redacted]") in heard
    assert any(kind == "stdout" and "thinking aloud" in text for kind, text in heard)

    lines = [json.loads(line) for line in server.log.splitlines()]
    assert all({"event", "level", "timestamp"} <= each.keys() for each in lines)
    assert any((each.get("delivery"), each.get("run")) == (delivery.key, run["id"]) for each in lines)
    states = [each["state"] for each in lines if "state" in each and each["run"] == run["id"]]
    assert states == ["planning", "building", "awaiting_feedback"]

    kept = server.log.encode() + b"".join(each.read_bytes() for each in server.home.glob("shipmate.db*"))
    pem_line = services.key_path.read_text().splitlines()[1]
    for secret in (key, WEBHOOK_SECRET, server.token, pem_line, *services.github.tokens):
        assert secret.encode() not in kept


def test_the_migrations_make_the_tables_that_the_code_declares(tmp_path):
    store = Store(tmp_path / "shipmate.db")
    store.migrate()
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    store.close()


async def test_a_database_from_a_newer_version_is_refused(world):
    server = world.configure()
    server.query("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer Shipmate" in await server.refusal()


async def test_a_file_that_is_no_database_is_named(world):
    server = world.configure()
    (server.home / "shipmate.db").write_text("This is what a failed restore left behind.\n" * 100)
    assert "shipmate.db" in await server.refusal()
