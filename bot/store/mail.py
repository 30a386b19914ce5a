"""What came in and has to be handled once, and what has to go out once."""

import time
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from bot.domain.requests import Request, Stored, Thread
from bot.domain.tickets import TrackerName
from bot.domain.values import Json
from bot.store.tables import answers, inbox, outbox

DELIVERY: TypeAdapter[Stored] = TypeAdapter(Stored)
ANSWER_SECONDS = 7 * 86400
Kind = Literal["comment", "reaction", "review", "reply", "check", "notify", "slack", "labels", TrackerName]


@dataclass
class Inbox:
    connection: Connection

    def add(self, key: str, delivery: Stored) -> int | None:
        """Its place in the order of arrival, or None if it came before."""
        if self.connection.scalar(select(inbox.c.id).where(inbox.c.id == key)):
            return None
        values = {"id": key, "received_at": time.time(), "delivery": delivery.plain()}
        return int(self.connection.execute(inbox.insert().returning(inbox.c.number), values).scalar_one())

    def alike(self, request: Request, since: float) -> list[str]:
        """The keys under which its sender has asked for the same, by the same post."""
        same = attrgetter("name", "sender", "thread", "post")
        query = select(inbox.c.id, inbox.c.delivery).where(inbox.c.received_at >= since)
        found = ((key, DELIVERY.validate_python(each)) for key, each in self.connection.execute(query))
        return [key for key, each in found if isinstance(each, Request) and same(each) == same(request)]

    def unhandled(self, key: str) -> Stored | None:
        found = self.connection.scalar(select(inbox.c.delivery).where(inbox.c.id == key, inbox.c.handled_at.is_(None)))
        return DELIVERY.validate_python(found) if found else None

    def answer(self, key: str) -> tuple[str, Json] | None:
        found = self.connection.execute(answers.select().where(answers.c.key == key)).first()
        return (found.fingerprint, found.answer) if found else None

    def add_answer(self, key: str, fingerprint: str, answer: Json) -> None:
        self.connection.execute(answers.delete().where(answers.c.at < time.time() - ANSWER_SECONDS))
        self.connection.execute(
            answers.insert(), {"key": key, "fingerprint": fingerprint, "answer": answer, "at": time.time()}
        )

    def handled(self, key: str) -> None:
        self.connection.execute(inbox.update().where(inbox.c.id == key), {"handled_at": time.time()})


@dataclass(frozen=True)
class Letter:
    """What a post should be, and how far it has come."""

    key: str
    kind: Kind
    repo: str
    number: int
    body: str
    run_id: str | None = None
    """The run to look at again once this is out."""
    due_at: float | None = None
    tries: int = 0
    """Since it was last sent. After a try of unknown result, look before posting."""
    remote_id: int | None = None
    sent_at: float | None = None

    @property
    def thread(self) -> Thread:
        return Thread(repo=self.repo, number=self.number)


LETTERS = select(*(outbox.c[each.name] for each in fields(Letter)))


@dataclass
class Outbox:
    connection: Connection

    def add(self, letter: Letter) -> None:
        self.connection.execute(outbox.insert(), vars(letter))

    def get(self, key: str) -> Letter | None:
        found = self.connection.execute(LETTERS.where(outbox.c.key == key)).first()
        return Letter(*found) if found else None

    def newest(self, place: str, remote_id: int, ending: str) -> str | None:
        """The key of the letter that is that post."""
        found = (outbox.c.remote_id == remote_id) & (outbox.c.repo == place) & outbox.c.key.endswith(ending)
        key: str | None = self.connection.scalar(select(outbox.c.key).where(found).order_by(outbox.c.id.desc()))
        return key

    def pending(self) -> list[Letter]:
        """Oldest first."""
        query = LETTERS.where(outbox.c.due_at.is_not(None)).order_by(outbox.c.id)
        return [Letter(*each) for each in self.connection.execute(query)]

    def update(self, key: str, **values: Any) -> None:
        self.connection.execute(outbox.update().where(outbox.c.key == key), values)
