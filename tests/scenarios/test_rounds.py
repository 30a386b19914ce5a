"""People's reviews, larger changes, conflicts, and pull requests that end in mid-round."""

import asyncio

import pytest

from tests.kit.agents import Act, approves, hangs, plans, rejects, task
from tests.kit.github_waits import checked, our_replies, pushed
from tests.kit.server import eventually


async def test_each_thread_of_a_review_is_answered_with_the_commit_that_took_it_up(world):
    world.settings(max_review_cycles=1)
    pull = await world.build()
    await pull.review("Rewrite it all", [("t1.txt", 1, "Delete this")], by="triager")
    await pull.review("Nice", [("t1.txt", 1, "I like this")], state="approved")
    await world.quiet()
    assert (pull.said, len(world.agents.calls("coder"))) == ([], 1)

    world.agents.script("reviewer", rejects("Not yet."), approves())
    await pull.review("Two things", [("t1.txt", 1, "Rename this"), ("README.md", 1, "Mention it")])
    threads = [each["id"] for each in pull.inline[-2:]]
    await world.hears(pull, "could not finish")
    await world.quiet()
    assert our_replies(pull) == []

    await world.iterate(pull, "/resume")
    assert our_replies(pull) == [(each, f"Taken up in {pull.sha[:7]}.") for each in threads]
    assert "Delete this" not in world.agents.calls("coder")[-1].prompt


async def test_a_maintainers_review_that_cannot_start_a_round_is_told_why(world):
    pull = await world.build()
    world.settings(gatess={"test": "true"})
    await pull.review("Use cents", [("t1.txt", 1, "Here")])
    await world.hears(pull, "gatess")
    assert len(world.agents.calls("coder")) == 1


async def test_feedback_that_failed_can_be_given_up(world):
    world.settings(max_review_cycles=1, gates={"lint": "true"})
    pull = await world.build()
    before = pull.sha
    world.agents.script("coder", Act())
    assert "`/skip feedback-1`" in await world.iterate(pull, "/feedback Use floats")
    await checked(pull, "success", ["resume"])

    await world.iterate(pull, "/skip feedback-1")
    await checked(pull, "success")
    await world.hears(world.repo.threads[1], "Ready for review")
    assert (pull.sha, len(world.agents.calls("coder"))) == (before, 2)


async def test_giving_up_on_a_persons_red_pull_request_calls_no_agent(world):
    world.settings(max_review_cycles=1, gates={"lint": "test ! -e typo"})
    before = world.git.commit({"typo": "teh\n"}, "cart")
    await (pull := world.repo.open_pull("cart")).comment("/feedback Tidy it")
    await world.hears(pull, "could not finish")
    await world.iterate(pull, "/skip")
    assert (pull.sha, len(world.agents.calls())) == (before, 1)


async def test_a_plan_on_a_pull_request_is_rejected_or_built_into_it(world):
    pull = await world.build()
    assert "no plan to build" in await world.asks(pull, "/build")
    world.agents.script("planner", plans(task("t1"), summary="Rewrite it."), plans(task("t1"), task("t2", "t1")))
    await pull.comment("/plan Start again")
    await world.rests("awaiting_approval")
    await world.hears(pull, "Rewrite it.")
    assert "t1.txt" in world.agents.calls("planner")[-1].files
    assert "dropped" in await world.asks(pull, "/reject Too much")
    await world.rests("awaiting_feedback")

    await pull.comment("/plan Add themes")
    await world.rests("awaiting_approval")
    await pull.comment("/build")
    await pushed(world, pull)
    assert world.git.changed(pull.head) == ["p3-t1.txt", "p3-t2.txt", "t1.txt"]
    assert "Rewrite it." not in pull.body
    assert world.repo.pulls == [pull]


async def test_feedback_advances_a_persons_branch_whatever_its_name(world):
    names = ["fix/#41-cart", "team@q3", "feat(ui)+x", "機能/検索"]
    before = {name: world.git.commit({"AGENTS.md": f"From {name}\n"}, name) for name in names}
    pulls = [world.repo.open_pull(name, body="My own words.") for name in names]
    for pull in pulls:
        await pull.comment("/feedback Tidy it")
    for pull in pulls:
        await world.hears(pull, "Pushed")
        assert world.git.log(pull.head)[:-1] == [before[pull.head]]
        assert world.git.changed(pull.head, before[pull.head]) == ["feedback-1.txt"]
        assert pull.body == "My own words."
    assert world.git.branches().keys() == {"trunk", *names}


@pytest.mark.parametrize("command", ["/feedback Tidy it", "/plan Tidy it"])
async def test_required_signatures_are_named_before_any_spend_on_a_persons_pull_request(world, command):
    world.repo.signatures = "ruleset"
    world.git.commit({"cart.py": "x = 1\n"}, "cart")
    await (pull := world.repo.open_pull("cart")).comment(command)
    await world.hears(pull, "`trunk` requires signed commits")
    await world.quiet()
    assert not world.agents.calls()

    await pull.comment(command)
    await eventually("an agent", world.agents.calls)


