"""A command for each row of the bot's table, on a run that is given by its id."""

from typing import Any

import click

from bot.commands import table
from handlers.terminal import options, output, runs
from handlers.terminal.client import at, connected


def _command(row: table.Command) -> click.Command:
    changes = row.needs not in ("nothing", "viewer")

    def obey(run_id: str, as_json: bool, words: tuple[str, ...] = (), detach: bool = True, **chosen: Any) -> None:
        verbose, images = chosen.pop("verbose", False), options.encoded(chosen.pop("images", ()))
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
    for decorate in (*decorators, options.run_id):
        function = decorate(function)
    return click.command(row.name, help=row.summary.replace("`", ""))(function)


COMMANDS = tuple(_command(row) for row in table.COMMANDS.values() if row.name != "help")
