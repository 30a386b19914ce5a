"""Who merges, and what becomes of a pull request that nobody takes up."""

import asyncio
import time

import pytest

from tests.kit.agents import Act, plans, task
from tests.kit.github import Fault, stamp

GATES = {"test": "true"}
SECOND = 1 / 86400


@pytest.mark.parametrize(
    ("settings", "risk"),
    [
        pytest.param({"gates": GATES}, "low", id="by default"),
        pytest.param({"auto_merge": True}, "low", id="nothing verified"),
        pytest.param({"auto_merge": True, "gates": GATES, "sensitive_paths": ["t1.*"]}, "high", id="high risk"),
    ],
)
async def test_people_merge(world, settings, risk):
    world.settings(**settings)

    pull = await world.build()

    assert (await world.runs())[0]["risk"] == risk
    assert f"**{risk.capitalize()} risk.**" in pull.body
    assert not pull.auto_merge


async def test_work_that_is_partly_done_is_never_merged_by_itself(world):
    world.settings(auto_merge=True, gates=GATES, max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", Act(exit=1))
    world.repo.drafts = False

    assert not (await world.build()).auto_merge


async def test_auto_merge_is_off_during_a_round_and_on_again_only_for_low_risk(world):
    world.settings(auto_merge="rebase", gates=GATES)
    pull = await world.build()
    assert pull.auto_merge == {"merge_method": "rebase"}

    world.agents.script("coder", Act({"more.txt": "a"}, until=(finish := asyncio.Event())))
    await pull.comment("/feedback Add more")
    await world.called("coder", times=2)
    assert not pull.auto_merge
    finish.set()
    await world.rests("awaiting_feedback")
    assert pull.auto_merge

    await pull.push({"auth/session.py": "everyone = True\n"})
    assert (await world.rests("awaiting_feedback"))["risk"] == "high"
    assert not pull.auto_merge
    assert "It changes sensitive paths: `auth/session.py`." in pull.body


async def test_a_stopped_run_leaves_no_auto_merge_for_a_push_that_nobody_rates(world):
    world.settings(auto_merge=True, gates=GATES)
    pull = await world.build()
    assert pull.auto_merge

    await pull.comment("/stop")
    await world.rests("stopped")
    assert not pull.auto_merge


async def test_githubs_refusal_of_auto_merge_is_told_and_fails_nothing(world):
    world.settings(auto_merge=True, gates=GATES)
    world.repo.auto_merges = False

    pull = await world.build()
    await world.quiet()

    said = [each for thread in world.repo.threads.values() for each in thread.said]
    assert any("auto-merge could not be turned on" in each for each in said)
    assert not pull.auto_merge


async def test_an_unattended_pull_request_gets_one_reminder_and_then_expires(world):
    world.configure(execution={"reconcile_seconds": 0.1})
    world.settings(remind_days=SECOND / 100, expire_days=4 * SECOND, auto_merge=True, gates=GATES)

    async def attend():
        world.repo.pulls[0].updated_at = stamp(time.time() + 3600)

    world.repo.faults.append(Fault("pulls/create", after=True, then=attend))
    attended = await world.build()
    pull = await world.build()
    issue = world.repo.threads[pull.number - 1]

    await world.rests("stopped", issue)
    await world.hears(issue, "Expired:")
    await world.quiet()
    assert sum("@maintainer, this is still waiting for review" in each for each in pull.said) == 1
    assert (pull.state, pull.auto_merge, bool(attended.auto_merge)) == ("open", None, True)
    assert not attended.said
    await world.rests("awaiting_feedback", world.repo.threads[1])

    pull.updated_at = attended.updated_at
    await issue.comment("/resume")
    await world.rests("awaiting_feedback", issue)
    assert len(world.agents.calls("coder")) == 2
