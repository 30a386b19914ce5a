"""`/plan` and `/build`: starting a run, revising its plan, and approving the revision that was shown."""

import asyncio
import secrets
import time
from dataclasses import dataclass

from bot.commands import gathering
from bot.commands.choices import Choices
from bot.commands.command import Call, Decision, Desk
from bot.config import library
from bot.domain.agents import Image
from bot.domain.fitting import clip
from bot.domain.requests import Request
from bot.domain.rows import Passed
from bot.domain.run import Run, Standing
from bot.domain.settings import RepoSettings
from bot.domain.values import Json, Problem
from bot.domain.visible import printable
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx
from bot.store.mail import Letter

MAX_NOTE = 20_000


@dataclass(frozen=True)
class Facts:
    settings: RepoSettings
    goal: str
    images: list[Image]
    trusted: bool
    choices: Choices
    doubts: dict[str, Message]
    """Reasons not to start, by name. Whoever has read one can overrule it by asking again."""


async def plan(call: Call, desk: Desk) -> Decision:
    facts, notes = await _gather(call, desk), [clip(call.text, MAX_NOTE)] if call.text else []

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if not standing or standing.run.state.ended:
            return _begin(tx, desk, call, facts, _new_run(call, facts, notes))
        run, scope = standing.run, standing.progress.scope
        if scope.get("approved"):
            raise replies.not_now(run, "Its plan is already approved.")
        latest = next((each for each in run.early_answers if not each["approved"]), scope)
        if not notes and not call.options and latest["goal"] == facts.goal:
            raise replies.not_now(run, "Nothing has changed since the plan was asked for.")
        run.title, run.trusted = printable(call.request.subject.title), facts.trusted
        tx.records.add_images(run.id, facts.images)
        run.early_answers = []  # That includes a `/build`: whoever adds notes wants to see what comes of them.
        _answer(
            tx, desk, standing, call, facts, {"approved": False, "goal": facts.goal, "notes": latest["notes"] + notes}
        )
        return replies.waits_its_turn(run) if run.early_answers else None

    return decide


async def build(call: Call, desk: Desk) -> Decision:
    facts, note = await _gather(call, desk), clip(call.text, MAX_NOTE)
    approval = {"approved": True, "note": note}

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if not standing or (standing.run.state.ended and not standing.waiting("plan")):
            run = _new_run(call, facts, [note] if note else [])
            run.early_answers = [approval] if run.trusted else []
            return _begin(tx, desk, call, facts, run)
        run = standing.run
        if standing.progress.scope.get("approved") or any(each["approved"] for each in run.early_answers):
            raise replies.not_now(run, "It already has the go-ahead.")
        shown = [row for row, _ in standing.plans if _was_shown(tx.outbox.get(run.post_key(row.path)), call.request)]
        if shown and shown[-1].outputs:
            raise Problem(
                "The plan that you saw is being replaced. Read the new revision, then comment `/build` again."
            )
        if not shown and not run.trusted:
            raise Problem(
                "The issue's author has no write access, so read the plan first, then comment `/build` again."
            )
        run.halt = None
        _answer(tx, desk, standing, call, facts, approval)
        return None

    return decide


async def _gather(call: Call, desk: Desk) -> Facts:
    request, repo = call.request, call.request.thread.repo
    if request.subject.is_pull:
        raise Problem(f"`/{request.name}` works on issues. On a pull request of mine, use `/feedback TEXT`.")
    if not request.subject.is_open:
        raise Problem("This issue is closed. Reopen it first.")
    choices = Choices.of(call, desk.config)

    async def trusted() -> bool:
        return request.subject.author == request.sender.login or await desk.forge.can_write(
            repo, request.subject.author
        )

    found = (
        gathering.settings(desk.forge, desk.config, repo),
        gathering.goal(desk.forge, desk.attachments, request),
        trusted(),
    )
    settings, (goal, images), trust, doubts = await asyncio.gather(*found, _doubts(call, desk))
    facts = Facts(settings, goal, images, trust, choices, doubts)
    if (base := call.options.get("base") or facts.settings.base_branch) and not await desk.forge.has_branch(repo, base):
        raise Problem(f"There is no branch `{base}` to build on.")
    return facts


async def _doubts(call: Call, desk: Desk) -> dict[str, Message]:
    if call.seen and not call.seen.run.state.ended:
        return {}
    pulls = await desk.forge.closing(call.request.thread)
    return {f"closed-by-{number}": replies.already_closed(call.request, number) for number in pulls[:1]}


def _begin(tx: Tx, desk: Desk, call: Call, facts: Facts, run: Run) -> Message | None:
    thread = call.request.thread
    keyed = {f"{thread}/{name}": message for name, message in facts.doubts.items()}
    if unread := {key: each for key, each in keyed.items() if not _was_shown(tx.outbox.get(key), call.request)}:
        for key, message in unread.items():
            desk.courier.post(tx, key, thread, message)
    else:
        desk.conductor.begin(tx, run, facts.images)
    return None


def _new_run(call: Call, facts: Facts, notes: list[str]) -> Run:
    request = call.request
    return Run(
        id=f"r_{secrets.token_hex(5)}",
        repo=request.thread.repo,
        issue=request.thread.number,
        title=printable(request.subject.title),
        requester=request.sender,
        public=request.public,
        trusted=facts.trusted,
        workflow=library.workflow("feature"),
        inputs={"goal": facts.goal, "notes": notes, "max_review_cycles": facts.settings.max_review_cycles},
        settings=facts.settings,
        base_branch=call.options.get("base") or facts.settings.base_branch or request.default_branch,
        roles=facts.choices.roles,
        allowance=facts.choices.allowance(None),
        reply_to=request.thread.number,
        created_at=time.time(),
    )


def _answer(tx: Tx, desk: Desk, standing: Standing, call: Call, facts: Facts, answer: Json) -> None:
    """Answers the plan that waits, or else the one that is being written."""
    run = standing.run
    run.settings = facts.settings
    run.base_branch = call.options.get("base", run.base_branch)
    facts.choices.apply(run)
    if waiting := standing.waiting("plan"):
        desk.conductor.decide(tx, run, waiting[0][0], Passed(answer))
    else:
        run.early_answers.append(answer)
    for row, _ in standing.waiting("pause"):
        desk.conductor.restart(tx, run, row)
    desk.conductor.settle(tx, run)


def _was_shown(letter: Letter | None, request: Request) -> bool:
    """Comments' ids give their exact order, however late a delivery is. A label has only a time."""
    if not letter or not letter.remote_id or not letter.sent_at:
        return False
    return letter.remote_id < request.post.id if request.post.kind == "comment" else letter.sent_at <= request.typed_at
