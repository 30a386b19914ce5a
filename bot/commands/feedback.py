"""`/feedback`: one more task for a run's pull request."""

from itertools import count

from bot.commands import gathering
from bot.commands.command import Call, Decision, Desk
from bot.commands.parsing import find_commands
from bot.domain.fitting import clip, headline
from bot.domain.plan import Task
from bot.domain.requests import Post
from bot.domain.run import Standing, State
from bot.domain.values import Problem
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx

MAX_FEEDBACK = 40_000


async def feedback(call: Call, desk: Desk) -> Decision:
    request = call.request
    if not call.seen:
        ours = "`/feedback` changes pull requests that I opened, and never a fork's or another person's."
        raise Problem(ours if request.subject.is_pull else replies.NO_RUN)
    said, posts = [("", call.text)], [(request.post, request.body)]
    if request.post.review:  # A review is one round, whichever part of it held the command.
        review = await desk.forge.review(request.thread, request.post.review)
        said = [(each.place, _without_command(each.body)) for each in review]
        posts = [(Post(kind="review_comment" if each.place else "review", id=each.id), each.body) for each in review]
    if not (said := [(place, text) for place, text in said if text]):
        raise Problem("Say what should change: `/feedback TEXT`.")
    description = clip("\n\n".join(f"At {place}: {text}" if place else text for place, text in said), MAX_FEEDBACK)
    seen = call.seen.run
    # Asked afresh, since the news of a closing or a reopening may never have come.
    pull = await desk.forge.pull(seen.thread(seen.pr)) if seen.pr else None
    if pull and not pull.is_open:
        mend = "Open an issue for it" if pull.merged else "Reopen it and comment again, or start over with `/plan`"
        raise Problem(
            f"There is no open pull request to change: it was {'merged' if pull.merged else 'closed'}. {mend}."
        )
    settings = await gathering.settings(desk.forge, desk.config, request.thread.repo)
    images = await desk.attachments.shown_in(request.thread, posts)

    def decide(tx: Tx, standing: Standing | None) -> Message | None:
        assert standing
        run = standing.run
        approved = standing.progress.scope.get("approved") or any(each["approved"] for each in run.early_answers)
        if not approved or run.halt == "merged" or (run.state.ended and not run.pr):
            raise replies.not_now(run, "There is no open pull request to change.")
        if (newest := tx.runs.on_thread(run.thread())) and newest.id != run.id:
            raise Problem("A newer run has taken over this pull request's issue. Give your feedback to that one.")
        key = next(key for number in count(1) if (key := f"feedback-{number}") not in standing.progress.tasks)
        task = Task(id=key, title=headline(said[0][1].partition("\n")[0], 72), description=description)
        reopened = run.halt == "closed"
        reply = None if reopened or run.state is State.AWAITING_FEEDBACK else replies.waits_its_turn(run)
        run.halt = None if reopened else run.halt
        run.settings, run.reply_to = settings, request.thread.number
        tx.records.add_images(run.id, images)
        desk.conductor.raise_event(tx, standing, "feedback", {"tasks": [task.plain()]})
        desk.conductor.settle(tx, run)
        return reply

    return decide


def _without_command(body: str) -> str:
    found = find_commands(body.strip())
    return found[0].text if found and found[0].name == "feedback" and body.lstrip()[0] in "/@" else body.strip()
