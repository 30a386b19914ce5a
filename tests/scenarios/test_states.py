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


# A text is the reply to a command that changes nothing.
USUALLY = {
    "plan": "already approved",
    "build": "already has the go-ahead",
    "feedback": "no open pull request",
    "answer": "No question is open",
    "resume": "nothing to resume",
    "retry": "nothing to retry",
    "skip": "nothing to skip",
    "complete": "nothing to complete",
    "tasks": "t1: Write part t1",
    "diff": "no diff",
    **dict.fromkeys(("approve", "reject"), "Nothing is waiting for approval"),
    "review": "works on a pull request",
    "fix": "No finding is open",
    "recheck": "Nothing is pushed yet",
    "land": "merge the pull request",
    "help": "What it does",
    "stop": Leads("stopped", says="Stopped."),
}
NEEDED = dict.fromkeys(("skip", "complete"), "cannot do without")
ENDED = {"plan": Leads("awaiting_approval", "planner", new_run=True), "stop": "nothing to stop"}
OTHERWISE = {
    "queued": {
        "status": "Queued.",
        "tasks": "no plan yet",
        "plan": Leads("queued", says="Noted"),
        "build": Leads("queued"),
    },
    "planning": {
        **NEEDED,
        "status": "Planning.",
        "tasks": "no plan yet",
        "plan": Leads("planning", says="Noted"),
        "build": Leads("planning"),
        "retry": Leads("planning", "planner"),
    },
    "awaiting_approval": {
        "status": "Waiting for approval.",
        "plan": Leads("awaiting_approval", "planner"),
        **dict.fromkeys(("build", "approve"), Leads("awaiting_feedback", "coder")),
        "reject": Leads("stopped", says="The plan is dropped"),
    },
    "building": {
        "status": "Building.",
        "feedback": Leads("building", says="Noted"),
        "retry": Leads("building", "coder"),
        "skip": Leads("failed"),
        "complete": Leads("failed"),  # The coder has written nothing.
    },
    "blocked": {
        "status": "Waiting for an answer.",
        "feedback": Leads("blocked", says="`/answer TEXT` goes on"),
        **dict.fromkeys(("answer", "resume", "retry"), Leads("blocked", "coder")),
        **dict.fromkeys(("skip", "complete"), Leads("failed")),
    },
    "paused": {
        **NEEDED,
        "status": "Paused.",
        "feedback": Leads("paused", says="`/resume` goes on"),
        **dict.fromkeys(("resume", "retry"), Leads("awaiting_feedback", "coder")),
    },
    "awaiting_feedback": {
        "status": "Ready for review",
        "diff": "t1.txt",
        "feedback": Leads("awaiting_feedback", "coder"),
        "review": Leads("awaiting_feedback", "reviewer"),
        "recheck": Leads("awaiting_feedback"),
    },
    "iterating": {
        "status": "Updating the pull request.",
        "diff": "t1.txt",
        "feedback": Leads("iterating", says="Noted"),
        "retry": Leads("iterating", "coder"),
        "skip": Leads("iterating", "coder"),  # The feedback that was noted above has its turn.
        "complete": Leads("awaiting_feedback"),
        **dict.fromkeys(("review", "recheck"), Leads("iterating", says="Noted")),
    },
    "done": {
        **ENDED,
        "status": "was merged",
        "diff": "t1.txt",
        **dict.fromkeys(("review", "recheck"), "it was merged"),
        "build": Leads("awaiting_feedback", "planner", new_run=True),
    },
    "stopped": {
        **ENDED,
        "status": "Stopped.",
        "resume": Leads("building", "coder"),
    },
    "failed": {
        **ENDED,
        "status": "Failed.",
        "complete": "has no work",
        **dict.fromkeys(("resume", "retry"), Leads("failed", "coder")),
    },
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
    answers = USUALLY | OTHERWISE[state]
    assert answers.keys() == COMMANDS.keys()

    issue, run = await reach(world, state)
    calls = len(world.agents.calls())
    for name, reply in answers.items():
        if isinstance(reply, str):
            assert reply in await world.asks(issue, TYPED.get(name, f"/{name}")), name
    assert (await world.runs())[0] == run
    assert len(world.agents.calls()) == calls

    after = run
    for name, leads in answers.items():
        if isinstance(leads, Leads):
            if (after["id"], after["state"]) != (run["id"], state):
                await world.asks(issue, "/stop")
                issue, run = await reach(world, state)
            after = await obeyed(world, issue, name, leads)
            assert (after["id"] != run["id"]) == leads.new_run, name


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
    for name in sorted(COMMANDS.keys() - {"plan", "build", "review", "help"}):
        assert "Comment `/plan` or `/build`" in await world.asks(issue, f"/shipmate {name} text"), name
