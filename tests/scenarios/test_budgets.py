"""Dollars and tokens: for a task, a run, a repository's month and the server's day."""

import asyncio
import json
import shlex

import pytest

from tests.kit.agents import Act, approves, hangs, plans, task
from tests.kit.github import as_read
from tests.kit.server import eventually
from tests.kit.world import World

UNENDED = "SELECT 1 FROM calls JOIN runs ON runs.id = run_id WHERE repo = ? AND ended_at IS NULL"


def spends(**usage):
    return f"echo {shlex.quote(json.dumps({'usage': usage}))}"


def runs_away(name="half.txt", **usage):
    return Act({name: "half\n"}, sh=f"while :; do {spends(**usage)}; sleep 0.05; done")


def notices(thread):
    return [each for each in thread.said if "the run is paused" in each]


async def test_a_runaway_is_ended_in_mid_turn_and_a_new_total_goes_on_from_its_work(world):
    world.settings(max_review_cycles=1)
    world.agents.script("coder", runs_away(cost_usd=0.25), Act({"t1.txt": "done\n"}))
    issue = await world.begin("/build --budget 1")

    notice = await world.hears(issue, "the run is paused")
    assert "The run has reached its budget of $1.00." in notice
    assert "`/resume --budget " in notice
    assert 1 <= (await world.rests("paused"))["cost_usd"] <= 1.5
    assert not world.agents.alive()

    await issue.comment("/resume")
    await eventually("a second notice", lambda: len(notices(issue)) == 2)
    assert len(world.agents.calls("coder")) == 1
    assert "`max_run_usd`" in await world.asks(issue, "/resume --budget 200.01")
    assert "`standard`, `large`, `epic`" in await world.asks(issue, "/resume --budget lots")

    await issue.comment("/resume --budget $2.50")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["half.txt", "t1.txt"]


async def test_one_agent_that_spends_the_total_ends_its_silent_sibling_too(world):
    begun = world.scratch / "begun"
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t1", Act({"one.txt": "1\n"}, sh=f"touch {begun}; sleep 600"), Act())
    spender = Act({"two.txt": "2\n"}, sh=f"{spends(cost_usd=80)}; sleep 600", until=(go := asyncio.Event()))
    world.agents.script("coder:t2", spender, Act())
    issue = await world.begin("/build --budget Large")
    await eventually("t1 to begin", begun.exists)
    go.set()

    assert "budget of $75.00" in await world.hears(issue, "`/resume --budget 150`")
    assert not world.agents.alive()
    await issue.comment("/resume --budget epic")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["one.txt", "two.txt"]
    assert len(notices(issue)) == 1


async def test_an_answer_that_crosses_the_budget_is_kept_and_the_total_suggested_is_enough(world):
    world.agents.script("coder", Act({"t1.txt": "done\n"}, sh=spends(cost_usd=20)))
    issue = await world.begin("/build --budget 1")

    await world.hears(issue, "`/resume --budget 21`")
    assert world.agents.calls("reviewer") == []
    await issue.comment("/resume --budget 21")
    await world.rests("awaiting_feedback")
    assert len(world.agents.calls("coder")) == 1


async def test_tokens_hold_an_agent_whose_price_is_unknown(world):
    world.agents.script("coder", Act({"t1.txt": "done\n"}, sh=spends(input_tokens=900, output_tokens=200)))
    issue = await world.begin("/build --tokens 1k")

    assert "budget of 1,000 tokens" in await world.hears(issue, "`/resume --tokens 2000`")
    await issue.comment("/resume --tokens 2000")
    assert (await world.rests("awaiting_feedback"))["cost_usd"] is None
    assert "cost unknown (1,100 tokens)" in world.repo.pulls[0].body
    assert "$" not in world.repo.pulls[0].body


async def test_a_public_repository_is_told_no_amount(world):
    world.repo.private = False
    world.agents.script("coder", runs_away(cost_usd=13.37, input_tokens=4242))
    issue = await world.begin()

    assert "The run has reached its budget." in await world.hears(issue, "`/resume --budget USD`")
    await world.asks(issue, "/status")
    await world.quiet()
    for amount in ("$", "13.37", "25.0", "4242", "4,242"):
        assert amount not in "".join(issue.said)


async def test_the_model_that_a_command_names_reaches_the_agent_and_prices_its_tokens(world):
    tokens = spends(input_tokens=100_000, output_tokens=10_000)
    stated = spends(input_tokens=10, output_tokens=10, cost_usd=1)
    world.agents.script("coder", Act({"t1.txt": "done\n"}, sh=f"{stated}; {tokens}"))

    pull = await world.build("/build --coder second:claude-sonnet-4-5")

    assert [(each.agent, each.env["SHIPMATE_MODEL"]) for each in world.agents.calls()] == [
        ("scripted", ""),
        ("second", "claude-sonnet-4-5"),
        ("scripted", ""),
    ]
    assert (await world.runs())[0]["cost_usd"] == pytest.approx(1.45)
    assert "at least $1.45 so far (some calls' cost is unknown)" in as_read(pull.body)


