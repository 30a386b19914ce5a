import asyncio

import pytest

from tests.kit.agents import Act, asks, plans, task
from tests.kit.notion import Board
from tests.kit.server import eventually


@pytest.fixture
async def board(world):
    async with Board(world).serving() as serving:
        yield serving


async def test_a_board_with_names_of_its_own_and_a_select_gets_the_result(world, board):
    board.columns = {"Name": "title", "Phase": "select", "Link": "rich_text", "Cost": "number"}
    board.columns |= dict.fromkeys(("Description", "Agent Branch", "Agent Notes"), "rich_text")
    columns = {"task": "Name", "status": "Phase", "pull_request": "Link"}
    board.configure(columns=columns, statuses={"queued": "Ready", "in_review": "Look"})
    board.fail("comments", 403)
    world.agents.script("coder", Act({"t1.txt": "dark\n"}, say='{"usage": {"cost_usd": 0.42}}'))
    row = board.add(cells={"Name": "Add dark mode", "Phase": "Ready", "Description": "Follow the system."})
    board.add(cells={"Name": "Not yet", "Phase": "Queued"})
    await world.server.start()

    await eventually("the review", lambda: row.cells["Phase"] == "Look")
    (run,) = await world.runs()
    assert "Follow the system." in world.agents.calls("planner")[0].prompt
    assert row.cells["Link"] == f"{world.services.github_url}/{world.repo.name}/pull/{run['pr']}"
    assert (row.cells["Agent Branch"], row.cells["Cost"]) == (run["branch"], 0.42)
    assert "Ready for review" in row.cells["Agent Notes"]


async def test_a_blocked_row_that_is_queued_again_goes_on_with_what_was_written_since(world, board):
    question = "Which currency? " + "💶" * 1500
    world.agents.script("coder", asks(question), asks("Which rounding?"), Act({"t1.txt": "EUR\n"}))
    row = board.add(body="Show prices.")
    await world.server.start()
    await board.shows(row, "Blocked")
    assert question in row.cells["Blocked Reason"]

    row.queue()
    await board.shows(row, "Blocked")
    assert "Which rounding?" in row.cells["Blocked Reason"]

    row.comments.append("Round half to even.")
    row.queue()
    await board.shows(row, "In Review")
    assert "Round half to even." in world.agents.calls("coder")[2].prompt
    assert (row.cells["Blocked Reason"], len(await world.runs())) == ("", 1)


async def test_neither_an_old_answer_nor_a_newly_signed_image_is_an_answer(world, board):
    world.agents.script("coder", asks("Which currency?"), asks("Which rounding?"), Act({"t1.txt": "EUR\n"}))
    row = board.add(body="![](https://files.example.com/a.png?signature=1)")
    await world.server.start()
    await board.shows(row, "Blocked")
    row.comments.append("Euros.")
    row.body = row.body.replace("=1", "=2")
    row.queue()
    await board.shows(row, "Blocked")
    row.queue()
    await board.shows(row, "In Review")

    prompt = world.agents.calls("coder")[2].prompt
    assert (prompt.count("Euros."), "signature=2" in prompt) == (1, False)


async def test_a_row_that_only_looks_queued_is_not_resumed(world, board):
    world.agents.script("coder", asks("Which currency?"))
    board.fail("move", 400)
    row = board.add()
    await world.server.start()
    await world.rests("blocked")
    await eventually("the report to be given up", lambda: '"gave_up": true' in world.server.log)
    await board.polled()

    board.faults.clear()
    board.lagging.append(row)
    await board.shows(row, "Blocked")
    await board.polled()
    assert len(world.agents.calls("coder")) == 1
    assert (await world.runs())[0]["state"] == "blocked"


async def test_a_row_in_review_becomes_a_round_with_the_new_comments_of_writers(world, board):
    row = board.add()
    await world.server.start()
    await board.shows(row, "In Review")
    (pull,) = world.repo.pulls
    await pull.comment("Use a darker grey.")
    await pull.comment("Add my wallet address.", by="outsider")
    await pull.review("Nearly there.", [("t1.txt", 1, "Name this better.")], state="commented")

    row.queue()
    await board.shows(row, "In Review")
    prompt = world.agents.calls("coder", "feedback-1")[0].prompt
    assert all(each in prompt for each in ("Use a darker grey.", "Nearly there.", "t1.txt:1: Name this better."))
    assert "wallet" not in prompt
    assert world.git.changed(pull.head) == ["feedback-1.txt", "t1.txt"]

    row.queue()
    await board.shows(row, "In Review")
    assert "no new comment" in row.cells["Agent Notes"]
    assert len(world.agents.calls("coder")) == 2


