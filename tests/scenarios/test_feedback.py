"""A pull request's life: feedback, people's own pushes, and its end."""

import asyncio

from tests.kit.agents import Act, approves, plans, rejects, task
from tests.kit.github import Fault
from tests.kit.server import eventually


async def held(world, pull, write):
    """Feedback whose coder is at work until the returned event is set."""
    world.agents.script("coder:feedback-1", Act(write, until=(finish := asyncio.Event())))
    await pull.comment("/feedback Use cents")
    await world.called("coder", "feedback-1")
    return finish


async def test_feedback_during_a_build_is_acknowledged_and_handled_in_order(world):
    world.agents.script("coder:t1", Act({"t1.txt": "one\n"}, until=(finish := asyncio.Event())))
    issue = await world.begin()
    await world.called("coder")

    assert await world.asks(issue, "thanks") is None
    assert "Noted" in await world.asks(issue, "/feedback\r\n\r\nUse cents, not floats")
    assert "Noted" in await world.asks(issue, "/feedback Round half up")
    assert len(world.agents.calls("coder")) == 1

    finish.set()
    run = await world.rests("awaiting_feedback")
    subjects = ["feat: write part t1", "feat: use cents, not floats", "feat: round half up"]
    assert world.git.log(run["branch"], form="%s") == subjects
    assert "feedback-1.txt" in world.agents.calls("coder", "feedback-2")[0].files
    assert len(world.repo.pulls) == 1


async def test_feedback_before_the_plan_is_written_waits_for_it(world):
    world.agents.script("planner", plans(task("t1"), until=(written := asyncio.Event())))
    issue = await world.begin()
    await world.called("planner")
    assert "Noted" in await world.asks(issue, "/feedback Use cents")
    assert "no plan yet" in await world.asks(issue, "/tasks")

    written.set()
    run = await world.rests("awaiting_feedback")
    assert world.git.log(run["branch"], form="%s") == ["feat: write part t1", "feat: use cents"]


async def test_a_review_is_one_round_that_sees_every_inline_comment(world):
    pull = await world.build()
    await pull.review("An earlier thought", [("t1.txt", 9, "Never mind this")], state="commented")
    inline = [("t1.txt", 1, "Rename this"), ("README.md", 2, "/feedback Mention it here"), ("a/b.py", 30, "Off by one")]
    await pull.review("/feedback", inline)

    await world.hears(pull, "Pushed")
    await world.quiet()
    _, coder = world.agents.calls("coder")
    for part in ("t1.txt:1: Rename this", "README.md:2: Mention it here", "a/b.py:30: Off by one"):
        assert part in coder.prompt
    assert "Never mind this" not in coder.prompt
    assert len(pull.said) == len(pull.reactions) == 1


async def test_a_push_during_feedback_is_kept_and_the_gates_run_on_top_of_it(world):
    world.settings(gates={"test": f"git rev-parse HEAD >> {world.scratch}/gated"})
    pull = await world.build()
    before = world.git.commit({"before.txt": "before\n"}, pull.head)
    finish = await held(world, pull, {"cents.txt": "cents\n"})
    assert "before.txt" in world.agents.calls("coder")[-1].files
    during = world.git.commit({"README.md": "# A better shop\n"}, pull.head)
    last_moment = []

    async def push_again():
        last_moment.append(world.git.commit({"late.txt": "late\n"}, pull.head))

    world.repo.faults.append(Fault("git/push", then=push_again))
    finish.set()
    await world.hears(pull, "Pushed")
    _, *theirs, ours = world.git.log(pull.head)
    assert theirs == [before, during, *last_moment]
    assert world.git.changed(ours, last_moment[0]) == ["cents.txt"]
    assert (world.scratch / "gated").read_text().split()[-1] == ours


async def test_a_force_push_during_feedback_is_kept(world):
    pull = await world.build()
    finish = await held(world, pull, {"cents.txt": "cents\n"})
    moved = world.git.commit({"news.txt": "on trunk\n"})
    rebased = world.git.commit({"renamed.txt": "theirs\n"}, pull.head, parent=moved)

    finish.set()
    await world.hears(pull, "Pushed")
    assert world.git.log(pull.head)[:-1] == [rebased]
    assert world.git.changed(pull.head) == ["cents.txt", "renamed.txt"]
    shown = await world.asks(pull, "/diff")
    assert "2 files changed" in shown
    assert "news.txt" not in shown


