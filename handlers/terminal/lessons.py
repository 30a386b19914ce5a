"""`shipmate lessons`."""

from urllib.parse import quote

import click

from handlers.terminal import options, output
from handlers.terminal.client import Client, connected


@click.group()
def lessons() -> None:
    """What planners and coders are told of earlier corrections."""


@lessons.command("list")
@click.option("--repo", help="Only those of this path or owner/name.")
@output.as_json
def list_lessons(repo: str | None, as_json: bool) -> None:
    """List them."""
    client = Client(works=False)
    found = client.get("/lessons", repo=repo and options.repo_named(client, repo))
    rows = [[each["id"], each["repo"], each["source"], each["text"]] for each in found["lessons"]]
    return output.print_json(found) if as_json else click.echo(output.table(["ID", "REPO", "FROM", "LESSON"], rows))


@lessons.command()
@click.argument("text")
@click.option("--repo", required=True, help="A path or owner/name.")
def add(text: str, repo: str) -> None:
    """Add one, and print its id."""
    with connected(works=True) as client:  # Only a server knows the secrets to redact.
        click.echo(client.post("/lessons", repo=options.repo_named(client, repo), text=text)["id"])


@lessons.command()
@click.argument("key", metavar="ID")
def delete(key: str) -> None:
    """Delete one. No run teaches it again."""
    Client(works=False).send("DELETE", f"/lessons/{quote(key, safe='')}")
    click.echo(f"Deleted {key}.")
