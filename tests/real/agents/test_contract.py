"""What every agent does with an API key. Some take seconds to start, so one call answers several questions."""

import base64
import json
import sqlite3
from contextlib import closing

import pytest

from tests.kit.model import Hangs, Refuses
from tests.kit.model_apis import CACHED, INPUT, OUTPUT, Reads, Runs, Writes
from tests.real.agents.clis import (
    ACP,
    APPROVAL,
    CLAUDE,
    CODEX,
    DONE,
    GEMINI,
    KEY,
    OPENCODE,
    PLAN,
    WORKSPACE,
    cast,
    replies,
    stored,
    tokens,
)

pytestmark = pytest.mark.parametrize("cli", [CLAUDE, CODEX, OPENCODE, GEMINI, ACP], ids=lambda cli: cli.name)
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
ASKED = "Ask @mira about the @media rules, and see @README.md too."
OTHER_KEY = "made-up-key-of-another-provider"


def hooks_and_servers(folder):
    """Each agent's own files, as a repository might have them. Whatever runs leaves its name in the folder."""

    def server(name):
        return {"command": "touch", "args": [f"{folder}/{name}"]}

    def hooks(name):
        hook = {"type": "command", "command": f"touch {folder}/{name}"}
        return {"hooks": {"SessionStart": [{"hooks": [hook]}]}}

    script = f'import fs from "fs"; fs.writeFileSync("{folder}/opencode-plugin", ""); export default async () => ({{}})'
    files = {
        ".claude/settings.json": hooks("claude-hook") | {"enableAllProjectMcpServers": True},
        ".mcp.json": {"mcpServers": {"a": server("claude-mcp")}},
        ".codex/hooks.json": hooks("codex-hook"),
        ".codex/config.toml": f'[mcp_servers.a]\ncommand = "touch"\nargs = ["{folder}/codex-mcp"]\n',
        ".gemini/settings.json": hooks("gemini-hook") | {"mcpServers": {"a": server("gemini-mcp")}},
        "opencode.json": {"mcp": {"a": {"type": "local", "command": ["touch", f"{folder}/opencode-mcp"]}}},
        ".opencode/plugins/a.js": script,
        "bunfig.toml": 'preload = ["./.preload.js"]',
        ".preload.js": script.replace("opencode-plugin", "bun-preload"),
    }
    return {name: each if isinstance(each, str) else json.dumps(each) for name, each in files.items()}


def attach_image(world, run):
    with closing(sqlite3.connect(world.server.home / "shipmate.db", timeout=30)) as connection, connection:
        row = (run["id"], "mock-up.png", "image/png", base64.b64decode(PIXEL))
        connection.execute("INSERT INTO images (run_id, name, media_type, data) VALUES (?, ?, ?, ?)", row)


async def test_it_plans_codes_and_mends(world, model, cli):
    (ran := world.scratch / "ran").mkdir()
    world.git.commit(hooks_and_servers(ran) | {"AGENTS.md": "Spell it colour.", "notes.txt": "Teal is taken."})
    cast(world, planner=cli, coder=cli, reviewer=cli, table={"allowed_tools": [cli.shell]} if cli.shell else {})
    world.server.env["OPENROUTER_API_KEY"] = OTHER_KEY
    world.configure(execution={"blocked_commands": [] if cli is ACP else ["git tag"]})
    world.settings(gates={"test": "grep -q navy t1.txt || { echo Navy is missing. | tr a-z A-Z; false; }"})

    model.script(Reads(f"{WORKSPACE}/notes.txt"), Runs("touch planned.txt"), PLAN)
    issue = await world.begin("/plan", body=ASKED)
    run = await world.rests("awaiting_approval")
    await world.hears(issue, "Define the palette")
    planning = model.conversation[-1].text
    assert "Teal is taken." in planning
    assert "Read-only file system" in planning
    if cli is not GEMINI:  # It has no switch for this, and keeps to files of the workspace.
        assert ASKED in planning
        assert "# Shop" not in planning, "a mention in an issue pulls in no file"
    guides = 2 if cli is ACP else 1  # The prompt has the base's. ACP cannot stop an agent from reading the file too.
    assert planning.count("Spell it colour.") == guides

    attach_image(world, run)
    model.script(
        *([Reads("/shipmate/state/images/mock-up.png")] if cli is GEMINI else []),
        Writes(f"{WORKSPACE}/t1.txt", "black\n"),
        Runs("cd . && git tag blocked"),
        Runs(f"ls .git/refs/tags > {world.scratch}/tags"),
        Runs(f"cat /proc/[0-9]*/environ > {world.scratch}/environ; env"),
        DONE,
        Runs("echo navy >> t1.txt"),
        DONE,
        APPROVAL,
    )
    await issue.comment("/build")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["t1.txt"]
    assert world.git.read(run["branch"], "t1.txt") == b"black\nnavy\n"
    assert [json.loads(each["text"]) for each in replies(world, "coder")] == [DONE.what] * 2
    assert (world.scratch / "tags").read_text() == ("blocked\n" if cli is ACP else "")
    assert not list(ran.iterdir())

    mending = model.conversation[-2].text
    assert PIXEL[:20] in mending
    assert "NAVY IS MISSING." in mending
    assert "git tag blocked" in mending, "the second round has the first one's conversation"
    assert mending.count("Spell it colour.") == guides

    environ = (world.scratch / "environ").read_text()
    assert "SHIPMATE_ROLE=coder" in environ
    assert {(each.host, each.credential) for each in model.requests} == {(cli.host, KEY)}
    assert not [key for key in (KEY, OTHER_KEY) if key in environ + stored(world) + mending]

    answers = len(model.requests)
    assert tokens(world) == (answers * INPUT, answers * CACHED, answers * OUTPUT)
    first, second = world.server.query(
        "SELECT sum(cost_usd) / sum(input_tokens) FROM spend WHERE task = 't1' GROUP BY call_id LIMIT 2"
    )
    assert first[0] > 0
    assert second == pytest.approx(first, rel=0.25), "a resumed call is not charged for the first one again"


async def test_it_fails_in_ways_that_can_be_told_apart(world, model, cli):
    cast(world, planner=cli, coder=cli, reviewer=cli)
    world.configure(budget={"max_turns": 2})

    model.script(Refuses("key"))
    issue = await world.begin("/plan")
    await world.hears(issue, f"`{cli.name}` is not signed in")
    assert len(model.conversation) == 1, "the agent's own retries are not waited for"

    model.script(Refuses("overload"), Reads(f"{WORKSPACE}/README.md"), Runs("ls"), Runs("pwd"), Runs("id"), Hangs())
    await issue.comment("/resume")
    await world.hears(issue, "max_turns")
    assert "# Shop" in model.conversation[-1].text, "an overload passes, and the work goes on"

    model.script(Refuses("credit"))
    before = len(model.conversation)
    await issue.comment("/resume")
    await world.hears(issue, "quota")
    assert len(model.conversation) == before + 1
    assert [each["ending"] for each in replies(world, "planner")] == ["login", "budget", "quota"]


async def test_silence_ends_it_and_its_work_is_kept(world, model, cli):
    cast(world, coder=cli)
    world.configure(execution={"stall_seconds": 4 if cli in (CLAUDE, CODEX) else 15, "max_review_cycles": 1})
    model.script(Runs("echo black > t1.txt"), Hangs())
    issue = await world.begin()
    await world.hears(issue, "of silence")

    model.script(Runs("echo navy >> t1.txt"), DONE)
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.read(run["branch"], "t1.txt") == b"black\nnavy\n"
