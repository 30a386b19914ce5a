"""What happens to a run's pull request without a command. A webhook is only a hint: it is looked at as it is now."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from bot.commands.command import Decision, Desk
from bot.domain import ci
from bot.domain.ci import Check
from bot.domain.evidence import Delivered
from bot.domain.interpreter import events
from bot.domain.polling import POLLED
from bot.domain.progress import Flow
from bot.domain.run import Standing, State
from bot.domain.values import Json, Problem
from bot.messages import notices
from bot.ports.forge import Pull
from bot.store.database import Store, Tx

log = structlog.get_logger()
LISTENING_SECONDS = 1  # What is delivered again should find the door open.
MERGING_SECONDS = 3
DAY = 86400


@dataclass(frozen=True)
class Sight:
    pull: Pull
    checks: list[Check]
    conflicts_with: str | None
    """The base's commit, if GitHub cannot merge the pull request into it."""


async def look(seen: Standing, desk: Desk) -> Decision:
    """A run at work is left to it, unless its pull request has ended. It is looked at again when it rests."""
    run = seen.run
    if not run.pr or run.follow_up == run.pr or run.state is State.DONE:
        return lambda tx, standing: None
    try:
        sight = await _sight(seen, desk)
        idle = time.time() - max(sight.pull.updated_at, run.rested_at)
        expired = run.state is State.AWAITING_FEEDBACK and idle > run.settings.expire_days * DAY
        if expired and sight.pull.is_open:
            await withdraw_auto_merge(seen, desk)
    except Problem as problem:  # The next turn of the timer tries again.
        log.warning("could not look at a pull request", run=run.id, error=problem.text)
        return lambda tx, standing: None
    pull, ours = sight.pull, not seen.progress.scope.get("adopted")

    def decide(tx: Tx, _: Standing | None) -> None:
        standing = tx.runs.standing(now := tx.runs.get(run.id))
        if not pull.is_open and now.pr == pull.number != now.follow_up:
            desk.conductor.halt(tx, standing, "merged" if pull.merged else "closed")
        elif now.turn != run.turn or now.state is not State.AWAITING_FEEDBACK:
            return
        elif event := _event(standing, sight, ours=ours):
            now.reply_to, now.base_branch = pull.number, pull.base_branch
            desk.conductor.raise_event(tx, standing, *event)
        elif expired:
            desk.conductor.halt(tx, standing, "expired")
        else:
            if ours and idle > now.settings.remind_days * DAY:
                desk.courier.post(tx, now.post_key(f"reminder/{now.pr}"), now.thread(now.pr), notices.reminder(now))
            return
        desk.conductor.settle(tx, now)

    return decide


async def withdraw_auto_merge(seen: Standing, desk: Desk) -> None:
    """For a run that stops watching: GitHub would merge whatever is pushed next, and nobody would rate it."""
    if seen.run.pr and seen.progress.scope.get("auto_merge"):
        await desk.forge.auto_merge(seen.run.thread(seen.run.pr), None)


async def _sight(seen: Standing, desk: Desk) -> Sight:
    run, scope = seen.run, seen.progress.scope
    pull = await desk.forge.pull(run.thread(run.pr))
    if run.state is not State.AWAITING_FEEDBACK or not pull.is_open or pull.head != scope["pushed"]:
        return Sight(pull, [], None)
    tips = await desk.histories(run).fetch() if pull.conflicts and not scope.get("adopted") else {}
    return Sight(pull, await desk.forge.checks(run.repo, pull.head), tips.get(pull.base_branch))


