"""What each release stored opens, whole, and its runs go on."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.home import opened
from tests.kit.rest import Rest
from tests.kit.world import World
from tests.stored.record import HERE, SECRET, shown

RECORDS = sorted(HERE.glob("*.sql"))


def test_every_migration_has_a_record():
    versions = HERE.parents[1].glob("bot/store/migrations/versions/[0-9]*.py")
    assert [each.stem for each in RECORDS] == sorted(each.stem.partition("_")[0] for each in versions)


@pytest.mark.parametrize("record", RECORDS, ids=lambda each: each.stem)
async def test_a_home_of_an_earlier_release(services, tmp_path, record):
    world, kept = World(services, tmp_path, "stored"), json.loads(record.with_suffix(".json").read_text())
    server = world.configure()
    with closing(sqlite3.connect(server.home / "shipmate.db")) as database:
        database.executescript(record.read_text())
    (server.home / "secret.key").write_text(kept["key"])
    (tmp_path / "bundle").write_bytes(bytes.fromhex(kept["bundle"]))
    world.git("fetch", "--quiet", str(tmp_path / "bundle"), "+refs/heads/*:refs/heads/*")
    for _ in range(max(run["issue"] for run in kept["runs"])):
        world.repo.open_issue()
    try:
        await server.start()
        now = await shown(api := Rest(server, kept["token"]))
        assert [{key: run[key] for key in kept["runs"][0]} for run in now["/runs"]["runs"]] == kept["runs"]
        assert all(now[f"/runs/{run['id']}/{part}"][part] for run in kept["runs"] for part in ("events", "calls"))

        planned, blocked, _ = kept["runs"]
        for run, command, body in ((blocked, "answer", {"text": "Navy"}), (planned, "build", {})):
            await api.ok("POST", f"/runs/{run['id']}/{command}", body)
            delivered = await api.rests(run["id"], "awaiting_feedback")
            assert world.git.changed(delivered["branch"])[-1] == "t2.txt"
        calls = world.agents.calls("coder", "t1")  # The blocked run had finished that task.
        assert {each.env["SHIPMATE_RUN_ID"] for each in calls} == {planned["id"]}
    finally:
        await world.close()
        del services.github.repos["stored"]
        world.scratch.rmdir()
    with opened(server.home) as home:
        assert home.vault.values() == {"KEPT": SECRET}
