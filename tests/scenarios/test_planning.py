"""Making a plan, revising it, and approving the revision that was shown."""

import asyncio

from tests.kit.agents import Act, plans, task


async def test_notes_revise_the_plan_as_a_conversation(world):
    drafts = [plans(task("t1", title=f"Try idea {number}"), summary=f"Draft {number}.") for number in (1, 2, 3)]
    world.agents.script("planner", *drafts)
    issue = await world.plan("/plan Keep it small")
    assert "mermaid" not in issue.said[0]

    for note in ("Use CSS variables", "Skip the toggle"):
        await issue.comment(f"/plan {note}")
        await world.rests("awaiting_approval")
    prompt = world.agents.calls("planner")[-1].prompt
    assert prompt.index("Keep it small") < prompt.index("Use CSS variables") < prompt.index("Skip the toggle")
    assert "Draft 2." in prompt
    assert "Follow the system setting." in prompt
    assert [each.splitlines()[0] for each in issue.said] == ["### Plan", "### Plan, revision 2", "### Plan, revision 3"]

    await issue.comment("/build Mind the contrast")
    await world.rests("awaiting_feedback")
    (coder,) = world.agents.calls("coder")
    assert "Try idea 3" in coder.prompt
    assert "Try idea 2" not in coder.prompt
    assert "Mind the contrast" in coder.prompt
    assert len(world.agents.calls("planner")) == 3
    assert len(await world.runs()) == 1


async def test_a_bare_plan_plans_again_only_when_the_issue_has_changed(world):
    issue = await world.plan()
    assert "Nothing has changed" in await world.asks(issue, "/plan")

    await issue.comment("It should cover the emails too.")
    await issue.comment("/plan")
    assert "cover the emails" in (await world.called("planner", times=2)).prompt


async def test_notes_that_come_while_the_planner_works_are_all_taken_up(world):
    world.agents.script("planner", plans(task("t1"), until=(written := asyncio.Event())))
    issue = await world.begin("/build")
    await world.called("planner")
    assert "Noted" in await world.asks(issue, "/plan Use CSS variables")
    assert "Noted" in await world.asks(issue, "/plan Skip the toggle")

    written.set()
    await world.rests("awaiting_approval")
    _, second = world.agents.calls("planner")
    assert second.prompt.index("Use CSS variables") < second.prompt.index("Skip the toggle")
    assert not world.agents.calls("coder")
    assert [each.splitlines()[0] for each in issue.said if each.startswith("### Plan")] == ["### Plan"]


async def test_a_bad_plan_goes_back_with_the_reason_a_bounded_number_of_times(world):
    bad = Act(say="I would rather not."), plans(task("a", "b"), task("b", "a")), plans(task("a", "nowhere"))
    world.agents.script("planner", *bad, plans(task("t1")))
    issue = await world.begin("/plan")

    await world.rests("failed")
    _, second, third = world.agents.calls("planner")
    assert "no JSON object" in second.prompt
    assert "cycle" in third.prompt
    notice = await world.hears(issue, "the run failed")
    assert "nowhere, which is an unknown task" in notice
    assert "`/resume`" in notice

    await issue.comment("/resume")
    await world.rests("awaiting_approval")
    assert "unknown task" in world.agents.calls("planner")[3].prompt


async def test_resuming_a_failed_revision_keeps_the_notes(world):
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1")), Act(exit=1), plans(task("t1"), summary="With variables."))
    issue = await world.plan()
    await issue.comment("/plan Use CSS variables")
    await world.rests("failed")

    await issue.comment("/resume")
    await world.rests("awaiting_approval")
    assert "Use CSS variables" in world.agents.calls("planner")[-1].prompt
    assert "revision 2" in await world.hears(issue, "With variables.")


async def test_a_late_build_does_not_approve_a_revision_that_came_after_it(world):
    issue = await world.plan()
    late = issue.typed("/build")
    await issue.comment("/plan Drop the database too")
    await world.rests("awaiting_approval")

    await world.repo.deliver(late)
    assert "comment `/build` again" in await world.hears(issue, "The plan that you saw")
    await world.rests("awaiting_approval")
    assert not world.agents.calls("coder")


async def test_a_build_typed_while_a_revision_is_written_approves_neither(world):
    world.agents.script("planner", plans(task("t1")), plans(task("t2"), until=(written := asyncio.Event())))
    issue = await world.plan()
    await issue.comment("/plan Another way")
    await world.called("planner", times=2)

    assert "being replaced" in await world.asks(issue, "/build")
    written.set()
    await world.rests("awaiting_approval")
    assert not world.agents.calls("coder")


async def test_a_plan_that_was_stopped_unapproved_is_still_the_one_that_build_builds(world):
    issue = await world.plan()
    await world.asks(issue, "/stop")
    await issue.comment("/build")
    await world.rests("awaiting_feedback")
    assert len(world.agents.calls("planner")) == len(await world.runs()) == 1


async def test_the_build_label_plans_and_builds_and_still_shows_the_plan(world):
    issue = world.repo.open_issue()
    await issue.label("bug")
    await issue.label("Shipmate:Build")

    await world.rests("awaiting_feedback")
    assert "I am building this now" in await world.hears(issue, "### Plan")
    assert len(await world.runs()) == 1


async def test_options_choose_the_agents(world):
    await world.build("/build --planner second --reviewer=second Go on")
    played = [(each.role, each.agent) for each in world.agents.calls()]
    assert played == [("planner", "second"), ("coder", "scripted"), ("reviewer", "second")]
    assert "--planner" not in world.agents.calls("planner")[0].prompt


async def test_what_cannot_start_is_refused_with_the_way_forward(world):
    issue = world.repo.open_issue()
    assert "Did you mean `--base`?" in await world.asks(issue, "/plan --bsae next")
    assert "`--base` needs a value" in await world.asks(issue, "/plan --base")
    assert "no branch `next`" in await world.asks(issue, "/plan --base next")
    assert "`second`" in await world.asks(issue, "/plan --coder secnod")

    world.settings(gate={"test": "true"})
    refusal = await world.asks(issue, "/plan")
    assert ".github/shipmate.yml" in refusal
    assert "`gates`" in refusal

    issue.state = "closed"
    assert "Reopen it" in await world.asks(issue, "/build")
    assert not await world.runs()
