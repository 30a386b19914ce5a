"""What a line that is typed at the prompt does."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from bot.commands import table
from bot.commands.parsing import split_options
from bot.domain.values import nearest
from handlers.terminal import following, options, output
from handlers.terminal.client import Client, Json, Refused, at
from handlers.terminal.hosting import BadInput

OWN = {
    "create": ("[REPO]", "Begins a new conversation. Its first message is the goal."),
    "enter": ("ID", "Goes on with a run."),
    "watch": ("", "Follows the run. Ctrl-C detaches."),
    "pr": ("", "Shows the pull request, or the branch."),
    "cancel": ("", "Stops the planner. Your next message asks it again."),
    "image": ("PATH...", "Shows these images to the agents, from your next message on."),
    "images": ("[clear]", "Lists them, or drops them."),
    "exit": ("", "Leaves. Runs go on."),
}
FROM_THE_SHELL = ("list", "show", "logs", "repos", "delete", "cleanup", "budget", "audit", "init", "doctor", "validate")
NAMES = (*table.COMMANDS, *OWN, *FROM_THE_SHELL)


@dataclass
class Conversation:
    client: Client
    repo: str
    chosen: dict[str, str]
    """Options for each run that it starts."""
    images: list[Path]
    verbose: bool
    run_id: str | None = None
    _read: int | None = field(default=None, init=False)
    """The plan revision last shown, which is the one that `/build` approves."""

    @property
    def prompt(self) -> str:
        return output.one_line(f"{Path(self.repo).name} {self.run_id or ''}") + "> "

    def obey(self, line: str) -> None:
        word, *more = line.split(maxsplit=1)
        name, text = word[1:].lower(), "".join(more)
        if word[0] not in "/@" or not name.isalpha():
            return self._say(line)
        if name in ("exit", "quit"):
            raise EOFError
        if name in OWN or name == "help":
            method: Callable[[str], None] = getattr(self, f"do_{name}")
            return method(text)
        if name in table.COMMANDS:
            return self._command(table.COMMANDS[name], text)
        if name in FROM_THE_SHELL:
            return self._as_in_the_shell(name, _words(text))
        raise Refused(f"There is no /{name}. Did you mean /{nearest(name, NAMES, 0)}?")

    def _say(self, text: str) -> None:
        """To the planner, or to the agent that has asked. Words alone never start a coder."""
        run = self.client.get(at(self.run_id)) if self.run_id else None
        if run and run["state"] == "blocked":
            return self._send("answer", text, {})
        if run and run["state"] == "done":
            self.run_id = run = None
        plan = run and self.client.get(at(run["id"], "report"))["plan"]
        if plan and plan["approved"]:
            raise Refused("The plan is approved. `/feedback TEXT` changes the work, and `/create` begins anew.")
        return self._send("plan", text, {})

    def _command(self, command: table.Command, typed: str) -> None:
        text, chosen = split_options(typed, command.options)
        starts, (first, _, rest) = command.name in ("plan", "build"), text.partition(" ")
        if not command.takes and rest.strip():
            raise Refused(f"`/{command.name}` takes no text, only a run's id.")
        if _is_id(first) or (first and not (command.takes and (self.run_id or starts))):
            if (run := self._run_named(first))["id"] != self.run_id:
                self._attach(run)
            text = rest.strip()
        elif not self.run_id and not starts:
            raise Refused(f"Say which run: `/{command.name} ID`, or `/enter ID` first. `/list` shows them.")
        elif starts and text and self.run_id and self.client.get(at(self.run_id))["state"] == "done":
            self.run_id = None
        if command.name == "plan" and self.run_id and not text and not chosen:
            plan = self.client.get(at(self.run_id, "report"))["plan"]
            return self._show_plan(plan) if plan else click.echo("There is no plan yet.")
        return self._send(command.name, text, chosen)

    def _send(self, name: str, text: str, chosen: dict[str, str]) -> None:
        images = options.encoded(self.images) if name in table.TAKE_IMAGES or not self.run_id else []
        before, since = self.run_id, 0
        if before:
            since = self.client.get(at(before, "report"))["last_event"]
            revision = self._read if name in ("build", "approve") else None
            outcome = self.client.post(at(before, name), text=text or None, images=images, revision=revision, **chosen)
        elif text:
            goal = {"goal": text, "repo": self.repo, "build": name == "build", "images": images}
            try:
                outcome = self.client.post("/runs", **goal, **self.chosen | chosen)
            except BadInput as fault:
                mend = "\n`/create REPO` turns to another repository." * fault.message.startswith("`repo`")
                raise Refused(fault.message + mend) from None
        else:
            raise Refused(f"Say what to do: `/{name} GOAL`.")
        if (run := outcome["run"])["id"] != before:
            self._attach(run)
        if outcome["reply"]:
            click.echo(outcome["reply"])
        if table.COMMANDS[name].needs == "viewer":
            return
        if run["state"] in output.WORKING:
            self._follow(since)
        elif not outcome["reply"]:
            self._follow(None)

    def _run_named(self, word: str) -> Json:
        if not _could_be_id(word):
            raise Refused(f"`{output.one_line(word)}` is no run's id. `/list` shows them.")
        return dict(self.client.get(at(word)))

    def _attach(self, run: Json) -> None:
        self.run_id, self.repo, self._read = run["id"], run["repo"], None

    def _follow(self, after: int | None) -> None:
        try:
            run, report = following.until_it_rests(self.client, self._current, verbose=self.verbose, after=after)
        except KeyboardInterrupt:
            return click.echo("Detached, and the run goes on. `/watch` follows it, and `/stop` stops it.")
        if run["state"] != "awaiting_approval":
            return click.echo(output.summary(run, report))
        self._show_plan(report["plan"])
        return click.echo("\n`/build` builds it. Anything else that you type goes to the planner.")

    def _show_plan(self, plan: Json) -> None:
        self._read = plan["revision"]
        click.echo(plan["text"])

    @property
    def _current(self) -> str:
        if not self.run_id:
            raise Refused("There is no run yet. Type a goal, or `/enter ID`.")
        return self.run_id

    def _as_in_the_shell(self, name: str, words: list[str]) -> None:
        program = click.get_current_context().find_root().command
        named = any(map(_is_id if name == "logs" and self.run_id else _could_be_id, words))
        own = [self._current] if name in ("show", "logs", "delete") and not named and "--help" not in words else []
        try:
            program.main([name, *own, *words], "shipmate", standalone_mode=False)
        except SystemExit:
            return  # It has said why.
        if name == "delete" and self.run_id:
            try:
                self.client.get(at(self.run_id))
            except Refused:
                self.run_id = None

    def do_create(self, repo: str) -> None:
        self.repo = options.repo_named(self.client, repo) if repo else self.repo
        self.run_id, self.images = None, []
        click.echo("What should change? The planner reads what you type next.")

    def do_enter(self, run_id: str) -> None:
        if not run_id:
            raise Refused("Say which run: `/enter ID`. `/list` shows them.")
        self._attach(self._run_named(run_id))
        self._follow(None)

    def do_watch(self, run_id: str) -> None:
        self.do_enter(run_id or self._current)

    def do_pr(self, _: str) -> None:
        run, report = self.client.get(at(self._current)), self.client.get(at(self._current, "report"))
        branch = run["branch"] and f"No pull request. The work is on the branch {run['branch']}."
        click.echo(output.one_line(report["pr_url"] or branch or "Nothing is delivered yet."))

    def do_cancel(self, _: str) -> None:
        if self.client.get(at(self._current))["state"] not in ("queued", "planning"):
            raise Refused("The planner is not at work. `/stop` stops the whole run.")
        self.client.post(at(self._current, "stop"))
        click.echo("Stopped the planner. Your next message asks it again, with the same goal.")

    def do_image(self, text: str) -> None:
        if not (words := _words(text)):
            raise Refused("Say which file: `/image PATH`.")
        paths = [options.FILE.convert(Path(each).expanduser(), None, None) for each in words]
        self.images = list(dict.fromkeys([*self.images, *map(Path, map(str, paths))]))
        self.do_images("")

    def do_images(self, text: str) -> None:
        if text not in ("", "clear"):
            raise Refused("`/images` lists them, `/images clear` drops them, and `/image PATH` adds one.")
        self.images = [] if text else self.images
        click.echo("\n".join(map(output.one_line, self.images)) or "No images.")

    def do_help(self, _: str) -> None:
        rows: list[Sequence[str]] = [(each.usage, each.summary) for each in table.COMMANDS.values()]
        rows += [(f"/{name} {takes}", summary) for name, (takes, summary) in OWN.items()]
        click.echo(output.table(["COMMAND", "WHAT IT DOES"], rows))
        click.echo(f"\nAs in the shell: {', '.join(f'/{each}' for each in FROM_THE_SHELL)}. `@` works like `/`.")


def _is_id(word: str) -> bool:
    return bool(re.fullmatch("r_[0-9a-f]+", word))


def _could_be_id(word: str) -> bool:
    """Where nothing else may stand, an id needs no `r_`."""
    return bool(re.fullmatch("(r_)?[0-9a-f]+", word))


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Refused(f"{error}.") from None
