"""`/retry`, `/skip` and `/complete`: a person's word on one step, or on one task that failed."""

from dataclasses import replace

from bot.commands import gathering
from bot.commands.command import Call, Decision, Desk, required
from bot.domain.plan import by_urgency
from bot.domain.progress import TaskProgress, TaskState
from bot.domain.rows import ByHand, Row, Status
from bot.domain.run import Standing, State
from bot.domain.values import Json, Problem
from bot.messages import replies
from bot.store.database import Tx


async def intervene(call: Call, desk: Desk) -> Decision:
    verb, name = call.request.name, next(iter(call.text.split()), "").strip("`")
    settings = await gathering.settings(desk.forge, desk.config, required(call.seen).run.repo)

    def decide(tx: Tx, standing: Standing | None) -> None:
        standing = required(standing)
        run = standing.run
        match _target(standing, verb, name):
            case Row() as row if verb == "retry":
                desk.conductor.take_over(tx, run, row, None)
            case Row() as row:
                if not getattr(desk.conductor.steps[row.uses], "waivable", False):
                    raise Problem(f"The run cannot do without `{row.path}`. `/retry` starts it again.")
                desk.conductor.take_over(
                    tx, run, row, ByHand.model_validate({"verb": verb, "by": call.request.sender.login})
                )
            case TaskProgress() as task:
                again = _again(standing, task, verb, call.request.sender.login)
                if standing.progress.retry:
                    tx.steps.add(run.id, replace(standing.progress.retry, outputs=again))
                else:
                    desk.conductor.raise_event(tx, standing, "resume", again)
        run.settings, run.reply_to = settings, call.request.thread.number
        desk.conductor.settle(tx, run)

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
        task = next((each.task.id for each in tasks if each.path and row.path.startswith(f"{each.path}/")), None)
        found[task or row.path.rpartition("/")[2]] = row
    if not found:
        raise replies.not_now(run, f"There is nothing to {verb}.")
    if name in found or (not name and len(found) == 1):
        return found[name or next(iter(found))]
    raise Problem(f"Say which: {' or '.join(f'`/{verb} {each}`' for each in found)}.")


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
