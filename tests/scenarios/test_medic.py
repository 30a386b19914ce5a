"""Deadlines, and the sweep for what has stopped moving."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.kit.agents import Act, approves, hangs, plans, task
from tests.kit.server import Server, eventually
from tests.scenarios.test_budgets import notices


def damage(server, sql, *values):
    with closing(sqlite3.connect(server.home / "shipmate.db", timeout=30)) as connection, connection:
        assert connection.execute(sql, values).rowcount


def lose(server, run):
    """The engine loses track of the run's steps."""
    lost = "UPDATE workflow_status SET status = 'ERROR' WHERE status = 'PENDING' AND workflow_uuid LIKE ?"
    damage(server, lost, f"{run['id']}/%")


@pytest.fixture(scope="module")
async def sweeping(services, tmp_path_factory):
    config = services.config() | {"execution": {"sweep_seconds": 0.1}}
    yield (server := Server(tmp_path_factory.mktemp("sweep"), services.session, config))
    if server.running:
        await server.kill()


@pytest.fixture
async def swept(world, sweeping, services):
    """A world on the one server that sweeps often."""
    world.server = sweeping
    yield world
    print(sweeping.log[-3000:])
    assert "Traceback" not in sweeping.log
    world.server = services.server


async def test_an_agent_that_is_silent_or_endless_is_ended_and_the_next_attempt_has_its_work(world):
    world.configure(execution={"stall_seconds": 2, "agent_seconds": 3})
    world.settings(max_review_cycles=2)
    stubborn = "trap '' TERM; setsid sleep 600 & "
    silent = Act({"one.txt": "1\n"}, sh=f"{stubborn} echo Thinking; sleep 600")
    endless = Act({"two.txt": "2\n"}, sh=f"{stubborn} while :; do printf .; sleep 0.2; done")
    world.agents.script("coder", silent, endless, Act())
    issue = await world.begin()

    notice = await world.hears(issue, "the run failed")
    assert "The coder was ended after 2 s of silence (`stall_seconds`)." in notice
    assert "Thinking" in notice
    assert "The coder was ended after 3 s of work (`agent_seconds`)." in notice
    assert not world.agents.alive()
    assert "one.txt" in world.agents.calls("coder")[1].files
    assert "cost unknown" in await world.asks(issue, "/status")

    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["one.txt", "two.txt"]


async def test_lost_steps_are_retried_resumed_or_completed_and_none_is_an_attempt(swept):
    world, begun = swept, swept.scratch / "begun"
    world.settings(max_review_cycles=1)
    world.agents.script("planner", hangs(), plans(task("t1")))
    world.agents.script("coder", Act({"half.txt": "half\n"}, sh=f"touch {begun}; sleep 600"), Act())
    world.agents.script("reviewer", hangs())
    issue = await world.begin()

    await world.called("planner")
    lose(world.server, run := (await world.runs())[0])
    await world.hears(issue, "/plan` had stopped moving, so I retried it.")

    await eventually("the coder to begin", begun.exists)
    lose(world.server, run)
    await world.hears(issue, "/code` had stopped moving, so I resumed it from its saved work.")

    await world.called("reviewer")
    memo = json.dumps({"reply": {"ending": "answered", "text": json.dumps(approves().say)}})
    damage(world.server, "UPDATE steps SET memo = ? WHERE run_id = ? AND uses = 'review'", memo, run["id"])
    lose(world.server, run)
    await world.hears(issue, "so I completed it from the answer that the agent had already given.")

    assert world.git.changed((await world.rests("awaiting_feedback"))["branch"]) == ["half.txt"]
    assert len(world.agents.calls("reviewer")) == 1
    assert not world.agents.alive()


async def test_a_step_that_keeps_stopping_fails_or_pauses_if_it_holds_work(swept):
    world = swept
    world.agents.script("planner", *[hangs()] * 4, plans(task("t1")))
    mark = f"echo >> lines.txt; cp lines.txt {world.scratch}; sleep 600"
    world.agents.script("coder", *[Act(sh=mark)] * 4, Act())
    issue = await world.begin()

    for times in (1, 2, 3, 4):
        await world.called("planner", times=times)
        lose(world.server, (await world.runs())[0])
    await world.hears(issue, "so I failed it.")
    assert "stopped moving 4 times" in await world.hears(issue, "the run failed")

    await issue.comment("/resume")
    copy = world.scratch / "lines.txt"
    for times in (1, 2, 3, 4):
        await eventually("a line", lambda times=times: copy.exists() and len(copy.read_text()) == times)
        lose(world.server, (await world.runs())[0])
    assert "stopped moving 4 times" in await world.hears(issue, "the run is paused")

    await issue.comment("/resume")
    assert world.git.read((await world.rests("awaiting_feedback"))["branch"], "lines.txt") == b"\n" * 4


