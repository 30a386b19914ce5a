"""Taking a person through GitHub's manifest flow, at this machine or over SSH."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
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
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
    async with registration.listening() as link:
        click.echo(f"\nTo create the GitHub App, open this page and click the green button:\n\n  {link}")
        if _has_browser():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        else:
            click.echo(ELSEWHERE.format(link=registration.portable_link))
        click.echo("Waiting for GitHub. Ctrl-C stops, and `shipmate init` starts again from here.")
        typing = threading.Thread(target=_read, args=[lambda line: loop.call_soon_threadsafe(lines.put_nowait, line)])
        typing.daemon = True
        typing.start()
        pasting = asyncio.create_task(_take_pasted(registration, lines))
        either: list[asyncio.Future[Any]] = [pasting, registration.created]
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


def _read(heard: Callable[[str], object]) -> None:
    """Unbuffered, because a thread that waits in `sys.stdin` holds a lock which Python needs to exit."""
    with suppress(OSError, RuntimeError), open(0, "rb", buffering=0, closefd=False) as source:
        for line in source:
            heard(line.decode(errors="replace").strip())


async def _take_pasted(registration: Registration, lines: asyncio.Queue[str]) -> None:
    while True:
        try:
            if line := await lines.get():
                await registration.pasted(line)
        except Problem as problem:
            click.echo(f"{problem.text}\n{problem.detail}".strip(), err=True)
