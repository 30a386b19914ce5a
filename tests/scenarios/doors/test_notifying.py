"""`notify_command`."""

import json
import shlex
import sys

from tests.kit.server import eventually

RECORD = "import json, os, sys; print(json.dumps([os.environ['SHIPMATE_TITLE'], *sys.argv[2:]]), file=open(sys.argv[1], 'a'))"  # noqa: E501


async def test_each_state_is_told_once_and_a_title_meets_no_shell(world):
    told, title = world.folder / "told", "$(touch a) `touch b`; touch c | tee d > e 'f' \"g\" {state} \\1 *"
    words = shlex.join([sys.executable, "-c", RECORD, str(told)])
    world.configure(server={"notify_command": f"{words} {{state}} 'run {{run_id}}' {{title}} {{message}}"})
    issue = await world.plan(title=title)
    await world.quiet()
    await issue.comment("/stop")
    run = await world.rests("stopped")
    await world.quiet()

    calls = [json.loads(line) for line in told.read_text().splitlines()]

    assert [each[1] for each in calls if each[1] != "planning"] == ["awaiting_approval", "stopped"]
    assert {(each[0], *each[2:4], len(each)) for each in calls} == {(title, f"run {run['id']}", title, 5)}
    assert calls[-1][4].startswith(f"{run['id']} ({title}): Stopped.")
    assert not list(world.server.user_home.iterdir())


async def test_the_last_state_of_a_hosted_run_is_told_before_its_server_goes(world, terminal, shop):
    told = world.folder / "told"
    shipmate = terminal.alone(server={"notify_command": [sys.executable, "-c", RECORD, str(told), "{state}"]})

    await shipmate.builds(shop)

    await eventually("the last state", lambda: told.exists() and "awaiting_feedback" in told.read_text())


async def test_a_broken_command_is_logged_and_holds_no_run_up(world):
    world.configure(server={"notify_command": "not-installed {message}"})

    await world.build()

    assert "`notify_command` could not be run" in world.server.log
