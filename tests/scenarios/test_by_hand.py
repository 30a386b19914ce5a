"""`/retry`, `/skip` and `/complete`, questions, and the cap on rounds."""

from tests.kit.agents import Act, approves, asks, hangs, plans, rejects, task
from tests.kit.github import as_read
from tests.kit.server import eventually


async def at_work(world, *later):
    """An issue whose coder has written `half.txt`, and hangs."""
    begun = world.scratch / "begun"
    world.agents.script("coder:t1", Act({"half.txt": "half\n"}, sh=f"touch {begun}; sleep 600"), *later)
    issue = await world.begin()
    await eventually("the coder to begin", begun.exists)
    return issue


async def described(world):
    await world.rests("awaiting_feedback")
    await world.quiet()
    return world.repo.pulls[0], as_read(world.repo.pulls[0].body)


async def test_retry_starts_a_running_step_again_from_its_work_and_is_no_attempt(world):
    world.settings(max_review_cycles=1)
    issue = await at_work(world, Act({"t1.txt": "done\n"}))

    await issue.comment("/retry T1")
    pull, _ = await described(world)
    assert world.git.changed(pull.head) == ["half.txt", "t1.txt"]
    assert not world.agents.alive()


async def test_a_coder_that_is_completed_is_still_gated_and_reviewed(world):
    world.settings(gates={"test": "test -s half.txt"})
    issue = await at_work(world)

    await issue.comment("/complete")
    pull, body = await described(world)
    assert "half.txt" in world.agents.calls("reviewer")[0].prompt
    assert len(world.agents.calls("coder")) == 1
    assert "passed in" in body
    assert "No reviewer approved" not in body
    assert not pull.draft


async def test_skipping_a_running_task_leaves_it_out_with_those_that_need_it(world):
    world.agents.script("planner", plans(task("t1"), task("t2", "t1"), task("t3")))
    world.agents.script("reviewer:t3", hangs())
    issue = await at_work(world)
    await world.called("reviewer", "t3")

    assert "Say which: `/skip t1` or `/skip t3`." in await world.asks(issue, "/skip")
    assert "`t2` is pending, so there is nothing of it to skip now." in await world.asks(issue, "/skip t2")
    assert "I passed over the review of `t3`." in await world.asks(issue, "/skip review")
    await issue.comment("/skip t1")

    pull, body = await described(world)
    assert world.git.changed(pull.head) == ["t3.txt"]
    assert pull.draft
    assert "maintainer skipped it." in body
    assert "was skipped, because it needs t1." in body
    assert "No reviewer approved t3:** maintainer accepted it by hand." in body


async def test_gates_that_are_skipped_verify_nothing(world):
    world.settings(gates={"test": f"echo >> {world.scratch}/ran; sleep 600"})
    issue, ran = await world.begin(), world.scratch / "ran"

    for times in (1, 2):  # The task's, and then those of the whole.
        await eventually("the gate", lambda times=times: ran.exists() and len(ran.read_text()) == times)
        assert "I passed over the gates" in await world.asks(issue, "/skip")
    _, body = await described(world)
    assert "Nothing was verified:** maintainer skipped the gates on this commit." in body


async def test_a_waiting_step_can_be_completed_with_no_more_spent(world):
    world.agents.script("coder", asks("Cents?", write={"t1.txt": "floats\n"}))
    world.agents.script("reviewer", Act(exit=75))
    issue = await world.begin(f"/build --reviewer scripted:{world.repo.owner}")
    await world.rests("blocked")

    await issue.comment("/complete t1")
    await world.rests("paused")
    await issue.comment("/complete t1")
    pull, body = await described(world)
    assert world.git.read(pull.head, "t1.txt") == b"floats\n"
    assert "No reviewer approved t1" in body
    assert len(world.agents.calls()) == 3


