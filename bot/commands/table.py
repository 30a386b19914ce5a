"""The one table of commands. Every door's parsing, help and reference come from it.

It imports nothing of the bot and names each function, so that the command line can read it and still start at once.
"""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

OPTIONS = {
    "base": ("BRANCH", "Build on this branch, and open the pull request against it."),
    "workflow": ("NAME", "The workflow to follow."),
    "budget": ("USD", "The run's total, in dollars or as a tier: `standard`, `large` or `epic`."),
    "tokens": ("N", "The run's total in tokens, such as `5M`."),
    "parallel": ("N", "Coders at once."),
    "planner": ("NAME", "Plan with this agent, or with `NAME:MODEL`."),
    "coder": ("NAME", "Code with this agent."),
    "reviewer": ("NAME", "Review with this agent."),
}
CHOICES = ("budget", "tokens", "parallel", "planner", "coder", "reviewer")
STARTING = ("base", "workflow", *CHOICES)
LABELS = {"shipmate": "plan", "shipmate:build": "build"}
TAKE_IMAGES = ("plan", "build", "approve", "feedback", "answer")


@dataclass(frozen=True)
class Command:
    name: str
    takes: str
    summary: str
    run: str
    """`module:function` in this package. It gathers facts from outside, and returns the decision to make on them."""
    options: tuple[str, ...] = ()
    needs: Literal["nothing", "viewer", "operator", "admin"] = "operator"
    """The least role of a token. On GitHub, anything but `nothing` is write access."""
    bare: bool = False
    """Whether `/name` is ours even on a thread that has no run."""

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.takes}".strip()


_TABLE = (
    Command("plan", "[NOTES]", "Makes a plan, or revises it with the notes.", "starting:plan", STARTING, bare=True),
    Command("build", "[NOTE]", "Builds the plan shown. With none, plans first.", "starting:build", STARTING, bare=True),
    Command("feedback", "TEXT", "Adds a commit to the pull request.", "rounds:feedback", bare=True),
    Command("review", "", "Has the panel review a pull request, a person's too.", "rounds:review", CHOICES),
    Command("fix", "[NOTE]", "Mends the review's open findings.", "rounds:fix"),
    Command("recheck", "", "Runs the gates and the proof again on the pull request.", "rounds:recheck"),
    Command("approve", "", "Approves the plan that is waiting.", "starting:approve"),
    Command("reject", "[WHY]", "Drops the plan that is waiting.", "starting:reject"),
    Command("answer", "[TASK] TEXT", "Answers an agent's question.", "steering:answer"),
    Command("stop", "", "Ends the agents now, and keeps their work.", "steering:stop"),
    Command("resume", "", "Goes on from where the run stopped, paused or failed.", "steering:resume", CHOICES),
    Command("retry", "[TASK]", "Starts one step, or one failed task, again from its work.", "by_hand:intervene"),
    Command("skip", "[TASK]", "Passes over a review or gates, or gives up a task.", "by_hand:intervene"),
    Command("complete", "[TASK]", "Takes a coder's work as it is, or a failed task's.", "by_hand:intervene"),
    Command("land", "", "Moves a local repository's base up to the run's branch.", "landing:land", needs="admin"),
    Command("status", "", "Shows where the run stands.", "showing:status", needs="viewer"),
    Command("tasks", "", "Shows the plan, with each task's state.", "showing:tasks", needs="viewer"),
    Command("diff", "", "Shows the finished tasks' changes.", "showing:diff", needs="viewer"),
    Command("help", "", "Lists the commands.", "showing:help_text", needs="nothing"),
)
COMMANDS = {each.name: each for each in _TABLE}


def meant(name: str) -> Command | None:
    """The command of this name, or the one that it is a slip of the finger away from. `/builder` is another word."""
    close = [each for each in COMMANDS if abs(len(each) - len(name)) <= 1]
    return next(map(COMMANDS.get, get_close_matches(name, close, n=1, cutoff=0.75)), None)
