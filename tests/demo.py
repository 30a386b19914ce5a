"""`script/demo`: one issue from label to merge, on the real server, against the tests' stand-ins."""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from tests import demo_story as story
from tests.kit.github import BOT
from tests.kit.server import eventually
from tests.kit.world import WORKING, Services, World

NOTICE = (
    "The agents are **scripted** and GitHub is a **stand-in** on this machine, so this needs no account and costs "
    "nothing. The server, its database, git, the sandbox and the shop's tests are real."
)
ENDED_STEPS = """
    SELECT path, uses, failure FROM steps
    WHERE status IN ('passed', 'failed') AND (path LIKE '%build/%' OR uses = 'gates') ORDER BY ended_at
"""
PASSED = {"agent": "the coder committed", "gates": "the gates passed", "review": "approved", "merge": "merged"}


class Screen:
    """Prints each thing that happens on GitHub, and each step behind it, once."""

    def __init__(self, world):
        self.world, self.shown, self.in_steps = world, set(), False
        self.console = Console(width=min(Console().width, 100), highlight=False)

    def paragraph(self, content):
        self.console.print()
        self.console.print(content)
        self.in_steps = False

    def post(self, who, what, body):
        body = re.sub(r"<!--.*?-->|</?details>|\u2060", "", body)
        body = re.sub(r"<summary>(.*?)</summary>", r"**\1**", body)
        body = re.sub(r"```mermaid.*?```", "*(GitHub draws the tasks' graph here.)*", body, flags=re.DOTALL)
        title, colour = Text.assemble((who, "bold"), f" {what}"), "cyan" if who == BOT else "yellow"
        self.paragraph(Panel(Markdown(body), title=title, title_align="left", border_style=colour))

    def act(self, who, what):
        self.paragraph(Text.assemble("  ", (who, "bold cyan" if who == BOT else "bold yellow"), f" {what}"))

    def is_new(self, *key):
        new = key not in self.shown
        self.shown.add(key)
        return new

    def catch_up(self, *, status=False):
        """The status comment is edited many times a second, so it is shown only on request."""
        for thread in self.world.repo.threads.values():
            where = f"#{thread.number}"
            if self.is_new("opened", where):
                self.post(thread.author, f"opened {where}: {thread.title}", thread.body)
            for each in thread.comments:
                is_status = "/status -->" in each["body"]
                if (status or not is_status) and self.is_new("comment", each["id"], each["body"]):
                    what = "keeps this comment up to date on" if is_status else "commented on"
                    self.post(each["user"]["login"], f"{what} {where}", each["body"])
            for key, content in thread.reactions:
                if self.is_new("reaction", key):
                    self.act(BOT, f"reacted with {self.console.render_str(f':{content}:')}")

    def steps(self):
        for path, uses, failure in self.world.server.query(ENDED_STEPS):
            if uses in PASSED and self.is_new("step", path):
                if not self.in_steps:
                    self.paragraph(Text("  Meanwhile, on the server:", "italic"))
                    self.in_steps = True
                task = found[1] if (found := re.search(r"build/([^/]+)", path)) else "all tasks"
                failure = json.loads(failure or "null")
                mark, text = (("✗", "red"), failure["summary"]) if failure else (("✓", "green"), PASSED[uses])
                self.console.print(Text.assemble("    ", mark, (f" {task:<10} ", "bold"), text))
                if failure:
                    self.console.print(Padding(Text(failure["detail"], "dim"), (0, 0, 0, 17), expand=False))

    async def until(self, state, *, status=False):
        """Follows the run until it rests in this state."""

        async def rests():
            runs = await self.world.runs()
            self.steps()
            self.catch_up()
            return not any(each["state"] in WORKING for each in runs)

        self.catch_up()
        await self.world.handled()
        await eventually(f"the run to be {state}", rests, seconds=180)
        await self.world.quiet()
        self.catch_up(status=status)
        if [each["state"] for each in await self.world.runs()] != [state]:
            raise SystemExit(f"The demo's run did not reach `{state}`. The comments above say why.")


@asynccontextmanager
async def shop():
    async with Services.running() as services:
        world = World(services, services.folder, owner="acme")
        world.server.env["PATH"] += f":{Path(sys.executable).resolve().parent}"  # The shop's tests need a Python.
        story.stage(world)
        await world.server.start()
        yield world
        await world.server.stop()


async def main():
    async with shop() as world:
        screen = Screen(world)
        screen.console.print(Panel(Markdown(NOTICE), title="Shipmate demo"))
        issue = world.repo.open_issue(story.TITLE, story.BODY)
        screen.catch_up()

        screen.act("maintainer", "added the label shipmate")
        await issue.label("shipmate")
        await screen.until("awaiting_approval")

        await issue.comment("/build")
        await screen.until("awaiting_feedback", status=True)

        (pull,) = world.repo.pulls
        await pull.comment(f"/feedback {story.FEEDBACK}")
        await screen.until("awaiting_feedback")

        commits = world.git.log(pull.head, form="    %h %s")
        screen.act("maintainer", "\n".join([f"merged #{pull.number} into {pull.base}", *commits]))
        await pull.merge()
        await screen.until("done", status=True)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except KeyboardInterrupt:
        sys.exit(130)
