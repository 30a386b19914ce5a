"""Huge threads, plans, diffs and logs are fitted, so that what matters survives."""

from tests.kit.agents import Act, plans, task

MAX_PROMPT = 200_000


async def test_a_huge_thread_keeps_its_opening_and_its_latest_comments(world):
    issue = world.repo.open_issue(body=f"The cart is slow.\n\n{'trace line ' * 5900}\n\nIt began on Monday.")
    for number in range(250):
        issue.write(f"Remark {number}. {'words ' * 400}", "maintainer")
    await issue.comment("/plan")

    prompt = (await world.called("planner")).prompt
    for part in ("The cart is slow.", "It began on Monday.", "Remark 249.", "earlier comments left out"):
        assert part in prompt
    assert len(prompt) < MAX_PROMPT


async def test_a_comment_that_starts_with_a_route_is_part_of_the_request(world):
    issue = world.repo.open_issue()
    issue.write("/login returns 500 too, so mend both.", "maintainer")
    issue.write("/plan an old attempt", "maintainer")
    await issue.comment("/plan")

    prompt = (await world.called("planner")).prompt
    assert "/login returns 500 too" in prompt
    assert "an old attempt" not in prompt


async def test_a_huge_plan_still_shows_every_title_and_what_to_type(world):
    wordy = {"description": "<b>Detail</b> " * 400, "acceptance": ["It holds. " * 30] * 12}
    tasks = [task(f"t{number}", *([f"t{number - 1}"] if number else []), **wordy) for number in range(100)]
    world.agents.script("planner", plans(*tasks, summary="The gist. " * 9000))
    issue = await world.plan()

    (plan,) = issue.said
    assert [each["id"] for each in tasks if f"**{each['id']}: {each['title']}**" not in plan] == []
    assert "The gist." in plan
    assert "`/build`" in plan.splitlines()[-1]


async def test_a_huge_diff_shows_the_small_files_and_names_the_rest(world):
    world.agents.script("coder", Act({"z.py": "the heart of it\n```\n"}, sh="seq 300000 > a.lock"))
    pull = await world.build()

    (reviewer,) = world.agents.calls("reviewer")
    assert len(reviewer.prompt) < MAX_PROMPT
    for shown in (reviewer.prompt, await world.asks(pull, "/diff")):
        assert "+the heart of it" in shown
        assert "a.lock" in shown


async def test_a_huge_log_keeps_its_failure_and_its_last_lines(world):
    log = r"seq 18000; printf '\033[31mFAILED test_tax \377\000\033[0m\n'; seq 50000; echo 'The end.'; exit 1"
    world.git.commit({"check": log})
    world.settings(gates={"test": "sh check"}, max_review_cycles=2)
    issue = await world.begin()

    notice = await world.hears(issue, "the run failed")
    prompt = world.agents.calls("coder")[1].prompt
    assert len(prompt) < MAX_PROMPT
    for shown in (prompt, notice):
        assert "FAILED test_tax" in shown
        assert "The end." in shown
        assert "\x1b" not in shown


async def test_an_issue_with_no_body_and_broken_characters_is_built(world):
    world.agents.script("coder", Act({"t1.txt": "one\n"}, sh=r"printf '\377\000'"))
    pull = await world.build("/build \ud83d\0 now", title="Half \ud83d an emoji", body=None)
    assert pull.head == "shipmate/1-half-an-emoji"
