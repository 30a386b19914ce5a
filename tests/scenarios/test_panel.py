"""The panel on our own work: who is asked what, and how its loop ends."""

import asyncio
from collections import Counter

import pytest

from tests.kit.agents import Act, approves, finding, rejects
from tests.kit.github_waits import checked, our_reviews, reviewed
from tests.kit.server import Server, eventually

BRIEFS = {"correctness": "Correctness.", "security": "Security.", "tone": "Mind the tone."}
GREY = "The palette lacks grey, so borders vanish."


class Members:
    """Scripts each member by its brief. Its calls take the acts in turn, and the last repeats."""

    def __init__(self, agents):
        self.acts, self.prompts = {}, {name: [] for name in BRIEFS}
        self._usual, agents.next_act = agents.next_act, self._next_act

    def _next_act(self, call):
        usual = self._usual(call)
        if not (name := next((name for name in BRIEFS if f"Your brief: {BRIEFS[name]}" in call.prompt), None)):
            return usual
        self.prompts[name].append(call.prompt)
        acts = self.acts.get(name, [usual])
        return acts[min(len(self.prompts[name]), len(acts)) - 1]

    @property
    def heard(self):
        return Counter(name for name, prompts in self.prompts.items() for _ in prompts)


@pytest.fixture(scope="module")
async def panel_server(services, tmp_path_factory):
    review = {"panel": list(BRIEFS), "briefs": {"tone": BRIEFS["tone"]}}
    server = Server(tmp_path_factory.mktemp("panel"), services.session, services.config() | {"review": review})
    await server.start()
    yield server
    await server.kill()


@pytest.fixture
def members(world, panel_server):
    shared, world.server, since = world.server, panel_server, len(panel_server.log)
    yield Members(world.agents)
    world.server = shared
    assert "Traceback" not in panel_server.log[since:]


async def test_members_read_side_by_side_and_a_later_round_judges_the_delta(world, members):
    together, late = asyncio.Event(), finding("The readme is out of date.", path="README.md")
    members.acts = {
        "correctness": [rejects(GREY, until=together), approves()],
        "security": [rejects("Borders vanish: the palette lacks grey.", until=together), approves()],
        "tone": [approves(until=together), approves(late)],
    }
    world.agents.script("coder:t1", Act({"t1.txt": "black\n", "other.txt": "untouched later\n"}))
    world.agents.script("coder:amend", Act({"t1.txt": "grey\n"}))
    issue = await world.begin()
    await eventually("all three to be at work", lambda: len(members.heard) == 3)
    together.set()
    pull = world.repo.threads[(await world.rests("awaiting_feedback", issue))["pr"]]

    (amend,) = world.agents.calls("coder", "amend")
    assert amend.prompt.lower().count("borders vanish") == 1
    assert world.git.read(pull.head, "t1.txt") == b"grey\n"
    for first, second in members.prompts.values():
        assert first.count("Your brief:") == 1
        assert "+untouched later" in first
        assert "+grey" in second
        assert "untouched later" not in second
    assert GREY in members.prompts["correctness"][1]
    assert GREY not in members.prompts["tone"][1]
    assert "Minor** (tone): `README.md:1` The readme is out of date." in await reviewed(pull)
    assert not pull.draft


@pytest.mark.parametrize(
    ("amend", "commits", "sittings"),
    [(None, 3, 3), (Act(), 1, 1), (Act({"broken": "yes"}), 1, 1)],
    ids=["is never right", "changes nothing", "breaks a gate"],
)
async def test_at_the_cap_the_last_good_commit_goes_out_as_a_draft(world, members, amend, commits, sittings):
    world.settings(gates={"lint": "test ! -e broken"})
    members.acts["security"] = [rejects(GREY)]
    if amend:
        world.agents.script("coder:amend", amend)
    pull = await world.build()

    assert len(world.agents.calls("coder", "amend")) == 2
    assert members.heard["security"] == sittings
    assert len(world.git.log(pull.head)) == commits
    assert "broken" not in world.git.changed(pull.head)
    assert pull.draft
    assert GREY in pull.body
    assert pull.sha[:7] in pull.body
    assert "1 blocking finding" in await reviewed(pull)
    await checked(pull, "failure", ["fix"])


async def test_a_member_that_crashes_has_not_approved_and_is_the_only_one_asked_again(world, members):
    world.settings(max_review_cycles=2, gates={"lint": "true"})
    members.acts["security"] = [Act(exit=1), Act(say="Looks fine to me."), approves()]
    pull = await world.build()
    assert members.heard == {"security": 2, "correctness": 1, "tone": 1}
    assert len(world.agents.calls("coder")) == 1
    assert pull.draft
    assert "no verdict on security" in pull.body
    await checked(pull, "failure")

    await pull.comment("/review")
    assert "nothing new" in await reviewed(pull)
    await checked(pull, "success")
    assert not pull.draft
    assert "no verdict" not in pull.body


async def test_a_member_out_of_quota_is_asked_again_and_the_others_are_not(world, members):
    members.acts["tone"] = [Act(exit=75, until=(others_done := asyncio.Event())), approves()]
    issue = await world.begin()
    await eventually("the others to end", lambda: len(members.heard) == 3 and len(world.agents.alive()) == 1)
    others_done.set()
    await world.rests("paused")
    world.settings(max_review_cycles=1)
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert members.heard == {"tone": 2, "correctness": 1, "security": 1}
    assert not world.repo.pulls[0].draft


async def test_a_declined_finding_is_not_acted_on_and_a_deleted_test_is_seen(world, members):
    world.settings(max_review_cycles=1, gates={"lint": "true"})
    world.agents.script("coder:t1", Act({"t1.txt": "black\n", "check.txt": "it is black\n"}))
    members.acts["tone"] = [rejects(GREY)]
    pull = await world.build()
    await reviewed(pull)
    pull.resolve(pull.inline[0])

    world.agents.script("coder:feedback-1", Act(sh="rm check.txt"))
    assert "Pushed" in await world.iterate(pull, "/feedback Something unrelated")
    assert "-it is black" in members.prompts["security"][-1]
    assert GREY in members.prompts["security"][-1].partition("<declined>")[2]
    assert len(our_reviews(pull)) == len(pull.inline) == 1
    assert GREY not in pull.body
    assert not pull.draft
