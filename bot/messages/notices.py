"""News that a person has to act on, each a comment of its own."""

from itertools import takewhile

from bot.domain.evidence import Delivered
from bot.domain.fitting import fit_log
from bot.domain.progress import Flow, Result, TaskProgress
from bot.domain.rows import Row, Wait
from bot.domain.run import Run, Standing
from bot.domain.values import Json
from bot.messages import evidence, status
from bot.messages.blocks import Code, Items, Mention, Message, Output, Prose, Reference, Strong

UNASKED = {"ci": "the repair of CI", "conflict": "resolving the conflict with the base"}


def question(run: Run, wait: Wait) -> Message:
    return [
        (Mention(run.requester.login), ", task ", Code(wait.data["task"]), " needs a decision:"),
        Prose(wait.text),
        "Comment `/answer TEXT`, or `/resume` to let the agent decide. Its work is kept, and other tasks go on.",
    ]


def paused(run: Run, wait: Wait) -> Message:
    what = "part of the run" if run.state.working else "the run"
    return [
        (Mention(run.requester.login), ", ", Strong(f"{what} is paused."), f" {wait.text}"),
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
    event = next(event for event, each in standing.progress.handled if each is result)
    left = [each.task.id for each in _left(standing, result)]
    return [
        (Strong(f"I could not finish {UNASKED.get(event.uses, 'that')},"), " so the pull request is as it was."),
        *_why(standing, result),
        "The work so far is kept. Comment `/resume` to try again from it, or `/feedback TEXT` to ask another way."
        + (f" `/skip {left[0]}` gives it up." if len(left) == 1 else ""),
    ]


def recheck_failed(gates: Row) -> Message:
    return [
        Strong(f"{gates.outputs['evidence']['commit'][:7]} does not pass the gates."),
        *status.reasons([gates.failure] if gates.failure else []),
        "I have changed nothing. `/feedback TEXT` has me mend it.",
    ]


def round_pushed(standing: Standing, event: Row, result: Result, *, moved: bool) -> Message:
    asked = {task["id"] for task in result.scope["tasks"]}
    tasks = [each for each in standing.tasks if each.task.id in asked]
    left = [each for each in tasks if each.unfinished]
    why = ", which resolves the conflict with the base" if event.uses == "conflict" else ""
    delivered = Delivered(**result.scope["delivered"])
    before, pushed = _before(standing, event), f"Pushed {result.scope['pushed'][:7]}"
    elsewhere = (" to ", Reference(result.scope["pr"])) if before.get("pr") != result.scope["pr"] else ()
    # Nobody reads a description twice, so a round that skipped a test to get to green says so here.
    was = before.get("delivered") and before["delivered"]["risk"]["level"]
    alarming = delivered.risk.level == "high" and (was in ("low", "standard") or event.uses == "ci")
    return [
        (pushed, *elsewhere, f"{why}.") if moved else "The branch has all of that already.",
        Items([status.outcome(each) for each in tasks if not each.unfinished]),
        *status.unfinished(left),
        *(evidence.risk(delivered.risk) if alarming else []),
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
        "The work is kept."
        + (" `/resume` finishes it in a follow-up pull request." if standing.may_follow_up else "")
        + ("" if merged else " To go on here, reopen this before you `/resume`."),
    ]


def reminder(run: Run) -> Message:
    days = f"{run.settings.expire_days:g}"
    return [
        (
            Mention(run.requester.login),
            f", this is still waiting for review. After {days} quiet days I stop watching it.",
        )
    ]


def _before(standing: Standing, event: Row) -> Json:
    """The variables as the last round that passed before this one left them."""
    earlier = takewhile(lambda each: each[0].path != event.path, standing.progress.handled)
    return [standing.progress.main, *(result for _, result in earlier if result.flow is Flow.PASSED)][-1].scope


def _left(standing: Standing, result: Result) -> list[TaskProgress]:
    asked = {task["id"] for task in result.scope.get("tasks", ())}
    return [each for each in standing.progress.unfinished if each.task.id in asked]


def _why(standing: Standing, result: Result) -> Message:
    left = _left(standing, result)
    whole = left and len(left) == len(result.scope["tasks"])
    return status.unfinished(left) if whole else status.reasons(result.failures)
