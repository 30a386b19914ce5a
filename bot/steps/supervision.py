"""Watches one call of an agent: stores what it says and spends, and ends it at a limit."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field, replace

from bot.config.budget import Budget
from bot.config.operator import Execution
from bot.domain.agents import Brief, Ending, Reply, Usage
from bot.domain.budget import Limit, Meters, period
from bot.domain.redaction import Redactor
from bot.domain.rows import Wait
from bot.domain.values import Json
from bot.messages import budget as messages
from bot.ports.agents import Agent, Prices
from bot.steps.job import Job
from bot.store.database import Tx
from bot.store.ledger import Payer

FLUSH_SECONDS = 0.5
MAX_TRANSCRIPT = 32 * 2**20
# The report that crosses a budget is often an agent's last, and its answer is then already paid for.
LAST_WORDS_SECONDS = 1.5
TELLING = ("command", "file_path", "filePath", "pattern", "path", "dir_path", "url")
"""The arguments that tell most about a call of a tool."""
SHOWN = "shown_images"
"""Where a session lists the images that its conversation has."""


@dataclass
class Limits:
    """What all calls are held to."""

    budget: Budget
    execution: Execution
    prices: Prices
    watching: set["Watch"] = field(default_factory=set)

    def reached(self, tx: Tx, payer: Payer) -> Wait | None:
        run, budget, now = tx.runs.get(payer.run_id), self.budget, time.time()
        limits = [
            Limit("run", run.allowance.usd, run.allowance.tokens),
            *([Limit("task", budget.task_usd, budget.task_tokens, run.allowance.granted_at)] if payer.task else []),
            Limit("month", budget.repo_month_usd, budget.repo_month_tokens, *period("month", now)),
            Limit("day", budget.day_usd, budget.day_tokens, *period("day", now)),
        ]
        for limit in limits:
            if limit.lifts_at:
                limit = replace(limit, since=max(limit.since, tx.records.checkpoint("budget") or 0))
            if (limit.usd or limit.tokens) and limit.reached_by(spent := tx.ledger.against(limit, payer)):
                return messages.reached(run, payer.task, limit, spent, budget.most)
        return None


class Watch:
    def __init__(
        self, job: Job, payer: Payer, call: int, agent: Agent, brief: Brief, limits: Limits, redact: Redactor
    ) -> None:
        self._job, self._payer, self._call, self._agent, self._model = job, payer, call, agent, brief.model
        self._shown = [*(brief.session or {}).get(SHOWN, ()), *(each.name for each in brief.images)]
        self._limits, self._redact, self._loop = limits, redact, asyncio.get_running_loop()
        self._began = self._heard_at = self._loop.time()
        self._deadline = asyncio.timeout(None)
        self._ends_at, self._watching = float("inf"), False
        self._meters, self._crossed_on, self._turns = Meters(), "", 0
        self._unstored: list[tuple[str, str]] = []
        self._session: Json | None = None
        self._room, self._last = MAX_TRANSCRIPT, ""
        self._flushing: asyncio.Task[None] | None = None
        self.pause: Wait | None = None
        """Set once a budget is reached."""

    async def over(self, call: Awaitable[Reply]) -> Reply:
        try:
            async with self._deadline:
                self._limits.watching.add(self)
                self._watching = True
                self.alive()
                return await call
        except TimeoutError:
            overran = self._loop.time() >= self._began + self._limits.execution.agent_seconds - 0.01
            ending: Ending = "budget" if self.pause else "overran" if overran else "stalled"
            return Reply(ending=ending, detail=self._last)
        finally:
            self._watching = False
            self._limits.watching.discard(self)

    @property
    def may_spend(self) -> bool:
        return not self.pause

    @property
    def began_work(self) -> bool:
        return bool(self._turns or self._meters.booked["output_tokens"])

    def alive(self) -> None:
        self._heard_at = self._loop.time()
        self._reschedule()

    def heard(self, stream: str, lines: str) -> None:
        self._last = f"{self._last}\n{lines}"[-4000:]
        self._log(stream, lines)

    def said(self, message: str) -> None:
        self._log("said", message)

    def _log(self, kind: str, text: str) -> None:
        if text and self._room > 0:
            self._room -= len(text)
            self._unstored.append((kind, text if self._room > 0 else "[The rest is too long to store.]"))
            self._flush_soon()

    def turned(self, tool: str, arguments: Json) -> None:
        self._log("tool", f"{tool} {next((arguments[each] for each in TELLING if each in arguments), '')}".strip())
        self._turns += 1
        if (most := self._limits.budget.max_turns) and self._turns > most:
            self._end(messages.out_of_turns(self._agent.name, most), 0)

    def resumable(self, session: Json) -> None:
        self._session = session | {SHOWN: self._shown}
        self._flush_soon()

    async def spent(self, usage: Usage, meter: str = "agent") -> None:
        await asyncio.shield(self._book(usage, meter))

    async def _book(self, usage: Usage, meter: str) -> None:
        new = self._meters.new_tokens(meter, usage.model_copy(update={"model": usage.model or self._model}))
        priced = await asyncio.to_thread(self._limits.prices, new) if usage.cost_usd is None else None
        dollars = self._meters.new_dollars(meter, usage, new, priced)

        def book(tx: Tx) -> Wait | None:
            tx.ledger.add(self._payer, self._call, new.model_copy(update={"cost_usd": dollars}))
            tx.runs.set_unreported(self._payer.run_id, True)
            return self._limits.reached(tx, self._payer)

        if not (pause := await self._job.store.write(book)):
            return
        self._end(pause, 0 if meter == self._crossed_on else LAST_WORDS_SECONDS)
        self._crossed_on = self._crossed_on or meter
        for other in [each for each in self._limits.watching if each.may_spend]:
            if pause := await self._job.store.read(lambda tx: self._limits.reached(tx, other._payer)):  # noqa: B023
                other._end(pause, LAST_WORDS_SECONDS)

    async def close(self, reply: Reply | None, memo: str) -> None:
        """An answer is stored with the step too, so that it is not paid for again."""
        if self._flushing:
            self._flushing.cancel()
        entries = self._take()

        def store(tx: Tx) -> None:
            self._store(tx, entries)
            tx.ledger.end_call(self._call, reply)
            if reply and reply.ending == "answered":
                tx.steps.remember(self._job.attempt, {memo: reply.plain()})

        await self._job.store.write(store)

    def _end(self, pause: Wait, seconds: float) -> None:
        self.pause = self.pause or pause
        self._ends_at = min(self._ends_at, self._loop.time() + seconds)
        self._reschedule()

    def _reschedule(self) -> None:
        limits = self._limits.execution
        if self._watching and not self._deadline.expired():
            at = min(self._heard_at + limits.stall_seconds, self._began + limits.agent_seconds, self._ends_at)
            self._deadline.reschedule(at)

    def _flush_soon(self) -> None:
        async def flush() -> None:
            await asyncio.sleep(FLUSH_SECONDS)
            self._flushing, entries = None, self._take()
            await self._job.store.write(lambda tx: self._store(tx, entries))

        self._flushing = self._flushing or asyncio.create_task(flush())

    def _take(self) -> list[tuple[str, str]]:
        self._redact.add(self._agent.secrets())  # A login's tokens change as it is used.
        entries, self._unstored = self._unstored, []
        return entries

    def _store(self, tx: Tx, entries: list[tuple[str, str]]) -> None:
        tx.records.log(self._job.run.id, self._job.path, [(stream, self._redact(text)) for stream, text in entries])
        if self._session:
            tx.ledger.note_session(self._call, self._session)