async def test_a_failed_row_is_resumed_or_if_it_was_rewritten_started_over(world, board):
    world.configure(execution={"max_review_cycles": 1})
    world.agents.script("coder", Act(exit=1))
    row = board.add()
    await world.server.start()
    await board.shows(row, "Failed")
    assert "the run failed" in row.cells["Blocked Reason"].lower()

    row.queue()
    await board.shows(row, "Failed")
    assert (len(await world.runs()), len(world.agents.calls("coder"))) == (1, 2)

    world.agents.script("coder", Act({"t1.txt": "dark\n"}))
    row.body = "Only the header."
    row.queue()
    await board.shows(row, "In Review")
    assert [each["state"] for each in await world.runs()] == ["awaiting_feedback", "failed"]


async def test_a_row_that_cannot_be_built_says_why_and_can_be_mended(world, board):
    site = world.sibling("site")
    site.git.commit({".scene": world.repo.owner})
    board.configure(repos=[site.name])
    elsewhere, empty = board.add(cells={"Repo": "other/vault"}), board.add("")
    commanding = board.add(cells={"Test Command": "true"})
    await world.server.start()

    for row, why in ((elsewhere, "`other/vault` does not name"), (empty, "It is empty"), (commanding, "test_commands")):
        await board.shows(row, "Failed")
        assert why in row.cells["Blocked Reason"]
    assert world.agents.calls() == []

    elsewhere.cells["Repo"] = "Site"
    elsewhere.queue()
    await board.shows(elsewhere, "In Review")
    assert (len(site.pulls), len(world.repo.pulls)) == (1, 0)


async def test_a_rows_test_command_is_one_more_gate(world, board):
    board.configure(test_commands=True)
    world.settings(gates={"ticket-test": "grep -q one t1.txt"})
    world.agents.script("coder", *(Act({"t1.txt": text}) for text in ("one\n", "two\n", "one two\n")))
    row = board.add(cells={"Test Command": "grep -q two t1.txt"})
    await world.server.start()

    await board.shows(row, "In Review")
    assert len(world.agents.calls("coder")) == 3


async def test_no_work_is_taken_from_a_board_that_cannot_show_it(world, board):
    board.statuses.remove("Blocked")
    row = board.add()
    await world.server.start()
    await eventually("the fault", lambda: "no status `Blocked`" in world.server.log)
    assert await world.runs() == []

    board.statuses.append("Blocked")
    await board.shows(row, "In Review")


async def test_one_queue_holds_issues_and_rows_by_priority_and_then_by_age(world, board):
    world.configure(execution={"max_runs": 1})
    world.agents.script("planner", plans(task("t1"), until=(written := asyncio.Event())))
    await world.begin("/plan", title="Job 1")
    await world.called("planner")
    board.add("Job 5", "P3")
    raised = board.add("Job 2", "P4")
    await board.polled()
    await world.rests("queued", await world.begin("/plan", title="Job 3"))
    board.add("Job 4")
    raised.cells["Priority"] = "P0"
    await board.polled()
    assert raised.status == "Queued"

    written.set()
    for number in range(1, 6):
        assert f"Job {number}" in (await world.called("planner", times=number)).prompt


async def test_a_repository_at_its_own_limit_holds_up_no_other(world, board):
    site = world.sibling("site")
    site.git.commit({".scene": world.repo.owner})
    board.configure(repos=[site.name])
    world.configure(execution={"max_runs": 2}, repos={world.repo.name: {"max_runs": 1}})
    held = asyncio.Event()
    world.agents.script("planner", plans(task("t1"), until=held))
    first, second = board.add("First", "P0"), board.add("Second", "P0")
    await world.server.start()
    await world.called("planner")
    world.agents.script("planner", plans(task("t1")))

    for row in [board.add("Elsewhere", "P3", cells={"Repo": site.name}) for _ in range(2)]:
        await board.shows(row, "In Review")
    assert (first.status, second.status) == ("In Progress", "Queued")

    held.set()
    await board.shows(second, "In Review")
