"""The command line's commands. Each imports what it needs, so that `--help` stays quick."""

from importlib.metadata import version

from cyclopts import App

app = App(
    name="shipmate",
    help="Turns issues into reviewed, tested pull requests, with the coding agents that you already have.",
    version=lambda: version("shipmate"),
)


@app.command
def serve() -> None:
    """Run the bot in the foreground, with the settings in $SHIPMATE_HOME/config.toml."""
    from handlers import server

    server.serve()