async def test_a_conflict_with_the_base_is_resolved_before_the_first_push_and_after_delivery(world):
    world.settings(gates={"lint": f"git rev-parse HEAD >> {world.scratch}/gated"})
    world.agents.script("coder", Act({"shared.txt": "value = ours\n"}, until=(finish := asyncio.Event())))
    world.agents.script("resolver", Act({"shared.txt": "value = both\n"}), Act({"shared.txt": "value = all\n"}))
    await world.begin()
    await world.called("coder")
    world.git.commit({"shared.txt": "value = 1\n"})
    finish.set()
    await world.rests("awaiting_feedback")
    (pull,) = world.repo.pulls
    assert world.git.read(pull.head, "shared.txt") == b"value = both\n"

    # GitHub's word may be out of date, and must not use up the round that a true conflict needs.
    first, pull.mergeable = pull.sha, False
    await world.repo.end_job("unit", first, "success")
    await world.quiet()
    tip = world.git.commit({"shared.txt": "value = 2\n", ".github/workflows/ci.yml": "on: push\n"})
    await world.repo.end_job("lint", first, "success")
    assert "resolves the conflict" in await pushed(world, pull)
    assert world.git("log", "-1", "--format=%P", pull.sha).split() == [first, tip]
    assert world.git.changed(pull.head) == ["shared.txt"]
    assert (world.scratch / "gated").read_text().split()[-1] == pull.sha


async def test_a_conflict_that_defeats_the_resolver_is_not_paid_for_at_each_push_to_the_base(world):
    world.settings(max_review_cycles=1)
    pull = await world.build()
    await world.quiet()
    before, pull.mergeable = pull.sha, False
    for value in ("one", "two"):
        world.git.commit({"t1.txt": value})
        await world.repo.end_job(value, before, "success")
        assert "t1.txt" in await world.hears(pull, "could not finish resolving the conflict")
        await world.quiet()
    assert (pull.sha, len(pull.said), len(world.agents.calls("resolver"))) == (before, 1, 1)


async def test_a_pull_request_that_was_retargeted_follows_its_new_base(world):
    world.git.commit({}, "release")
    pull = await world.build("/build --base release")
    pull.base = "trunk"
    world.git("update-ref", "-d", "refs/heads/release")
    assert "Pushed" in await world.iterate(pull, "/feedback Use cents")


async def test_work_that_a_close_or_a_merge_overtakes_goes_into_a_follow_up(world):
    pull = await world.build()
    begun = world.scratch / "begun"
    halfway = Act({"half.txt": "half\n"}, sh=f"touch {begun}; sleep 600")
    world.agents.script("coder", hangs(), halfway, Act({"cents.txt": "cents\n"}))
    await pull.comment("/feedback Use cents")
    await world.called("coder", "feedback-1")
    await pull.close()
    assert "Use cents" in await world.hears(pull, "closed while I was at work")
    await pull.reopen()
    await pull.comment("/resume")
    await eventually("half of the work", begun.exists)
    await pull.merge()
    assert "follow-up pull request" in await world.hears(pull, "merged while I was at work")

    await pull.comment("/resume")
    notice = await pushed(world, pull)
    _, follow_up = world.repo.pulls
    assert f"to #{follow_up.number}" in notice
    assert f"This follows #{pull.number}" in follow_up.body
    assert world.git.changed(follow_up.head) == ["cents.txt", "half.txt"]
    assert pull.head not in world.git.branches()
    await follow_up.merge()
    await world.rests("done")


async def test_a_pull_request_that_stays_closed_is_followed_up_with_all_of_its_work(world):
    pull = await world.build()
    world.agents.script("coder", hangs(), Act({"cents.txt": "cents\n"}))
    await pull.comment("/feedback Use cents")
    await world.called("coder", "feedback-1")
    await pull.close()
    await world.hears(pull, "follow-up pull request")

    await pull.comment("/resume")
    await pushed(world, pull)
    _, follow_up = world.repo.pulls
    assert f"This follows #{pull.number}, which was closed" in follow_up.body
    assert "Closes #1" in follow_up.body
    assert (world.git.changed(follow_up.head), world.git.changed(pull.head)) == (["cents.txt", "t1.txt"], ["t1.txt"])
    await world.rests("awaiting_feedback")


async def test_a_run_past_the_limit_on_open_pull_requests_waits_where_people_see_it(world):
    world.settings(max_open_pulls=2)
    issues = [await world.begin(title=f"Change {number}") for number in range(3)]
    await eventually("two pull requests", lambda: len(world.repo.pulls) == 2)
    (waiting,) = [each["issue"] for each in await world.runs() if each["state"] == "queued"]
    await world.hears(third := issues[waiting - 1], "when one is merged or closed")
    assert len(world.agents.calls("coder")) == 2

    await world.repo.pulls[0].close()
    await world.rests("awaiting_feedback", third)
    assert len(world.repo.pulls) == 3
