"""The `shipmate` program."""

import sys

from bot.domain.values import Problem
from handlers.terminal.commands import app


def main() -> None:
    try:
        app()
    except Problem as problem:
        print(f"shipmate: {problem.text}\n{problem.detail}".strip(), file=sys.stderr)
        sys.exit(2)
