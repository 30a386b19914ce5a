"""`/stop`, `/resume` and `/answer`."""

import time
from contextlib import suppress

from bot.commands import gathering, opening
from bot.commands.choices import Choices
from bot.commands.command import Call, Decision, Desk, required
from bot.commands.watching import withdraw_auto_merge
from bot.domain.rows import Row
from bot.domain.run import Standing, State
from bot.domain.values import Problem
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx


async def stop(call: Call, desk: Desk) -> Decision:
    if call.seen and not call.seen.run.state.ended:
        with suppress(Problem):  # An outage at GitHub must not keep agents running.
            await withdraw_auto_merge(call.seen, desk)

    def decide(tx: Tx, standing: Standing | None) -> Message:
        standing = required(standing)
        if standing.run.state.ended:
            raise replies.not_now(standing.run, "There is nothing to stop.")
        desk.conductor.halt(tx, standing, "stopped")
        desk.conductor.settle(tx, standing.run)
        return ["Stopped. The work so far is kept, and `/resume` goes on from it."]

    return decide


async def resume(call: Call, desk: Desk) -> Decision:
    seen = required(call.seen).run
    closed = seen.halt == "closed" and not (await desk.forge.pull(seen.thread(seen.pr))).is_open
    choices = Choices.of(call, desk.config)
    settings = await gathering.settings(desk.forge, desk.config, seen.repo)

    def decide(tx: Tx, standing: Standing | None) -> None:
        standing = required(standing)
        run, progress, conductor = standing.run, standing.progress, desk.conductor
        if (closed or run.halt == "merged") and standing.may_follow_up:
            run.follow_up = run.pr
        elif closed:
            raise Problem("The pull request is closed. Reopen it and comment `/resume`, or start over with `/plan`.")
        elif run.state is State.DONE:
            raise replies.not_now(run, "There is nothing to resume.")
        opening.require_newest(tx, run)
        run.rested_at = time.time()
        waits = standing.waiting("pause") or ([] if run.halt else standing.waiting("question"))
        if call.text and waits and not standing.waiting("pause"):
            conductor.restart(tx, run, *_answered(standing, call.text))
        elif waits or run.halt:
            run.halt = None
            for row, _ in waits:
                conductor.restart(tx, run, row)
        elif progress.retry:
            tx.steps.add(run.id, progress.retry)
        elif run.state is State.AWAITING_FEEDBACK and standing.partial:
            conductor.raise_event(
                tx, standing, "resume", {"tasks": [each.task.plain() for each in progress.unfinished]}
            )
        elif not call.options:
            raise replies.not_now(run, "There is nothing to resume.")
        choices.apply(run)
        for _, wait in standing.waiting("pause"):
            tx.ledger.forget_quotas(wait.data.get("quotas", ()))  # Whoever resumes may know better than the notice did.
        run.settings, run.reply_to = settings, call.request.thread.number
        conductor.settle(tx, run)

    return decide


async def answer(call: Call, desk: Desk) -> Decision:
    images = await desk.images(call, [(call.request.post, call.request.body)])

    def decide(tx: Tx, standing: Standing | None) -> None:
        run = (standing := required(standing)).run
        desk.conductor.restart(tx, run, *_answered(standing, call.text))
        tx.records.add_images(run.id, images)
        desk.conductor.settle(tx, run)

    return decide


def _answered(standing: Standing, text: str) -> tuple[Row, str]:
    """The step whose question this text is for, and the answer without the task's name."""
    asking = {wait.data["task"]: row for row, wait in standing.waiting("question")}
    if not asking or standing.run.halt:
        raise replies.not_now(standing.run, "No question is open.")
    first, *rest = text.split(maxsplit=1) or [""]
    named = first.rstrip(":,") if rest else ""
    choices = " or ".join(f"`/answer {key} TEXT`" for key in asking)
    if named not in asking and named in standing.progress.tasks:
        raise Problem(f"`{named}` has no open question. Did you mean {choices}?")
    if named not in asking and len(asking) > 1:
        raise Problem(f"Several tasks have asked. Say which you mean: {choices}.")
    if not text or text in asking:
        raise Problem("Give the answer: `/answer TEXT`. `/resume` lets the agent decide.")
    return (asking[named], rest[0]) if named in asking else (next(iter(asking.values())), text)
