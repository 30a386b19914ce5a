import asyncio
import re
import signal

import pytest

from tests.kit.agents import Act, asks, hangs, plans, task
from tests.kit.screen import Screen

CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


@pytest.fixture
async def terminal(world):
    """Opens `shipmate` in a local repository."""
    await world.configure().start()
    opened = []

    def open_one(*args):
        opened.append(Screen(world.server, *args, cwd=world.git.path))
        return opened[-1]

    yield open_one
    for each in opened:
        print(each.text)
        each.process.close(force=True)


async def runs(world):
    return (await world.server.get("/api/v1/runs"))["runs"]


async def test_a_conversation_from_a_goal_to_a_second_round(world, terminal):
    world.agents.script("planner", plans(task("t1"), summary="First idea."), plans(task("t1"), task("t2", "t1")))
    screen = terminal()

    assert "First idea." in await screen.say("Add the shop's \"dark\" theme; don't run $(touch x)")
    assert "Add the shop's \"dark\" theme; don't run $(touch x)" in world.agents.calls("planner")[0].prompt
    assert "Write part t2" in await screen.say("/src/theme.py needs two parts")
    assert "/src/theme.py needs two parts" in world.agents.calls("planner")[1].prompt
    assert "Write part t2" in await screen.say("@plan")
    assert (len(world.agents.calls("planner")), world.agents.calls("coder")) == (2, [])

    assert re.search(r"t2 +done +\d+s .*Write part t2", await screen.say("@build --parallel 1"))
    (run,) = await runs(world)
    assert world.git.changed(run["branch"]) == ["t1.txt", "t2.txt"]
    assert f"on the branch {run['branch']}" in await screen.say("/pr")
    assert "+t2, call 1" in await screen.say("/diff")
    assert "`/feedback TEXT` changes the work" in await screen.say("make it darker")
    assert len(world.agents.calls("coder")) == 2

    await screen.say("/feedback make it darker")
    assert "make it darker" in world.agents.calls("coder")[2].prompt
    await screen.press(CTRL_D)
    assert await screen.ends() == 0
    assert f"shipmate enter {run['id']}" in screen.text


async def test_the_live_view_streams_and_leaving_never_loses_the_run(world, terminal):
    usage = """echo '{"usage": {"input_tokens": 10, "output_tokens": 5, "cost_usd": 0.25}}'"""
    waits = (
        f"{usage}; printf 'Reading [red]the palette\\033[2J\\n'; until [ -e {world.scratch}/go ]; do sleep 0.05; done"
    )
    world.agents.script("coder", Act({"t1.txt": "dark\n"}, sh=waits))
    screen = terminal()

    await screen.press("/build Add a dark theme\r")
    await screen.shows("t1 code │ Reading [red]the palette")
    assert re.search(r"t1 +coding +\d+s +\$0.25 +Write part t1", await screen.shows("$0.25"))
    assert "input_tokens" not in screen.text
    screen.process.send(CTRL_C)
    assert "Detached" in await screen.ready()
    await screen.press("/watch\r")
    await screen.shows("Ctrl-C detaches")
    screen.process.kill(signal.SIGHUP)
    await screen.ends()

    (run,) = await runs(world)
    again = terminal("enter", run["id"][:6])
    await again.shows("Ctrl-C detaches")
    (world.scratch / "go").touch()
    assert "awaiting_feedback" in await again.ready()
    assert len(world.agents.calls("coder")) == 1


async def test_plain_text_answers_an_agents_question(world, terminal):
    world.agents.script("coder", asks("Which blue?"), Act({"t1.txt": "navy\n"}))
    screen = terminal("create", "--coder", "second")

    assert "Which blue?" in await screen.say("/build Paint it")
    assert "awaiting_feedback" in await screen.say("Navy, please")
    assert "Navy, please" in world.agents.calls("coder")[1].prompt
    assert {each.agent for each in world.agents.calls("coder")} == {"second"}


async def test_cancel_stops_the_planner_and_keeps_the_goal_and_the_images(world, terminal, tmp_path):
    (tmp_path / "a sketch.png").write_bytes(b"\x89PNG sketch")
    world.agents.script("planner", hangs(), plans(task("t1")))
    screen = terminal()

    assert "does not exist" in await screen.say("/image missing.png")
    assert "a sketch.png" in await screen.say(f"/image '{tmp_path}/a sketch.png'")
    await screen.press("Add a dark theme\r")
    await world.called("planner")
    await screen.shows("Ctrl-C detaches")
    screen.process.send(CTRL_C)
    assert "Stopped the planner" in await screen.say("/cancel")
    assert "Write part t1" in await screen.say("Only the header")

    first, second = world.agents.calls("planner")
    assert not first.alive
    assert "Add a dark theme" in second.prompt
    assert "Only the header" in second.prompt
    assert second.env["SHIPMATE_IMAGES"].endswith(".png")
    assert "No images." in await screen.say("/images clear")


async def test_build_approves_only_the_plan_that_was_shown_here(world, terminal):
    screen = terminal()
    await screen.say("Add a dark theme")
    (run,) = await runs(world)
    other = terminal("enter", run["id"])
    await other.say("Also drop the database")

    assert "Read the new revision" in await screen.say("/build")
    assert not world.agents.calls("coder")
    await screen.say("/plan")
    assert "awaiting_feedback" in await screen.say("/build")


async def test_history_completion_and_slips(world, terminal):
    screen = terminal()
    assert "Did you mean /status?" in await screen.say("/stauts")
    assert "Say which run" in await screen.say("/stop")
    assert "There is no option `--codr`" in await screen.say("/plan --codr second Paint it")
    assert "No runs." in await screen.say("/list")
    listed = await screen.say("/help")
    assert all(f"/{name}" in listed for name in ("build", "recheck", "watch", "pr", "cancel", "image", "images"))
    await screen.say("Add a dark theme")
    await screen.press("/exit\r")
    assert await screen.ends() == 0

    (run,), again = await runs(world), terminal()
    await again.press("")
    await asyncio.sleep(0.3)  # History loads in the background.
    again.process.send(UP + UP)
    await again.shows("> Add a dark theme")
    again.process.send(CTRL_C)
    await again.press("@ent\t")
    await again.shows("> @enter")
    again.process.send(" \t")
    await again.shows(f"> @enter {run['id']}")
    again.process.send("\r")
    assert "Write part t1" in await again.ready()
    assert (world.server.home / "history").stat().st_mode & 0o077 == 0
