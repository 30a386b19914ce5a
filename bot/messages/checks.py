"""The `Shipmate` check on a pushed commit."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.evidence import Delivered
from bot.domain.run import Standing, State
from bot.messages import evidence, status
from bot.messages.blocks import Heading, Message

BUTTONS = {
    "stop": ("Stop", "End the agents and keep their work"),
    "resume": ("Retry", "Go on from where the run stopped"),
    "fix": ("Fix the findings", "Have the coder mend the open findings"),
}
STILL_OPEN = "`/review` has the panel read it again, and drops the findings whose threads are resolved."


@dataclass(frozen=True)
class CheckView:
    conclusion: Literal["success", "failure", "neutral"] | None
    title: str
    summary: Message
    buttons: list[str]


def check(standing: Standing, delivered: Delivered, *, latest: bool) -> CheckView:
    """Its conclusion is about its commit. Its title and buttons follow the run, while that commit is the latest."""
    run, found, state = standing.run, delivered.evidence, standing.run.state
    partial = latest and any(each.task.id in standing.planned for each in standing.progress.unfinished)
    conclusion: Literal["success", "failure", "neutral"] | None
    if not found.passed or delivered.objected_to or partial:
        conclusion = "failure"
        title = "A gate failed" if not found.passed else "Some tasks are not done" if partial else "The review is open"
    elif found.pending:
        conclusion, title = None if latest and not run.halt else "neutral", "Waiting for CI"
    elif found.verified:
        conclusion, title = (
            "success",
            f"Gates passed; {delivered.proof.verdict.replace('_', ' ')}; {delivered.risk.level} risk",
        )
    else:
        conclusion, title = "neutral", "Nothing was verified"

    summary = [*evidence.checks(delivered), *evidence.risk(delivered.risk), *evidence.findings(delivered)]
    summary += [STILL_OPEN] if delivered.objected_to else []
    if not latest or run.halt not in (None, "stopped"):
        return CheckView(conclusion, title, summary, [])
    if state.working:
        return CheckView(
            conclusion, f"{title}. Updating now", [status.tasks(standing), Heading("So far"), *summary], ["stop"]
        )
    stuck = state in (State.STOPPED, State.PAUSED) or standing.partial
    return CheckView(conclusion, title, summary, ["resume"] * bool(stuck) + ["fix"] * bool(delivered.findings))
