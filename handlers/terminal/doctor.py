"""`shipmate validate` and `shipmate doctor`: what is wrong, and how to mend it."""

import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from handlers import locking
from handlers.terminal import output

if TYPE_CHECKING:
    from bot.setup.findings import Finding

COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.argument("path", default=".", type=click.Path(exists=True, resolve_path=True, path_type=Path))
def validate(path: Path) -> None:
    """Check the configuration, and the repository at PATH, offline. Exits 2 at a fault.

    PATH may also be one file: a repository's .yml, or a .toml to check in place of the home's.
    """
    from bot.setup import validation

    environ = dict(os.environ)
    if path.is_file() and path.suffix.lower() == ".toml":
        environ["SHIPMATE_CONFIG"], path = str(path), Path.cwd()
    if _failures(validation.validate(locking.home_folder(), environ, path)):
        sys.exit(2)


@click.command()
@click.option("--repo", help="Also run this repository's setup, services and gates: a path, or owner/name.")
@click.option("--no-agents", is_flag=True, help="Do not call the agents, which costs a little.")
def doctor(repo: str | None, no_agents: bool) -> None:
    """Try each part on this machine, and say how to mend what fails. Exits 1 if any does."""
    from bot.setup.checkup import checkup

    if os.environ.get("SHIPMATE_URL"):
        raise click.UsageError("Run this on the server's machine, without SHIPMATE_URL.")
    if repo and (repo.startswith((".", "/", "~")) or Path(repo, ".git").exists()):
        repo = str(Path(repo).expanduser().resolve())
    failures = _failures(checkup(locking.home_folder(), os.environ, repo, calls_agents=not no_agents))
    click.echo(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    sys.exit(1 if failures else 0)


def _failures(findings: AsyncIterator["Finding"]) -> int:
    """Prints each as it comes. A detail is not indented, so that commands in it can be pasted."""
    import asyncio

    async def show() -> int:
        failures = 0
        async for each in findings:
            verdict = output.styled(each.verdict.ljust(4), fg=COLOURS[each.verdict])
            click.echo(f"{verdict}  {output.one_line(each.part)}: {output.one_line(each.text)}")
            if detail := output.harmless(each.detail).strip():
                click.echo(f"\n{detail}\n")
            failures += each.verdict == "FAIL"
        return failures

    return asyncio.run(show())
