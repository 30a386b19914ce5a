"""News that a person has to act on, each a comment of its own."""

from bot.domain.evidence import Delivered
from bot.domain.fitting import fit_log
from bot.domain.progress import Result
from bot.domain.rows import Row, Wait
from bot.domain.run import Run, Standing
from bot.messages import evidence, status
from bot.messages.blocks import Code, Items, Mention, Message, Output, Prose, Strong


def question(run: Run, wait: Wait) -> Message:
    return [
        (Mention(run.requester.login), ", task ", Code(wait.data["task"]), " needs a decision:"),
        Prose(wait.text),
        "Comment `/answer TEXT`, or `/resume` to let the agent decide. Its work is kept, and other tasks go on.",
    ]


def paused(run: Run, wait: Wait) -> Message:
    return [
        (Mention(run.requester.login), ", ", Strong("the run is paused."), f" {wait.text}"),
        Output(fit_log(wait.detail, 3000)),
        "The work so far is kept. " + (wait.then or "Once that is mended, comment `/resume`."),
    ]


def failed(standing: Standing) -> Message:
    return [
        (Mention(standing.run.requester.login), ", ", Strong("the run failed,"), " and nothing was pushed."),
        *_why(standing, standing.progress.main),
        "The work so far is kept. Comment `/resume` to try again from it, or `/plan NOTES` to start over.",
    ]


def round_failed(standing: Standing, result: Result) -> Message:
    return [
        (Strong("I could not finish that,"), " so the pull request is as it was."),
        *_why(standing, result),
        "The work so far is kept. Comment `/resume` to try again from it, or `/feedback TEXT` to ask another way.",
    ]


def round_pushed(standing: Standing, event: Row, result: Result, *, moved: bool) -> Message:
    asked = {task["id"] for task in result.scope["tasks"]}
    tasks = [each for each in standing.tasks if each.task.id in asked]
    left = [each for each in tasks if each.unfinished]
    why = ", which resolves the conflict with the base" if event.uses == "conflict" else ""
    delivered = Delivered(**result.scope["delivered"])
    return [
        f"Pushed {result.scope['pushed'][:7]}{why}." if moved else "The branch has all of that already.",
        Items([status.outcome(each) for each in tasks if not each.unfinished]),
        *status.unfinished(left),
        # A person's description is theirs, so the evidence goes here.
        *(evidence.checks(delivered) if result.scope.get("adopted") else []),
        "Comment `/resume` to try the rest again." if left else "",
    ]


def news(run: Run, text: str) -> Message:
    return [(Mention(run.requester.login), f": {text}")]


def overtaken(standing: Standing) -> Message:
    merged = standing.run.halt == "merged"
    return [
        f"This was {standing.run.halt} while I was at work, so I pushed nothing more to it. It does not have:",
        Items([each.task.title for each in standing.undelivered]),
        "The work is kept. "
        + ("`/resume` finishes it in a follow-up pull request." if merged else "Reopen it and `/resume` to go on."),
    ]


def reminder(run: Run) -> Message:
    days = f"{run.settings.expire_days:g}"
    return [
        (
            Mention(run.requester.login),
            f", this is still waiting for review. After {days} quiet days I stop watching it.",
        )
    ]


def _why(standing: Standing, result: Result) -> Message:
    asked = {task["id"] for task in result.scope.get("tasks", ())}
    left = [each for each in standing.progress.unfinished if each.task.id in asked]
    return status.unfinished(left) if left and len(left) == len(asked) else status.reasons(result.failures)
