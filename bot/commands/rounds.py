"""`/feedback`, `/fix`, `/review` and `/recheck`: another round on a pull request, ours or a person's."""

import asyncio
from dataclasses import replace
from itertools import compress, count

from bot.commands import opening
from bot.commands.command import Call, Decision, Desk, required
from bot.commands.opening import Facts
from bot.commands.parsing import find_commands
from bot.domain.findings import Judged, among
from bot.domain.fitting import clip, headline
from bot.domain.plan import CONFIDENTIAL_TITLE, Task
from bot.domain.requests import Post
from bot.domain.run import Standing, State
from bot.domain.values import Json, Problem
from bot.domain.visible import visible
from bot.messages import replies
from bot.messages.blocks import Message
from bot.ports.forge import Comment
from bot.steps.panel import on_the_pull
from bot.store.database import Tx

MAX_FEEDBACK = 40_000


async def feedback(call: Call, desk: Desk) -> Decision:
    request = call.request
    said, posts, threads = [call.text], [(request.post, request.body)], []
    title = call.text
    if request.post.review:  # A review is one round, whichever part of it held the command.
        review = await desk.forge.review(request.thread, request.post.review)
        said = [await _in_context(desk, request.thread.repo, each) for each in review]
        title = next(filter(None, map(_without_command, (each.body for each in review))), "Address the review")
        posts = [(Post(kind="review_comment" if each.place else "review", id=each.id), each.body) for each in review]
        threads = list(dict.fromkeys((each.parent or each).id for each in review if each.place))
    if not (description := clip("\n\n".join(filter(None, said)), MAX_FEEDBACK)):
        raise Problem("Say what should change: `/feedback TEXT`.")
    facts = await _facts(call, desk)
    images = await desk.images(call, posts)
    facts = replace(facts, images=[*facts.images, *images])
    return await _one_more_task(
        call, desk, facts, title, description, {"threads": threads, "on": request.thread.number}
    )


async def fix(call: Call, desk: Desk) -> Decision:
    standing = required(call.seen)
    judged, run = standing.progress.scope.get("judged"), standing.run
    # On a person's pull request the review may have been an earlier run's, of which only the threads are left.
    posted, declined = await on_the_pull(desk.forge, run, run.pr)
    raised = Judged(**judged).findings if judged else posted.values()
    if not (found := [each for each in raised if not among(each, declined)]):
        raise replies.not_now(run, "No finding is open.")
    description = "\n".join(["Mend these findings of the review:", *(f"- {each}" for each in found), call.text])
    threads = [top for top, each in posted.items() if among(each, found) and each not in declined]
    facts = await _facts(call, desk)
    return await _one_more_task(
        call, desk, facts, "Fix what the review found", description, {"threads": threads, "on": run.pr}
    )


async def review(call: Call, desk: Desk) -> Decision:
    if not call.request.subject.is_pull and not (call.seen and call.seen.run.pr):
        raise Problem("`/review` works on a pull request.")
    facts = await _facts(call, desk)

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if standing and standing.run.workflow.on:
            _require_all_pushed(standing)
            return another_round(tx, desk, call, standing, facts, "review", {})
        if standing and not standing.run.state.ended:
            raise replies.not_now(standing.run, "A review is under way.")
        # A finding outside the diff has no thread by which a later review could know that it was posted.
        earlier = standing and standing.progress.scope.get("judged")
        run = opening.new_run(call, desk, facts, "review", judged=earlier and earlier | {"heard": {}})
        desk.conductor.begin(tx, run, facts.images)
        return None

    return decide


async def recheck(call: Call, desk: Desk) -> Decision:
    if not (run := required(call.seen).run).pr and not (run.local and run.branch):
        raise replies.not_now(run, "Nothing is pushed yet.")
    facts = await _facts(call, desk)

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        _require_all_pushed(standing := required(standing))
        return another_round(tx, desk, call, standing, facts, "recheck", {})

    return decide


