"""`/plan` and `/build`: starting a run, revising its plan, and approving the revision that was shown."""

import time
from dataclasses import replace

from bot.commands import opening, tickets
from bot.commands.command import Call, Decision, Desk, required
from bot.commands.opening import Facts, was_shown
from bot.commands.rounds import another_round, minding_signatures
from bot.domain.fitting import clip
from bot.domain.interpreter import events
from bot.domain.rows import Failed, Failure, Passed
from bot.domain.run import Run, Standing, State
from bot.domain.values import Json, Problem
from bot.domain.visible import printable
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx

MAX_NOTE = 20_000


async def plan(call: Call, desk: Desk) -> Decision:
    call = await tickets.spelt_out(call, desk)
    facts, notes = await opening.facts_for(call, desk), [clip(call.text, MAX_NOTE)] if call.text else []
    begins = not facts.pull and (not call.seen or call.seen.run.state.ended)
    doubts = await opening.doubts_about(call, desk, facts) if begins else {}

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if facts.pull and not (standing and standing.planning and not standing.run.halt):
            if not notes:
                raise Problem("Say what the larger change is: `/plan NOTES`.")
            number = 2 + sum(each.uses == "plan" for each in events(standing.rows if standing else {}))
            fresh = {"approved": False, "plan": None, "notes": notes, "task_prefix": f"p{number}-"}
            return another_round(tx, desk, call, standing, facts, "plan", fresh)
        if not standing or standing.run.state.ended:
            run, facts_now = _afresh(tx, desk, call, standing, facts, notes)
            return opening.begin(tx, desk, call, run, facts_now, doubts)
        run = standing.run
        if not standing.planning:
            raise replies.not_now(run, "Its plan is already approved.")
        latest = _last_asked(standing)
        goal = latest["goal"] if facts.pull else facts.goal
        if not notes and not call.options and latest["goal"] == goal:
            raise replies.not_now(run, "Nothing has changed since the plan was asked for.")
        if not facts.pull:
            run.title, run.trusted = printable(call.request.subject.title), facts.trusted
        tx.records.add_images(run.id, facts.images)
        run.early_answers = []  # That includes a `/build`: whoever adds notes wants to see what comes of them.
        _answer(tx, desk, standing, call, facts, {"approved": False, "goal": goal, "notes": latest["notes"] + notes})
        return replies.waits_its_turn(run) if run.early_answers else None

    return await minding_signatures(call, desk, facts, decide)


async def build(call: Call, desk: Desk) -> Decision:
    call = await tickets.spelt_out(call, desk)
    facts, note = await opening.facts_for(call, desk), clip(call.text, MAX_NOTE)
    approval = {"approved": True, "note": note}
    begins = not facts.pull and (not call.seen or _over(call.seen))
    doubts = await opening.doubts_about(call, desk, facts) if begins else {}

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if facts.pull and not (standing and standing.planning):
            raise Problem("There is no plan to build here. `/plan NOTES` makes one, and `/feedback TEXT` needs none.")
        if not standing or _over(standing):
            run, facts_now = _afresh(tx, desk, call, standing, facts, [note] if note else [])
            run.early_answers = [approval] if run.trusted else []
            return opening.begin(tx, desk, call, run, facts_now, doubts)
        run = standing.run
        if not standing.planning or any(each["approved"] for each in run.early_answers):
            raise replies.not_now(run, "It already has the go-ahead.")
        within = f"{standing.progress.handled[-1][0].path}/" if standing.progress.handled else ""
        revisions = [row for row, _ in standing.plans if row.path.startswith(within)]
        shown = [row for row in revisions if was_shown(tx.outbox.get(run.post_key(row.path)), call.request)]
        if shown and shown[-1].outputs:
            raise Problem(
                "The plan that you saw is being replaced. Read the new revision, then comment `/build` again."
            )
        if not shown and not run.trusted:
            raise Problem(
                "The issue's author has no write access, so read the plan first, then comment `/build` again."
            )
        run.halt = None
        tx.records.add_images(run.id, call.images)
        _answer(tx, desk, standing, call, facts, approval)
        return None

    return decide


async def approve(call: Call, desk: Desk) -> Decision:
    if not (seen := required(call.seen)).waiting("plan") or seen.run.halt:
        raise replies.not_now(seen.run, "Nothing is waiting for approval.")
    return await build(call, desk)


async def reject(call: Call, desk: Desk) -> Decision:
    def decide(tx: Tx, standing: Standing | None) -> Message:
        standing = required(standing)
        run = standing.run
        if run.halt or not (waiting := standing.waiting("plan")):
            raise replies.not_now(run, "Nothing is waiting for approval.")
        if standing.progress.handled:
            summary = f"{call.request.sender.login} rejected the plan. {clip(call.text, 500)}".strip()
            desk.conductor.decide(tx, run, waiting[0][0], Failed(Failure(summary=summary, final=True, called_off=True)))
        else:
            desk.conductor.halt(tx, standing, "stopped")
        desk.conductor.settle(tx, run)
        return ["The plan is dropped, and nothing was built. `/plan NOTES` makes another."]

    return decide


def _afresh(
    tx: Tx, desk: Desk, call: Call, standing: Standing | None, facts: Facts, notes: list[str]
) -> tuple[Run, Facts]:
    """A run that is asked for by an ended one's id has no issue to read again, so it takes over what that was given."""
    if not standing or not call.caller:
        return opening.new_run(call, desk, facts, "feature", notes=notes), facts
    if (old := standing.run).state is State.DONE:
        raise replies.not_now(old, "Its goal is built already.")
    cut_short = standing.planning and not standing.waiting("plan")
    earlier = _last_asked(standing)["notes"] if cut_short else []
    run = opening.new_run(call, desk, facts, "feature", notes=[*earlier, *notes])
    run.roles, run.parallel = old.roles | run.roles, run.parallel or old.parallel
    run.allowance = facts.choices.allowance(old.allowance)
    if not run.ticket:
        run.ticket, run.priority, run.test_command = old.ticket, old.priority, old.test_command
    return run, replace(facts, images=list(dict.fromkeys([*tx.records.images(old.id), *facts.images])))


def _last_asked(standing: Standing) -> Json:
    """The goal and the notes of the newest plan, written or not."""
    return next((each for each in standing.run.early_answers if not each["approved"]), standing.progress.last.scope)


def _over(standing: Standing) -> bool:
    """Whether `/build` starts afresh. A run that only needs `/resume` has paid work, and maybe an open pull request."""
    run = standing.run
    unplanned = run.state.ended and standing.planning and not standing.waiting("plan") and not run.pr
    return run.state is State.DONE or run.halt == "closed" or unplanned


def _answer(tx: Tx, desk: Desk, standing: Standing, call: Call, facts: Facts, answer: Json) -> None:
    """Answers the plan that waits, or else the one that is being written."""
    run = standing.run
    run.settings, run.reply_to, run.rested_at = facts.settings, call.request.thread.number, time.time()
    if "base" in call.options and run.pr:
        raise Problem("The pull request has its base already.")
    run.base_branch = call.options.get("base", run.base_branch)
    facts.choices.apply(run)
    if call.ticket and not run.ticket:
        run.ticket = call.ticket.key
        opening.require_only_run_of_its_ticket(tx, run)
    if waiting := standing.waiting("plan"):
        desk.conductor.decide(tx, run, waiting[0][0], Passed(answer))
    else:
        run.early_answers.append(answer)
    for row, _ in standing.waiting("pause"):
        desk.conductor.restart(tx, run, row)
    desk.conductor.settle(tx, run)