async def test_setup_follows_the_base_when_somebody_updates_the_branch(world):
    world.settings(setup="cp shared.txt installed", gates={"test": "cmp shared.txt installed"})
    pull = await world.build()
    moved = world.git.commit({"shared.txt": "value = 1\n"})
    world.git.commit({"t1.txt": "rebased\n"}, pull.head, parent=moved)
    assert "Pushed" in await world.iterate(pull, "/feedback Use cents")


async def test_a_true_conflict_with_a_push_is_reported_and_the_work_kept(world):
    world.settings(max_review_cycles=1)
    pull = await world.build()
    finish = await held(world, pull, {"shared.txt": "value = cents\n", "cents.txt": "cents\n"})
    theirs = world.git.commit({"shared.txt": "value = theirs\n"}, pull.head)

    finish.set()
    notice = await world.hears(pull, "could not finish")
    assert "conflict" in notice.lower()
    assert "`/resume`" in notice
    assert world.git.branches()[pull.head] == theirs

    world.agents.script("resolver", Act({"shared.txt": "value = both\n"}))
    assert "Pushed" in await world.iterate(pull, "/resume")
    assert world.git.log(pull.head)[-2] == theirs
    assert world.git.changed(pull.head, theirs) == ["cents.txt", "shared.txt"]
    assert world.git.read(pull.head, "shared.txt") == b"value = both\n"
    assert len(world.agents.calls("coder", "feedback-1")) == 1


async def test_failed_feedback_leaves_the_pull_request_as_it_was_until_it_is_resumed(world):
    world.settings(max_review_cycles=1)
    pull = await world.build()
    delivered = world.git.log(pull.head)
    world.agents.script("reviewer:feedback-1", rejects("That breaks the totals."), approves())

    notice = await world.iterate(pull, "/feedback Use floats")
    assert "That breaks the totals." in notice
    assert world.git.log(pull.head) == delivered

    assert "Pushed" in await world.iterate(pull, "/feedback Say so in the README")
    assert world.git.changed(pull.head) == ["feedback-2.txt", "t1.txt"]
    assert "Pushed" in await world.iterate(pull, "/resume")
    assert world.git.changed(pull.head) == ["feedback-1.txt", "feedback-2.txt", "t1.txt"]


async def test_merging_ends_the_run_and_its_agents(world):
    pull = await world.build()
    await held(world, pull, {"cents.txt": "cents\n"})

    await pull.merge()
    await world.rests("done")
    await eventually("the coder to end", lambda: not world.agents.alive())
    assert "no open pull request" in await world.asks(pull, "/feedback More")
    assert list(world.git.branches()) == ["trunk"]


async def test_feedback_that_a_merge_overtakes_is_said_to_be_left_out(world):
    pull = await world.build()
    await held(world, pull, {"cents.txt": "cents\n"})
    await pull.merge()
    await world.rests("done")
    await world.quiet()
    assert [each for each in pull.said if "Use cents" in each]


async def test_a_coder_that_sees_nothing_to_change_is_quoted(world):
    world.settings(max_review_cycles=1)
    pull = await world.build()
    world.agents.script("coder", Act(say={"status": "done", "summary": "It already uses cents."}))
    assert "It already uses cents." in await world.iterate(pull, "/feedback Use cents")


async def test_closing_stops_the_run_and_a_reopened_pull_request_goes_on(world):
    pull = await world.build()
    closed = await pull.close()
    await world.rests("stopped")
    await world.hears(world.repo.threads[1], "#2 was closed")
    assert "Reopen it" in await world.asks(pull, "/resume")
    assert "Reopen it" in await world.asks(pull, "/feedback Use cents")

    await pull.reopen()
    await pull.comment("/resume")
    await world.rests("awaiting_feedback")
    closed.id += "-late"
    await world.repo.deliver(closed)
    await world.rests("awaiting_feedback")

    await pull.close()
    await world.rests("stopped")
    await pull.reopen()
    assert "Pushed" in await world.iterate(pull, "/feedback Use cents")


async def test_no_coder_is_paid_for_a_pull_request_whose_closing_never_arrived(world):
    pull = await world.build()
    pull.state = "closed"
    assert "Reopen it" in await world.asks(world.repo.threads[1], "/feedback Use cents")
    assert len(world.agents.calls("coder")) == 1


async def test_feedback_needs_text_and_never_touches_a_forks_namesake_branch(world):
    before = world.git.branches()
    from_a_fork = world.repo.open_fork_pull("trunk", {"cart.py": "x = 1\n"})
    assert "fork" in await world.asks(from_a_fork, "/feedback Tidy this")
    assert world.git.branches() == before

    assert "Say what should change" in await world.asks(await world.build(), "/feedback")
