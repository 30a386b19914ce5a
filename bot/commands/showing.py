"""`/status`, `/tasks`, `/diff` and `/help`, which change nothing and cost nothing."""

from bot.commands.command import Call, Decision, Desk, required
from bot.commands.table import COMMANDS, OPTIONS
from bot.domain.plan import Plan
from bot.messages import plans, replies
from bot.messages import status as status_messages
from bot.messages.blocks import Heading


async def help_text(call: Call, desk: Desk) -> Decision:
    commands = [(each.usage, each.summary) for each in COMMANDS.values()]
    options = {f"--{name} {value}": summary for name, (value, summary) in OPTIONS.items()}
    return lambda tx, standing: replies.help_text(commands, options)


async def status(call: Call, desk: Desk) -> Decision:
    return lambda tx, standing: status_messages.status(required(standing))


async def tasks(call: Call, desk: Desk) -> Decision:
    standing = required(call.seen)
    if not standing.tasks or (standing.planning and not standing.plans):
        raise replies.not_now(standing.run, "There is no plan yet.")
    summary = standing.plans[-1][1].data["plan"]["summary"] if standing.plans else ""
    listed = [each.task for each in standing.tasks]
    if standing.run.public and not call.caller:  # Feedback may have been written in Slack or a tracker.
        listed = [
            each if each.id in standing.planned or standing.planning else each.model_copy(update={"description": ""})
            for each in listed
        ]
    whole = Plan.model_construct(summary=summary, tasks=listed)
    states = {each.task.id: each.state for each in standing.tasks}
    return lambda tx, _: [Heading("Tasks"), *plans.contents(whole, states)]


async def diff(call: Call, desk: Desk) -> Decision:
    standing = required(call.seen)
    scope = standing.progress.scope
    files = await desk.histories(standing.run).diff(scope["base"], scope["head"]) if "base" in scope else {}
    return lambda tx, _: replies.diff(files, whole=bool(call.caller))