async def test_a_call_that_was_stopped_before_it_reported_makes_the_cost_a_lower_bound(world):
    world.agents.script("planner", plans(task("t1"), sh=spends(cost_usd=0.004)))
    world.agents.script("coder", hangs())
    issue = await world.begin()
    await world.called("coder")
    assert "· $0.0040 so far" in await world.asks(issue, "/status")

    await issue.comment("/stop")
    await eventually("the call to end", lambda: not world.server.query(UNENDED, world.repo.name))
    assert "at least $0.0040" in await world.asks(issue, "/status")


async def test_a_tasks_share_holds_over_a_restart_and_leaves_the_others_alone(world):
    budget = {"task_usd": 2.0, "task_tokens": 5_000_000, "run_usd": 5.0, "tiers": {"roomy": {"usd": 9.0}}}
    server = world.configure(budget=budget, prices={"own": {"input": 1.0, "output": 2.0}})
    dollars = spends(input_tokens=1_000_000, output_tokens=250_000, model="own")
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3")))
    halves = [Act({name: "x\n"}, sh=f"{dollars}; sleep 600") for name in ("first.txt", "second.txt")]
    world.agents.script("coder:t1", *halves, Act())
    world.agents.script("reviewer:t3", approves(sh=f"{spends(input_tokens=5_000_000)}; sleep 600"), approves())
    issue = await world.begin()

    async def under_way():
        return [each["cost_usd"] for each in await world.runs()] == [1.5] and (await world.states())["t2"] == "done"

    await eventually("t1 to spend and t2 to finish", under_way)
    await eventually("t3 to pause", lambda: server.query("SELECT 1 FROM steps WHERE status = 'waiting'"))
    await server.kill()
    await server.start()

    assert (await world.rests("paused"))["cost_usd"] == 3
    assert "Task `t1` has reached its budget of $2.00." in await world.hears(issue, "`/resume --budget 5`")
    assert await world.states() == {"t1": "pending", "t2": "done", "t3": "pending"}
    await issue.comment("/resume --budget roomy")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["first.txt", "second.txt", "t2.txt", "t3.txt"]
    assert len(world.agents.calls("coder", "t3")) == 1


async def test_a_month_holds_one_repository_and_a_day_holds_them_all(world, services, tmp_path):
    server = world.configure(budget={"repo_month_usd": 3.0, "day_tokens": 1000})
    (tmp_path / "other").mkdir()
    other = World(services, tmp_path / "other")
    other.server = server
    world.agents.script("planner", plans(task("t1"), sh=spends(cost_usd=3, input_tokens=600)), plans(task("t1")))
    other.agents.script("planner", plans(task("t1"), sh=spends(cost_usd=1, input_tokens=600)))
    await world.plan()

    held = await world.begin("/plan")
    notice = await world.hears(held, "the run is paused")
    assert "This repository has reached its monthly budget of $3.00." in notice
    assert "by myself at 00:00 UTC on 1 " in notice
    assert "raises `repo_month_usd`, `/resume`" in notice
    assert len(world.agents.calls()) == 1

    elsewhere = await other.begin()
    assert "daily budget of 1,000 tokens" in await other.hears(elsewhere, "raises `day_tokens`")
    assert [each.role for each in other.agents.calls()] == ["planner"]

    await server.stop()
    world.configure(budget={"repo_month_usd": 4.0, "day_tokens": 2000})
    await server.start()
    await held.comment("/resume")
    await world.rests("awaiting_approval", held)


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ({"budget": {"max_turns": 5}}, "`scripted` cannot enforce `max_turns`"),
        ({"repos": {"acme/shop": {"blocked_commands": ["npm publish"]}}}, "cannot enforce `blocked_commands`"),
        ({"agents": {"own": {"command": "true", "allowed_tools": ["Bash"]}}}, "`own` has no permission rules"),
        (
            {"roles": dict.fromkeys(("planner", "coder", "reviewer"), []), "budget": {"max_turns": 5}},  # noqa: RUF024
            "`scripted` cannot enforce `max_turns`",
        ),
    ],
    ids=["turns", "blocked commands", "allowed tools", "an agent that was discovered"],
)
async def test_a_rule_that_an_agent_cannot_enforce_is_refused_at_the_start(world, tables, fault):
    assert fault in await world.configure(**tables).refusal()


async def test_a_repositorys_rule_that_an_agent_cannot_enforce_pauses_before_any_call(world):
    world.settings(blocked_commands=["npm publish"])
    issue = await world.begin()

    await world.hears(issue, "`scripted` cannot enforce `blocked_commands`. Remove that setting")
    assert world.agents.calls() == []
    world.settings()
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
