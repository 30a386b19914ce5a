"""Each real command line finds the skill where `shipmate skill install` puts it."""

import asyncio
import subprocess

import pytest

from tests.kit.github_setup import shipmate
from tests.kit.server import PATIENCE, Server
from tests.real.agents.clis import CLAUDE, CODEX, GEMINI, OPENCODE, installed

OFFLINE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--unshare-pid", "--die-with-parent"]
LISTINGS = [
    (CLAUDE, "claude -p Hello --output-format stream-json --verbose", '"shipmate"'),
    (CODEX, "codex debug prompt-input", "shipmate/SKILL.md"),
    (GEMINI, "gemini skills list", "Hands a coding goal"),
    (OPENCODE, "opencode debug skill", "Hands a coding goal"),
]


@pytest.mark.parametrize(("cli", "command", "sign"), LISTINGS, ids=[each[0].name for each in LISTINGS])
async def test_the_agent_lists_it(tmp_path, cli, command, sign):
    machine = Server(tmp_path, None, {})
    machine.env["PATH"] = ":".join([*installed(cli), machine.env["PATH"]])
    assert (await shipmate(machine, "skill", "install", "--agent", cli.name)).status == 0

    options = {"env": machine.env, "cwd": tmp_path, "stdin": subprocess.DEVNULL, "timeout": PATIENCE}
    done = await asyncio.to_thread(
        subprocess.run, [*OFFLINE, *command.split()], capture_output=True, text=True, **options
    )

    assert sign in done.stdout + done.stderr