async def test_a_lost_timer_and_a_stale_state_are_mended_even_beside_a_run_beyond_help(swept):
    world = swept
    await world.plan()
    ruined = (await world.runs())[0]["id"]
    world.agents.script("coder", Act(exit=75), Act({"t1.txt": "done\n"}))
    issue = await world.begin("/build --coder scripted:spent")
    run = await world.rests("paused", issue)
    await eventually("the notice", lambda: notices(issue))
    damage(world.server, "UPDATE runs SET state = 'building', workflow = '{}' WHERE id = ?", ruined)

    damage(world.server, "DELETE FROM quotas")
    overdue = "UPDATE steps SET wait = json_set(wait, '$.until', 1) WHERE run_id = ? AND status = 'waiting'"
    damage(world.server, overdue, run["id"])
    await world.hears(issue, "was overdue, so I resumed it.")
    await world.rests("awaiting_feedback", issue)

    damage(world.server, "UPDATE runs SET state = 'building' WHERE id = ?", run["id"])
    await world.hears(issue, "The run had stopped moving, so I completed it.")
    await world.rests("awaiting_feedback", issue)
    assert len(world.repo.pulls) == 1
    assert ruined in next(line for line in world.server.log.splitlines() if "could not mend" in line)
    damage(world.server, "DELETE FROM runs WHERE id = ?", ruined)


async def test_finished_workspaces_are_removed_and_a_live_one_is_kept(swept):
    world, folder = swept, swept.server.home / "cache" / "runs"
    delivered = await world.begin()
    await world.rests("awaiting_feedback", delivered)
    world.agents.script("coder", Act({"half.txt": "half\n"}, sh=f"touch {world.scratch}/$SHIPMATE_RUN_ID; sleep 600"))
    stopped, live = await world.begin(), await world.begin()
    await eventually("both coders to begin", lambda: len(list(world.scratch.iterdir())) == 2)
    await stopped.comment("/stop")
    ids = {each["issue"]: each["id"] for each in await world.runs()}
    for name in (ids[delivered.number], "r_unknown"):
        (folder / name / "left").mkdir(parents=True, exist_ok=True)

    ours = {*ids.values(), "r_unknown"}
    await eventually("the sweep", lambda: {each.name for each in folder.iterdir()} & ours == {ids[live.number]})
    await eventually("the trash to be emptied", lambda: not list(folder.with_name("trash").iterdir()))

    world.agents.script("coder", Act())
    await stopped.comment("/resume")
    assert world.git.changed((await world.rests("awaiting_feedback", stopped))["branch"]) == ["half.txt"]
    assert list((folder / ids[live.number]).glob("*/*/half.txt"))
    await live.comment("/stop")


async def test_the_sweep_keeps_work_that_a_kill_left_unsaved_in_a_stopped_run(world):
    server, begun = world.configure(execution={"sweep_seconds": 0.1}), world.scratch / "begun"
    world.agents.script("coder", Act({"half.txt": "half\n"}, sh=f"touch {begun}; sleep 600"), Act())
    issue = await world.begin()
    await eventually("the coder to begin", begun.exists)
    server.freeze("INSERT ON bundles", "1")
    await issue.comment("/stop")
    await eventually("the stop", lambda: server.query("SELECT 1 FROM runs WHERE state = 'stopped'"))
    await server.kill()
    server.thaw()
    await server.start()
    for _ in range(2):  # The sweep that removes the second began after the first had ended.
        (stray := server.home / "cache" / "runs" / "r_unknown").mkdir()
        await eventually("a sweep", lambda: not stray.exists())

    await issue.comment("/resume")
    assert world.git.changed((await world.rests("awaiting_feedback"))["branch"]) == ["half.txt"]
