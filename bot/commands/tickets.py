"""A ticket's id in place of a goal, as in `/build ENG-123`, on any door."""

from dataclasses import replace

from bot.commands.command import Call, Desk
from bot.domain.fitting import headline


async def spelt_out(call: Call, desk: Desk) -> Call:
    """With the ticket's text as its goal or, where an issue or a run has given the goal, as its note."""
    subject, is_goal = call.request.subject, bool(call.caller and not call.seen)
    word, *rest = (f"{subject.title}\n{subject.body}" if is_goal else call.text).split(maxsplit=1) or [""]
    word = word.rstrip(":,.")
    if call.ticket or not (tracker := next((each for each in desk.trackers if each.config.owns(word)), None)):
        return call
    tracker.config.allowed(call.request.thread.repo)
    ticket = await tracker.read(word)
    text = "\n\n".join([ticket.task, *rest])
    if not is_goal:
        return replace(call, text=text, ticket=ticket)
    subject = subject.model_copy(update={"title": headline(ticket.title, 120), "body": text.partition("\n")[2].strip()})
    return replace(call, request=call.request.model_copy(update={"subject": subject}), ticket=ticket)
