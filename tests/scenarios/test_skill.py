"""`shipmate skill install`, and that the skill tells the truth."""

import re
import shlex

import click
import pytest
import yaml

from bot.config.library import LIBRARY
from bot.domain.run import State
from handlers.main import shipmate as root
from tests.kit.github_setup import program, shipmate
from tests.kit.server import Server

SKILL = (LIBRARY / "skill" / "SKILL.md").read_text()
COMMANDS = [*re.findall(r"`(shipmate [^`]+)`", SKILL), *re.findall(r"^shipmate .+", SKILL, re.MULTILINE)]


@pytest.fixture
def machine(tmp_path):
    server = Server(tmp_path, None, {})
    server.env["PATH"] = str(tmp_path / "bin")
    return server


def skills(machine):
    return sorted(str(each.parents[1].relative_to(machine.user_home)) for each in machine.user_home.rglob("SKILL.md"))


@pytest.mark.parametrize("line", COMMANDS)
def test_every_command_of_the_skill_parses(line):
    _, name, *words = shlex.split(line)
    command = root.get_command(click.Context(root), name)
    assert command
    command.make_context(name, words)


def test_the_skill_has_its_front_matter_every_state_and_no_flag_outside_a_command():
    front = yaml.safe_load(SKILL.split("---")[1])
    assert front["name"] == "shipmate"
    assert 0 < len(front["description"]) <= 1024
    assert all(f"`{state}`" in SKILL for state in State)
    assert len(re.findall(r"--[a-z]", SKILL)) == len(re.findall(r"--[a-z]", " ".join(COMMANDS))) > 0


async def test_it_goes_to_the_agents_that_are_installed(machine):
    assert (await shipmate(machine, "skill", "install")).status == 1
    program(machine, "claude")
    assert (await shipmate(machine, "skill", "install")).status == 0
    assert skills(machine) == [".claude/skills"]

    for name in ("codex", "gemini", "opencode"):
        program(machine, name)
    assert (await shipmate(machine, "skill", "install")).status == 0
    assert skills(machine) == [".agents/skills", ".claude/skills", ".config/opencode/skills"]
    assert all(each.read_text().startswith(SKILL) for each in machine.user_home.rglob("SKILL.md"))


async def test_somebody_elses_skill_stays_unless_forced(machine):
    machine.env["CLAUDE_CONFIG_DIR"] = str(machine.user_home / "moved")
    (path := machine.user_home / "moved/skills/shipmate/SKILL.md").parent.mkdir(parents=True)
    path.write_text("Mine.")

    ran = await shipmate(machine, "skill", "install", "--agent", "claude-code")
    assert (ran.status, path.read_text()) == (1, "Mine.")
    assert "--force" in ran.said

    await shipmate(machine, "skill", "install", "--agent", "claude-code", "--force")
    assert path.read_text().startswith(SKILL)