def another_round(
    tx: Tx, desk: Desk, call: Call, standing: Standing | None, facts: Facts, event: str, data: Json
) -> Message | None:
    """On a person's pull request that has no run to take it, one begins."""
    reply = None
    if facts.pull and _unattended(standing):
        opening.require_ours_to_change(call.request, facts.pull)
        run = opening.new_run(call, desk, facts, "pull-request")
        desk.conductor.begin(tx, run, facts.images)
        standing = tx.runs.standing(run)
    else:
        run = (standing := required(standing)).run
        approved = not standing.planning or run.branch or any(each["approved"] for each in run.early_answers)
        if (pull := facts.pull) and not pull.is_open and run.follow_up != pull.number:
            mend = "merged. Open an issue for it" if pull.merged else "closed. Reopen it, or start over with `/plan`"
            raise Problem(f"There is no open pull request to change: it was {mend}.")
        if not approved or (run.state.ended and not run.branch) or run.state is State.DONE:
            raise replies.not_now(run, "There is no open pull request to change.")
        opening.require_newest(tx, run)
        run.halt = run.halt if run.halt == "stopped" else None  # It was reopened, or somebody has come back to it.
        reply = (
            None
            if run.state is State.AWAITING_FEEDBACK or (run.state.ended and not run.halt)
            else replies.waits_its_turn(run)
        )
        run.settings, run.reply_to = facts.settings, call.request.thread.number
        run.base_branch = pull.base_branch if pull else run.base_branch  # Somebody may have retargeted it.
        facts.choices.apply(run)
        tx.records.add_images(run.id, facts.images)
    desk.conductor.raise_event(tx, standing, event, data)
    desk.conductor.settle(tx, run)
    return reply


async def _one_more_task(call: Call, desk: Desk, facts: Facts, title: str, description: str, answers: Json) -> Decision:
    """`answers` names the `threads` that hear of its push, and the pull request that they are `on`."""

    if call.request.public and call.text and call.caller and call.caller.confidential:
        title = CONFIDENTIAL_TITLE

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        taken = standing.progress.tasks if standing else {}
        key = next(key for number in count(1) if (key := f"feedback-{number}") not in taken)
        task = Task(id=key, title=headline(title.strip().partition("\n")[0], 72), description=description)
        data: Json = {"tasks": [task.plain()], "repairs": 0, "handed_over": False} | answers
        return another_round(tx, desk, call, standing, facts, "feedback", data)

    return await minding_signatures(call, desk, facts, decide)


async def minding_signatures(call: Call, desk: Desk, facts: Facts, decision: Decision) -> Decision:
    """One unsigned commit on a person's pull request would be refused, or would keep all of theirs from merging."""
    request, pull = call.request, facts.pull
    if not pull or pull.from_fork or not _unattended(call.seen):
        return decision
    branches = (pull.base_branch, pull.branch)
    required_on = await asyncio.gather(
        *(desk.forge.requires_signatures(request.thread.repo, each) for each in branches)
    )
    if not (branch := next(compress(branches, required_on), None)):
        return decision
    key, doubt = f"{request.thread}/signatures", replies.needs_signatures(request, branch)

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        if opening.was_shown(tx.outbox.get(key), request):
            return decision(tx, standing)
        desk.courier.post(tx, key, request.thread, doubt)
        return doubt if call.caller else None

    return decide


async def _facts(call: Call, desk: Desk) -> Facts:
    """A run that exists has its goal, and needs only the settings afresh."""
    if call.request.subject.is_pull and _unattended(call.seen):
        return await opening.facts_for(call, desk)
    return await opening.facts_again(call, desk, required(call.seen).run)


def _unattended(standing: Standing | None) -> bool:
    return not standing or not standing.run.workflow.on


def _require_all_pushed(standing: Standing) -> None:
    scope = standing.progress.scope
    if standing.run.state is State.AWAITING_FEEDBACK and scope["head"] != scope["pushed"]:
        raise Problem("The last round left work that is not pushed. `/resume` finishes it first.")


async def _in_context(desk: Desk, repo: str, comment: Comment) -> str:
    """A reply such as "do that" needs what it answers, if that is ours or from someone with write access."""
    text, parent = _without_command(comment.body), comment.parent
    ours = parent and parent.by_bot and "<!-- shipmate:finding -->" in parent.body
    if parent and (ours or await desk.forge.can_write(repo, parent.author)):
        text = f"{visible(parent.body)}\n\n{comment.author} replied: {text or 'Do this.'}"
    return f"At {comment.place}: {text}" if comment.place and text else text


def _without_command(body: str) -> str:
    found = find_commands(body.strip())
    return found[0].text if found and found[0].name == "feedback" and body.lstrip()[0] in "/@" else body.strip()
