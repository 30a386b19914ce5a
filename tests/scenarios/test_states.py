"""Every pair of command and state has a defined answer."""

from dataclasses import dataclass

import pytest

from bot.commands.table import COMMANDS
from bot.domain.run import State
from tests.kit.agents import Act, asks, hangs, plans, task
from tests.kit.server import eventually

MAX_RUNS = 8
TYPED = {"plan": "/plan Use variables", "feedback": "/feedback Use cents", "answer": "/answer Cents"}


@dataclass
class Leads:
    """The command changes the run, which comes to this state."""

    to: str
    calls: str | None = None
    says: str | None = None
    new_run: bool = False


STOPS = Leads("stopped", says="Stopped.")
# A text is the reply to a command that changes nothing.
USUALLY = {
    "plan": "already approved",
    "build": "already has the go-ahead",
    "feedback": "no open pull request",
    "answer": "No question is open",
    "stop": STOPS,
    "resume": "nothing to resume",
    "tasks": "t1: Write part t1",
    "diff": "no diff",
    "help": "What it does",
}
UNPLANNED = USUALLY | {"tasks": "no plan yet"}
DELIVERED = USUALLY | {"diff": "t1.txt"}
ENDED = {"plan": Leads("awaiting_approval", "planner", new_run=True), "stop": "nothing to stop"}
ANSWERS = {
    "queued": UNPLANNED | {"status": "Queued.", "plan": Leads("queued", says="Noted"), "build": Leads("queued")},
    "planning": UNPLANNED
    | {"status": "Planning.", "plan": Leads("planning", says="Noted"), "build": Leads("planning")},
    "awaiting_approval": USUALLY
    | {"status": "Waiting for approval.", "plan": Leads("awaiting_approval", "planner")}
    | {"build": Leads("awaiting_feedback", "coder")},
    "building": USUALLY | {"status": "Building.", "feedback": Leads("building", says="Noted")},
    "blocked": USUALLY
    | {"status": "Waiting for an answer.", "feedback": Leads("blocked", says="`/answer TEXT` goes on")}
    | {"answer": Leads("blocked", "coder"), "resume": Leads("blocked", "coder")},
    "paused": USUALLY
    | {"status": "Paused.", "feedback": Leads("paused", says="`/resume` goes on")}
    | {"resume": Leads("awaiting_feedback", "coder")},
    "awaiting_feedback": DELIVERED | {"status": "Ready for review", "feedback": Leads("awaiting_feedback", "coder")},
    "iterating": DELIVERED | {"status": "Updating the pull request.", "feedback": Leads("iterating", says="Noted")},
    "done": DELIVERED | ENDED | {"status": "was merged", "build": Leads("awaiting_feedback", "planner", new_run=True)},
    "stopped": USUALLY
    | ENDED
    | {"status": "Stopped.", "build": Leads("building", "coder", new_run=True), "resume": Leads("building", "coder")},
    "failed": USUALLY
    | ENDED
    | {"status": "Failed.", "build": Leads("failed", "coder", new_run=True), "resume": Leads("failed", "coder")},
}


async def reach(world, state):
    """A new issue whose run is in this state, and stays there."""
    agents = world.agents
    agents.script("planner", hangs() if state in ("queued", "planning") else plans(task("t1")))
    coders = {"building": hangs(), "stopped": hangs(), "blocked": asks("Cents?"), "failed": Act(exit=1)}
    agents.script("coder", coders.get(state, Act(sh="od -An -N8 -tx1 /dev/urandom >> t1.txt")))
    world.settings(max_review_cycles=1, setup="false" if state == "paused" else None)
    while state == "queued" and len(agents.alive()) < MAX_RUNS:
        await world.begin("/plan")
        await world.called("planner", times=len(world.repo.threads))

    before = len(agents.calls("planner")), len(agents.calls("coder"))
    issue = await world.begin("/plan" if state in ("queued", "planning", "awaiting_approval") else "/build")
    match state:
        case "planning":
            await world.called("planner", times=before[0] + 1)
        case "building" | "stopped":
            await world.called("coder", times=before[1] + 1)
            if state == "stopped":
                await issue.comment("/stop")
        case "iterating":
            await world.rests("awaiting_feedback", issue)
            agents.script("coder", hangs())
            await issue.comment("/feedback Round half up")
            await world.called("coder", times=before[1] + 2)
        case "done":
            await world.repo.threads[(await world.rests("awaiting_feedback", issue))["pr"]].merge()
    run = await world.rests(state, issue)
    world.settings(max_review_cycles=1)
    return issue, run


@pytest.mark.parametrize("state", [each.value for each in State])
async def test_every_command_has_its_answer(world, state):
    answers = ANSWERS[state]
    assert answers.keys() == COMMANDS.keys()

    issue, run = await reach(world, state)
    calls = len(world.agents.calls())
    for name, reply in answers.items():
        if isinstance(reply, str):
            assert reply in await world.asks(issue, TYPED.get(name, f"/{name}")), name
    assert (await world.runs())[0] == run
    assert len(world.agents.calls()) == calls

    for name, leads in answers.items():
        if isinstance(leads, Leads):
            after = await obeyed(world, issue, name, leads)
            assert (after["id"] != run["id"]) == leads.new_run, name
            if (after["id"], after["state"]) != (run["id"], state) and name != last_change(answers):
                await issue.comment("/stop")
                issue, run = await reach(world, state)


def last_change(answers):
    return [name for name, each in answers.items() if isinstance(each, Leads)][-1]


async def obeyed(world, issue, name, leads):
    before = len(world.agents.calls(leads.calls))
    reply = await world.asks(issue, TYPED.get(name, f"/{name}"))
    assert leads.says in reply if leads.says else reply is None, name
    typed = next(each["id"] for each in reversed(issue.comments) if each["user"]["login"] == "maintainer")
    await eventually(f"a reaction to /{name}", lambda: (typed, "eyes") in issue.reactions)
    if leads.calls:
        await world.called(leads.calls, times=before + 1)
    return await world.rests(leads.to, issue)


async def test_with_no_run_each_command_says_how_to_start_one(world):
    issue = world.repo.open_issue()
    for name in sorted(COMMANDS.keys() - {"plan", "build", "help"}):
        assert "Comment `/plan` or `/build`" in await world.asks(issue, f"/shipmate {name} text"), name
