"""Webhooks that never came, and a server that dies just after it has posted."""

import asyncio

from tests.kit.agents import Act, approves, finding
from tests.kit.github import OUR_APP, Fault
from tests.kit.github_waits import checked, our_replies, our_reviews, pushed
from tests.kit.server import eventually


async def test_what_was_missed_while_the_server_was_down_is_made_up_for_at_start(world):
    server = world.configure()
    pull, conflicted = await world.build(), await world.build()
    await world.quiet()
    await server.kill()
    world.git.commit({"t1.txt": "the base's\n"})
    world.agents.script("resolver", Act({"t1.txt": "both\n"}))
    conflicted.mergeable, conflicted.computing = False, True
    pull.state, pull.merged_at = "closed", pull.updated_at
    world.repo.attempted((missed := world.repo.open_issue()).typed("/plan"))
    world.repo.attempted(world.repo.open_issue().typed("/plan"), 202)
    world.repo.attempted(world.repo.open_issue().typed("/plan"), 400)

    await server.start()
    await world.rests("awaiting_approval", missed)
    await world.rests("done", world.repo.threads[1])
    await world.hears(conflicted, "resolves the conflict")
    assert len(await world.runs()) == 3
    assert len(world.repo.attempts) == 4


async def test_the_timer_finds_what_no_webhook_told(world):
    world.configure(execution={"reconcile_seconds": 0.4})
    world.settings(gates={"e2e": {"ci": "End to end", "timeout_seconds": 0.5}})
    pull = await world.build()
    assert "`End to end`" in await world.hears(pull, "CI gave no result")
    await checked(pull, "failure")
    world.repo.add_check("End to end", pull.sha).update(status="completed", conclusion="success")
    await checked(pull, "success")

    world.settings(gates={"lint": "true"})
    world.repo.attempted(pull.typed("/feedback Use cents"))
    await pushed(world, pull)
    world.git.commit({"theirs.txt": "new\n"}, pull.head)
    await checked(pull, "success")

    pull.state = "closed"
    await world.rests("stopped")
    assert len(world.agents.calls("coder")) == 2


async def test_a_kill_just_after_a_check_a_review_or_a_reply_repeats_none(world):
    server = world.configure()

    def dies_after(operation):
        world.repo.faults.append(Fault(operation, after=True, then=server.kill))

    async def comes_back():
        await eventually("the kill", lambda: not server.running)
        await server.start()
        await world.rests("awaiting_feedback")
        await world.quiet()

    dies_after("checks/create")
    await world.begin()
    await comes_back()
    (pull,) = world.repo.pulls
    assert [each["app"] for each in world.repo.checks] == [OUR_APP]

    world.agents.script("reviewer:", approves(finding("Grey is missing.", "minor")), approves())
    dies_after("pulls/create-review")
    await pull.comment("/review")
    await comes_back()
    assert len(our_reviews(pull)) == len(pull.inline) == 1

    dies_after("pulls/create-reply-for-review-comment")
    await pull.reply(pull.inline[0], "/feedback")
    await comes_back()
    assert "Grey is missing." in world.agents.calls("coder")[-1].prompt
    assert our_replies(pull) == [(pull.inline[0]["id"], f"Taken up in {pull.sha[:7]}.")]


async def test_a_merge_that_is_only_found_at_the_push_gets_nothing_pushed_to_it(world):
    pull = await world.build()
    world.agents.script("coder", Act({"cents.txt": "cents\n"}, until=(finish := asyncio.Event())))
    await pull.comment("/feedback Use cents")
    await world.called("coder", "feedback-1")
    before, pull.state, pull.merged_at = pull.sha, "closed", pull.updated_at
    world.git.commit({"t1.txt": world.git.read(before, "t1.txt")}, message="Squashed")
    finish.set()

    await world.hears(pull, "follow-up pull request")
    await pull.comment("/resume")
    await pushed(world, pull)
    assert pull.sha == before
    assert world.git.changed(world.repo.pulls[1].head) == ["cents.txt"]
    assert len(world.agents.calls("coder")) == 2
