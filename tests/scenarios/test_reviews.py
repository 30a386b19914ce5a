"""`/review` and `/fix`, on a person's pull request, a fork's and our own."""

from tests.kit.agents import Act, approves, finding
from tests.kit.github import Fault, as_read
from tests.kit.github_waits import checked, our_replies, our_reviews, pushed, reviewed

CART = {"cart.py": "total = price * 1.2\ncount = len(items) + 1\n"}
TAX = finding("The tax rate is hard-coded.", path="cart.py") | {"suggestion": "total = price * RATE"}
COUNT = finding("This counts one item too many.", "minor", "./cart.py", 2)
STALE = finding("The shared value ignores tax.", "minor", "shared.txt")


def theirs(world):
    world.git.commit(CART, "cart")
    return world.repo.open_pull("cart", body="My own words.")


async def test_a_persons_pull_request_gets_one_review_and_no_finding_twice(world):
    world.agents.script("reviewer", approves(TAX, COUNT, STALE))
    pull = theirs(world)
    before = pull.sha
    assert "write access" in await world.asks(pull, "/shipmate review", by="triager")
    await pull.comment("/shipmate review")

    body = await reviewed(pull)
    assert "1 blocking and 2 minor findings" in body
    assert STALE["message"] in body
    assert TAX["message"] not in body
    assert [(each["path"], each["line"]) for each in pull.inline] == [("cart.py", 1), ("cart.py", 2)]
    assert "```suggestion\ntotal = price * RATE\n```" in pull.inline[0]["body"]
    await world.rests("done")

    await pull.comment("/review")
    again = await reviewed(pull, 2)
    assert "nothing new. Still open from before: 3." in again
    await world.quiet()
    assert len(pull.inline) == 2
    assert (pull.sha, pull.body, len(pull.said)) == (before, "My own words.", 1)
    assert not world.agents.calls("coder")


async def test_fix_mends_what_nobody_with_write_access_declined(world):
    world.agents.script("reviewer:", approves(TAX, COUNT))
    pull = theirs(world)
    await pull.comment("/shipmate review")
    await reviewed(pull)
    tax, count = pull.inline
    await pull.reply(tax, "Won't fix.", by="triager")
    await pull.reply(tax, "Good catch, that was not intentional.")
    await pull.reply(count, "This is by design.")

    await pull.comment("/fix")
    await pushed(world, pull)
    (coder,) = world.agents.calls("coder")
    assert TAX["message"] in coder.prompt
    assert COUNT["message"] not in coder.prompt
    await world.quiet()
    assert our_replies(pull) == [(tax["id"], f"Taken up in {pull.sha[:7]}.")]

    await pull.comment("/fix It is still there")
    assert TAX["message"] in (await world.called("coder", "feedback-2")).prompt


async def test_a_forks_pull_request_is_read_and_nothing_of_it_is_run(world):
    world.settings(setup=f"touch {world.scratch}/ran", gates={"test": f"touch {world.scratch}/ran"})
    world.agents.script("reviewer", approves(TAX))
    world.repo.faults.append(Fault("pulls/create-review", 422, "Line could not be resolved"))
    pull, before = world.repo.open_fork_pull("trunk", CART), world.git.branches()
    await pull.comment("/shipmate review")

    body = await reviewed(pull)
    assert f"`cart.py:1` {TAX['message']}" in body
    assert "Outside the diff" not in body
    assert "/fix" not in body
    assert "+total = price * 1.2" in world.agents.calls("reviewer")[0].prompt
    assert "fork" in await world.asks(pull, "/fix")
    assert not (world.scratch / "ran").exists()
    assert world.git.branches() == before


async def test_a_forks_author_cannot_decline_a_finding_by_resolving_its_thread(world):
    world.agents.script("reviewer", approves(TAX, COUNT))
    pull = world.repo.open_fork_pull("trunk", CART)
    await pull.comment("/shipmate review")
    await reviewed(pull)
    await world.rests("done")
    tax, count = pull.inline
    pull.resolve(tax, by="outsider")
    pull.resolve(count)

    await pull.comment("/review")
    assert "Still open from before: 1." in await reviewed(pull, 2)
    declined = world.agents.calls("reviewer")[-1].prompt.partition("<declined")[2].partition("</declined")[0]
    assert COUNT["message"] in declined
    assert TAX["message"] not in declined


async def test_a_review_that_crashes_says_that_it_approves_nothing(world):
    world.settings(max_review_cycles=1)
    world.agents.script("reviewer", Act(exit=1))
    await (pull := theirs(world)).comment("/shipmate review")
    body = await reviewed(pull)
    assert "no verdict on correctness" in body
    assert "`/review`" in body


async def test_findings_on_our_own_work_are_annotated_and_gone_once_the_button_has_fixed_them(world):
    world.settings(gates={"lint": "true"})
    pull = await world.build()
    await checked(pull, "success")
    world.agents.script("reviewer:", approves(finding("Grey is missing.")), approves())
    await pull.comment("/review")

    check = await checked(pull, "failure", ["fix"])
    assert [(each["path"], each["start_line"], each["message"]) for each in check.annotations] == [
        ("t1.txt", 1, "Grey is missing.")
    ]
    assert "Grey is missing." in as_read(pull.body)
    assert len(world.agents.calls("coder")) == 1

    await world.repo.click(check, "fix")
    await pushed(world, pull)
    assert "Grey is missing." in world.agents.calls("coder")[-1].prompt
    assert (await checked(pull, "success")).annotations == []
    assert "Grey is missing." not in as_read(pull.body)
    assert "No finding is open" in await world.asks(pull, "/fix")
    assert len(our_reviews(pull)) == 1
