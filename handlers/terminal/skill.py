"""`shipmate skill install`: teaching the user's own agents to start and watch runs."""

import os
import shutil
from pathlib import Path

import click

AGENTS = {
    "claude-code": ("claude", "CLAUDE_CONFIG_DIR", ".claude", "skills"),
    "codex": ("codex", "", ".agents", "skills"),
    "opencode": ("opencode", "XDG_CONFIG_HOME", ".config", "opencode/skills"),
    "gemini": ("gemini", "", ".agents", "skills"),
}
"""Each one's command, the variable that moves its folder, that folder under HOME, and where skills go in it."""
MARK = "<!-- Written by `shipmate skill install`, which replaces this file. Remove this line to keep your edits. -->"


@click.group()
def skill() -> None:
    """Teach your coding agents to use Shipmate."""


@skill.command()
@click.option("--agent", "named", type=click.Choice(list(AGENTS)), multiple=True, help="Default: all that are on PATH.")
@click.option("--force", is_flag=True, help="Replace a skill of the same name that Shipmate did not write.")
def install(named: tuple[str, ...], force: bool) -> None:
    """Install or update the skill, for this user."""
    from bot.config.library import LIBRARY

    if not (agents := named or [name for name, (command, *_) in AGENTS.items() if shutil.which(command)]):
        raise click.ClickException(f"None of {', '.join(AGENTS)} is on PATH. Name one with --agent.")
    text = f"{(LIBRARY / 'skill/SKILL.md').read_text(encoding='utf-8')}\n{MARK}\n"
    faults = []
    for name in agents:
        _, variable, under_home, inside = AGENTS[name]
        path = Path(os.environ.get(variable) or Path.home() / under_home, inside, "shipmate", "SKILL.md")
        try:
            if path.exists() and not force and MARK.encode() not in path.read_bytes():
                faults.append(f"{path} is not Shipmate's, so it stays. --force replaces it.")
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            click.echo(f"{name}: {path}")
        except OSError as error:
            faults.append(f"Cannot write {path}: {error.strerror}.")
    if faults:
        raise click.ClickException("\n".join(dict.fromkeys(faults)))
    click.echo('In a new session, ask your agent to "have Shipmate build" something.')
