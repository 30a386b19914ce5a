"""`shipmate doctor` with the real command lines."""

import pytest

from tests.kit.github_setup import shipmate
from tests.real.agents.clis import APPROVAL, CLAUDE, CODEX, GEMINI, OPENCODE, cast

EVERY = pytest.mark.parametrize("cli", [CLAUDE, CODEX, GEMINI, OPENCODE], ids=lambda cli: cli.name)


async def doctor(world, cli, **options):
    cast(world, planner=cli, coder=cli, reviewer=cli, **options)
    del world.server.config["github"]
    world.server.write_config()
    return await shipmate(world.server, "doctor")


@EVERY
async def test_doctor_calls_the_agent_once(world, model, cli):
    model.script(APPROVAL)
    ran = await doctor(world, cli)
    assert ran.status == 0, ran.said
    assert ran.line(f"ok {cli.name}")
    assert len(model.conversation) == 1


async def test_doctor_says_how_to_sign_in(world, model):
    ran = await doctor(world, CLAUDE, key=None)
    assert ran.status == 1
    assert "not signed in" in ran.line("FAIL claude-code")
