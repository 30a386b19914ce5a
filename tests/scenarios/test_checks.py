"""The `Shipmate` check, its buttons, and the gates that wait for CI."""

import asyncio
from collections import Counter

from tests.kit.agents import Act
from tests.kit.github import OUR_APP, as_read
from tests.kit.github_waits import checked, pushed
from tests.kit.server import eventually


async def test_each_pushed_commit_has_a_check_whose_buttons_need_write_access(world):
    world.settings(gates={"lint": "test -s t1.txt"})
    pull = await world.build()
    first = await checked(pull, "success")
    assert "test -s t1.txt" in first["output"]["summary"]
    await world.quiet()
    writes = Counter(each.operation for each in world.repo.requests if each.method in ("POST", "PATCH"))
    assert writes["checks/create"] == writes["pulls/create"] == 1
    assert writes["checks/update"] <= 1

    world.agents.script("coder", Act({"cents.txt": "cents\n"}, until=(finish := asyncio.Event())))
    await pull.comment("/feedback Use cents")
    await world.called("coder", "feedback-1")
    await checked(pull, "success", ["stop"])
    assert "Use cents" in first["output"]["summary"]
    await world.repo.click(first, "stop", by="triager")
    await world.hears(pull, "write access")
    assert world.agents.alive()

    await world.repo.click(first, "stop")
    await world.rests("stopped")
    await checked(pull, "success", ["resume"])
    finish.set()
    await world.repo.click(first, "resume")
    await pushed(world, pull)
    second = await checked(pull, "success")
    await world.quiet()
    assert world.repo.checks == [first, second]
    assert first.buttons == []


async def test_a_persons_push_and_a_rerun_are_gated_with_no_agent(world):
    world.settings(gates={"lint": f"test ! -e typo -o -e {world.scratch}/mended || ! echo Line 4 has a typo"})
    pull = await world.build()
    calls, theirs = len(world.agents.calls()), await pull.push({"typo": "teh\n"})
    red = await checked(pull, "failure")
    assert "Line 4 has a typo" in await world.hears(pull, f"{theirs[:7]} does not pass the gates")
    assert theirs[:7] in pull.body

    (world.scratch / "mended").touch()
    await world.repo.click(red, by="triager")
    await world.hears(pull, "write access")
    await world.repo.click(red)
    await eventually("a new check", lambda: world.repo.our_check(pull.sha) is not red)
    await checked(pull, "success")
    assert (pull.sha, len(world.agents.calls())) == (theirs, calls)


async def test_a_push_that_another_round_came_across_is_still_rechecked(world):
    world.settings(gates={"lint": "true"})
    pull = await world.build()
    await world.quiet()
    world.git.commit({"theirs.txt": "new\n"}, pull.head)
    await pull.comment("/review")
    await checked(pull, "success")


async def test_a_gate_waits_for_ci_is_repaired_and_survives_a_rerun(world):
    world.settings(gates={"e2e": {"ci": "End to end"}})
    pull = await world.build()
    waiting = await checked(pull, None)
    assert "waiting for CI" in pull.body

    await world.repo.end_job("End to end", pull.sha, "failure", b"The cart is empty")
    await pushed(world, pull)
    await checked(pull, None)
    await eventually("the first check to fail", lambda: waiting["conclusion"] == "failure")

    await world.repo.end_job("End to end", pull.sha, "success")
    passed = await checked(pull, "success")
    assert "passed in CI" in as_read(pull.body)
    suite = {"app": OUR_APP, "head_sha": pull.sha, "pull_requests": [{"number": pull.number}]}
    await world.repo.deliver(world.repo.event("check_suite", "rerequested", "maintainer", check_suite=suite))
    await eventually("a new check", lambda: world.repo.our_check(pull.sha) is not passed)
    await checked(pull, "success")


async def test_a_gate_follows_ci_on_a_persons_pull_request_and_nothing_is_repaired(world):
    world.settings(gates={"e2e": {"ci": "End to end"}})
    world.git.commit({"cart.py": "x = 1\n"}, "cart")
    await (pull := world.repo.open_pull("cart")).comment("/feedback Tidy it")
    await pushed(world, pull)
    await checked(pull, None)
    await world.repo.end_job("End to end", pull.sha, "failure")
    await checked(pull, "failure")
    await world.quiet()
    assert len(world.agents.calls("coder")) == 1
