"""From an approved plan to approved tasks: setup, coders, gates and reviewers."""

import asyncio

import pytest

from tests.kit.agents import Act, approves, asks, finding, hangs, plans, rejects, task
from tests.kit.server import eventually


async def test_tasks_start_when_their_dependencies_are_done_up_to_max_parallel(world):
    world.settings(max_parallel=2)
    world.agents.script("planner", plans(task("a"), task("b"), task("c"), task("d", "a")))
    go = {key: asyncio.Event() for key in "abcd"}
    for key, event in go.items():
        world.agents.script(f"coder:{key}", Act({f"{key}.txt": key}, until=event))
    issue = await world.begin()

    await world.called("coder", times=2)
    assert await world.states() == {"a": "running", "b": "running", "c": "pending", "d": "pending"}
    status = await world.asks(issue, "/status")
    assert "0 of 4 tasks done" in status
    assert "| a: Write part a | coding |" in status

    go["a"].set()
    go["c"].set()
    later = await world.called("coder", "d")
    assert "a.txt" in later.files
    assert "b.txt" not in later.files
    assert world.agents.calls("coder", "b")[0].alive
    assert list(world.git.branches()) == ["trunk"]

    go["b"].set()
    go["d"].set()
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["a.txt", "b.txt", "c.txt", "d.txt"]


async def test_a_run_beyond_max_runs_is_queued_until_another_waits(world):
    world.configure(execution={"max_runs": 1})
    world.agents.script("planner", plans(task("t1"), until=(written := asyncio.Event())))
    first = await world.begin("/plan")
    await world.called("planner")
    second = await world.begin("/build")

    await world.rests("queued", second)
    await world.hears(second, "Queued.")
    assert len(world.agents.calls()) == 1

    written.set()
    await world.rests("awaiting_feedback", second)
    await world.rests("awaiting_approval", first)
    await world.hears(second, "Ready for review")


async def test_a_failed_setup_pauses_before_any_coder_and_goes_on_once_the_file_is_mended(world):
    world.settings(setup="echo 'No matching version of left-pad'; exit 3")
    issue = await world.begin()

    await world.rests("paused")
    notice = await world.hears(issue, "the run is paused")
    assert "No matching version of left-pad" in notice
    assert "`/resume`" in notice
    assert not world.agents.calls("coder")

    world.settings(setup="true")
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["t1.txt"]
    assert len(world.agents.calls("planner")) == 1


async def test_what_setup_made_is_there_for_coders_and_gates_but_not_in_the_commit(world):
    setup = f"""
        mkdir -p deps/tools docs/build; echo real > deps/lib; touch deps/tools/cc docs/build/index ~/tool
        echo x >> README.md; echo ran >> {world.scratch}/setups
    """
    world.settings(setup=setup, gates={"test": "grep -q real deps/lib && test -e ~/tool"})
    world.agents.script("coder", Act({"docs/guide.md": "done\n", "deps/lib": "tampered\n"}))

    pull = await world.build()
    (coder,) = world.agents.calls("coder")
    assert "deps" in coder.files
    assert world.git.changed(pull.head) == ["docs/guide.md"]
    assert (world.scratch / "setups").read_text() == "ran\n"


async def test_gates_see_only_the_commit_and_their_failure_goes_back_to_the_coder(world):
    world.git.commit({".gitignore": "*.local\n"})
    world.settings(gates={"lint": "true", "test": "cat needed.*"})
    world.agents.script("coder", Act({"t1.txt": "a\n", "needed.local": "b\n"}), Act({"needed.txt": "b\n"}))

    pull = await world.build()
    _, second = world.agents.calls("coder")
    for part in ("Create t1.txt.", "The gate `test` failed", "No such file"):
        assert part in second.prompt
    assert len(world.agents.calls("reviewer")) == 1
    assert world.git.changed(pull.head) == ["needed.txt", "t1.txt"]
    (pushed,) = world.git.log(pull.head)
    assert f"clean checkout of {pushed[:7]}" in pull.body


async def test_a_fix_for_the_reviewer_is_gated_again(world):
    world.settings(gates={"test": "! grep broken t1.txt"})
    world.agents.script("coder", *(Act({"t1.txt": f"{text}\n"}) for text in ("first", "broken", "mended")))
    world.agents.script("reviewer", rejects("It forgets the print styles."), approves(finding("A nit.", "minor")))

    pull = await world.build()
    assert "`t1.txt:1` It forgets the print styles." in world.agents.calls("coder")[1].prompt
    first, second = world.agents.calls("reviewer")
    assert "+first" in first.prompt
    assert "+mended" in second.prompt
    assert "It forgets the print styles." in second.prompt
    assert world.git.read(pull.head, "t1.txt") == b"mended\n"


async def test_only_an_explicit_valid_approval_approves(world):
    reviews = {
        "prose": Act(say="Looks good to me, approve!"),
        "crash": approves(exit=1),
        "verdict": Act(say={"verdict": "lgtm"}),
        "contradiction": approves(finding("It deletes the orders.")),
        "retraction": Act(say='{"verdict": "approve"} On reflection: {"verdict": "request_changes"}'),
    }
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(*map(task, reviews)))
    for key, review in reviews.items():
        world.agents.script(f"reviewer:{key}", review)
    issue = await world.begin()

    await world.rests("failed")
    assert await world.states() == dict.fromkeys(reviews, "failed")
    assert list(world.git.branches()) == ["trunk"]
    notice = await world.hears(issue, "the run failed")
    for part in ("could not be read", "The reviewer crashed", "It deletes the orders.", "`/resume`"):
        assert part in notice


