"""Following a run until it rests, and answering it where there is a person to ask."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import click

from handlers.terminal import output
from handlers.terminal.client import Client, Json, at

PROGRESS = ("state", "started", "ended", "medic", "quota")


def until_it_rests(client: Client, run_id: str, *, verbose: bool, after: int | None = None) -> tuple[Json, Json]:
    """Its progress goes to standard error. Returns the run and its report."""
    while True:
        report = client.get(at(run_id, "report"))
        if (run := client.get(at(run_id)))["state"] not in output.WORKING:
            return run, client.get(at(run_id, "report"))
        with _view(client, run_id, verbose=verbose) as show:
            for event in client.events(run_id, report["last_event"] if after is None else after):
                after = event["id"]
                show(event)
                if event["kind"] == "state" and event["text"] not in output.WORKING:
                    break


def _view(client: Client, run_id: str, *, verbose: bool) -> AbstractContextManager[Callable[[Json], None]]:
    if sys.stderr.isatty():
        from handlers.terminal import live

        return live.view(client, run_id, verbose=verbose)

    def show(event: Json) -> None:
        if verbose or event["kind"] in PROGRESS:
            click.echo(output.event_lines(event), err=True)

    return nullcontext(show)


def to_the_end(client: Client, run_id: str, *, verbose: bool, after: int | None = None) -> tuple[Json, Json]:
    while True:
        run, report = until_it_rests(client, run_id, verbose=verbose, after=after)
        if run["state"] == "awaiting_approval":
            click.echo(f"\n{report['plan']['text']}\n", err=True)
        if not sys.stdin.isatty() or not _ask(client, run, report):
            return run, report
        after = report["last_event"]


def _ask(client: Client, run: Json, report: Json) -> bool:
    """Whether the person sent it on."""
    if run["state"] == "awaiting_approval":
        said = click.prompt("Build it? Yes, no, or notes for the planner", default="no", err=True).strip()
        if said.lower() in ("n", "no"):
            return False
        if said.lower() in ("y", "yes"):
            client.post(at(run["id"], "build"), revision=report["plan"]["revision"])
        else:
            client.post(at(run["id"], "plan"), text=said)
        return True
    if run["state"] == "blocked":
        question = report["questions"][0]
        said = click.prompt(f"\nTask {question['task']} asks: {question['text']}\nYour answer", err=True)
        client.post(at(run["id"], "answer"), text=f"{question['task']} {said}")
        return True
    return False
