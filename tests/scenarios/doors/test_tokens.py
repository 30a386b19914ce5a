"""Tokens, and the audit log of what was done with them."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

from tests.kit.rest import Rest
from tests.kit.server import eventually


async def test_a_token_is_shown_once_stored_as_a_hash_and_revoked_at_once(world, shipmate):
    name = world.repo.owner
    token = (await shipmate("token", "create", name, "--role", "operator", "--days", "7")).out.strip()
    holder = Rest(world.server, token)
    await holder.rests(await holder.start(world.repo.name), "awaiting_approval")

    (listed,) = [each for each in (await shipmate("token", "list", "--json")).json["tokens"] if each["name"] == name]
    made, expires = (datetime.fromisoformat(listed.pop(key)) for key in ("created_at", "expires_at"))
    assert listed == {"name": name, "role": "operator"}
    assert abs(expires - made - timedelta(days=7)) < timedelta(minutes=1)
    with closing(sqlite3.connect(world.server.home / "shipmate.db")) as database:
        assert token.removeprefix("smt_") not in "".join(database.iterdump()) + world.server.log
    assert "already" in (await shipmate("token", "create", name, status=1)).err

    await shipmate("token", "revoke", name)

    assert (await holder("GET", "/runs")).status == 401
    assert "no such token" in (await shipmate("token", "revoke", name, status=1)).err


async def test_a_token_expires(world):
    lasting, fleeting = [await Rest.of(world.server, "viewer", days=days) for days in (1, 1e-7)]

    async def refused():
        return (await fleeting("GET", "/runs")).status == 401

    await eventually("the token to expire", refused)
    assert (await lasting("GET", "/runs")).status == 200


async def test_the_stored_hash_is_no_token(world, admin):
    ((stored,),) = world.server.query("SELECT hash FROM tokens WHERE name = ?", admin.name)

    assert (await Rest(world.server, stored)("GET", "/runs")).status == 401


async def test_a_revoked_token_s_stream_gets_nothing_more(world, admin):
    viewer, run_id = await Rest.of(world.server, "viewer"), await admin.start(world.repo.name)
    await admin.rests(run_id, "awaiting_approval")
    last = (await admin.ok("GET", f"/runs/{run_id}/report"))["last_event"]

    async with viewer.stream(run_id, **{"Last-Event-ID": str(last)}) as events:
        await admin.ok("DELETE", f"/tokens/{viewer.name}")
        await admin.ok("POST", f"/runs/{run_id}/stop")

        assert [each async for each in events] == []


async def test_every_change_and_every_refusal_is_in_the_audit_log(world, admin, shipmate):
    operator = await Rest.of(world.server, "operator")
    await operator.rests(run_id := await operator.start(world.repo.name), "awaiting_approval")
    for name in ("status", "resume", "land", "stop"):
        await operator("POST", f"/runs/{run_id}/{name}")
    await admin.ok("DELETE", f"/runs/{run_id}")
    await admin.ok("POST", "/budget/reset")
    await admin.ok("DELETE", f"/tokens/{operator.name}")
    await world.asks(world.repo.open_issue(), "/plan", by="triager")

    entries = (await shipmate("audit", "--json", "--limit", "9")).json["entries"][::-1]

    theirs, ours = f"token:{operator.name}", f"token:{admin.name}"
    assert [(each["actor"], each["action"], each["outcome"].partition(":")[0]) for each in entries] == [
        ("token:terminal", "token create (operator)", "accepted"),
        (theirs, "plan", "accepted"),
        (theirs, "resume", "refused"),
        (theirs, "POST /runs/{id}/land", "refused"),
        (theirs, "stop", "accepted"),
        (ours, "delete", "accepted"),
        (ours, "budget reset", "accepted"),
        (ours, "token revoke", "accepted"),
        ("triager", "plan", "refused"),
    ]
    assert [entries[at]["run_id"] for at in (1, 2, 4, 5)] == [run_id] * 4
    older = await admin.ok("GET", f"/audit?before={entries[2]['id']}&limit=2")
    assert older["entries"] == [entries[1], entries[0]]
