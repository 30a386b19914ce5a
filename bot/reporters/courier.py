"""The outbox: a post is stored with what caused it, and goes out once, whenever its service takes it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

import structlog
from pydantic import BaseModel

from bot.domain.redaction import Redactor
from bot.domain.requests import NO_THREAD, Post, Thread
from bot.domain.values import Problem, Unavailable, Value
from bot.messages.blocks import Message
from bot.messages.markdown import markdown
from bot.ports.forge import CheckPost, Forge, Labels, ReviewPost
from bot.store.database import Store, Tx
from bot.store.mail import Kind, Letter

log = structlog.get_logger()
EDIT_SECONDS = 10
REFUSED_TRIES = 4
LONGEST_WAIT_SECONDS = 120
TO_GITHUB = ("comment", "reaction", "review", "reply", "check", "labels")
Carrier = Callable[[Letter], Awaitable[int | None]]
"""Takes a letter to another service, or makes the change in it there, and returns its id there."""


class Reply(Value):
    to: int
    body: str


class Courier:
    def __init__(
        self,
        store: Store,
        forge: Forge,
        redact: Redactor,
        carriers: Mapping[Kind, Carrier],
        on_sent: Callable[[Tx, str], object],
    ) -> None:
        self._store, self._forge, self._redact, self._on_sent = store, forge, redact, on_sent
        self._carriers, self._wake = carriers, asyncio.Event()
        self._sending: set[str] = set()

    def post(self, tx: Tx, key: str, thread: Thread, message: Message, run_id: str | None = None) -> None:
        """A comment, once a key. `on_sent` is told of the run when it is out."""
        if not tx.outbox.get(key):
            body = markdown(message, self._redact)
            self._add(tx, Letter(key, "comment", thread.repo, thread.number, body, run_id, due_at=0))

    def keep(self, tx: Tx, key: str, thread: Thread, message: Message, *, urgent: bool) -> None:
        """One comment, edited in place."""
        body = markdown(message, self._redact)
        self.put(tx, Letter(key, "comment", thread.repo, thread.number, body, due_at=0), urgent)

    def send(self, tx: Tx, key: str, kind: Kind, thread: Thread, content: BaseModel, *, urgent: bool = True) -> None:
        """Anything else, already rendered. Only a check can change once it is out."""
        if kind == "check" or not tx.outbox.get(key):
            self.put(tx, Letter(key, kind, thread.repo, thread.number, content.model_dump_json(), due_at=0), urgent)

    def put(self, tx: Tx, wanted: Letter, urgent: bool) -> None:
        """Sends it, or its new body. Edits that are not urgent are gathered, to spare the rate limit."""
        if not (letter := tx.outbox.get(wanted.key)):
            self._add(tx, wanted)
        elif wanted.body != letter.body:
            due_at = 0 if urgent else (letter.sent_at or 0) + EDIT_SECONDS
            backing_off = letter.tries > 1 and letter.due_at is not None
            tx.outbox.update(letter.key, body=wanted.body, due_at=letter.due_at if backing_off else due_at)
            tx.after(self._wake.set)

    def again(self, tx: Tx, key: str) -> None:
        """Takes up a letter that was given up on."""
        tx.outbox.update(key, due_at=0, tries=0)
        tx.after(self._wake.set)

    def _add(self, tx: Tx, letter: Letter) -> None:
        tx.outbox.add(letter)
        tx.after(self._wake.set)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            while True:
                self._wake.clear()
                lanes, soonest = set(self._sending), time.time() + 60
                for letter in await self._store.read(lambda tx: tx.outbox.pending()):
                    # A thread's new comments keep their order. Nothing waits behind an edit or a reaction.
                    ordered = (letter.kind == "comment" or letter.kind not in TO_GITHUB) and not letter.remote_id
                    lane = f"{letter.kind} {letter.thread}" if ordered else letter.key
                    if {lane, letter.key} & lanes:
                        continue
                    lanes.add(lane)
                    if (due_at := letter.due_at or 0) > time.time():
                        soonest = min(soonest, due_at)
                    else:
                        self._sending |= {lane, letter.key}
                        group.create_task(self._send(letter.key, lane))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), soonest - time.time())

    async def _send(self, key: str, lane: str) -> None:
        def begin(tx: Tx) -> Letter | None:
            if letter := tx.outbox.get(key):  # It goes when its run is deleted.
                tx.outbox.update(key, tries=letter.tries + 1)
            return letter

        try:
            if not (letter := await self._store.write(begin)):
                return
            try:
                remote_id = await self._deliver(letter)
            except Exception as error:
                await self._store.write(partial(self._failed, letter, error))
            else:
                await self._store.write(lambda tx: self._sent(tx, letter, remote_id))
        finally:
            self._sending -= {lane, key}
            self._wake.set()

    async def _deliver(self, letter: Letter) -> int | None:
        forge, thread, key, existing = self._forge, letter.thread, letter.key, letter.remote_id
        if letter.kind not in TO_GITHUB:
            if not (carrier := self._carriers.get(letter.kind)):
                raise Problem("Where it was to go is no longer set up.")
            return await carrier(letter)
        if letter.kind == "labels":
            await forge.ensure_labels(letter.repo, Labels.model_validate_json(letter.body).labels)
            return None
        if letter.number == NO_THREAD:
            return 1  # There is nowhere to post it. The API shows the same, so it counts as shown.
        if letter.kind == "reaction":
            await forge.react(thread, Post.model_validate_json(letter.body))
            return None
        if letter.kind == "check":
            check = CheckPost.model_validate_json(letter.body)
            existing = existing or (await forge.find_check(letter.repo, check) if letter.tries else None)
            return await forge.put_check(letter.repo, check, existing)
        existing = await forge.find_post(thread, key, letter.kind) if letter.tries else existing
        if letter.kind == "review":
            return existing or await forge.post_review(thread, key, ReviewPost.model_validate_json(letter.body))
        if letter.kind == "reply":
            reply = Reply.model_validate_json(letter.body)
            return existing or await forge.post_reply(thread, key, reply.to, reply.body)
        return await forge.put_comment(thread, key, letter.body, existing)

    def _sent(self, tx: Tx, letter: Letter, remote_id: int | None) -> None:
        latest = tx.outbox.get(letter.key)
        due_at = latest.due_at if latest and latest.body != letter.body else None
        tx.outbox.update(letter.key, remote_id=remote_id, sent_at=time.time(), tries=0, due_at=due_at)
        if latest and letter.run_id:
            self._on_sent(tx, letter.run_id)

    def _failed(self, letter: Letter, error: Exception, tx: Tx) -> None:
        """An outage is waited out however long it lasts. A refusal, such as a locked thread's, is not."""
        hopeless = not isinstance(error, Unavailable) and letter.tries + 1 >= REFUSED_TRIES
        unexpected = None if isinstance(error, Problem) else error
        log.warning("could not post", key=letter.key, error=str(error), gave_up=hopeless, exc_info=unexpected)
        wait = min(2 ** min(letter.tries, 10), LONGEST_WAIT_SECONDS)
        tx.outbox.update(letter.key, due_at=None if hopeless else time.time() + wait)
        if hopeless and letter.run_id and tx.outbox.get(letter.key):
            self._on_sent(tx, letter.run_id)
