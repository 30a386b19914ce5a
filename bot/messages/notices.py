"""News that a person has to act on, each a comment of its own."""

from bot.domain.fitting import fit_log
from bot.domain.progress import Result
from bot.domain.rows import Wait
from bot.domain.run import Run, Standing
from bot.messages import status
from bot.messages.blocks import Code, Mention, Message, Output, Prose, Strong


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


def round_pushed(standing: Standing, result: Result) -> Message:
    asked = {task["id"] for task in result.scope["tasks"]}
    tasks = [each for each in standing.tasks if each.task.id in asked]
    left = [each for each in tasks if each.unfinished]
    return [
        f"Pushed {result.scope['pushed'][:7]}.",
        *(Prose(each.work.get("summary", "")) for each in tasks if not each.unfinished),
        *status.unfinished(left),
        "Comment `/resume` to try the rest again." if left else "",
    ]


def _why(standing: Standing, result: Result) -> Message:
    asked = {task["id"] for task in result.scope.get("tasks", ())}
    left = [each for each in standing.progress.unfinished if each.task.id in asked]
    return status.unfinished(left) if left and len(left) == len(asked) else status.reasons(result.failures)
