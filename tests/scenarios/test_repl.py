import asyncio
import re
import signal

import pytest

from tests.kit.agents import Act, asks, hangs, plans, task
from tests.kit.screen import Screen
from tests.kit.server import SHIPMATE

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
    screen = terminal("--coder", "second")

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


async def test_cancel_loses_nothing_that_was_said_or_chosen(world, terminal, tmp_path):
    (tmp_path / "sketch.png").write_bytes(b"\x89PNG sketch")
    world.agents.script("planner", plans(task("t1")), plans(task("t1")), hangs(), plans(task("t1")))
    screen = terminal("create", "--planner", "second", "--budget", "2", "--image", str(tmp_path / "sketch.png"))
    await screen.say("Add a dark theme")
    await screen.say("/images clear")
    await screen.say("Leave the checkout alone")
    await screen.press("Use navy\r")
    await world.called("planner", times=3)
    await screen.shows("Ctrl-C detaches")
    screen.process.send(CTRL_C)
    await screen.say("/cancel")
    await screen.say("Only the header")

    last = world.agents.calls("planner")[3]
    assert all(each in last.prompt for each in ("Leave the checkout alone", "Use navy", "Only the header"))
    assert (last.agent, last.env["SHIPMATE_IMAGES"][-4:]) == ("second", ".png")
    world.agents.script("coder", Act({"t1.txt": "x"}, sh="""echo '{"usage": {"cost_usd": 3}}'"""))
    assert "budget of $2.00" in await screen.say("/build")


async def test_a_command_that_names_a_run_goes_to_that_run(world, terminal):
    screen = terminal()
    await screen.say("Add a dark theme")
    await screen.say("/create")
    await screen.say("Add a cart")
    cart, theme = (each["id"] for each in await runs(world))

    assert "Add a dark theme" in await screen.say(f"/show {theme[2:8]}")
    assert "takes no text" in await screen.say("/stop right now")
    assert "`now` is no run's id" in await screen.say("/stop now")
    assert (await screen.say("/delete --help")).endswith(f"{cart}>")
    assert (await screen.say(f"/build {theme[:8]}")).endswith(f"{theme}>")
    await screen.say(f"/stop {cart}")
    assert [(each["id"], each["state"]) for each in await runs(world)] == [
        (cart, "stopped"),
        (theme, "awaiting_feedback"),
    ]
    assert "r_" not in (await screen.say(f"/delete {cart[2:]}")).splitlines()[-1]


async def test_an_image_reaches_the_coders_when_build_is_the_next_message(world, terminal, tmp_path):
    (tmp_path / "sketch.png").write_bytes(b"\x89PNG sketch")
    screen = terminal()
    await screen.say("Add a dark theme")
    await screen.say(f"/image {tmp_path}/sketch.png")
    await screen.say("/build")
    assert world.agents.calls("coder")[0].env["SHIPMATE_IMAGES"].endswith(".png")


async def test_a_local_branch_is_rechecked_and_landed_and_then_the_talk_begins_anew(world, terminal):
    world.settings(gates={"test": f"echo ran >> {world.scratch}/gate"})
    screen = terminal()
    await screen.say("/build Add a dark theme")
    assert "has delivered its branch" in await screen.say("/approve")
    before = (world.scratch / "gate").read_text()
    assert "awaiting_feedback" in await screen.say("/recheck")
    assert len((world.scratch / "gate").read_text()) > len(before)
    assert "is now at" in await screen.say("/land")

    assert "Its goal is built already" in await screen.say("/build")
    await screen.say("Add a cart")
    assert [(each["title"], each["state"]) for each in await runs(world)] == [
        ("Add a cart", "awaiting_approval"),
        ("Add a dark theme", "done"),
    ]
    assert len(world.agents.calls("coder")) == 1


async def test_the_diff_is_whole_and_git_can_apply_it(world, terminal, tmp_path):
    lines = "".join(f"line {number}\n" for number in range(9000))
    world.agents.script("coder", Act({"long.txt": lines}))
    await terminal().say("/build Add a long file")
    (run,) = await runs(world)

    script = f"{SHIPMATE} diff {run['id']} | git apply"
    applying = await asyncio.create_subprocess_shell(script, env=world.server.env, cwd=tmp_path)
    assert await applying.wait() == 0
    assert (tmp_path / "long.txt").read_text() == lines


async def test_the_prompts_options_are_refused_before_another_command(terminal):
    screen = terminal("--coder", "second", "run", "Paint it")
    assert await screen.ends() == 2
    assert "Put the options after `run`" in screen.text
