"""The prompt: reading lines, with history and completion, until the person leaves."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.commands.table import COMMANDS
from bot.domain.values import Problem
from handlers import locking
from handlers.terminal import options, output
from handlers.terminal.conversation import NAMES, Conversation


class Words(Completer):
    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        first, *rest = document.text_before_cursor.split(" ")
        if not first.startswith(("/", "@")):
            return
        name, typed = first[1:], rest[-1] if rest else first
        if rest and name in ("image", "create"):
            yield from PathCompleter(expanduser=True).get_completions(Document(typed), event)
            return
        if not rest:
            words = [first[0] + each for each in NAMES]
        elif typed.startswith("-"):
            words = [f"--{each}" for each in COMMANDS[name].options] if name in COMMANDS else []
        else:
            words = []
            if name in ("enter", "watch", "show", "logs", "delete") or typed.startswith("r_"):
                with suppress(click.ClickException):
                    words = options.runs_starting_with(typed)
        yield from (Completion(each, -len(typed)) for each in words if each.startswith(typed))


def converse(conversation: Conversation) -> None:
    read, refused = _reader(), False
    if conversation.run_id:
        conversation.do_watch("")
    else:
        click.echo("Type what should change, and the planner answers. `/help` lists the commands.")
    with suppress(EOFError):
        while True:
            try:
                if line := read(conversation.prompt).strip():
                    conversation.obey(line)
            except (KeyboardInterrupt, click.Abort):
                continue
            except click.ClickException as refusal:
                refused = True
                click.echo(output.styled(refusal.format_message(), fg="red"), err=True)
            except (Problem, OSError) as problem:
                refused = True
                click.echo(output.styled(getattr(problem, "text", str(problem)), fg="red"), err=True)
    if conversation.run_id:
        click.echo(f"`shipmate enter {conversation.run_id}` brings you back.")
    if refused and not sys.stdin.isatty():  # A script has only the status to tell by.
        sys.exit(1)


def _reader() -> Callable[[str], str]:
    if not sys.stdin.isatty():
        return lambda _: input()
    (home := locking.home_folder()).mkdir(mode=0o700, parents=True, exist_ok=True)
    (history := home / "history").touch(mode=0o600)
    return PromptSession[str](history=FileHistory(history), completer=Words(), complete_while_typing=False).prompt
