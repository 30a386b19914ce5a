"""A run's tasks, kept up to date below what its agents say."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from click import ClickException
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from handlers.terminal import output
from handlers.terminal.client import Client, Json, at

STALE_SECONDS = 1


class Board:
    def __init__(self, client: Client, run_id: str) -> None:
        self._client, self._run_id, self._behind = client, run_id, False
        self.read()

    def read(self) -> None:
        self._seen = self._client.get(at(self._run_id)), self._client.get(at(self._run_id, "report")), time.monotonic()

    def place(self, path: str) -> str:
        """A step's path, cut down to its task and its own name."""
        *above, name = path.split("/")
        tasks = [each["id"] for each in self._seen[0]["tasks"] if each["id"] in above]
        return output.one_line(" ".join([*tasks, name or "run"]))

    def hear(self, event: Json) -> None:
        if event["kind"] in ("state", "started"):
            self.read()
        else:
            self._behind = True

    def __rich__(self) -> Group:
        if self._behind and time.monotonic() > self._seen[2] + STALE_SECONDS:
            self._behind = False
            with suppress(ClickException):  # Whoever follows the events hears of it too.
                self.read()
        run, report, read_at = self._seen
        cost = output.dollars(run["cost_usd"])
        caption = "  ".join(filter(None, [run["id"], run["state"], cost, "Ctrl-C detaches, and the run goes on."]))
        table = Table(box=None, pad_edge=False, show_header=bool(run["tasks"]))
        for name in output.TASK_COLUMNS:
            table.add_column(name, no_wrap=True)
        for row in output.task_rows(run, report, time.monotonic() - read_at):
            table.add_row(*(Text(output.one_line(cell), output.COLOURS.get(cell, "")) for cell in row))
        return Group(Text(), table, Text(caption, "dim"))


@contextmanager
def view(client: Client, run_id: str, *, verbose: bool) -> Iterator[Callable[[Json], None]]:
    board, console = Board(client, run_id), Console(stderr=True)

    def show(event: Json) -> None:
        board.hear(event)
        place = board.place(event["path"])
        for line in event["text"].splitlines() if verbose else output.told(event):
            dim = "dim" if event["kind"] == "tool" else ""
            console.print(
                Text.assemble((f"{place} │ ", "cyan"), (line, dim)),
                no_wrap=bool(dim),
                overflow="ellipsis" if dim else "fold",
            )

    with Live(board, console=console, transient=True, redirect_stdout=False, redirect_stderr=False):
        yield show
