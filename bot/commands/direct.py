"""Commands from doors other than GitHub, which know their caller and wait for the answer."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

import structlog

from bot.commands import opening
from bot.commands.choices import Choices
from bot.commands.command import Call, Decision, Desk, handler
from bot.commands.table import COMMANDS
from bot.domain.access import Caller, Forbidden
from bot.domain.agents import Image
from bot.domain.fitting import headline
from bot.domain.redaction import Redactor
from bot.domain.requests import NO_THREAD, Post, Request, Subject, Thread, is_local
from bot.domain.run import Standing
from bot.domain.tickets import Ticket
from bot.domain.values import Invalid, Problem, Unavailable, Value
from bot.messages.blocks import Message
from bot.messages.text import plain_text
from bot.store.database import Store, Tx

log = structlog.get_logger()


@dataclass(frozen=True)
class Order:
    name: str
    text: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    images: Sequence[Image] = ()
    run_id: str | None = None
    repo: str | None = None
    """In place of `run_id`, for a new run whose goal is `text`: a path, `owner/name`, or a known repository's name."""
    revision: int | None = None
    """Which of the run's plans the caller has read, counted from 1, or 0 for none. Default: the latest."""
    ticket: Ticket | None = None
    """What the new run is for."""


class Answer(Value):
    run_id: str
    reply: str


Then = Callable[[Tx, str, Message], object]
"""What a door stores in the command's own transaction. It gets the run's id, if there is a run, and the reply."""


@dataclass
class Direct:
    store: Store
    desk: Desk
    redact: Redactor
    works_on: Callable[[str], bool] = lambda run_id: False
    """Whether a step of that run is in hand. One that was stopped is, until it has saved its work."""

    async def ask(self, caller: Caller, order: Order, key: str | None, then: Then | None = None) -> Answer:
        """Raises the refusal. With a key that was used before, nothing is done again and the answer is the same."""
        once = (f"{caller.name} {key}", hashlib.sha256(repr(order).encode()).hexdigest()) if key else None
        try:
            caller.require(COMMANDS[order.name].needs)
            if earlier := await self.store.read(partial(_answered, once)):
                return earlier
            call = await (self._on_a_run(caller, order) if order.run_id else self._on_a_repo(caller, order))
            await self._check_options(call)
            decision = await handler(COMMANDS[order.name])(call, self.desk)
            return await self.store.write(partial(self._conclude, caller, order, decision, once, then))
        except Problem as problem:
            facts = (caller.login, order.name, order.repo or "", order.run_id, f"refused: {problem.text}")
            await self.store.write(lambda tx: tx.records.audit(*facts))
            raise

    async def _check_options(self, call: Call) -> None:
        """One at a time, so that a refusal names its field."""
        for name, value in call.options.items():
            with _blaming(name):
                Choices.of(replace(call, options={name: value}), self.desk.config)
                if name == "base":
                    await opening.existing(self.desk, call.request.thread.repo, value)

    def _conclude(
        self, caller: Caller, order: Order, decision: Decision, once: tuple[str, str] | None, then: Then | None, tx: Tx
    ) -> Answer:
        if earlier := _answered(once, tx):
            return earlier
        reply = decision(tx, tx.runs.standing(tx.runs.get(order.run_id)) if order.run_id else None)
        answer = Answer(run_id=tx.runs.added or order.run_id or "", reply=plain_text(reply or [], self.redact))
        if then:
            then(tx, answer.run_id, reply or [])
        if COMMANDS[order.name].needs not in ("nothing", "viewer"):
            if once:
                tx.inbox.add_answer(*once, answer.plain())
            tx.records.audit(caller.login, order.name, order.repo or "", answer.run_id or None, "accepted")
            tx.after(partial(log.info, "command", run=answer.run_id, name=order.name, by=caller.login))
        return answer

    async def _on_a_run(self, caller: Caller, order: Order) -> Call:
        def look(tx: Tx) -> tuple[Standing, float]:
            seen = tx.runs.standing(run := tx.runs.get(order.run_id or ""))
            if not order.revision:
                return seen, time.time() if order.revision is None else 0
            if order.revision > len(seen.plans):
                raise Invalid("revision", f"The run has no plan {order.revision}.")
            letter = tx.outbox.get(run.post_key(seen.plans[order.revision - 1][0].path))
            return seen, (letter.sent_at or 0) if letter else 0

        seen, read_at = await self.store.read(look)
        run = seen.run
        subject = Subject(title=run.title, body="", author=caller.login, is_pull=False, is_open=True)
        request = _request(
            caller, order, Thread(repo=run.repo, number=run.issue), subject, run.public, run.base_branch, read_at
        )
        return Call(request, order.text, order.options, seen, order.images, caller)

    async def _on_a_repo(self, caller: Caller, order: Order) -> Call:
        name = await self._named(order.repo or "")
        if is_local(name) and caller.role != "admin":
            raise Forbidden("Only an admin may name a local path.")
        with _blaming("repo"):
            repo = await self.desk.forge.describe(name)
        first, _, rest = order.text.strip().partition("\n")
        title = headline(first, 120)
        body = rest if title == first.strip() else order.text
        subject = Subject(title=title, body=body.strip(), author=caller.login, is_pull=False, is_open=True)
        thread = Thread(repo=repo.name, number=NO_THREAD)
        request = _request(caller, order, thread, subject, repo.public, repo.default_branch, time.time())
        return Call(request, "", order.options, None, order.images, caller, order.ticket)

    async def _named(self, name: str) -> str:
        if "/" in name:
            return name
        known = await self.known_repos()
        found = [each for each in known if PurePosixPath(each).name.lower() == name.lower()]
        if len(found) == 1:
            return found[0]
        mend = f"Say which: {', '.join(found)}." if found else "Give its path, or `owner/name`."
        which = "Several repositories are" if found else "No known repository is"
        raise Invalid("repo", f"{which} called `{name}`. {mend}")

    async def known_repos(self) -> list[str]:
        used = await self.store.read(lambda tx: tx.runs.repos())
        every = [*await self.desk.forge.reachable(), *used, *self.desk.config.repos]
        return sorted({(each if is_local(each) else each.lower()): each for each in reversed(every)}.values())


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Unavailable:
        raise
    except Problem as problem:
        raise Invalid(name, problem.text, problem.detail) from None


def _request(
    caller: Caller, order: Order, thread: Thread, subject: Subject, public: bool, default_branch: str, read_at: float
) -> Request:
    return Request(
        name=order.name,
        text=order.text,
        body="",
        addressed=True,
        sender=caller.person,
        thread=thread,
        subject=subject,
        post=Post(kind="direct", id=0),
        public=public,
        default_branch=default_branch,
        typed_at=read_at,
    )


def _answered(once: tuple[str, str] | None, tx: Tx) -> Answer | None:
    if not once or not (found := tx.inbox.answer(once[0])):
        return None
    if found[0] != once[1]:
        raise Invalid("Idempotency-Key", "It was already used for another request.")
    return Answer(**found[1])
