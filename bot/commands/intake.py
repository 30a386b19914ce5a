"""Polls a tracker, and turns each ticket that asks for work into commands."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

import structlog

from bot.commands import requeuing
from bot.commands.direct import Direct, Order
from bot.domain.access import Caller
from bot.domain.run import Standing
from bot.domain.tickets import Stage, Ticket, ticket_key
from bot.domain.values import Problem, Unavailable
from bot.ports.trackers import Tracker
from bot.reporters.tickets import STAGES, TicketReporter, tells_of
from bot.store.database import Tx

log = structlog.get_logger()


@dataclass
class Intake:
    tracker: Tracker
    direct: Direct
    reporter: TicketReporter

    async def run(self) -> None:
        while True:
            try:
                await self._poll()
            except Problem as problem:
                log.warning("could not poll", tracker=self.tracker.name, error=problem.text)
            await asyncio.sleep(self.tracker.config.poll_seconds)

    async def _poll(self) -> None:
        began, listed = time.time(), await self.tracker.queued()
        for ticket_id, standing in await self.direct.store.write(partial(self._sift, listed, began)):
            try:
                await self._take(ticket_id, standing)
            except Unavailable as outage:
                log.warning("a ticket waits for the next poll", ticket=ticket_id, error=outage.text)

    def _sift(self, listed: dict[str, int], began: float, tx: Tx) -> list[tuple[str, Standing | None]]:
        """The requests, most urgent first. A ticket that is listed only because our news has not reached it is none."""
        asking = []
        for ticket_id in sorted(listed, key=listed.__getitem__):
            key = ticket_key(self.tracker.name, ticket_id)
            run, letter = tx.runs.of_ticket(key), tx.outbox.get(key)
            if run and run.priority != listed[ticket_id]:
                tx.runs.set_priority(run.id, listed[ticket_id])
            if letter and letter.tries and letter.due_at is None and self.tracker.requeues:
                self.reporter.courier.again(tx, key)
            told = letter and letter.due_at is None and not letter.tries and (letter.sent_at or 0) < began
            rests = not run or (not run.state.working and tells_of(letter, run))
            if not (run or letter) or (self.tracker.requeues and told and rests):
                asking.append((ticket_id, tx.runs.standing(run) if run else None))
        return asking

    async def _take(self, ticket_id: str, standing: Standing | None) -> None:
        caller = Caller("tracker", "operator", door=self.tracker.name)
        stage: Stage = "failed"
        try:
            if not (ticket := await self.tracker.read(ticket_id)).queued:
                return
            if standing and not requeuing.starts_over(ticket, standing):
                stage = STAGES[standing.run.state]
                known = await self.direct.store.read(partial(requeuing.already_told, standing))
                orders = await requeuing.orders(ticket, standing, known, self.direct.desk.forge)
            else:
                orders = [self._building(ticket)]
            for order in orders:
                if not (answer := await self.direct.ask(caller, order, None)).run_id:
                    raise Problem(answer.reply)
        except Unavailable:
            raise
        except Problem as refusal:
            key, repo, said = ticket_key(self.tracker.name, ticket_id), self.tracker.config.repo, [refusal.text]
            await self.direct.store.write(lambda tx: self.reporter.tell(tx, key, repo, standing, stage, said))

    def _building(self, ticket: Ticket) -> Order:
        if not ticket.task:
            raise Problem("It is empty. Say what to build, and queue it again.")
        repo = self.tracker.config.allowed(ticket.repo or self.tracker.config.repo)
        return Order("build", ticket.task, repo=repo, ticket=ticket)
