"""One server for each home: in the background, or hosted for as long as the command line's runs need it."""

import asyncio
import os
import signal

import pytest
from aiohttp import web

from tests.kit.agents import Act, hangs
from tests.kit.server import eventually


@pytest.fixture
def held(world):
    """Coders wait for this."""
    world.agents.script("coder", Act({"t1.txt": "dark\n"}, until=(release := asyncio.Event())))
    return release


def begin(terminal, shop, goal="Go"):
    return terminal.start("run", goal, "--repo", shop.path, "--yes", "--json")


async def test_run_hosts_a_server_for_as_long_as_it_lasts(world, terminal, shop):
    shipmate = terminal.alone()

    run = await shipmate.builds(shop)

    await eventually("the server to go", lambda: not shipmate.contact)
    assert (await shipmate("list", "--json")).json == {"runs": [run]}
    assert (await shipmate("show", run["id"], "--json")).json == run
    assert "+t1, call 1" in (await shipmate("diff", run["id"])).out
    assert (await shipmate("server", "status", status=3)).err


async def test_the_hosted_server_neither_asks_nor_hears_github(world, terminal, shop, held, aiohttp_raw_server):
    asked = []

    async def note(request):
        asked.append(request.path)
        return web.json_response([])

    url = f"http://127.0.0.1:{(await aiohttp_raw_server(note)).port}"
    world.configure(github={"api_url": url}, execution={"reconcile_seconds": 0.5}).write_config()
    running = begin(terminal, shop)
    await world.called("coder")
    async with world.server.session.post(f"{terminal.contact['url']}/webhooks/github") as reply:
        assert reply.status == 404
    held.set()
    await running.ends()

    assert not asked
    await terminal("server", "start")
    await eventually("a full server to ask", lambda: asked)


async def test_two_runs_at_once_share_a_server_and_ctrl_c_takes_neither_down(world, terminal, shop, held):
    shipmate = terminal.alone()
    first, second = begin(shipmate, shop, "One"), begin(shipmate, shop, "Two")
    await world.called("coder", times=2)
    hosted, ids = shipmate.contact, [await each.run_id() for each in (first, second)]

    # Either may be the one that started the server.
    for running, run_id in zip((first, second), ids, strict=True):
        running.ctrl_c()
        assert f"shipmate watch {run_id}" in (await running.ends(130)).err

    assert (shipmate.contact, len(world.agents.alive())) == (hosted, 2)
    held.set()
    assert [(await shipmate("watch", each, "--json")).json["branch"] for each in ids] == [
        "shipmate/one",
        "shipmate/two",
    ]
    assert len(world.agents.calls("coder")) == 2


async def test_the_run_that_ends_first_leaves_the_server_to_the_other(world, terminal, shop, held):
    shipmate = terminal.alone()
    host = begin(shipmate, shop)
    await world.called("coder")
    world.agents.script("coder", Act({"t1.txt": "later\n"}, until=(later := asyncio.Event())))
    guest = begin(shipmate, shop)
    await world.called("coder", times=2)

    held.set()
    await host.ends()
    later.set()

    assert shop("show", f"{(await guest.ends()).json['branch']}:t1.txt") == "later"
    assert len(world.agents.calls("coder")) == 2


async def test_start_status_and_stop(world, terminal):
    shipmate = terminal.alone()
    assert (await shipmate("server", "stop")).out == "No server is running.\n"

    said = [each.out for each in await asyncio.gather(shipmate("server", "start"), shipmate("server", "start"))]

    url, pid = map(shipmate.contact.get, ("url", "pid"))
    assert all(url in each for each in said)
    assert (world.server.home / "server.json").stat().st_mode & 0o777 == 0o600
    assert "Another server is already running" in await world.server.refusal()
    assert (await shipmate("server", "status", "--json")).json == {"url": url, "pid": pid, "passing": False, "busy": 0}
    assert (await shipmate("server", "stop")).out == "Stopped.\n"
    assert not shipmate.contact


async def test_a_server_that_cannot_start_says_why(terminal, shop):
    shipmate = terminal.alone(execution={"max_paralel": 2})

    for command in (["server", "start"], ["run", "Go", "--repo", shop.path]):
        assert "max_parallel" in (await shipmate(*command, status=2)).err


async def test_start_takes_over_from_a_hosted_server_under_a_run(world, terminal, shop, held):
    shipmate = terminal.alone()
    running = begin(shipmate, shop)
    await world.called("coder")

    await shipmate("server", "start")
    held.set()

    assert (await running.ends()).json["state"] == "awaiting_feedback"
    assert not shipmate.contact["passing"]


async def test_stop_stays_stopped_and_a_mere_look_starts_no_agent(world, terminal, shop):
    world.agents.script("coder", hangs(), Act({"t1.txt": "dark\n"}))
    shipmate = terminal.alone()
    running = begin(shipmate, shop)
    await world.called("coder")
    run_id = await running.run_id()

    await shipmate("server", "stop")

    assert f"shipmate watch {run_id}" in (await running.ends(3)).err
    for command, said in {"status": "Building.", "tasks": "Write part t1", "logs": "state: building"}.items():
        assert said in (await shipmate(command, run_id)).out
    assert (shipmate.contact, len(world.agents.calls("coder")), world.agents.alive()) == (None, 1, [])
    assert (await shipmate("watch", run_id, "--json")).json["state"] == "awaiting_feedback"


async def test_a_server_that_was_killed_is_not_mistaken_for_a_live_one(terminal, shop):
    shipmate = terminal.alone()
    await shipmate("server", "start")
    os.kill(shipmate.contact["pid"], signal.SIGKILL)
    await eventually("the lock to be free", lambda: not shipmate.contact)

    await shipmate("server", "status", status=3)
    assert (await shipmate.builds(shop))["state"] == "awaiting_feedback"


async def test_config_names_another_file_and_is_never_passed_over(world, terminal, shop):
    shipmate = terminal.alone(execution={"branch_prefix": "other/"})
    other = (world.server.home / "config.toml").rename(world.folder / "other.toml")
    await shipmate("server", "start", "--config", "other.toml", cwd=world.folder)
    (third := world.folder / "third.toml").touch()

    assert (await shipmate.builds(shop, "--config", other))["branch"] == "other/add-dark-mode"
    assert "another configuration" in (await shipmate("run", "Go", "--config", third, status=2)).err