async def test_failed_tasks_are_retried_completed_and_given_up_one_at_a_time(world):
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3"), task("t4"), task("t5", "t3")))
    world.agents.script("reviewer:t2", rejects("Too slow."), approves())
    world.agents.script("reviewer:t3", rejects("Too ugly."))
    world.agents.script("coder:t4", Act(exit=1))
    pull = await world.build()
    assert pull.draft

    assert "`t4` has no work that could be accepted" in await world.asks(pull, "/complete t4")
    assert "`t1` is done" in await world.asks(pull, "/retry t1")
    await world.iterate(pull, "/retry t2")
    assert world.git.changed(pull.head) == ["t1.txt", "t2.txt"]
    assert "Too slow." in world.agents.calls("coder", "t2")[1].prompt

    await world.iterate(pull, "/complete t3")
    assert world.git.changed(pull.head) == ["t1.txt", "t2.txt", "t3.txt", "t5.txt"]
    assert len(world.agents.calls(task="t3")) == 2

    await world.iterate(pull, "/skip t4")
    assert "No reviewer approved t3:** maintainer accepted it by hand." in as_read(pull.body)
    assert "Left out: Write part t4.** maintainer skipped it." in as_read(pull.body)
    assert "Not done" not in pull.body
    assert not pull.draft
    assert len(world.agents.calls(task="t4")) == 1
    assert "There is nothing to resume." in await world.asks(pull, "/resume")


async def test_completing_the_only_task_of_a_failed_run_does_not_get_past_a_red_gate(world):
    world.settings(max_review_cycles=1, gates={"test": "test ! -e t1.txt || test -e mended.txt"})
    world.agents.script("coder:repair", Act({"mended.txt": "yes\n"}))
    issue = await world.begin()
    await world.rests("failed")

    await issue.comment("/complete")
    pull, body = await described(world)
    assert world.git.changed(pull.head) == ["mended.txt", "t1.txt"]
    assert "No reviewer approved t1" in body


async def test_work_on_a_protected_path_cannot_be_completed(world):
    world.settings(max_review_cycles=1)
    world.agents.script("coder", Act({".github/shipmate.yml": "{}"}))
    issue = await world.begin()
    await world.rests("failed")

    assert "has no work that could be accepted" in await world.asks(issue, "/complete t1")


async def test_blocked_tasks_free_their_slot_and_a_bare_resume_continues_them_all(world):
    world.settings(max_parallel=1, max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3")))
    for key in ("t1", "t2"):
        world.agents.script(f"coder:{key}", asks(f"Which way for {key}?", write={f"{key}.txt": "draft\n"}), Act())
    issue = await world.begin()
    await world.rests("blocked")

    assert await world.states() == {"t1": "blocked", "t2": "blocked", "t3": "done"}
    for key in ("t1", "t2"):
        assert f"@maintainer, task `{key}` needs a decision" in await world.hears(issue, f"Which way for {key}?")
    await issue.comment("/resume")
    pull, _ = await described(world)
    assert world.git.changed(pull.head) == ["t1.txt", "t2.txt", "t3.txt"]


async def test_text_after_resume_is_the_answer_to_a_question(world):
    world.agents.script("coder", asks("Which currency?"), Act({"t1.txt": "EUR\n"}))
    issue = await world.begin()
    await world.rests("blocked")
    await issue.comment("/resume Use euros")

    prompt = (await world.called("coder", times=2)).prompt
    assert "Use euros" in prompt
    assert "Decide for yourself" not in prompt


async def test_an_answer_for_one_task_never_goes_to_another(world):
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t1", asks("Which way?"))
    issue = await world.begin()
    await world.rests("blocked")

    assert "`t2` has no open question" in await world.asks(issue, "/answer t2 Left")
    assert "Give the answer" in await world.asks(issue, "/answer t1")
    assert len(world.agents.calls("coder", "t1")) == 1


async def test_a_loop_is_ended_with_one_notice_and_can_still_stop_the_run(world):
    world.configure(execution={"max_rounds": 3})
    issue = await world.plan()
    for _ in range(2):
        assert "Waiting for approval" in await world.asks(issue, "/status")

    notice = await world.asks(issue, "/status")
    assert "3 commands from `maintainer` on this thread" in notice
    assert not set("@/") & set(notice)
    assert await world.asks(issue, "/build") is None
    assert world.agents.calls("coder") == []

    assert "Waiting for approval" in await world.asks(issue, "/status", by="owner")
    refusals = [await world.asks(issue, "/stop", by="outsider") for _ in range(4)]
    assert ["write access" in (each or "") for each in refusals] == [True, True, True, False]
    await world.plan()
    assert "Stopped." in await world.asks(issue, "/stop")
    assert await world.asks(issue, "/stop") is None
