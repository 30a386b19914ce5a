"""What it means when a ticket that has a run is queued again."""

from bot.commands.direct import Order
from bot.commands.gathering import is_a_command
from bot.domain.plan import COMMENTS_TITLE
from bot.domain.run import Standing, State
from bot.domain.tickets import Ticket
from bot.domain.values import Problem
from bot.ports.forge import Comment, Forge
from bot.store.database import Tx
from bot.store.steps import Attempt


def starts_over(ticket: Ticket, standing: Standing) -> bool:
    """A run that ended with no pull request is worth resuming only for the task that it had."""
    run = standing.run
    rewritten = run.state.ended and not run.pr and bool(ticket.added_to(run.inputs["goal"]))
    return run.state is State.DONE or run.halt == "closed" or rewritten


def already_told(standing: Standing, tx: Tx) -> str:
    """The goal, and the answers that its agents have had."""
    run = standing.run
    memos = (tx.steps.memo(Attempt(run.id, row.path, row.attempt)) for row in standing.rows.values())
    return "\n".join([run.inputs["goal"], *(each["answer"] for memo in memos for each in memo.get("answers", ()))])


async def orders(ticket: Ticket, standing: Standing, told: str, forge: Forge) -> list[Order]:
    run = standing.run
    if run.state is State.BLOCKED and (added := ticket.added_to(told)):
        return [
            Order("answer", f"{wait.data['task']} {added}", run_id=run.id) for _, wait in standing.waiting("question")
        ]
    if run.state is State.AWAITING_FEEDBACK:
        if said := await _new_comments(standing, forge):
            return [Order("feedback", "\n\n".join([COMMENTS_TITLE, *said]), run_id=run.id)]
        if not standing.partial:
            raise Problem("The pull request has no new comment from anybody with write access, so nothing was changed.")
    return [Order("resume", run_id=run.id)]


async def _new_comments(standing: Standing, forge: Forge) -> list[str]:
    run = standing.run
    asked = "".join(f"{each.task.description}\n\n" for each in standing.tasks)

    def is_new(comment: Comment) -> bool:
        """One that came while the run was at work is new too, unless a round has had it."""
        return comment.created_at > run.rested_at or f"{comment.body.strip()}\n\n" not in asked

    remarks = await forge.remarks(run.thread(run.pr))
    new = [
        each
        for each in remarks
        if each.body.strip() and not each.by_bot and not is_a_command(each.body) and is_new(each)
    ]
    writers = {login for login in {each.author for each in new} if await forge.can_write(run.repo, login)}
    return [
        f"{each.author}{f' at {each.place}' if each.place else ''}: {each.body.strip()}"
        for each in new
        if each.author in writers
    ]
