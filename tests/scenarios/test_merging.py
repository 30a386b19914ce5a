"""From approved tasks to one pull request."""

import pytest

from tests.kit.agents import Act, approves, plans, rejects, task
from tests.kit.github import BOT, as_read, user

COMMITS_TWICE = "echo 1 > a.txt; git add -A; git commit -qm 'Add a'; echo 2 > b.txt; git add -A; git commit -qm 'Add b'"


def clashing(world):
    world.agents.script("planner", plans(task("t1"), task("t2")))
    for key in ("t1", "t2"):
        world.agents.script(f"coder:{key}", Act({"shared.txt": f"value = {key}\n", f"{key}.txt": key}))


@pytest.mark.parametrize(
    ("settings", "subjects"),
    [
        ({}, ["fix: fix the totals"]),
        ({"commit_style": "simple"}, ["Fix the totals"]),
        ({"squash": False}, ["Add a", "Add b", "fix: fix the totals"]),
    ],
)
async def test_commits_follow_the_settings_and_credit_the_requester(world, settings, subjects):
    world.settings(**settings)
    world.agents.script("planner", plans(task("t1", title="Fix the totals")))
    world.agents.script("coder", Act(sh=f"{COMMITS_TWICE}; echo 3 > c.txt"))

    pull = await world.build(by="owner")
    assert world.git.log(pull.head, form="%s") == subjects
    assert pull.title == subjects[-1]
    assert set(world.git.log(pull.head, form="%an")) == {BOT}
    credit = f"Co-authored-by: maintainer <{user('maintainer')['id']}+maintainer@users.noreply."
    assert all(credit in each for each in world.git.log(pull.head, form="%(trailers)"))
    assert "Nothing was verified" in pull.body


async def test_a_conflict_goes_to_a_resolver_whose_result_is_checked_and_gated(world):
    clashing(world)
    world.settings(gates={"test": "! grep wrong shared.txt"})
    claims = Act(sh=f"cp shared.txt {world.scratch}/found", say={"status": "done", "summary": "Resolved."})
    world.agents.script("resolver", claims, Act({"shared.txt": "wrong\n"}), Act({"shared.txt": "value = both\n"}))

    pull = await world.build()
    assert "<<<<<<<" in (world.scratch / "found").read_text()
    first, second, third = world.agents.calls("resolver")
    assert "shared.txt" in first.prompt
    assert "Conflict markers are left in `shared.txt`" in second.prompt
    assert "The gate `test` failed" in third.prompt
    assert world.git.read(pull.head, "shared.txt") == b"value = both\n"
    assert world.git.changed(pull.head) == ["shared.txt", "t1.txt", "t2.txt"]
    assert sorted(world.git.log(pull.head, form="%s")) == ["feat: write part t1", "feat: write part t2"]
    assert not pull.draft


async def test_a_conflict_keeps_the_agents_commits_before_it_and_names_those_after(world):
    world.settings(squash=False)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    for key in ("t1", "t2"):
        files = {"Begin": f"{key}-first.txt", "Set": "shared.txt", "End": f"{key}-last.txt"}
        commits = (f"echo {key} > {name}; git add -A; git commit -qm '{verb} {key}'" for verb, name in files.items())
        world.agents.script(f"coder:{key}", Act(sh="; ".join(commits)))
    world.agents.script("resolver", Act({"shared.txt": "both\n"}))

    pull = await world.build()
    first, second = ("t1", "t2") if world.agents.calls("resolver")[0].task == "t2" else ("t2", "t1")
    subjects = [f"Begin {first}", f"Set {first}", f"End {first}", f"Begin {second}", f"Set {second}"]
    assert world.git.log(pull.head, form="%s") == subjects
    assert f"Includes:\n- End {second}\n\nCo-authored-by:" in world.git("log", "-1", "--format=%B", pull.sha)
    assert world.git.read(pull.head, "shared.txt") == b"both\n"
    assert len(world.git.changed(pull.head)) == 5


