"""A pull request's description, from the final diff and what was recorded."""

import re
from collections.abc import Sequence

from bot.domain.evidence import Delivered
from bot.domain.fitting import counted
from bot.domain.patches import Patch, reading_order
from bot.domain.progress import TaskProgress, TaskState
from bot.domain.run import Standing
from bot.domain.values import Value
from bot.messages import evidence, status
from bot.messages.blocks import Code, Fold, Items, Line, Mention, Message, Prose, Reference, Strong, Table
from bot.messages.templates import laid_out

MAX_FILES = 40
FOOTER = re.compile(r"^Requested by .*`/feedback TEXT`.*", re.MULTILINE)


class Follows(Value):
    """A pull request of the same run that ended in mid-round, and the tasks that were merged with it."""

    pr: int
    tasks: list[str]
    merged: bool


def description(
    standing: Standing,
    delivered: Delivered,
    changed: Sequence[Patch],
    template: str,
    written: str,
    follows: Follows | None,
) -> Message:
    run, left = standing.run, standing.progress.unfinished
    done = [
        each
        for each in standing.tasks
        if each.state is TaskState.DONE and not (follows and each.task.id in follows.tasks)
    ]
    changes: list[Line] = [status.outcome(each) for each in done]
    remarks = [remark for each in done for remark in each.work.get("remarks", ())]
    waivers: list[Line] = [
        (Strong(f"No reviewer approved {key}:"), f" {by} accepted it by hand.") for key, by in standing.waivers.items()
    ]
    waivers += [
        (Strong(f"Left out: {standing.progress.tasks[key].task.title}."), f" {by} skipped it.")
        for key, by in standing.progress.last.scope.get("dropped", {}).items()
    ]
    rest = follows and follows.merged
    ended = f", which was {'merged' if rest else 'closed'} while I was at work on it."
    why: Message = [("This follows ", Reference(follows.pr), ended)] if follows else []
    sections: dict[str, Message] = {
        "Summary": why if rest else [*why, *_planned(standing, done)],
        "Issue": [] if rest or not run.issue else [Reference(run.issue, closes=True)],
        "Changes": [Items(changes), _files(changed)],
        "Not done": [
            *status.unfinished(left),
            "Their work is kept. `/resume` goes on from it, and `/skip TASK` gives one up.",
        ]
        if left
        else [],
        "Checks": [
            *evidence.checks(delivered, run.inferred.dropped if run.inferred and run.settings.infer else None),
            Items(waivers),
            Fold(f"Minor findings from the tasks' reviews ({len(remarks)})", [Items(remarks)]),
        ],
        "Risk": evidence.risk(delivered.risk),
        "Open findings": evidence.findings(delivered) if delivered.findings or delivered.unheard else [],
    }
    footer = (
        "Requested by ",
        Mention(run.requester.login),
        status.cost(standing, "; "),
        ". `/feedback TEXT` changes this.",
    )
    return [*laid_out(sections, template, FOOTER.sub("", written)), footer]


def _planned(standing: Standing, done: Sequence[TaskProgress]) -> Message:
    """A plan's summary was written before the work, so it is not left to speak for the rounds since."""
    summaries = [Prose(plan["summary"]) for plan in standing.approved_plans]
    later = [each for each in done if each.task.id not in standing.planned]
    if summaries and later:
        return [*summaries, f"That was the plan. The list of changes includes {counted(len(later), 'later round')}."]
    return summaries


def _files(changed: Sequence[Patch]) -> Fold:
    rows: list[list[Line]] = [
        [Code(each.name), "new" if each.new else "deleted" if each.deleted else "", _size(each)]
        for each in reading_order(changed)[:MAX_FILES]
    ]
    more = f"And {len(changed) - MAX_FILES} more." if len(changed) > MAX_FILES else ""
    return Fold(f"Reading order ({counted(len(changed), 'file')})", [Table(["File", "", "Lines"], rows), more])


def _size(patch: Patch) -> str:
    return "binary" if patch.binary else f"+{len(patch.added)} -{len(patch.removed)}"
