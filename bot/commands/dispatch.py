"""The one way in for every delivery: stored once, authorised, decided in a transaction, audited and answered."""

import time
from dataclasses import dataclass
from functools import partial

import structlog

from bot.commands import chat, labels, watching
from bot.commands.command import Call, Decision, Desk, handler
from bot.commands.parsing import split_options
from bot.commands.table import COMMANDS, meant
from bot.domain.requests import CiEnded, Delivery, Installed, PullChanged, Request, Said, Stored, Thread
from bot.domain.run import Standing
from bot.domain.values import Problem, nearest
from bot.engine.queues import Queues
from bot.messages import replies
from bot.reporters.courier import Courier
from bot.store.database import Store, Tx

log = structlog.get_logger()
ROUNDS_WINDOW_SECONDS = 86400
SILENCED = "ignored: too many rounds"


@dataclass
class Dispatch:
    store: Store
    queues: Queues
    courier: Courier
    desk: Desk
    chatting: chat.Chatting | None

    async def receive(self, key: str, delivery: Delivery) -> None:
        """When this returns, the delivery is on disk and will be handled, once for each key."""

        def keep(tx: Tx) -> None:
            if isinstance(delivery, Installed):
                labels.offer(tx, self.courier, delivery)
            elif (stored := _of_concern(tx, delivery)) and (number := tx.inbox.add(key, stored)):
                self.queues.delivery(tx, key, number, lane=_lane(stored))

        await self.store.write(keep)

    async def handle(self, key: str) -> None:
        def look(tx: Tx) -> tuple[Stored | None, Standing | None]:
            delivery = tx.inbox.unhandled(key)
            return delivery, _standing(tx, delivery.thread) if isinstance(delivery, Request | PullChanged) else None

        delivery, seen = await self.store.read(look)
        if isinstance(delivery, Request) and not seen:
            delivery = delivery.model_copy(update=delivery.with_no_run)
        with structlog.contextvars.bound_contextvars(delivery=key):
            match delivery:
                case Request() if _is_ours(delivery, seen):
                    await self._obey(key, delivery, seen)
                case PullChanged(thread=thread) if seen:
                    decision = await watching.look(seen, self.desk)
                    await self.store.write(partial(self._decide, key, thread, decision))
                case Said() if self.chatting:
                    await self.chatting.handle(key, delivery)
                case _:
                    await self.store.write(lambda tx: tx.inbox.handled(key))

    async def _obey(self, key: str, request: Request, seen: Standing | None) -> None:
        place, since = str(request.thread), time.time() - ROUNDS_WINDOW_SECONDS
        earlier = await self.store.read(lambda tx: tx.records.audited(request.sender.login, place, since))
        stops = request.name == "stop" and seen and not seen.run.state.ended
        looping = len(earlier) >= (most := self.desk.config.execution.max_rounds)
        if looping and not stops:
            notice = None if SILENCED in earlier else replies.enough(request, most)
            await self.store.write(partial(self._conclude, key, request, lambda tx, _: notice, SILENCED))
            return
        try:
            decision = await self._prepare(key, request, seen)
            await self.store.write(partial(self._conclude, key, request, decision, "accepted"))
            return
        except Problem as problem:
            refusal = problem
        except Exception:
            log.exception("a command broke")
            refusal = Problem(f"Shipmate itself failed, and did nothing. The server's log has more under `{key}`.")
        # Anybody may request changes, and has not thereby spoken to us. A maintainer who does expects a round.
        unasked = request.implied and isinstance(refusal, replies.NoAccess)
        reply = None if unasked or looping else replies.refusal(request, refusal)
        await self.store.write(partial(self._conclude, key, request, lambda tx, _: reply, f"refused: {refusal.text}"))

    async def _prepare(self, key: str, request: Request, seen: Standing | None) -> Decision:
        if not (command := COMMANDS.get(request.name)):
            raise replies.unknown_command(request.name, nearest(request.name, COMMANDS))
        if command.needs != "nothing":
            try:
                allowed = await self.desk.forge.can_write(request.thread.repo, request.sender.login)
            except Problem as doubt:
                raise replies.access_unknown(command.name, doubt) from None
            if not allowed:
                raise replies.needs_access(command.name)
        if request.edited:
            raise Problem("That was edited before I read it, so I cannot tell whose words it holds. Post it anew.")
        text, options = split_options(request.text, command.options)
        if (post := request.post).kind != "button":
            await self.store.write(lambda tx: self.courier.send(tx, f"{key}/seen", "reaction", request.thread, post))
        return await handler(command)(Call(request, text, options, seen), self.desk)

    def _decide(self, key: str, thread: Thread, decision: Decision, tx: Tx) -> None:
        if reply := decision(tx, _standing(tx, thread)):
            self.courier.post(tx, f"{key}/reply", thread, reply)
        tx.inbox.handled(key)

    def _conclude(self, key: str, request: Request, decision: Decision, outcome: str, tx: Tx) -> None:
        self._decide(key, request.thread, decision, tx)
        run_id = run.id if (run := tx.runs.on_thread(request.thread)) else None
        tx.records.audit(request.sender.login, request.name, str(request.thread), run_id, outcome)
        facts = {"name": request.name, "by": request.sender.login, "thread": str(request.thread), "outcome": outcome}
        tx.after(partial(log.info, "command", delivery=key, run=run_id, **facts))


def _of_concern(tx: Tx, delivery: Stored | CiEnded) -> Stored | None:
    """Most of what happens in a repository has nothing to do with any run."""
    if isinstance(delivery, Said):
        return delivery if chat.of_concern(tx, delivery) else None
    if isinstance(delivery, CiEnded):
        run = tx.runs.at_commit(delivery.repo, delivery.commit)
        return PullChanged(thread=run.thread(run.pr)) if run else None
    if isinstance(delivery, Request) and not delivery.implied:
        return delivery
    run = tx.runs.on_thread(delivery.thread)
    if run and isinstance(delivery, Request) and delivery.name == "stop":  # A merge closes the issue too.
        return None if run.pr or run.state.ended else delivery
    return delivery if run and (isinstance(delivery, PullChanged) or not run.inputs.get("adopted")) else None


def _lane(delivery: Stored) -> str:
    return (
        f"{delivery.channel} {delivery.thread or delivery.at}" if isinstance(delivery, Said) else str(delivery.thread)
    )


def _standing(tx: Tx, thread: Thread) -> Standing | None:
    run = tx.runs.on_thread(thread)
    return tx.runs.standing(run) if run else None


def _is_ours(request: Request, seen: Standing | None) -> bool:
    command = meant(request.name)
    return request.addressed or bool(command and (command.bare or seen))
