"""From a signed webhook to a pull request, with real agents in every role."""

from tests.kit.model_apis import INPUT, Reads, Runs, Says, Writes
from tests.real.agents.clis import APPROVAL, CLAUDE, CODEX, DONE, GEMINI, KEY, OPENCLAW, PLAN, WORKSPACE, cast, tokens

FINDING = {"severity": "blocking", "path": "t1.txt", "line": 1, "message": "Navy is missing."}
REJECTION = Says({"verdict": "request_changes", "summary": "Not yet.", "findings": [FINDING]})


async def test_claude_code_plans_codes_and_reviews(world, model):
    cast(world, planner=CLAUDE, coder=CLAUDE, reviewer=CLAUDE)
    world.configure().config.pop("roles")  # It is found on PATH.
    world.git.commit({"CLAUDE.md": "Spell it colour."})
    world.settings(gates={"test": "test -s t1.txt"})
    model.script(
        *(Runs(f"touch {world.scratch}/planner-had-a-shell"), PLAN),
        *(Writes(f"{WORKSPACE}/t1.txt", "black\n"), DONE),
        *(Reads(f"{WORKSPACE}/t1.txt"), REJECTION),
        *(Runs("echo navy >> t1.txt"), DONE),
        APPROVAL,
    )

    issue = world.repo.open_issue()
    await issue.label("shipmate")
    await world.hears(issue, "Define the palette")
    await issue.comment("/build")
    run = await world.rests("awaiting_feedback")

    (pull,) = world.repo.pulls
    assert not pull.draft
    assert "Closes #1" in pull.body
    assert world.git.read(pull.head, "t1.txt") == b"black\nnavy\n"
    assert "Navy is missing." in model.conversation[-2].text
    assert all("Spell it colour." in each.text for each in model.conversation)
    assert not (world.scratch / "planner-had-a-shell").exists()
    assert run["cost_usd"] > 0


async def test_three_different_agents_share_a_run(world, model):
    cast(world, planner=GEMINI, coder=CODEX, reviewer=CLAUDE)
    world.server.env["OPENAI_BASE_URL"] = "https://models.example.com/openai/v1"
    model.script(PLAN, Writes("t1.txt", "black\n"), DONE, APPROVAL)

    pull = await world.build()
    assert world.git.read(pull.head, "t1.txt") == b"black\n"
    assert [each.host for each in model.conversation] == [GEMINI.host, *["models.example.com"] * 2, CLAUDE.host]
    assert model.conversation[1].path == "/openai/v1/responses"


async def test_the_openclaw_preset_codes(world, model):
    cast(world, coder=OPENCLAW)
    model.script(Runs(f"echo black > t1.txt; env > {world.scratch}/environ"), DONE)

    pull = await world.build()
    assert world.git.changed(pull.head) == ["t1.txt"]
    assert {(each.host, each.credential) for each in model.requests} == {(OPENCLAW.host, KEY)}
    assert KEY not in (world.scratch / "environ").read_text()
    assert tokens(world)[0] == len(model.requests) * INPUT
