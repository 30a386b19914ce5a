"""Failures in the repository's CI: which of them call an agent, and what it is told."""

from tests.kit.agents import Act
from tests.kit.github import stamp
from tests.kit.github_waits import pushed
from tests.kit.server import eventually


def long_log():
    lines = [f"\x1b[32mok\x1b[0m case {number}" for number in range(20_000)]
    lines[18_000] = "\x1b[31mAssertionError\x1b[0m: 1999 != 2000"
    lines += ["##[error]Process completed with exit code 1.", "Cleaning up orphan processes"]
    return "".join(f"2027-01-02T10:00:00.1234567Z {each}\n" for each in lines).encode() + b"\xff"


async def test_one_repair_has_every_real_failure_and_a_skipped_test_is_flagged(world):
    test = "def test_total():\n    assert total() == 2000\n"
    base = world.git.commit({"tests/test_cart.py": test})
    await world.repo.end_job("docs", base, "failure")
    pull = await world.build()
    first = pull.sha
    world.agents.script("coder", Act({"tests/test_cart.py": f"@pytest.mark.skip\n{test}"}))
    world.repo.add_check("unit", first)
    await world.repo.end_job("docs", first, "failure", b"A link is dead")
    await world.repo.set_status("coverage", first, "failure", "Coverage fell to 61%")
    await world.quiet()
    assert len(world.agents.calls("coder")) == 1

    await world.repo.end_job("unit", first, "failure", long_log())
    notice = await pushed(world, pull)
    _, coder = world.agents.calls("coder")
    for told in ("Job: unit\nStep: Run the suite", "\nAssertionError: 1999 != 2000", "Coverage fell to 61%"):
        assert told in coder.prompt
    for untold in ("\x1b", "2027-01-02T", "Cleaning up", "A link is dead"):
        assert untold not in coder.prompt
    assert "High risk" in notice
    assert "tests/test_cart.py" in notice

    await world.repo.end_job("lint", first, "failure")
    await world.quiet()
    assert len(world.agents.calls("coder")) == 2


async def test_what_is_red_on_the_bases_tip_calls_no_agent_and_is_said_once(world):
    pull = await world.build()
    await world.repo.end_job("unit", world.git.commit({"later.txt": "broken\n"}), "failure")
    for _ in range(2):
        await world.repo.end_job("unit", pull.sha, "failure")
        await world.hears(pull, "red on the base too")
        await world.quiet()
    assert len(pull.said) == len(world.agents.calls("coder")) == 1


async def test_a_failure_that_a_later_run_of_its_workflow_replaced_is_not_repaired(world):
    pull = await world.build()
    for suite, (name, conclusion, began, ended) in enumerate(
        [
            ("title", "failure", 0, 10),
            ("title", "success", 20, 30),
            ("unit", "failure", 0, 10),
            ("unit", "success", 5, 15),
        ]
    ):
        check = world.repo.add_check(name, pull.sha)
        check.update(status="completed", conclusion=conclusion, started_at=stamp(1 + began), completed_at=stamp(ended))
        check.suite = suite
    await world.repo.end_job("lint", pull.sha, "success")
    repair = await world.called("coder", "ci-1")
    assert "Job: unit" in repair.prompt
    assert "Job: title" not in repair.prompt


async def test_a_job_is_run_again_once_where_the_app_may(world):
    world.repo.granted["actions"] = "write"
    pull = await world.build()

    async def fails_and_is_run_again(name, times):
        await world.repo.end_job(name, pull.sha, "failure")
        await eventually("a re-run", lambda: len(world.repo.sent("actions/re-run-workflow-failed-jobs")) == times)
        await world.quiet()

    await fails_and_is_run_again("flaky", 1)
    await world.repo.end_job("flaky", pull.sha, "success")
    await fails_and_is_run_again("unit", 2)
    assert (pull.said, len(world.agents.calls("coder"))) == ([], 1)

    await world.repo.end_job("unit", pull.sha, "failure")
    await pushed(world, pull)
    assert len(world.repo.sent("actions/re-run-workflow-failed-jobs")) == 2


async def test_repairs_end_at_the_cap_with_one_hand_over_until_somebody_gives_feedback(world):
    world.settings(max_ci_repairs=1, max_review_cycles=1)
    pull = await world.build()
    await world.repo.end_job("unit", pull.sha, "failure")
    await pushed(world, pull)
    for _ in range(2):
        await world.repo.end_job("unit", pull.sha, "failure")
        assert "`/feedback TEXT`" in await world.hears(pull, "after 1 repair")
        await world.quiet()
    assert len(pull.said) == len(world.agents.calls("coder")) == 2

    await pull.comment("/feedback Look at the rounding")
    await pushed(world, pull, 2)
    world.agents.script("coder", Act())
    await world.repo.set_status("coverage", pull.sha, "error")
    assert "`/skip ci-2`" in await world.hears(pull, "could not finish the repair of CI")
    await world.quiet()
    assert len(world.agents.calls("coder", "ci-2")) == 1
