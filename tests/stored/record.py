"""`pytest tests/stored/record.py` keeps a home as today's code writes it, for every later release to open."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.home import opened
from bot.store.tables import metadata
from tests.kit.agents import Act, asks, plans, task
from tests.kit.rest import Rest
from tests.kit.world import World

HERE = Path(__file__).parent
SECRET = "a made-up secret"


async def shown(api):
    runs = (await api.ok("GET", "/runs"))["runs"]
    paths = [f"/runs/{run['id']}/{part}" for run in runs for part in ("report", "events", "calls")]
    return {path: await api.ok("GET", path) for path in ("/runs", "/audit", *paths)}


async def test_record(services, tmp_path):
    world = World(services, tmp_path, "stored")
    server = world.configure(review={"panel": ["correctness"]})
    world.settings(gates={"test": "test -s t1.txt"})
    await world.iterate(pull := await world.build(), "/feedback Make the background darker than the text")
    await pull.merge()
    await world.rests("done")
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", asks("Which blue?"), Act({"t2.txt": "navy\n"}))
    await world.rests("blocked", await world.begin(title="Paint it"))
    await world.plan(title="Add a footer")
    await world.quiet()
    api = await Rest.of(server, days=3650)
    await server.stop()
    with opened(server.home) as home:
        home.vault.set("KEPT", SECRET, "operator")

    with closing(sqlite3.connect(server.home / "shipmate.db")) as database:
        database.execute("UPDATE tokens SET expires_at = 1e10")
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if name not in (*metadata.tables, "alembic_version", "sqlite_sequence"):
                database.execute(f"DROP TABLE {name}")  # DBOS's, which hold nothing once every run rests.
        database.commit()
        (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
        (HERE / f"{revision}.sql").write_text("\n".join(database.iterdump()) + "\n")
    await server.start()
    bundle = world.git.raw("bundle", "create", "-", "--all").hex()
    beside = {"token": api.token, "key": (server.home / "secret.key").read_text(), "bundle": bundle}
    listed = (await shown(api))["/runs"]
    (HERE / f"{revision}.json").write_text(json.dumps(beside | listed, indent=1) + "\n")
    await world.close()
