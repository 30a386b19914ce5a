"""Options that several commands share."""

import base64
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.commands.table import OPTIONS
from handlers.terminal import hosting
from handlers.terminal.client import Client

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

config = click.option(
    "--config",
    type=FILE,
    expose_value=False,
    callback=lambda _, __, path: hosting.use_config(path),
    help="Use this file in place of the home's config.toml.",
)
images = click.option("--image", "images", type=FILE, multiple=True, help="Show the agents this image. Repeatable.")
verbose = click.option("--verbose", "-v", is_flag=True, help="Show what the agents and the gates print too.")


def runs_starting_with(typed: str) -> list[str]:
    try:
        runs = Client(works=False).get("/runs", limit=100)["runs"] if hosting.find() else []
    except click.ClickException:
        return []  # The shell is in the middle of a line, and no place for a message.
    return [each["id"] for each in runs if each["id"].startswith(typed)]


_run_id = partial(click.argument, "run_id", shell_complete=lambda _, __, typed: runs_starting_with(typed))
run_id = _run_id(metavar="ID")
run_id_or_none = _run_id(metavar="[ID]", required=False)


def of_the_table(names: Sequence[str]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for name in reversed(names):
            click.option(f"--{name}", metavar=OPTIONS[name][0], help=OPTIONS[name][1].replace("`", ""))(function)
        return function

    return decorate


def encoded(paths: Sequence[Path]) -> list[str]:
    return [base64.b64encode(each.read_bytes()).decode() for each in paths]


def repo_named(client: Client, name: str, *, whole: bool = False) -> str:
    """A folder that exists here is meant as that, unless the server is another machine.

    With `whole`, a folder inside a working tree stands for the top of that tree.
    """
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises for a user who does not exist)
    if whole and name.startswith((".", "/", "~")) and path.is_dir() and not (path / "HEAD").exists():
        path = next((each for each in (path.resolve(), *path.resolve().parents) if (each / ".git").exists()), path)
    looks_like_a_path = name.startswith((".", "/", "~"))
    if client.remote and looks_like_a_path and not name.startswith("/"):
        raise click.UsageError("With SHIPMATE_URL, --repo takes owner/name or an absolute path on that server.")
    return str(path.resolve()) if not client.remote and (looks_like_a_path or (path / ".git").exists()) else name
