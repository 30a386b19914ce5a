"""A spent quota and a failed login. Each scenario on the shared server names a model, and so a quota, of its own."""

import pytest

from tests.kit.agents import Act, approves, finding, hangs, plans, task
from tests.kit.server import eventually
from tests.scenarios.test_budgets import notices, spends

NOTICE = "You've hit your usage limit. Try again in 3 hours."


@pytest.mark.parametrize(
    "act",
    [
        Act(say=NOTICE),
        Act(sh=spends(input_tokens=9), say=NOTICE),
        Act(sh=f'echo "{NOTICE}" >&2'),
        Act(say=NOTICE, exit=1),
    ],
    ids=["alone", "after a usage line", "on standard error", "with status 1"],
)
async def test_a_reviewers_notice_is_a_pause_and_never_an_approval(world, act):
    world.settings(max_review_cycles=1)
    world.agents.script("scripted/reviewer", act)
    issue = await world.begin(f"/build --reviewer scripted:{world.repo.owner}")

    notice = await world.hears(issue, "the run is paused")
    assert f"`scripted:{world.repo.owner}` has run out of quota." in notice
    assert NOTICE in notice
    assert "`/resume --reviewer NAME`" in notice
    assert world.repo.pulls == []

    await issue.comment("/resume --reviewer second")
    await world.rests("awaiting_feedback")
    assert [each.role for each in world.agents.calls()] == ["planner", "coder", "reviewer", "reviewer"]


async def test_work_on_rate_limiting_is_no_notice(world):
    world.agents.script("coder", Act({"t1.txt": NOTICE}, say=f'Callers over the limit now see "{NOTICE}"'))
    world.agents.script("reviewer", approves(finding("Usage limit reached: say when it resets.", "minor")))

    assert "say when it resets" in (await world.build()).body


async def test_retry_asks_a_resting_agent_again_at_once(world):
    world.agents.script("coder", Act(say=NOTICE, exit=75), Act({"t1.txt": "done\n"}))
    issue = await world.begin(f"/build --coder scripted:{world.repo.owner}")
    await world.rests("paused")

    await issue.comment("/retry")
    await world.rests("awaiting_feedback")


async def test_a_reset_that_is_already_past_is_not_asked_about_in_a_loop(world):
    world.agents.script("coder", Act(say="Claude AI usage limit reached|1700000000", exit=75))
    await world.begin(f"/build --coder scripted:{world.repo.owner}")
    await world.rests("paused")

    left = "SELECT until - strftime('%s') FROM quotas WHERE agent = ?"
    assert 30 < world.server.query(left, f"scripted:{world.repo.owner}")[0][0] <= 61


async def test_the_next_agent_takes_over_and_with_none_left_the_run_goes_on_by_itself(world):
    server = world.configure(roles={"coder": ["scripted:big", "second"]}, execution={"quota_seconds": 0.5})
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2", "t1")))
    world.agents.script("scripted/coder", Act({"half.txt": "half\n"}, say=NOTICE, exit=75))
    back = world.scratch / "back"
    work = f'test "$SHIPMATE_TASK_ID" = t1 || test -e {back} || exit 75; echo done > "$SHIPMATE_TASK_ID.txt"'
    world.agents.script("second/coder", Act(sh=work))
    issue = await world.begin()

    taking_over = await world.called("coder", times=2)
    assert (taking_over.agent, "half.txt" in taking_over.files) == ("second", True)
    assert "Another agent began this" in taking_over.prompt
    notice = await world.hears(issue, "the run is paused")
    assert "`scripted:big` and `second` have run out of quota." in notice
    assert "I will go on by myself at" in notice
    await world.called("coder", "t2", times=2)

    await eventually("a wait", lambda: server.query("SELECT 1 FROM steps WHERE status = 'waiting'"))
    await server.kill()
    back.touch()
    await server.start()
    run = await world.rests("awaiting_feedback")
    await world.quiet()

    assert world.git.changed(run["branch"]) == ["half.txt", "t1.txt", "t2.txt"]
    assert [each.agent for each in world.agents.calls("coder", "t1")] == ["scripted", "second"]
    assert {each.agent for each in world.agents.calls("coder", "t2")} == {"second"}
    assert len(notices(issue)) == 1


async def test_a_resume_that_meets_the_same_quota_says_so_and_wakes_no_other_agent(world):
    world.agents.script("coder", Act(say=NOTICE, exit=75))
    first, second = (f"{name}:{world.repo.owner}" for name in ("scripted", "second"))
    await world.rests("paused", await world.begin(f"/build --coder {first}"))
    issue = await world.begin(f"/build --coder {second}")
    await world.hears(issue, "the run is paused")

    await issue.comment("/resume")
    await eventually("a second notice", lambda: len(notices(issue)) == 2)
    assert [each.agent for each in world.agents.calls("coder")] == ["scripted", "second", "second"]
    assert world.server.query("SELECT 1 FROM quotas WHERE agent = ?", first)


def signed_out(world, name):
    """A built-in agent's table, whose program only complains of its login and counts its calls."""
    program = world.scratch / name
    program.write_text(f"#!/bin/sh\necho >> {world.scratch}/calls\necho 'Invalid API key' >&2\nexit 1\n")
    program.chmod(0o755)
    return {"command": str(program)}


async def test_a_failed_login_is_named_with_its_remedy_and_a_login_is_told_from_a_key_by_the_model(world):
    keyed = signed_out(world, "opencode") | {"env": {"ANTHROPIC_API_KEY": "made-up-key-of-some-length"}}
    server = world.configure(agents={"opencode": keyed})
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", hangs())
    issue = await world.begin("/build --reviewer opencode:anthropic/claude-sonnet-4-5")

    assert "`opencode` is not signed in. Run `opencode auth login`" in await world.hears(issue, "Invalid API key")
    assert (await world.states())["t2"] == "running"
    assert (world.scratch / "calls").read_text() == "\n"

    await issue.comment("/resume --reviewer opencode:github-copilot/gpt-5")
    await eventually("a second notice", lambda: len(notices(issue)) == 2)
    assert server.query("SELECT subscription FROM calls WHERE role = 'reviewer' ORDER BY id") == [(0,), (1,)]
