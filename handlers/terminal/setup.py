"""`shipmate init`: from nothing to a configuration and a GitHub App."""

import getpass
import os
import re
import secrets
from typing import TYPE_CHECKING

import click

from handlers import locking

if TYPE_CHECKING:
    from bot.home import Home
    from bot.setup.manifest import Wish

LOCALLY = """
Next:
  shipmate doctor                  tries the sandbox and the agents
  shipmate run "GOAL" --repo PATH  plans and builds on a local repository"""
ON_GITHUB = """
Next:
  1. Install it on your repositories: {install_url}
  2. shipmate doctor --repo OWNER/NAME
  3. {start}
  4. Put the label `shipmate` on an issue, or comment `/plan`."""


def _address(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", value, re.ASCII):
        raise click.BadParameter("give an address such as https://example.com.")
    return value and value.rstrip("/")


@click.command()
@click.option("--org", help="Create the App for this organisation. Default: for your own account.")
@click.option("--url", callback=_address, help="This server's public address, for webhooks. With none, it polls.")
@click.option("--github-url", callback=_address, help="A GitHub Enterprise address. Default: https://github.com.")
@click.option("--no-github", is_flag=True, help="Stop after the configuration.")
def init(org: str | None, url: str | None, github_url: str | None, no_github: bool) -> None:
    """Write a configuration and create the GitHub App."""
    import asyncio

    from bot.config.operator import config_path
    from bot.home import opened
    from bot.setup import config_file
    from bot.setup.manifest import Wish

    if org is not None and not re.fullmatch(r"\w[\w-]*", org, re.ASCII):
        raise click.UsageError("--org takes an organisation's login, as in github.com/LOGIN.")
    if no_github and (org or url or github_url):
        raise click.UsageError("--org, --url and --github-url are for the App, which --no-github leaves out.")
    with opened(locking.home_folder()) as home:
        asyncio.run(_configure(home))
        if no_github:
            click.echo(LOCALLY)
        elif config_file.has(config_path(home.folder, os.environ), "github"):
            said = "GitHub is set up already. For a new App, remove [github] from that file first."
            if org or url or github_url:
                raise click.ClickException(said)
            click.echo(f"{said}\n{LOCALLY}")
        else:
            name = f"Shipmate {secrets.token_hex(3)}"  # No two Apps on a GitHub may share a name.
            asyncio.run(_create_app(home, Wish(name, github_url or "https://github.com", org, url)))


async def _configure(home: "Home") -> None:
    from bot.setup import beginning

    async for line in beginning.configure(home, os.environ):
        click.echo(line)


async def _create_app(home: "Home", wish: "Wish") -> None:
    from bot.setup import beginning
    from handlers.github.registration import Registration
    from handlers.terminal.registering import register

    by = getpass.getuser()
    created = await register(Registration(wish, lambda code: beginning.create_app(home, os.environ, wish, code, by)))
    click.echo(f"\nCreated the App. Its key is stored encrypted: back up shipmate.db and secret.key in {home.folder}.")
    if wish.webhook_url:
        server = home.config(os.environ).server
        click.echo(f"Have {wish.webhook_url} forwarded to this server, at {server.host}:{server.port}.")
    else:
        click.echo("Its webhook is off, so Shipmate will poll GitHub and needs no public address.")
    start = "shipmate server stop && " * locking.is_held(home.folder) + "shipmate server start"
    click.echo(ON_GITHUB.format(install_url=created.install_url, start=start))
    if created.left_to_do:
        raise click.ClickException(created.left_to_do)
