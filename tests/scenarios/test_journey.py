"""The main job, from a label to a merge."""

from tests.kit.agents import Act, approves, finding, plans, task


async def test_from_a_label_to_a_merge(world):
    world.settings(gates={"test": "test -s t1.txt"})
    world.agents.script("planner", plans(task("t1"), task("t2", "t1"), questions=["Is dark the default?"]))
    world.agents.script("coder:t1", Act({"t1.txt": "palette\n"}, say={"status": "done", "summary": "Added a palette."}))
    world.agents.script("reviewer:t2", approves(finding("The name could be shorter.", "minor", "t2.txt")))
    issue = world.repo.open_issue()

    await issue.label("shipmate")
    plan = await world.hears(issue, "### Plan")
    assert issue.reactions == [(issue.number, "eyes")]
    for part in (
        "A small change.",
        "Is dark the default?",
        "```mermaid",
        "t2: Write part t2",
        "t2.txt exists",
        "`/build`",
    ):
        assert part in plan
    assert not world.agents.calls("coder")

    await issue.comment("/build")
    run = await world.rests("awaiting_feedback")
    (pull,) = world.repo.pulls
    assert (pull.head, pull.base, pull.draft) == ("shipmate/1-add-dark-mode", "trunk", False)
    assert (run["branch"], run["pr"]) == (pull.head, pull.number)
    assert "Closes #1" in pull.body
    assert "The name could be shorter." in pull.body
    assert world.git.log(pull.head, form="%s") == ["feat: write part t1", "feat: write part t2"]
    assert "t1.txt" in world.agents.calls("coder", "t2")[0].files

    delivered = world.git.log(pull.head)
    await pull.comment("/feedback Use the system's accent colour")
    await world.hears(pull, "Pushed")
    assert world.git.log(pull.head)[:-1] == delivered
    assert "Use the system's accent colour" in world.agents.calls("coder")[-1].prompt

    await pull.merge()
    await world.rests("done")
    await world.quiet()
    assert len(issue.said) == 2
    assert "was merged" in issue.said[1]
