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
from bot.domain.run import Standing, State
from bot.domain.values import Json, Problem
from bot.messages import notices
from bot.ports.forge import Pull
from bot.store.database import Store, Tx

log = structlog.get_logger()
LISTENING_SECONDS = 1  # What is delivered again should find the door open.
DAY = 86400


async def look(seen: Standing, desk: Desk) -> Decision:
    """A run at work is left to it, unless its pull request has ended. It is looked at again when it rests."""
    run, scope = seen.run, seen.progress.scope
    if not run.pr or run.follow_up == run.pr or run.state is State.DONE:
        return lambda tx, standing: None
    pull = await desk.forge.pull(run.thread(run.pr))
    ours = run.state is State.AWAITING_FEEDBACK and pull.is_open and not scope.get("adopted")
    checks = await desk.forge.checks(run.repo, pull.head) if ours and pull.head == scope["pushed"] else []

    def decide(tx: Tx, _: Standing | None) -> None:
        standing = tx.runs.standing(now := tx.runs.get(run.id))
        if not pull.is_open and now.pr == pull.number != now.follow_up:
            desk.conductor.halt(tx, standing, "merged" if pull.merged else "closed")
        elif now.turn != run.turn or now.state is not State.AWAITING_FEEDBACK:
            return
        elif event := _event(standing, pull, checks) if ours else None:
            now.reply_to = pull.number
            desk.conductor.raise_event(tx, standing, *event)
        elif (idle := time.time() - max(pull.updated_at, now.rested_at)) > now.settings.expire_days * DAY:
            desk.conductor.halt(tx, standing, "expired")
        else:
            if ours and idle > now.settings.remind_days * DAY:
                desk.courier.post(tx, now.post_key(f"reminder/{now.pr}"), now.thread(now.pr), notices.reminder(now))
            return
        desk.conductor.settle(tx, now)

    return decide


def _event(standing: Standing, pull: Pull, checks: list[Check]) -> tuple[str, Json] | None:
    """The first that is due. Each has a `cause`, and no cause starts two rounds."""
    scope, gates = standing.progress.scope, standing.run.recipe.gates
    due: list[tuple[str, Json]] = []
    if pull.head != scope["pushed"]:
        if scope["head"] == scope["pushed"]:  # Otherwise a round is unfinished, and `/resume` catches up.
            due.append(("recheck", {"cause": f"push {pull.head}"}))
    elif (delivered := Delivered(**scope["delivered"])).evidence.commit == pull.head:
        if pull.conflicts:
            due.append(("conflict", {"cause": f"conflict {pull.head}", "tasks": []}))
        age = time.time() - delivered.at
        failed, evidence = ci.failures(checks, gates, age), ci.with_checks(delivered.evidence, checks, gates, age)
        if failed or evidence != delivered.evidence:
            cause = f"ci {pull.head} {sorted(each.id for each in failed)} {[each.verdict for each in evidence.gates]}"
            facts = {"failed": [each.plain() for each in failed], "evidence": evidence.plain()}
            due.append(("ci", {"cause": cause, "gates_changed": evidence != delivered.evidence, **facts}))
    earlier = {each.outputs.get("cause") for each in events(standing.rows)}
    return next((each for each in due if each[1]["cause"] not in earlier), None)


@dataclass
class Watcher:
    """Webhooks get lost, so at start and on a timer they are asked for again, and open pull requests are looked at."""

    store: Store
    desk: Desk
    redeliver: Callable[[float], Awaitable[None]] | None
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
                try:
                    await self.redeliver(since or began)  # What came before the first start was not meant for us.
                    await self.store.write(lambda tx: tx.records.set_checkpoint("redelivery", began))  # noqa: B023
                except Problem as problem:
                    log.warning("could not ask for missed deliveries", error=problem.text)
            for run_id in await self.store.read(lambda tx: tx.runs.with_open_pulls()):
                await self._look(run_id)
            await asyncio.sleep(self.desk.config.execution.reconcile_seconds)

    async def _look(self, run_id: str) -> None:
        with suppress(Problem):  # The next turn of the timer tries again.
            decision = await look(await self.store.read(lambda tx: tx.runs.standing(tx.runs.get(run_id))), self.desk)
            await self.store.write(lambda tx: decision(tx, None))
