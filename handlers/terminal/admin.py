"""Looking after a server: running it, its tokens and secrets, old runs and the budget."""

import getpass
import re
import sys
from urllib.parse import quote

import click

from handlers import locking
from handlers.terminal import hosting, options, output, runs
from handlers.terminal.client import Client, at, connected, standard_input


@click.command()
@click.option("--passing", is_flag=True, hidden=True)
@options.config
def serve(passing: bool) -> None:
    """Run the bot in the foreground."""
    from handlers import server as foreground

    foreground.serve(passing=passing)


@click.group()
def server() -> None:
    """Run the bot in the background."""


@server.command()
@options.config
def start() -> None:
    """Start it. Its log is server.log in SHIPMATE_HOME."""
    before, now = _own_server(), hosting.start(passing=False)
    click.echo(f"{'Already running' if now == before else 'Running'} at {now.url}.")


@server.command()
def stop() -> None:
    """Stop it. Runs go on at its next start."""
    if (found := _own_server()) and not hosting.stop(found, if_idle=False):
        raise hosting.NoServer(f"The server, process {found.pid}, has not stopped.")
    click.echo("Stopped." if found else "No server is running.")


@server.command()
@output.as_json
def status(as_json: bool) -> None:
    """Say whether it is running. Exits 3 if not."""
    if not (found := hosting.find()):
        raise hosting.NoServer("No server is running. `shipmate server start` starts one.")
    working = sum(each["state"] in output.WORKING for each in Client(works=False).get("/runs")["runs"])
    process = f", as process {found.pid}" * bool(found.pid) + ", for the command line's runs alone" * found.passing
    if as_json:
        return output.print_json({"url": found.url, "pid": found.pid, "passing": found.passing, "busy": working})
    return click.echo(f"Running at {found.url}{process}. Runs at work: {working}.")


def _own_server() -> hosting.Contact | None:
    if Client(works=False).remote:
        raise click.UsageError("That is for the server of this machine. Unset SHIPMATE_URL.")
    return hosting.find()


@click.group()
def token() -> None:
    """Make and revoke tokens for the API."""


@token.command("create")
@click.argument("name")
@click.option("--role", type=click.Choice(["viewer", "operator", "admin"]), default="viewer", show_default=True)
@click.option("--days", type=float, default=90, show_default=True, help="It expires after this long.")
def create_token(name: str, role: str, days: float) -> None:
    """Make one, and print it this once."""
    click.echo(Client(works=False).post("/tokens", name=name, role=role, days=days)["token"])


@token.command("list")
@output.as_json
def list_tokens(as_json: bool) -> None:
    """List them."""
    found = Client(works=False).get("/tokens")
    rows = [[each["name"], each["role"], each["expires_at"][:10]] for each in found["tokens"]]
    return output.print_json(found) if as_json else click.echo(output.table(["NAME", "ROLE", "EXPIRES"], rows))


@token.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke one, at once."""
    Client(works=False).send("DELETE", f"/tokens/{quote(name, safe='', errors='replace')}")
    click.echo(f"Revoked {name}.")


@click.group()
@click.pass_context
def secret(context: click.Context) -> None:
    """Keep secrets encrypted, for ${NAME} in config.toml. The server reads them when it starts."""
    from bot.home import opened

    _own_server()
    context.obj = context.with_resource(opened(locking.home_folder())).vault


@secret.command("set")
@click.argument("name")
def set_secret(name: str) -> None:
    """Store one. Its value is asked for, or read from standard input."""
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise click.UsageError("A secret is named like a variable: letters, digits and underscores.")
    value = click.prompt("Value", hide_input=True, err=True) if sys.stdin.isatty() else standard_input().rstrip("\r\n")
    if not value:
        raise click.UsageError("The value is empty.")
    click.get_current_context().obj.set(name, value, getpass.getuser())
    click.echo(f"Stored {name}.")


@secret.command("list")
def list_secrets() -> None:
    """List their names."""
    names = click.get_current_context().obj.values()
    click.echo("\n".join(names) or "None yet.", err=not names)


@secret.command("delete")
@click.argument("name")
def delete_secret(name: str) -> None:
    """Remove one."""
    click.get_current_context().obj.set(name, None, getpass.getuser())
    click.echo(f"Removed {name}.")


@secret.command("rotate-key")
def rotate_key() -> None:
    """Encrypt them all under a new key."""
    click.get_current_context().obj.rotate(getpass.getuser())
    click.echo("Done. Back up secret.key again, with the database.")


@click.command()
@options.run_id
def delete(run_id: str) -> None:
    """Forget a run that has ended. Its branch stays."""
    with runs.in_shell_words(run_id):
        click.echo(f"Deleted {Client(works=False).send('DELETE', at(run_id))['deleted'][0]}.")


@click.command()
@click.option("--days", type=float, default=30, show_default=True, help="Those that ended longer ago than this.")
@click.option("--dry-run", is_flag=True, help="Only list them.")
@output.as_json
def cleanup(days: float, dry_run: bool, as_json: bool) -> None:
    """Forget old runs that have ended, with their logs and unpushed work."""
    found = Client(works=False).post("/cleanup", days=days, dry_run=dry_run)
    said = f"{'Would delete' if dry_run else 'Deleted'} {', '.join(found['deleted']) or 'nothing'}."
    return output.print_json(found) if as_json else click.echo(said)


@click.group()
def budget() -> None:
    """The server's spend."""


@budget.command()
def reset() -> None:
    """Start the day's and the month's spend from zero, and resume the runs that waited for that."""
    with connected(works=True) as client:
        client.post("/budget/reset")
    click.echo("The day's and the month's spend count from now.")


@click.command()
@click.option("--limit", type=int, default=50, show_default=True)
@output.as_json
def audit(limit: int, as_json: bool) -> None:
    """Show who changed what, newest first."""
    found = Client(works=False).get("/audit", limit=limit)
    rows = [
        [each["at"][:19], each["actor"], each["action"], each["run_id"] or each["place"], each["outcome"]]
        for each in found["entries"]
    ]
    return (
        output.print_json(found) if as_json else click.echo(output.table(["AT", "WHO", "WHAT", "ON", "OUTCOME"], rows))
    )


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script for completion. In ~/.bashrc: eval "$(shipmate completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(context.find_root().command, {}, "shipmate", "_SHIPMATE_COMPLETE", f"{shell}_source")


COMMANDS = (serve, server, token, secret, delete, cleanup, budget, audit, completion)
