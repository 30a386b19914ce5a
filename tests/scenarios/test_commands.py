"""Which comments are commands, and what the commands that only show things say."""

import asyncio
import re

from bot.commands.table import COMMANDS
from tests.kit.agents import Act, hangs, plans, task
from tests.kit.server import eventually

NOT_COMMANDS = (
    "> /build\n\nWhy did this take so long?",
    "/builder",
    "see docs/build",
    "I would not /build this yet",
    "```\n/build\n```",
    "    /build",
    "`/build`",
    "<!--\n/build\n-->",
    "/build/output is where it lands",
    "/help",
    "/stop",
)


async def test_what_only_looks_like_a_command_starts_nothing(world):
    issue = world.repo.open_issue()
    for body in NOT_COMMANDS:
        await issue.comment(body)
    edited = issue.typed("/build")
    edited.payload["action"] = "edited"
    await world.repo.deliver(edited)

    await world.quiet()
    assert (await world.runs(), issue.said, issue.reactions) == ([], [], [])


async def test_a_command_can_be_spelled_in_several_ways(world):
    spellings = ("/PLAN", "  /plan", "/shipmate plan", "@shipmate plan", "Sounds right.\r\n/plan", "/assign\n/plan")
    for number, spelling in enumerate(spellings):
        issue = await world.plan(f"{spelling}\r\n\r\nNote {number}")
        assert f"<note>\nNote {number}\n</note>" in world.agents.calls("planner")[number].prompt
    await world.quiet()
    assert issue.reactions == [(issue.comments[0]["id"], "eyes")]


async def test_a_typo_gets_the_nearest_command(world):
    issue = world.repo.open_issue()
    assert "Did you mean `/build`?" in await world.asks(issue, "/biuld")
    assert "Did you mean `/status`?" in await world.asks(issue, "@shipmate statsu")
    assert "`/shipmate help`" in await world.asks(issue, "/shipmate dance")
    assert not await world.runs()

    issue = await world.plan()
    assert "Did you mean `/resume`?" in await world.asks(issue, "/resum")
    assert await world.asks(issue, "/assign @mira") is None


async def test_anyone_gets_help_on_every_command(world):
    reply = await world.asks(world.repo.open_issue(), "/shipmate help", by="stranger")
    assert [name for name in COMMANDS if f"`/{name}" not in reply] == []
    assert "--base BRANCH" in reply


async def test_status_tasks_and_diff_show_a_run_halfway(world):
    world.agents.script("planner", plans(task("t1"), task("t2", "t1"), task("t3", "t2")))
    world.agents.script("coder:t1", Act({"t1.txt": "the palette\n"}))
    world.agents.script("reviewer:t2", hangs())
    issue = await world.begin()
    await world.called("reviewer", "t2")

    status = await world.asks(issue, "/status")
    assert "1 of 3 tasks done" in status
    assert "| t2: Write part t2 | in review |" in status
    tasks = await world.asks(issue, "/tasks")
    for part in ("t1** (done)", "t2** (running; after t1)", "t3** (pending; after t2)"):
        assert part in tasks
    diff = await world.asks(issue, "/diff")
    assert "+the palette" in diff
    assert "t2.txt" not in diff


async def test_a_label_twice_and_a_build_at_once_make_one_run(world):
    issue = world.repo.open_issue()
    label = world.repo.event("issues", "labeled", "maintainer", issue=issue.as_issue(), label={"name": "shipmate"})
    deliver = world.repo.deliver
    await asyncio.gather(deliver(label), deliver(label), issue.label("shipmate"), issue.comment("/build"))

    await world.rests("awaiting_feedback")
    assert len(await world.runs()) == len(world.repo.pulls) == 1
    assert len(world.git.branches()) == 2
    assert [each.role for each in world.agents.calls()] == ["planner", "coder", "reviewer"]


async def test_build_on_a_stopped_run_opens_no_second_pull_request(world):
    pull = await world.build()
    await world.asks(pull, "/stop")
    assert "`/resume`" in await world.asks(world.repo.threads[1], "/build")
    assert len(await world.runs()) == 1


async def test_commands_that_arrive_together_are_obeyed_in_order(world):
    world.agents.script("planner", hangs())
    issue = await world.begin()
    for number in range(1, 6):
        await issue.comment(f"/feedback Change {number}")

    await world.handled()
    assert [each["title"] for each in (await world.runs())[0]["tasks"]] == [f"Change {n}" for n in range(1, 6)]


async def test_an_open_pull_request_that_closes_the_issue_holds_a_run_until_it_is_asked_for_again(world):
    taken, mentioned = world.repo.open_issue(), world.repo.open_issue()
    world.git.commit({"dark.css": "body {}\n"}, "mira/dark")
    pull = world.repo.open_pull("mira/dark", body=f"Fixes #{taken.number}. See also #{mentioned.number}.")

    await mentioned.label("shipmate")
    await world.rests("awaiting_approval", mentioned)
    await taken.label("shipmate")
    reply = await world.hears(taken, f"#{pull.number}")
    assert len(world.agents.calls()) == 1

    await taken.comment(re.search("`(/[^`]+)`", reply)[1])
    await world.rests("awaiting_approval", taken)


async def test_a_redelivery_does_nothing_even_after_its_run_has_ended(world):
    issue = world.repo.open_issue()
    delivery = await issue.comment("/plan")
    await world.rests("awaiting_approval")
    await issue.comment("/stop")
    await world.rests("stopped")

    await world.repo.deliver(delivery)
    await world.rests("stopped")
    assert len(await world.runs()) == 1


async def test_one_status_comment_follows_the_run(world):
    world.agents.script("coder", Act({"t1.txt": "one\n"}, until=(finish := asyncio.Event())))
    issue = await world.plan()
    await issue.comment("/build")
    await world.hears(issue, "**Building.**")

    finish.set()
    await eventually("the status to name the pull request", lambda: "Ready for review:** #2" in issue.said[1])
    assert len(issue.said) == 2


async def test_another_bots_command_does_not_hide_ours_below_it(world):
    await world.rests("awaiting_approval", await world.begin("/review\n/plan Keep it small"))

    assert "Keep it small" in world.agents.calls("planner")[0].prompt


async def test_closing_the_issue_stops_a_run_that_has_no_pull_request(world):
    delivered = await world.begin()
    await world.rests("awaiting_feedback", delivered)
    await delivered.close_issue()
    world.agents.script("coder", hangs())
    dropped = await world.begin()
    coder = await world.called("coder", times=2)
    await dropped.close_issue()

    await world.rests("stopped", dropped)
    await eventually("the coder to end", lambda: not coder.alive)
    await world.rests("awaiting_feedback", delivered)