async def test_markers_are_never_pushed_and_resume_takes_up_the_conflict_alone(world):
    clashing(world)
    world.settings(max_review_cycles=1)
    world.agents.script("resolver", Act(say={"status": "done"}), Act({"shared.txt": "value = both\n"}))

    pull = await world.build()
    assert pull.draft
    assert "Conflict markers are left" in pull.body
    assert b"<<<<" not in world.git.read(pull.head, "shared.txt")

    await world.iterate(pull, "/resume")
    assert world.git.read(pull.head, "shared.txt") == b"value = both\n"
    assert len(world.agents.calls("coder")) == 2
    assert not pull.draft


async def test_a_file_that_one_task_deletes_and_another_changes_goes_to_the_resolver(world):
    clashing(world)
    world.agents.script("coder:t1", Act({"t1.txt": "t1"}, sh="rm shared.txt"))
    world.agents.script("resolver", Act(sh="rm shared.txt"))

    pull = await world.build()
    assert len(world.agents.calls("resolver")) == 1
    assert world.git("diff", "--name-status", "trunk", pull.head).split("\n")[0] == "D\tshared.txt"


async def test_tasks_that_pass_alone_and_fail_together_are_repaired(world):
    world.settings(gates={"test": "test -e glue.txt || ! cat t1.txt t2.txt"})
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:repair", Act({"miss.txt": "not it\n"}), Act({"glue.txt": "glue\n"}, sh="rm miss.txt"))

    pull = await world.build()
    assert "The gate `test` failed" in world.agents.calls("coder", "repair")[0].prompt
    assert world.git.changed(pull.head) == ["glue.txt", "t1.txt", "t2.txt"]
    commits = world.git.log(pull.head)
    assert len(commits) == 3
    assert f"clean checkout of {commits[-1][:7]}" in pull.body


async def test_a_whole_that_cannot_be_repaired_is_not_pushed(world):
    world.settings(gates={"test": "! cat t1.txt t2.txt"}, max_review_cycles=2)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    issue = await world.begin()

    await world.rests("failed")
    assert len(world.agents.calls("coder", "repair")) == 2
    assert list(world.git.branches()) == ["trunk"]
    assert "The gate `test` failed" in await world.hears(issue, "the run failed")

    world.agents.script("coder:repair", Act(sh="rm t2.txt"))
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert len(world.agents.calls("coder", "t1")) == 1


async def test_tasks_that_cancel_out_open_no_empty_pull_request(world):
    world.agents.script("planner", plans(task("t1"), task("t2", "t1")))
    world.agents.script("coder:t2", Act(sh="rm t1.txt"))
    assert "the tasks change nothing" in await world.hears(await world.begin(), "the run failed")
    assert list(world.git.branches()) == ["trunk"]


async def test_failed_tasks_make_a_draft_and_resume_finishes_it_from_their_work(world):
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3", "t2")))
    world.agents.script("coder:t2", Act({"kept.txt": "first try\n"}), Act({"t2.txt": "second try\n"}))
    world.agents.script("reviewer:t2", rejects("It drops the cart."), approves())

    pull = await world.build()
    assert await world.states() == {"t1": "done", "t2": "failed", "t3": "skipped"}
    assert pull.draft
    assert world.git.changed(pull.head) == ["t1.txt"]
    for part in ("t2: Write part t2** failed", "It drops the cart.", "skipped, because it needs t2", "`/resume`"):
        assert part in as_read(pull.body)
    await world.hears(world.repo.threads[1], "Partly delivered")

    delivered, pull.body = world.git.log(pull.head), f"A maintainer's remark.\n\n{pull.body}"
    assert "Pushed" in await world.iterate(pull, "/resume")
    again = world.agents.calls("coder", "t2")[1]
    assert "kept.txt" in again.files
    assert "It drops the cart." in again.prompt
    assert len(world.agents.calls("coder", "t1")) == 1
    assert world.git.changed(pull.head) == ["kept.txt", "t1.txt", "t2.txt", "t3.txt"]
    assert world.git.log(pull.head)[:1] == delivered
    assert (world.repo.pulls, pull.draft) == ([pull], False)
    assert pull.body.startswith("A maintainer's remark.")
    assert "Not done" not in pull.body
