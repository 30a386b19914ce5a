"""The command line, as a person and a script use it."""

import asyncio
import json
import os
import subprocess

import pexpect
import pytest

from tests.kit import server
from tests.kit.agents import Act, hangs, plans, task
from tests.kit.rest import Rest

USAGE = json.dumps({"usage": {"input_tokens": 900, "output_tokens": 40, "cost_usd": 2}})


async def test_with_nobody_to_ask_it_stops_at_the_plan_and_goes_on_by_a_prefix(world, shipmate, shop):
    planned = await shipmate("run", "-", "--json", stdin="Add dark mode\n\nIt's $HOME; `x`.\n", cwd=shop.path, status=1)
    run_id = planned.json["id"]
    assert (planned.json["state"], planned.json["title"]) == ("awaiting_approval", "Add dark mode")
    assert "It's $HOME; `x`." in world.agents.calls("planner")[0].prompt
    assert f"`shipmate build {run_id}`" in planned.err
    assert "t1.txt exists" in (await shipmate("show", run_id[2:9])).out
    assert not world.agents.calls("coder")

    built = await shipmate("build", run_id[:9])

    assert "shipmate/add-dark-mode" in built.out
    assert "state: building" in built.err
    assert f"its branch. `shipmate feedback {run_id} TEXT`" in (await shipmate("approve", run_id, status=1)).err


