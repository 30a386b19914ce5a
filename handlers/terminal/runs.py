"""Starting runs and looking at them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from bot.commands.table import STARTING
from handlers.terminal import following, options, output
from handlers.terminal.client import Client, Json, Refused, at, connected, standard_input
from handlers.terminal.hosting import NoServer

PAGE = 1000


@click.command()
@click.argument("goal")
@click.option("--repo", default=".", show_default=True, help="A path, owner/name, or the name of a known repository.")
@click.option("--yes", "-y", is_flag=True, help="Build the plan without asking.")
@click.option("--merge", is_flag=True, help="Move a local repository's base up to the result, if that is safe.")
@click.option("--detach", "-d", is_flag=True, help="Start it and return.")
@options.of_the_table(STARTING)
@options.images
@options.config
@options.verbose
@output.as_json
def run(
    goal: str,
    repo: str,
    yes: bool,
    merge: bool,
    detach: bool,
    images: list[Path],
    verbose: bool,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Plan and build GOAL. With `-` it is read from standard input. Exits 0 if every task is done."""
    if merge and detach:
        raise click.UsageError("--merge has to wait for the result. After --detach, use `shipmate land ID`.")
    with connected(works=True) as client:
        repo, goal = options.repo_named(client, repo), standard_input() if goal == "-" else goal
        if not goal.strip():
            raise click.UsageError("The goal is empty. Say what should change.")
        if merge and "/" in repo and not repo.startswith("/"):
            raise click.UsageError("--merge is for local repositories. On GitHub, merge the pull request.")
        started = client.post("/runs", goal=goal, repo=repo, build=yes, images=options.encoded(images), **chosen)["run"]
        if detach:
            return output.print_json(started) if as_json else click.echo(started["id"])
        click.echo(f"Started {started['id']}. Ctrl-C leaves it running.", err=True)
        finish(client, started["id"], verbose=verbose, as_json=as_json, after=0, merge=merge)
    return None


def finish(
    client: Client, run_id: str, *, verbose: bool, as_json: bool, after: int | None = None, merge: bool = False
) -> None:
    try:
        found, report = following.to_the_end(client, run_id, verbose=verbose, after=after)
    except (KeyboardInterrupt, click.Abort):
        click.echo(
            f"\nLeft it as it is. `shipmate watch {run_id}` follows it, and `shipmate stop {run_id}` stops it.",
            err=True,
        )
        sys.exit(130)
    except NoServer as gone:
        raise NoServer(f"{gone.message} The run is kept, and `shipmate watch {run_id}` goes on with it.") from None
    succeeded = report["complete"]
    if merge and succeeded:
        try:
            found, report = client.post(at(run_id, "land"))["run"], client.get(at(run_id, "report"))
        except Refused as refusal:
            click.echo(f"Not merged: {refusal.message}", err=True)
            succeeded = False
    if as_json:
        output.print_json(found)
    if not as_json or not succeeded:
        click.echo(output.for_the_shell(output.summary(found, report), found["id"]), err=as_json)
    if not succeeded:
        sys.exit(1)


@contextmanager
def in_shell_words(run_id: str) -> Iterator[None]:
    """A refusal names the way forward as it is typed here."""
    try:
        yield
    except Refused as refusal:
        raise Refused(output.for_the_shell(refusal.message, run_id)) from None


@click.command("list")
@click.option("--status", "state", help="Only runs in this state.")
@click.option("--repo", help="Only runs of this repository.")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="At most this many, newest first.")
@output.as_json
def list_runs(state: str | None, repo: str | None, limit: int, as_json: bool) -> None:
    """List runs."""
    client = Client(works=False)
    wanted = {"state": state, "repo": repo and options.repo_named(client, repo, whole=True)}
    found = client.get("/runs", limit=min(limit, PAGE), **wanted)
    while "next" in found and (left := limit - len(found["runs"])):
        page = client.get("/runs", limit=min(left, PAGE), before=found["next"], **wanted)
        found = page | {"runs": found["runs"] + page["runs"]}
    if as_json:
        return output.print_json(found)
    click.echo(output.listing(found["runs"]) if found["runs"] else "No runs.")
    return click.echo("There are older ones: raise --limit.", err=True) if "next" in found else None


@click.command()
@options.run_id
@output.as_json
def show(run_id: str, as_json: bool) -> None:
    """Show a run: its tasks, and what it needs."""
    client = Client(works=False)
    found = client.get(at(run_id))
    if as_json:
        return output.print_json(found)
    report = client.get(at(found["id"], "report"))
    plan = f"{report['plan']['text']}\n\n" if found["state"] == "awaiting_approval" else ""
    return click.echo(plan + output.for_the_shell(output.summary(found, report), found["id"]))


@click.command()
@options.run_id
@options.verbose
@output.as_json
def watch(run_id: str, verbose: bool, as_json: bool) -> None:
    """Follow a run until it rests. Exits 0 if every task is done."""
    with connected(works=True) as client:
        finish(client, client.get(at(run_id))["id"], verbose=verbose, as_json=as_json)


@click.command()
@options.run_id
@click.argument("step", required=False)
@click.option("--follow", "-f", is_flag=True, help="Keep printing what comes.")
@click.option("--prompts", is_flag=True, help="Print the agents' prompts and answers instead.")
@output.as_json
def logs(run_id: str, step: str | None, follow: bool, prompts: bool, as_json: bool) -> None:
    """Print a run's log, or that of one STEP or task. With --json, one object a line."""
    import json

    if follow and prompts:
        raise click.UsageError("--follow is for the log, not for --prompts.")
    client, kind = Client(works=False), "calls" if prompts else "events"

    def show(entry: Json) -> None:
        click.echo(json.dumps(entry) if as_json else _call(entry) if prompts else output.event_lines(entry))

    after = 0
    while page := client.get(at(run_id, kind), after=after, step=step)[kind]:
        for entry in page:
            show(entry)
        after = page[-1]["id"]
    if step and not after and not follow:
        raise Refused(f"Nothing is logged under `{step}`. `shipmate logs {run_id}` shows each step's path.")
    try:
        for entry in client.events(run_id, after, step) if follow else ():
            show(entry)
    except KeyboardInterrupt:
        sys.exit(130)


def _call(call: Json) -> str:
    reply = call["reply"] or {"ending": "unfinished", "text": ""}
    parts = [
        f"=== {call['path']}: {call['agent']} as {call['role']}",
        call["prompt"],
        f"--- {reply['ending']}",
        reply["text"],
    ]
    return "\n".join(output.harmless(each) for each in parts)


@click.command()
@output.as_json
def repos(as_json: bool) -> None:
    """List the repositories that --repo knows by name."""
    found = Client(works=False).get("/repos")
    return (
        output.print_json(found)
        if as_json
        else click.echo("\n".join(map(output.one_line, found["repos"])) or "None yet.")
    )


COMMANDS = (run, list_runs, show, watch, logs, repos)
