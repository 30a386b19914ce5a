"""What a red gate blocks, what excuses it, and what is said of it."""

import re

from tests.kit.agents import Act
from tests.kit.suite import FIX, OLD_FAILURE, PLAIN, TEST, with_tests


async def test_an_old_failure_is_excused_and_hides_no_new_one(world):
    with_tests(world, OLD_FAILURE)
    claims = {"status": "done", "summary": "Both failures were there before."}
    world.agents.script("coder", Act(TEST, say=claims), Act(FIX))

    pull = await world.build()

    _, second = world.agents.calls("coder")
    assert "Already failing on the base: test_tax\nFailing now: test_value" in second.prompt
    assert re.search(r"no new failures in \d+ s \(2 passed, 1 failed\)", pull.body)
    assert "Already failing on the base (1)</summary>\n\n- `test_tax`" in pull.body


async def test_without_a_report_a_red_base_excuses_nothing_and_is_named(world):
    with_tests(world, OLD_FAILURE, PLAIN, max_review_cycles=1)

    await world.rests("failed", issue := await world.begin())

    assert "`test` is red on the base too" in await world.hears(issue, "the run failed")
    assert list(world.git.branches()) == ["trunk"]


async def test_a_base_that_only_needs_building_is_not_called_red(world):
    world.settings(gates={"build": "cp shared.txt built", "test": "grep -q 0 built"}, max_review_cycles=1)
    world.agents.script("coder", Act(FIX))

    await world.rests("failed", issue := await world.begin())

    notice = await world.hears(issue, "The gate `test` failed")
    assert "red on the base" not in notice


async def test_advisory_gates_are_reported_and_block_nothing(world):
    slow = {"run": "sleep 600", "advisory": True, "timeout_seconds": 0.2}
    world.settings(gates={"types": "true", "vulnerabilities": {"run": "false", "advisory": True}, "benchmark": slow})

    pull = await world.build()

    assert "| ✅ | types | `true` | passed" in pull.body
    assert re.search(r"⚠️ . vulnerabilities . `false` . failed in \d+ s \(advisory\)", pull.body)
    assert "| ⚠️ | benchmark | `sleep 600` | ran out of time after" in pull.body
    (coder,) = world.agents.calls("coder")
    assert "- types: `true`\n- vulnerabilities (advisory): `false`" in coder.prompt
    assert not pull.draft


async def test_a_gate_that_runs_out_of_time_goes_back_to_the_coder(world):
    world.settings(gates={"test": {"run": "[ ! -e endless ] || sleep 600", "timeout_seconds": 2}})
    world.agents.script("coder", Act({"t1.txt": "a", "endless": "a"}), Act(sh="rm endless"))

    pull = await world.build()

    assert "`test` ran out of time" in world.agents.calls("coder")[1].prompt
    assert world.git.changed(pull.head) == ["t1.txt"]


async def test_a_gates_retries_are_its_own_and_begin_anew_on_resume(world):
    world.settings(gates={"lint": {"run": "[ ! -e t1.txt ]", "retries": 1}})

    await world.rests("failed", issue := await world.begin())
    assert len(world.agents.calls("coder")) == 2

    await issue.comment("/resume")
    await world.rests("failed")
    assert len(world.agents.calls("coder")) == 4


async def test_with_every_gate_skipped_nothing_is_said_to_be_verified(world):
    world.settings(gates={"web": {"run": "false", "paths": ["web/**"]}})

    pull = await world.build()

    assert "**Nothing was verified:** every gate was skipped" in pull.body
    assert "none of its paths changed" in pull.body
