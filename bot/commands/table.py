"""The one table of commands. Parsing, help and the reference page all come from it."""

from bot.commands import by_hand, rounds, showing, starting, steering
from bot.commands.command import Call, Command, Decision, Desk
from bot.domain.values import nearest
from bot.messages import replies

OPTIONS = {
    "base": ("BRANCH", "Build on this branch, and open the pull request against it."),
    "budget": ("USD", "The run's total, in dollars or as a tier: `standard`, `large` or `epic`."),
    "tokens": ("N", "The run's total in tokens, such as `5M`."),
    "planner": ("NAME", "Plan with this agent, or with `NAME:MODEL`."),
    "coder": ("NAME", "Code with this agent."),
    "reviewer": ("NAME", "Review with this agent."),
}
CHOICES = ("budget", "tokens", "planner", "coder", "reviewer")
STARTING = ("base", *CHOICES)
LABELS = {"shipmate": "plan", "shipmate:build": "build"}


async def _help(call: Call, desk: Desk) -> Decision:
    commands = [(each.usage, each.summary) for each in COMMANDS.values()]
    options = {f"--{name} {value}": summary for name, (value, summary) in OPTIONS.items()}
    return lambda tx, standing: replies.help_text(commands, options)


COMMANDS = {
    each.name: each
    for each in (
        Command("plan", "[NOTES]", "Makes a plan, or revises it with the notes.", starting.plan, STARTING, bare=True),
        Command(
            "build", "[NOTE]", "Builds the plan shown. With none, plans first.", starting.build, STARTING, bare=True
        ),
        Command("feedback", "TEXT", "Adds a commit to the pull request.", rounds.feedback, bare=True),
        Command("review", "", "Has the panel review a pull request, a person's too.", rounds.review, CHOICES),
        Command("fix", "[NOTE]", "Mends the review's open findings.", rounds.fix),
        Command("recheck", "", "Runs the gates and the proof again on the pull request.", rounds.recheck),
        Command("approve", "", "Approves the plan that is waiting.", starting.approve),
        Command("reject", "[WHY]", "Drops the plan that is waiting.", starting.reject),
        Command("answer", "[TASK] TEXT", "Answers an agent's question.", steering.answer),
        Command("stop", "", "Ends the agents now, and keeps their work.", steering.stop),
        Command("resume", "", "Goes on from where the run stopped, paused or failed.", steering.resume, CHOICES),
        Command("retry", "[TASK]", "Starts one step, or one failed task, again from its work.", by_hand.intervene),
        Command("skip", "[TASK]", "Passes over a review or gates, or gives up a task.", by_hand.intervene),
        Command("complete", "[TASK]", "Takes a coder's work as it is, or a failed task's.", by_hand.intervene),
        Command("status", "", "Shows where the run stands.", showing.status),
        Command("tasks", "", "Shows the plan, with each task's state.", showing.tasks),
        Command("diff", "", "Shows the finished tasks' changes.", showing.diff),
        Command("help", "", "Lists the commands.", _help, needs_write=False),
    )
}


def meant(name: str) -> Command | None:
    """The command of this name, or the one that it is a slip of the finger away from. `/builder` is another word."""
    close = [each for each in COMMANDS if abs(len(each) - len(name)) <= 1]
    return COMMANDS.get(nearest(name, close, cutoff=0.75) or "")