async def test_flags_choose_the_agents_and_bring_an_image(world, shipmate, shop):
    (image := world.folder / "a sketch.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    world.agents.script("coder", Act({"t1.txt": "dark\n"}, say="Thinking aloud."))
    flags = ["--coder", "second:big", "--parallel", "1", "--workflow", "feature", "--image", image, "--verbose"]

    ended = await shipmate("run", "Go", "--repo", shop.path, "--yes", *flags)

    assert [(each.agent, each.env["SHIPMATE_MODEL"]) for each in world.agents.calls("coder")] == [("second", "big")]
    assert world.agents.calls("planner")[0].env["SHIPMATE_IMAGES"].endswith(".png")
    assert "Thinking aloud." in ended.err


async def test_detach_stop_resume_and_delete(world, shipmate, shop):
    world.agents.script("coder", hangs(), hangs())
    run_id = (await shipmate("run", "Go", "--repo", shop.path, "--yes", "--detach")).out.strip()
    await world.called("coder")
    assert f"`shipmate stop {run_id}`" in (await shipmate("delete", run_id, status=1)).err
    await shipmate("stop", run_id)
    stopped = await shipmate("list", "--status", "stopped", "--repo", shop.path, "--json")
    assert [each["id"] for each in stopped.json["runs"]] == [run_id]
    await shipmate("watch", run_id, status=1)

    await shipmate("resume", run_id, "--detach")
    await world.called("coder", times=2)
    api = await Rest.of(world.server)
    await api.ok("POST", f"/runs/{run_id}/stop")
    await api.ok("DELETE", f"/runs/{run_id}")

    assert "no such run" in (await shipmate("show", run_id, status=1)).err
    await server.eventually("the agent to end", lambda: not world.agents.alive())
    for table in ("steps", "events", "calls", "bundles"):
        assert not world.server.query(f"SELECT 1 FROM {table} WHERE run_id = ?", run_id)


async def test_a_prefix_of_several_runs_is_refused(world, shipmate, admin, shop):
    for _ in range(2):
        await admin.rests(await admin.start(shop.path), "awaiting_approval")

    assert "Several runs" in (await shipmate("stop", "r_", status=2)).err
    listed = await shipmate("list", "--repo", shop.path, "--limit", "1")
    assert len(listed.out.splitlines()) == 2
    assert "older" in listed.err
    assert len((await shipmate("list", "--repo", shop.path, "--limit", "5000", "--json")).json["runs"]) == 2


async def test_logs_of_a_run_of_one_task_and_as_they_come(world, shipmate, admin, shop):
    world.agents.script("planner", plans(task("t1"), task("t10")))
    world.agents.script("coder", Act(sh="echo said-by-$SHIPMATE_TASK_ID. | tee $SHIPMATE_TASK_ID.txt"))
    await admin.rests(run_id := await admin.start(shop.path), "awaiting_approval")
    following = shipmate.start("logs", run_id, "--follow")
    await server.eventually("what came before", lambda: "awaiting_approval" in following.out)
    await admin.ok("POST", f"/runs/{run_id}/build")
    await server.eventually("what came after", lambda: "awaiting_feedback" in following.out)
    following.ctrl_c()

    assert (await following.ends(130)).out == (await shipmate("logs", run_id)).out
    one = [json.loads(line)["text"] for line in (await shipmate("logs", run_id, "t1", "--json")).out.splitlines()]
    assert ["said-by-t1." in "".join(one), "said-by-t10." in "".join(one)] == [True, False]
    assert "Create t10.txt." in (await shipmate("logs", run_id, "t10", "--prompts")).out
    assert "t99" in (await shipmate("logs", run_id, "t99", status=1)).err


async def test_cleanup_forgets_only_what_ended_long_ago(world, terminal, shop):
    world.configure()
    shipmate, api = terminal, await Rest.of(world.server)
    ids = {name: await api.start(shop.path, name, build=name == "built") for name in ("old", "new", "waits", "built")}
    for name, run_id in ids.items():
        await api.rests(run_id, "awaiting_feedback" if name == "built" else "awaiting_approval")
    for name in ("old", "new"):
        await api.ok("POST", f"/runs/{ids[name]}/stop")
    await world.server.stop()
    world.server.query("UPDATE runs SET updated_at = updated_at - 10 * 86400 WHERE title != 'new'")

    assert (await shipmate("cleanup")).out == "Deleted nothing.\n"
    for flags in (["--dry-run"], []):
        assert (await shipmate("cleanup", "--days", "7", "--json", *flags)).json["deleted"] == [
            ids["old"],
            ids["built"],
        ]

    assert [each["title"] for each in (await shipmate("list", "--json")).json["runs"]] == ["waits", "new"]
    assert shop.changed("shipmate/built") == ["t1.txt"]


async def test_budget_reset_lets_a_paused_run_go_on_and_deleting_gives_nothing_back(world, terminal, shop):
    world.configure(budget={"day_usd": 3})
    shipmate, api = await terminal.served(), await Rest.of(world.server)
    world.agents.script("planner", plans(task("t1"), sh=f"echo '{USAGE}'"))
    await shipmate("delete", (await shipmate.builds(shop))["id"])
    paused = await shipmate.builds(shop, status=1)
    assert paused["state"] == "paused"

    await shipmate("budget", "reset")

    await api.rests(paused["id"], "awaiting_feedback")


async def test_colour_is_for_a_terminal_and_a_title_cannot_steer_one(world, shipmate, admin, shop):
    await admin.rests(run_id := await admin.start(shop.path, "Dark \x1b]0;x\x07\x1b[2Jmode\x9b"), "awaiting_approval")

    def on_a_terminal(**env):
        env = world.server.env | {"TERM": "xterm"} | env
        return pexpect.run(f"{server.SHIPMATE} list --repo {shop.path}", env=env, timeout=60, encoding="utf-8")

    assert "\x1b[33mawaiting_approval" in await asyncio.to_thread(on_a_terminal)
    plain = [await asyncio.to_thread(on_a_terminal, NO_COLOR="1")]
    plain += [(await shipmate(*each)).out for each in (["list", "--repo", shop.path], ["show", run_id])]
    for each in plain:
        assert run_id in each
        assert not set(each) & set("\x1b\x07\x9b")


async def test_bash_completes_commands_flags_and_ids(world, shipmate, admin, shop):
    await admin.rests(run_id := await admin.start(shop.path), "awaiting_approval")
    script = """eval "$(shipmate completion bash)"; read -ra spec < <(complete -p shipmate)
        COMP_WORDS=(shipmate "$@") COMP_CWORD=$#; "${spec[-2]}" shipmate; echo "${COMPREPLY[@]}" """
    env = world.server.env | {"PATH": f"{os.path.dirname(server.SHIPMATE)}:/usr/bin:/bin"}  # noqa: PTH120

    async def offered(*typed, **more):
        command = ["bash", "-c", script, "bash", *typed]
        done = await asyncio.to_thread(subprocess.run, command, env=env | more, capture_output=True, text=True)
        assert not done.stderr
        return done.stdout.split()

    assert await offered("feed") == ["feedback"]
    assert await offered("run", "--mer") == ["--merge"]
    assert await offered("show", run_id[:8]) == [run_id]
    assert await offered("show", "r", SHIPMATE_URL=world.server.url, SHIPMATE_TOKEN="wrong") == []


async def test_another_machine_works_by_url_and_token(world, shipmate):
    operator, viewer = [await Rest.of(world.server, role) for role in ("operator", "viewer")]

    def remotely(token):
        return {"SHIPMATE_HOME": str(world.folder / "none"), "SHIPMATE_URL": f"{world.server.url}/"} | {
            "SHIPMATE_TOKEN": token
        }

    ran = await shipmate("run", "Go", "--repo", world.repo.name, "--yes", "--json", env=remotely(operator.token))

    assert ran.json["pr"] == world.repo.pulls[0].number
    assert "+t1, call 1" in (await shipmate("diff", ran.json["id"], env=remotely(viewer.token))).out
    assert "write access" in (await shipmate("stop", ran.json["id"], env=remotely(viewer.token), status=1)).err
    assert "live token" in (await shipmate("list", env=remotely("smt_wrong"), status=1)).err
    for command in (["run", "Go"], ["server", "stop"], ["secret", "list"], ["run", "Go", "--config", __file__]):
        assert "SHIPMATE_URL" in (await shipmate(*command, env=remotely(operator.token), status=2)).err
    assert not (world.folder / "none").exists()


async def test_a_bad_address_is_told_plainly(world, shipmate, unused_tcp_port):
    cases = [
        ("localhost", "token", 2),
        ("http://[", "token", 2),
        ("http://127.0.0.1:port", "token", 2),
        (world.server.url, "", 2),
        (world.server.url, "tökén€", 2),
        (f"http://127.0.0.1:{unused_tcp_port}", "token", 3),
        (f"{world.server.url}/?page=2", "token", 2),
        (f"{world.server.url}/elsewhere", "token", 1),
    ]

    for url, token, status in cases:
        ended = await shipmate("list", env={"SHIPMATE_URL": url, "SHIPMATE_TOKEN": token}, status=status)
        assert "SHIPMATE_" in ended.err or url in ended.err


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["run"], 2, "GOAL"),
        (["run", " "], 2, "goal"),
        (["run", "caf\udce9"], 2, "UTF-8"),
        (["run", "Go", "--merge", "--detach"], 2, "shipmate land"),
        (["run", "Go", "--merge", "--repo", "acme/shop"], 2, "local repositories"),
        (["run", "Go", "--coder", "scriptd"], 2, "`scripted`"),
        (["run", "Go", "--image", "README.md"], 2, "PNG"),
        (["list", "--status", "asleep"], 2, "awaiting_approval"),
        (["list", "--limit", "0"], 2, "limit"),
        (["show", ""], 2, "ID"),
        (["show", "../tokens"], 1, "no such run"),
        (["show", "\udcff"], 1, "no such run"),
        (["feedback", "r_0"], 2, "TEXT"),
        (["cleanup", "--days", "-1"], 2, "days"),
    ],
    ids=ascii,
)
async def test_a_mistake_gets_a_status_a_reason_and_no_output(world, shipmate, shop, words, status, said):
    ended = await shipmate(*words, cwd=shop.path, status=status)

    assert said in ended.err
    assert not ended.out
    assert not world.agents.calls()


async def test_with_no_id_a_look_is_at_the_newest_run_and_nothing_is_changed(terminal, shop):
    shipmate = terminal.alone()
    assert "no run yet" in (await shipmate("status", status=1)).err
    for goal in ("Add dark mode", "Add a cart"):
        newest = (await shipmate("run", goal, "--repo", shop.path, "--json", status=1)).json

    assert f"`shipmate build {newest['id']}`" in (await shipmate("status")).out
    assert "Missing argument" in (await shipmate("stop", status=2)).err


async def test_a_newcomers_slips_name_the_way_forward(shipmate, shop):
    assert "`/create REPO`" in (await shipmate(stdin="Add dark mode\n", status=1)).err
    assert "Write part t1" in (await shipmate(stdin=f"/create {shop.path}\nAdd dark mode\n")).out
    assert "The goal is empty" in (await shipmate("run", "-", stdin="\n", cwd=shop.path, status=2)).err
    assert "`shipmate server stop`" in (await shipmate("serve", status=2)).err
