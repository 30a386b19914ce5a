"""Where a run stands: the status comment, and the parts that other messages share with it."""

from collections.abc import Sequence

from bot.domain.fitting import counted, fit_log
from bot.domain.progress import TaskProgress, TaskState
from bot.domain.rows import Failure, Status
from bot.domain.run import Standing, State
from bot.messages import budget
from bot.messages.blocks import Block, Code, Inline, Line, Message, Output, Reference, Strong, Table

ICONS = {
    TaskState.PENDING: "⚪",
    TaskState.RUNNING: "🔄",
    TaskState.BLOCKED: "❓",
    TaskState.DONE: "✅",
    TaskState.FAILED: "❌",
    TaskState.SKIPPED: "⏭️",
}
DOING = {
    "plan": "writing the plan",
    "prepare": "setting up",
    "code": "coding",
    "gates": "running the gates",
    "review": "in review",
    "merge": "merging",
    "resolve": "resolving a conflict",
    "repair": "repairing the combined changes",
    "sync": "catching up with the branch",
    "amend": "mending what the panel found",
    "panel": "with the review panel",
    "prove": "proving the tests",
    "triage": "reading the results of CI",
    "adopt": "fetching the pull request",
    "findings": "writing the review",
    "publish": "pushing",
}


def status(standing: Standing) -> Message:
    run = standing.run
    footer: list[Inline] = [Code(run.id)]
    if run.branch:
        footer += [" · ", Code(run.branch)]
    return [headline(standing), tasks(standing), (*footer, cost(standing, " · "))]


def cost(standing: Standing, lead: str) -> str:
    return (said := budget.cost(standing.run, standing.spent)) and lead + said


def headline(standing: Standing) -> Line:
    run = standing.run
    pull = Reference(run.pr) if run.pr else Code(run.branch) if run.branch else "the branch"
    match run.state:
        case State.QUEUED if run.queued_for == "pulls":
            most = run.settings.max_open_pulls
            return Strong(
                "Queued."
            ), f" I may have {counted(most or 0, 'pull request')} open here. This starts when one is merged or closed."
        case State.QUEUED:
            return Strong("Queued."), " Other runs are at work. This one starts when one of them rests."
        case State.PLANNING | State.BUILDING | State.ITERATING:
            done = sum(each.state is TaskState.DONE for each in standing.tasks)
            count = f" {done} of {len(standing.tasks)} tasks done." if len(standing.tasks) > 1 else ""
            own = tuple(f"{each.path}/" for each in standing.tasks if each.path)
            paths = [row.path for row in standing.having(Status.RUNNING) if not row.path.startswith(own)]
            now = f" Now {_doing(paths[0])}." if paths else ""
            verb = (
                f"Updating the {'pull request' if run.pr else 'branch'}"
                if run.state is State.ITERATING
                else run.state.capitalize()
            )
            return Strong(f"{verb}."), count, now, " `/stop` stops it."
        case State.AWAITING_APPROVAL:
            return Strong("Waiting for approval."), " `/build` builds the plan, and `/plan NOTES` changes it."
        case State.AWAITING_FEEDBACK if standing.partial:
            return Strong("Partly delivered"), " in ", pull, ". `/resume` tries the rest again, from the work so far."
        case State.AWAITING_FEEDBACK if run.inputs.get("adopted"):
            return Strong("Up to date."), " `/feedback TEXT` has me change ", pull, " again."
        case State.AWAITING_FEEDBACK:
            return Strong("Ready for review:"), " ", pull, ". `/feedback TEXT` changes it."
        case State.BLOCKED:
            return Strong("Waiting for an answer."), " `/answer TEXT` goes on."
        case State.PAUSED:
            _, wait = standing.waiting("pause")[0]
            return Strong("Paused."), f" {wait.text} {wait.then or '`/resume` goes on.'}"
        case State.DONE:
            return (Strong("Done."), " ", pull, " was merged.") if run.halt else Strong("Done.")
        case State.STOPPED if run.halt == "closed":
            return Strong("Stopped:"), " ", pull, " was closed. Reopen it and `/resume`, or start again with `/plan`."
        case State.STOPPED if run.halt == "expired":
            return Strong("Expired:"), " nobody took up ", pull, ", so I no longer watch it. `/resume` has me go on."
        case State.STOPPED:
            return Strong("Stopped."), " The work so far is kept, and `/resume` goes on from it."
        case State.FAILED:
            return Strong("Failed."), " The work so far is kept, and `/resume` tries again from it."


def _doing(path: str) -> str:
    *_, around, name = f"/{path}".split("/")
    number = around.rpartition("-")[2]
    return DOING.get(name, name) + (f", round {number}" if number.isdigit() and number != "1" else "")


def doing(standing: Standing, task: TaskProgress) -> str | None:
    own = (row.path for row in standing.having(Status.RUNNING) if task.path and row.path.startswith(f"{task.path}/"))
    return next(map(_doing, own), None) if task.state is TaskState.RUNNING else None


def tasks(standing: Standing) -> Table:
    rows = [
        [ICONS[each.state], f"{each.task.id}: {each.task.title}", doing(standing, each) or each.state]
        for each in standing.tasks
    ]
    return Table(["", "Task", "State"], rows)


def outcome(done: TaskProgress) -> Line:
    return Strong(done.task.title), f" {done.work.get('summary', '')}".rstrip()


def unfinished(listed: Sequence[TaskProgress]) -> Message:
    """Which tasks failed and why, and which were skipped for them."""
    blocks: list[Block] = []
    for each in listed:
        name = Strong(f"{each.task.id}: {each.task.title}")
        if each.state is TaskState.SKIPPED and each.failures:
            blocks.append((name, f": {each.failures[-1].summary}"))
        elif each.state is TaskState.SKIPPED:
            blocks.append((name, f" was skipped, because it needs {', '.join(each.task.depends_on)}."))
        else:
            blocks += [(name, " failed."), *reasons(each.failures)]
    return blocks


def reasons(failures: Sequence[Failure]) -> Message:
    """The last failure, after the last of another kind: a coder that gave up on a gate does not hide that gate."""
    earlier = [each for each in failures if each.summary != failures[-1].summary][-1:]
    shown = [*earlier, *failures[-1:]]
    return [block for each in shown for block in (each.summary, Output(fit_log(each.detail, 3000)))]
