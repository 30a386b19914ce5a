"""What holds for every tracker."""

import asyncio
import json

import pytest

from tests.kit.agents import Act, plans, task
from tests.kit.github import Fault
from tests.kit.issue_trackers import Jira, Linear
from tests.kit.notion import Board
from tests.kit.server import eventually
from tests.kit.trackers import KEY


@pytest.fixture(params=[Board, Jira, Linear])
async def tracker(world, request):
    async with request.param(world).serving() as serving:
        yield serving


async def test_a_ticket_goes_from_the_queue_to_done_and_its_words_stay_off_a_public_repository(world, tracker):
    world.repo.private = False
    world.agents.script("planner", plans(task("t1"), task("t2"), until=(written := asyncio.Event())))
    await world.server.start()
    await tracker.polled()
    assert await world.runs() == []

    ticket = tracker.add("Appease Initech", body="They threaten to leave.")
    ticket.comments += ["First word.", "Second word.", "Last word."]
    await tracker.shows(ticket, "In Progress")
    prompt = (await world.called("planner")).prompt
    places = [prompt.index(each) for each in ("Appease Initech", "threaten", "First word", "Second word", "Last word")]
    assert places == sorted(places)

    written.set()
    await tracker.shows(ticket, "In Review")
    await world.quiet()
    (pull,) = world.repo.pulls
    published = json.dumps([pull.title, pull.body, pull.head, pull.posts, world.repo.checks, world.git("log", "--all")])
    assert not [word for word in ("initech", "threaten", "last word") if word in published.lower()]

    await pull.merge()
    await tracker.shows(ticket, "Done")
    await tracker.polled()
    assert len(await world.runs()) == 1


async def test_the_most_urgent_of_every_page_goes_first_and_then_the_oldest(world, tracker):
    world.configure(execution={"max_runs": 1})
    tracker.configure(priorities={"Fire": 0})
    world.agents.script("planner", Act(exit=75))
    order = {"Job 3": None, "Job 5": "Low", "Job 2": "High", "Job 4": None, "Job 1": "Fire"}
    for title, priority in order.items():
        tracker.add(title, priority)
    await world.server.start()

    await eventually("five runs", lambda: len(world.server.query("SELECT 1 FROM runs")) == 5)
    assert [(each["title"]) for each in reversed(await world.runs())] == sorted(order)
    assert "Job 1" in (await world.called("planner")).prompt


async def test_outages_and_empty_replies_lose_nothing_and_start_nothing_twice(world, tracker):
    ticket = tracker.add()
    tracker.fail("*")
    await world.server.start()
    await eventually("a failed poll", lambda: "could not poll" in world.server.log)
    tracker.faults.clear()
    tracker.fail("read", 200, text="")
    await tracker.asked("read", 2)
    assert await world.runs() == []

    tracker.faults.clear()
    tracker.fail("move", 502)
    await world.rests("awaiting_feedback")
    await tracker.polled()
    assert ticket.status in ("Queued", "To Do")

    await world.server.kill()
    tracker.faults.clear()
    await world.server.start()
    await tracker.shows(ticket, "In Review")
    await tracker.polled()
    assert [each["state"] for each in await world.runs()] == ["awaiting_feedback"]
    assert len(world.agents.calls("coder")) == 1


async def test_a_rate_limit_is_left_alone_until_it_lifts_and_the_run_goes_on(world, tracker):
    world.agents.script("planner", plans(task("t1"), until=(written := asyncio.Event())))
    ticket = tracker.add()
    await world.server.start()
    await tracker.shows(ticket, "In Progress")
    tracker.limit(3600)
    await eventually("polls to be held back", lambda: world.server.log.count("has not lifted") > 2)
    asked = len(tracker.requests)

    written.set()
    await world.rests("awaiting_feedback")
    await eventually("a report to be held back", lambda: "could not post" in world.server.log)
    assert len(tracker.requests) == asked

    await world.server.stop()
    tracker.limit(0)
    await world.server.start()
    await eventually("more requests", lambda: len(tracker.requests) > asked + 3)
    tracker.faults.clear()
    await tracker.shows(ticket, "In Review")


async def test_a_ticket_waits_out_an_outage_of_github(world, tracker):
    world.repo.faults.append(Fault("repos/get", 502, times=1000))
    ticket = tracker.add()
    await world.server.start()
    await eventually("the ticket to wait", lambda: "waits for the next poll" in world.server.log)
    assert ticket.status in ("Queued", "To Do")

    world.repo.faults.clear()
    await tracker.shows(ticket, "In Review")


async def test_the_key_is_never_logged(world, tracker):
    tracker.fail("*", 401, text=f"Bad key {KEY}")
    await world.server.start()
    await eventually("a failed poll", lambda: "Bad key [redacted]" in world.server.log)
    assert KEY not in world.server.log