async def test_a_review_that_cannot_be_read_is_repeated_without_paying_the_coder_again(world):
    world.agents.script("reviewer", Act(say="Hmm."), approves())
    await world.build()
    assert [each.role for each in world.agents.calls()] == ["planner", "coder", "reviewer", "reviewer"]


async def test_a_crash_or_no_change_is_a_failed_attempt(world):
    idle = Act(say={"status": "done", "summary": "All done!"})
    world.agents.script("coder", idle, Act({"half.txt": "half\n"}, sh="echo Segfault >&2", exit=139), Act(exit=1))
    issue = await world.begin()

    await world.rests("failed")
    _, second, third = world.agents.calls("coder")
    assert "changed nothing" in second.prompt
    assert "Segfault" in third.prompt
    assert "half.txt" in third.files
    assert not world.agents.calls("reviewer")
    assert not world.repo.pulls
    assert "The coder crashed" in await world.hears(issue, "the run failed")


@pytest.mark.parametrize(
    ("gate", "shown"),
    [
        ("echo 'expected 3, got 4'; false", "expected 3, got 4"),
        ({"run": "sleep 600", "timeout_seconds": 0.2}, "out of time"),
    ],
)
async def test_a_gate_that_stays_red_fails_the_run_and_resume_goes_on_from_the_work(world, gate, shown):
    world.settings(gates={"test": gate}, max_review_cycles=2)
    issue = await world.begin()

    await world.rests("failed")
    assert len(world.agents.calls("coder")) == 2
    assert shown in await world.hears(issue, "The gate `test` failed")

    world.settings(gates={"test": "true"})
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert "t1.txt" in world.agents.calls("coder")[2].files


async def test_a_question_in_a_later_round_is_answered_while_a_sibling_works(world):
    world.settings(max_review_cycles=2)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    asking = asks("Cents or floats?", write={"draft.txt": "so far\n"})
    world.agents.script("coder:t1", Act({"t1.txt": "first\n"}), asking, Act({"t1.txt": "cents\n"}))
    world.agents.script("reviewer:t1", rejects("The rounding is off."), approves())
    world.agents.script("coder:t2", Act({"t2.txt": "two\n"}, until=(finish := asyncio.Event())))
    issue = await world.begin()

    assert "`/answer TEXT`" in await world.hears(issue, "Cents or floats?")
    assert await world.states() == {"t1": "blocked", "t2": "running"}
    await issue.comment("/answer Cents, always.")
    answered = await world.called("coder", "t1", times=3)
    for part in ("Cents or floats?", "Cents, always.", "The rounding is off."):
        assert part in answered.prompt
    assert "draft.txt" in answered.files

    async def first_is_done():
        return await world.states() == {"t1": "done", "t2": "running"}

    await eventually("t1 to finish ahead of t2", first_is_done)
    finish.set()
    await world.rests("awaiting_feedback")
    assert len(world.agents.calls("coder", "t2")) == 1


async def test_with_two_questions_open_an_answer_names_its_task(world):
    world.agents.script("planner", plans(task("t1"), task("t2")))
    for key in ("t1", "t2"):
        world.agents.script(f"coder:{key}", asks(f"Which way for {key}?"), Act({f"{key}.txt": key}))
    issue = await world.begin()
    await world.rests("blocked")

    assert "`/answer t2 TEXT`" in await world.asks(issue, "/answer Left")
    await issue.comment("/answer t2: Left")
    await world.rests("blocked")
    assert await world.states() == {"t1": "blocked", "t2": "done"}

    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert "Decide for yourself" in world.agents.calls("coder", "t1")[1].prompt
    assert "Left" not in world.agents.calls("coder", "t1")[1].prompt


async def test_stop_ends_the_agents_at_once_and_resume_goes_on_from_their_work(world):
    world.settings(max_review_cycles=1)
    begun = world.scratch / "begun"
    stubborn = Act({"half.txt": "half\n"}, sh=f"trap '' TERM; setsid sleep 600 & touch {begun}; sleep 600")
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t1", stubborn, Act({"t1.txt": "rest\n"}))
    world.agents.script("reviewer:t2", hangs(), approves())
    issue = await world.begin()
    await world.called("reviewer", "t2")
    await eventually("the coder to begin", begun.exists)

    assert "`/resume`" in await world.asks(issue, "/stop")
    await eventually("the agents to end", lambda: not world.agents.alive(), seconds=15)
    await world.rests("stopped")

    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["half.txt", "t1.txt", "t2.txt"]
    assert len(world.agents.calls("coder", "t2")) == 1


async def test_a_missing_agent_is_named_before_any_coder_is_paid(world):
    issue = await world.begin("/build --reviewer absent")

    await world.rests("paused")
    notice = await world.hears(issue, "the run is paused")
    assert "The reviewer, `absent`, is not installed" in notice
    assert "`/resume`" in notice
    assert not world.agents.calls("coder")