def _event(standing: Standing, sight: Sight, *, ours: bool) -> tuple[str, Json] | None:
    """The first that is due. Each has `causes`, and no cause starts two rounds.

    A person's pull request is neither rechecked nor mended unasked. Only the gates that wait for CI are followed there.
    """
    scope, gates, head = standing.progress.scope, standing.run.recipe.gates, sight.pull.head
    if not scope.get("delivered"):
        return None
    delivered = Delivered(**scope["delivered"])
    earlier = {cause for each in events(standing.rows) for cause in each.outputs.get("causes", ())}
    # What is out of date again after it was published is a new cause, though it reads as an old one did.
    edition = sum("delivered" in row.outputs for row in standing.rows.values())
    if not head == scope["pushed"] == delivered.evidence.commit:
        # With work that is not pushed, a round is unfinished, and `/resume` catches up.
        due = ours and scope["head"] == scope["pushed"] and (pushed := f"push {head} {edition}") not in earlier
        return ("recheck", {"causes": [pushed]}) if due else None

    lost = {
        event.outputs.get("conflicted") for event, result in standing.progress.handled if result.flow is Flow.FAILED
    }
    if (
        sight.conflicts_with
        and head not in lost
        and (cause := f"conflict {head} {sight.conflicts_with}") not in earlier
    ):
        return "conflict", {"causes": [cause], "conflicted": head, "tasks": []}

    age = time.time() - delivered.at
    failed = ci.failures(sight.checks, gates, age) if ours else []
    evidence = ci.with_checks(delivered.evidence, sight.checks, gates, age)
    red = f"ci {head} {sorted(each.id for each in failed)}"
    gated = f"gates {edition} {[(each.verdict, each.note) for each in evidence.gates]}"
    causes = [each for each, holds in ((red, failed), (gated, evidence != delivered.evidence)) if holds]
    if not (causes := [each for each in causes if each not in earlier]):
        return None
    return "ci", {
        "causes": causes,
        "failed": [each.plain() for each in failed if red in causes],
        "silent": ci.newly_silent(delivered.evidence, evidence, gates) if gated in causes else [],
        "gates_changed": gated in causes,
        "evidence": evidence.plain(),
    }


@dataclass
class Watcher:
    """Webhooks get lost, so at start and on a timer they are asked for again, and open pull requests are looked at."""

    store: Store
    desk: Desk
    redeliver: Callable[[float, float], Awaitable[None]] | None
    _rested: set[str] = field(default_factory=set)
    _wake: asyncio.Event = field(default_factory=asyncio.Event)

    def rested(self, run_id: str) -> None:
        self._rested.add(run_id)
        self._wake.set()

    async def after_rests(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            rested, self._rested = self._rested, set()
            await asyncio.gather(*map(self._look, rested))

    async def on_a_timer(self) -> None:
        await asyncio.sleep(LISTENING_SECONDS)
        while True:
            if self.redeliver:
                began, since = time.time(), await self.store.read(lambda tx: tx.records.checkpoint("redelivery"))
                polled = await self.store.read(lambda tx: tx.records.checkpoint(POLLED))
                try:
                    # What came before the first start was not meant for us.
                    await self.redeliver(since or polled or began, polled or 0)
                    await self.store.write(lambda tx: tx.records.set_checkpoint("redelivery", began))  # noqa: B023
                except Problem as problem:
                    log.warning("could not ask for missed deliveries", error=problem.text)
            watched, seconds = (
                await self.store.read(lambda tx: tx.runs.with_open_pulls()),
                self.desk.config.execution.reconcile_seconds,
            )
            for run_id in watched:
                await self._look(run_id)
            await asyncio.sleep(pause := min(MERGING_SECONDS, seconds / 2))
            for run_id in watched:
                await self._look_if_in_conflict(run_id)
            await asyncio.sleep(seconds - pause)

    async def _look_if_in_conflict(self, run_id: str) -> None:
        """Once the base has moved, GitHub answers the first question with "unknown", and only then works it out."""
        run = await self.store.read(lambda tx: tx.runs.get(run_id))
        with suppress(Problem):
            if run.state is State.AWAITING_FEEDBACK and (await self.desk.forge.pull(run.thread(run.pr))).conflicts:
                await self._look(run_id)

    async def _look(self, run_id: str) -> None:
        try:
            decision = await look(await self.store.read(lambda tx: tx.runs.standing(tx.runs.get(run_id))), self.desk)
            await self.store.write(lambda tx: decision(tx, None))
        except Exception:  # One run must not keep the others from being looked at.
            log.exception("looking at a pull request broke", run=run_id)
