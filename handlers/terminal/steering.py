"""A command for each row of the bot's table, on a run that is given by its id."""

from typing import Any

import click

from bot.commands import table
from handlers.terminal import options, output, runs
from handlers.terminal.client import Client, Refused, at, connected


def _command(row: table.Command) -> click.Command:
    changes = row.needs not in ("nothing", "viewer")

    def obey(
        run_id: str | None, as_json: bool, words: tuple[str, ...] = (), detach: bool = True, **chosen: Any
    ) -> None:
        verbose, images = chosen.pop("verbose", False), options.encoded(chosen.pop("images", ()))
        run_id = _newest() if run_id is None else run_id
        with connected(works=changes, commands=True) as client, runs.in_shell_words(run_id):
            since = client.get(at(run_id, "report"))["last_event"]
            outcome = client.post(at(run_id, row.name), text=" ".join(words) or None, images=images, **chosen)
            run = outcome["run"]
            if outcome["reply"] and not as_json:
                click.echo(
                    outcome["reply"] if row.name == "diff" else output.for_the_shell(outcome["reply"], run["id"])
                )
            if not detach and run["state"] in output.WORKING:
                runs.finish(client, run["id"], verbose=verbose, as_json=as_json, after=since)
            elif as_json:
                output.print_json(outcome)
            elif not outcome["reply"]:
                click.echo(f"{run['id']} is {run['state'].replace('_', ' ')}.")

    decorators = [output.as_json, options.of_the_table(row.options)]
    if row.takes:
        decorators.append(click.argument("words", nargs=-1, metavar=row.takes, required=row.takes.endswith("TEXT")))
    if row.name in table.TAKE_IMAGES:
        decorators.append(options.images)
    if changes and row.name not in ("stop", "reject", "land"):
        decorators += [options.verbose, click.option("--detach", "-d", is_flag=True, help="Do not follow the run.")]
    function: Any = obey
    for decorate in (*decorators, options.run_id if changes else options.run_id_or_none):
        function = decorate(function)
    summary = row.summary.replace("`", "") + ("" if changes else " With no ID, for the newest run.")
    return click.command(row.name, help=summary)(function)


def _newest() -> str:
    if not (found := Client(works=False).get("/runs", limit=1)["runs"]):
        raise Refused("There is no run yet. `shipmate run GOAL` starts one.")
    return str(found[0]["id"])


COMMANDS = tuple(_command(row) for row in table.COMMANDS.values() if row.name != "help")
