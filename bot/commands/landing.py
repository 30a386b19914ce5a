"""`/land`: the local repository's counterpart of merging a pull request."""

from bot.commands.command import Call, Decision, Desk, required
from bot.domain.evidence import Delivered
from bot.domain.run import Standing, State
from bot.domain.values import Problem
from bot.messages import replies
from bot.messages.blocks import Message
from bot.store.database import Tx


async def land(call: Call, desk: Desk) -> Decision:
    """Only by a fast-forward, so that the base ends on the very commit that the gates passed."""
    seen = required(call.seen)
    run, scope = seen.run, seen.progress.scope
    if not run.local:
        raise Problem("`/land` is for repositories with no GitHub. Here, merge the pull request.")
    if run.state is not State.AWAITING_FEEDBACK or seen.partial:
        raise replies.not_now(run, "Only finished work can land.")
    if (delivered := Delivered(**scope["delivered"])).objected_to or not delivered.evidence.passed:
        raise Problem(f"The review has open findings, so `{run.branch}` is yours to merge.")
    await desk.local.fast_forward(run.repo, run.base_branch, delivered.evidence.commit)

    def decide(tx: Tx, standing: Standing | None) -> Message:
        desk.conductor.halt(tx, standing := required(standing), "merged")
        desk.conductor.settle(tx, standing.run)
        return [f"`{run.base_branch}` is now at {delivered.evidence.commit[:7]}."]

    return decide
