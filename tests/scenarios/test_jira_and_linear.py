import pytest

from tests.kit.agents import Act, asks, hangs
from tests.kit.issue_trackers import Jira, Linear
from tests.kit.server import eventually


@pytest.fixture(params=[Jira, Linear])
async def tracker(world, request):
    async with request.param(world).serving() as serving:
        yield serving


async def post(world, path, **body):
    headers = {"Authorization": f"Bearer {world.server.token}"}
    async with world.services.session.post(f"{world.server.url}/api/v1{path}", json=body, headers=headers) as reply:
        return await reply.json()


async def test_a_comment_on_github_names_a_ticket(world, tracker):
    world.repo.private = False
    ticket = tracker.add("Appease Initech", body="They threaten to leave.", wanted=False)
    issue = await world.plan("/plan ENG-1 and keep it small")
    await issue.comment("/plan Use grey")
    prompt = (await world.called("planner", times=2)).prompt
    assert all(each in prompt for each in ("Add dark mode", "They threaten to leave.", "keep it small", "Use grey"))

    await world.rests("awaiting_approval")
    await issue.comment("/build")
    await tracker.shows(ticket, "In Review")
    (pull,) = world.repo.pulls
    assert f"/pull/{pull.number}" in ticket.comments[-1]
    assert "Initech" not in str([issue.posts, pull.title, pull.body, pull.head])

    assert "has a run already" in await world.asks(world.repo.open_issue(), "/build ENG-1")
    assert "not found" in (await world.asks(world.repo.open_issue(), "/build ENG-9")).lower()
    assert len(await world.runs()) == 1


async def test_the_api_names_a_ticket_but_only_for_the_trackers_repositories(world, tracker):
    tracker.configure(statuses={"blocked": "Stuck"})
    tracker.statuses.remove("In Review")
    world.agents.script("coder", asks("Which currency?"), Act({"t1.txt": "EUR\n"}))
    ticket = tracker.add("Show prices", wanted=False)
    site = world.sibling("site")
    site.git.commit({"README.md": "# Site\n"})
    await world.server.start()
    assert "does not name one of" in str(await post(world, "/runs", repo=site.name, goal="ENG-1", build=True))
    assert tracker.count("read") == 0

    await post(world, "/runs", repo=world.repo.name, goal="ENG-1", build=True)
    await tracker.shows(ticket, "Stuck")
    (run,) = await world.runs()
    assert run["title"] == "Show prices"
    assert "Which currency?" in ticket.comments[-1]

    await post(world, f"/runs/{run['id']}/answer", text="Euros")
    await world.rests("awaiting_feedback")
    await world.quiet()
    assert "Ready for review" in ticket.comments[-1]
    assert "cannot move to that status" in world.server.log

    await post(world, f"/runs/{run['id']}/stop")
    await post(world, "/runs", repo=world.repo.name, goal="ENG-1")
    assert "Ready for review" not in (await world.called("planner", times=2)).prompt


async def test_a_ticket_that_is_named_late_or_started_over_keeps_its_one_run(world, tracker):
    ticket = tracker.add(wanted=False)
    world.agents.script("coder", hangs())
    issue = await world.plan()
    await issue.comment("/build ENG-1")
    await tracker.shows(ticket, "In Progress")
    await issue.comment("/stop")
    old = await world.rests("stopped")

    world.agents.script("coder", Act({"t1.txt": "dark\n"}))
    new = (await post(world, f"/runs/{old['id']}/plan", text="Only the header"))["run"]
    await world.rests("awaiting_approval")
    assert "has a run already" in await world.asks(world.repo.open_issue(), "/build ENG-1")
    await post(world, f"/runs/{new['id']}/build")
    await tracker.shows(ticket, "In Review")


async def test_a_comment_whose_answer_was_lost_is_not_made_again(world, tracker):
    tracker.fail("comment", 504, after=True)
    ticket = tracker.add()
    await world.server.start()

    await tracker.shows(ticket, "In Review")
    assert len(ticket.comments) == 1


async def test_a_ticket_that_is_refused_is_told_once(world, tracker):
    world.settings(gatez={})
    ticket = tracker.add()
    await world.server.start()

    await eventually("the refusal", lambda: ticket.comments)
    await tracker.polled()
    assert ["Did you mean `gates`?" in each for each in ticket.comments] == [True]
    assert await world.runs() == []
