"""The commands that open the prompt."""

from pathlib import Path

import click

from bot.commands.table import STARTING
from handlers.terminal import options
from handlers.terminal.client import at, connected


def _talk(repo: str, run_id: str | None, images: list[Path], verbose: bool, chosen: dict[str, str | None]) -> None:
    from handlers.terminal.conversation import Conversation  # With its libraries, which `--help` should not wait for.
    from handlers.terminal.prompt import converse

    with connected(works=True) as client:
        repo = client.get(at(run_id))["repo"] if run_id else options.repo_named(client, repo)
        given = {name: value for name, value in chosen.items() if value}
        converse(Conversation(client, repo, given, list(images), verbose, run_id))


@click.command()
@click.argument("repo", default="")
@options.of_the_table(STARTING)
@options.images
@options.config
@options.verbose
def create(repo: str, images: list[Path], verbose: bool, **chosen: str | None) -> None:
    """Plan a change to REPO in a conversation. By default that is the current folder."""
    _talk(repo or str(Path.cwd()), None, images, verbose, chosen)


@click.command()
@options.run_id
@options.images
@options.config
@options.verbose
def enter(run_id: str, images: list[Path], verbose: bool) -> None:
    """Go on with a run in a conversation."""
    _talk("", run_id, images, verbose, {})


COMMANDS = (create, enter)
