"""How our posts are told from people's, even where a person's token makes both under one name."""

import re

START = "<!-- shipmate:"


def marker(key: str) -> str:
    return f"{START}{re.sub(r'[^A-Za-z0-9_/.:~#]+', '-', key)} -->"


def marked(body: str, key: str) -> str:
    return f"{body}\n\n{marker(key)}"


def marker_of(body: str) -> str | None:
    """Only a last line of its own counts, so that quoting a post of ours does not make one."""
    last = body.rstrip().rpartition("\n")[2]
    return last if last.startswith(START) else None
