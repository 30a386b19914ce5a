"""Taking a person through GitHub's manifest flow, at this machine or over SSH."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from bot.domain.values import Problem
from bot.setup.beginning import Created
from handlers.github.registration import Registration

PATIENCE_SECONDS = 3600  # GitHub's own limit.
ELSEWHERE = """
If your browser is on another machine, paste this whole line into its address bar instead:

{link}

GitHub then sends it to an address on 127.0.0.1, which will not load. Paste that address here, or just its code.
"""


async def register(registration: Registration) -> Created:
    lines = asyncio.StreamReader()
    async with registration.listening() as link:
        click.echo(f"\nTo create the GitHub App, open this page and click the green button:\n\n  {link}")
        if _has_browser():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        else:
            click.echo(ELSEWHERE.format(link=registration.portable_link))
        click.echo("Waiting for GitHub. Ctrl-C stops, and `shipmate init` starts again from here.")
        pasting = asyncio.create_task(_take_pasted(registration, lines))
        either: list[asyncio.Future[Any]] = [pasting, registration.created]
        with _hearing(lines):
            await asyncio.wait(either, timeout=PATIENCE_SECONDS, return_when="FIRST_COMPLETED")
        if pasting.done():
            pasting.result()
        pasting.cancel()
    if not registration.created.done():
        raise click.ClickException("No App was created within an hour. Run `shipmate init` again.")
    return registration.created.result()


def _has_browser() -> bool:
    """With no display, Python would start a text browser in this terminal."""
    desktop = sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(os.environ.get("BROWSER") or desktop) and not os.environ.get("SSH_CONNECTION")


@contextmanager
def _hearing(lines: asyncio.StreamReader) -> Iterator[None]:
    """With no thread, which would go on waiting afterwards and take a line that is meant for the prompt."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        if not (typed := os.read(0, 4096)):
            loop.remove_reader(0)
        lines.feed_data(typed or b"\n")

    with suppress(OSError):  # Nobody types into a file, or /dev/null.
        loop.add_reader(0, read)
    try:
        yield
    finally:
        loop.remove_reader(0)


async def _take_pasted(registration: Registration, lines: asyncio.StreamReader) -> None:
    while True:
        try:
            if line := (await lines.readline()).decode(errors="replace").strip():
                await registration.pasted(line)
        except Problem as problem:
            click.echo(f"{problem.text}\n{problem.detail}".strip(), err=True)
