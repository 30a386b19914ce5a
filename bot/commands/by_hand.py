"""`/retry`, `/skip` and `/complete`: a person's word on one step, or on one task that failed."""

import time
from dataclasses import replace

from bot.commands import gathering
from bot.commands.command import Call, Decision, Desk, required
from bot.domain.plan import by_urgency
from bot.domain.progress import TaskProgress, TaskState
from bot.domain.rows import ByHand, Row, Status
from bot.domain.run import Standing, State
from bot.domain.values import Json, Problem
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx


async def intervene(call: Call, desk: Desk) -> Decision:
    verb, name = call.request.name, next(iter(call.text.split()), "").strip("`")
    settings = await gathering.settings(desk.forge, desk.config, required(call.seen).run.repo)

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        standing = required(standing)
        run, reply = standing.run, None
        match _target(standing, verb, name):
            case Row() as row if verb == "retry":
                tx.ledger.forget_quotas(row.wait.data.get("quotas", ()) if row.wait else ())
                desk.conductor.take_over(tx, run, row, None)
            case Row() as row:
                if not getattr(desk.conductor.steps[row.uses], "waivable", False):
                    raise Problem(f"The run cannot do without `{row.path}`. `/retry` starts it again.")
                desk.conductor.take_over(
                    tx, run, row, ByHand.model_validate({"verb": verb, "by": call.request.sender.login})
                )
                reply = None if row.uses == "agent" else _waived(row, _task_of(standing, row))
            case TaskProgress() as task:
                again = _again(standing, task, verb, call.request.sender.login)
                if standing.progress.retry:
                    tx.steps.add(run.id, replace(standing.progress.retry, outputs=again))
                else:
                    # Giving up is no reason to pay an agent, or to push.
                    scope = standing.progress.scope
                    idle = verb == "skip" and scope["head"] == scope["pushed"]
                    desk.conductor.raise_event(tx, standing, "recheck" if idle else "resume", again)
        run.settings, run.reply_to, run.rested_at = settings, call.request.thread.number, time.time()
        desk.conductor.settle(tx, run)
        return reply

    return decide


def _target(standing: Standing, verb: str, name: str) -> Row | TaskProgress:
    """A step goes by its task's id, or by its own outside a task."""
    run, tasks = standing.run, standing.tasks
    found: dict[str, Row | TaskProgress] = {}
    nothing_done = all(each.unfinished for each in tasks)
    if run.state is State.AWAITING_FEEDBACK or (run.state is State.FAILED and nothing_done):
        found |= {
            each.task.id: each for each in standing.progress.unfinished if each.failures and (run.pr or verb != "skip")
        }
    for row in (
        []
        if run.halt
        else [*standing.having(Status.RUNNING), *(row for row, _ in standing.waiting("pause", "question"))]
    ):
        found[_task_of(standing, row) or _own_name(row)] = row
    if not found:
        raise replies.not_now(run, f"There is nothing to {verb}.")
    if name in found:
        return found[name]
    meant = [
        each
        for key, each in found.items()
        if name.lower() in ("", key.lower(), _own_name(each) if isinstance(each, Row) else key)
    ]
    if len(meant) == 1:
        return meant[0]
    known = next((each for each in tasks if each.task.id == name), None)
    why = f"`{name}` is {known.state}, so there is nothing of it to {verb} now. " if known else ""
    raise Problem(f"{why}Say which: {' or '.join(f'`/{verb} {each}`' for each in found)}.")


def _own_name(row: Row) -> str:
    return row.path.rpartition("/")[2]


def _task_of(standing: Standing, row: Row) -> str | None:
    return next((each.task.id for each in standing.tasks if each.path and row.path.startswith(f"{each.path}/")), None)


def _waived(row: Row, task: str | None) -> Message:
    """The task may have moved on from its coder since the person looked, so they are told which check it was."""
    return [f"I passed over the {row.uses}{f' of `{task}`' if task else ''}. That counts as no approval or pass."]


def _again(standing: Standing, task: TaskProgress, verb: str, login: str) -> Json:
    """The variables that have this task taken up again or given up, with those that were skipped for it."""
    chosen = {task.task.id: task.task}
    for each in by_urgency([each.task for each in standing.tasks if each.state is TaskState.SKIPPED]):
        if chosen.keys() & set(each.depends_on):
            chosen[each.id] = each
    if verb == "skip":
        return {"tasks": [], "dropped": standing.progress.scope.get("dropped", {}) | dict.fromkeys(chosen, login)}
    accepted = dict(standing.progress.scope.get("accepted", {}))
    if verb == "complete":
        if (
            not (origin := task.work.get("origin"))
            or origin["commit"] == task.work.get("head")
            or task.work.get("objected")
        ):
            raise Problem(f"`{task.task.id}` has no work that could be accepted. `/retry {task.task.id}` tries again.")
        accepted[task.task.id] = login
    return {"tasks": [each.plain() for each in chosen.values()], "accepted": accepted}
