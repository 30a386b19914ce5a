"""The `shipmate` program. Exit status: 0 done, 1 refused or not finished, 2 bad usage or settings, 3 no server."""

import sys

import click

from bot.commands.table import STARTING
from handlers.terminal import admin, doctor, lessons, options, runs, setup, skill, slack, steering, talking


@click.group(
    invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="shipmate", message="%(version)s")
@options.of_the_table(STARTING)
@options.images
@options.config
@options.verbose
@click.pass_context
def shipmate(context: click.Context, /, **given: object) -> None:
    """Turns issues into reviewed, tested pull requests, with the coding agents that you already have.

    With no command, it opens a conversation about the current folder. The options are for that conversation.
    """
    if not context.invoked_subcommand:
        context.invoke(talking.create, **given)
    elif any(given.values()):
        raise click.UsageError(f"Put the options after `{context.invoked_subcommand}`.")


for command in (*runs.COMMANDS, *talking.COMMANDS, *steering.COMMANDS, *admin.COMMANDS):
    shipmate.add_command(command)
for command in (setup.init, doctor.doctor, doctor.validate, skill.skill, lessons.lessons, slack.manifest):
    shipmate.add_command(command)


def main() -> None:
    try:
        shipmate(prog_name="shipmate")
    except Exception as error:
        from bot.domain.values import Problem  # It brings pydantic, which `--help` should not wait for.

        if not isinstance(error, Problem):
            raise
        print(f"shipmate: {error.text}\n{error.detail}".strip(), file=sys.stderr)
        sys.exit(2)
