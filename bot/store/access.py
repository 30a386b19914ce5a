"""API tokens, stored as hashes, secrets, stored encrypted, and who Slack's members are on GitHub."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.domain.access import Caller, Role
from bot.domain.requests import Person
from bot.domain.values import Json, Problem
from bot.store.tables import links, sealed, tokens

PREFIX = "smt_"


def _hashed(token: str) -> str:
    """A token is 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@dataclass
class Access:
    connection: Connection

    def add_token(self, name: str, role: Role, expires_at: float) -> str:
        if self.connection.scalar(select(tokens.c.name).where(tokens.c.name == name)):
            raise Problem(f"`name`: there is a token `{name}` already. Revoke it first, or choose another name.")
        token = PREFIX + secrets.token_urlsafe(32)
        facts = {"name": name, "role": role, "created_at": time.time(), "expires_at": expires_at}
        self.connection.execute(tokens.insert(), facts | {"hash": _hashed(token)})
        return token

    def holder(self, token: str) -> Caller | None:
        query = select(tokens.c.name, tokens.c.role).where(
            tokens.c.hash == _hashed(token), tokens.c.expires_at > time.time()
        )
        return next((Caller(*each) for each in self.connection.execute(query).all()), None)

    def tokens(self) -> list[Json]:
        query = select(tokens.c.name, tokens.c.role, tokens.c.created_at, tokens.c.expires_at).order_by(tokens.c.name)
        return [dict(each) for each in self.connection.execute(query).mappings()]

    def revoke(self, name: str) -> bool:
        return bool(self.connection.execute(tokens.delete().where(tokens.c.name == name)).rowcount)

    def link(self, member: str, person: Person | None) -> None:
        self.connection.execute(links.delete().where(links.c.member == member))
        if person:
            self.connection.execute(links.insert(), {"member": member, "login": person.login, "github_id": person.id})

    def linked(self, member: str) -> Person | None:
        found = self.connection.execute(links.select().where(links.c.member == member)).first()
        return Person(login=found.login, id=found.github_id) if found else None

    def member(self, login: str) -> str | None:
        member: str | None = self.connection.scalar(select(links.c.member).where(links.c.login == login))
        return member

    def sealed(self) -> dict[str, bytes]:
        return {each.name: each.value for each in self.connection.execute(sealed.select().order_by(sealed.c.name))}

    def seal(self, name: str, value: bytes | None) -> None:
        self.connection.execute(sealed.delete().where(sealed.c.name == name))
        if value is not None:
            self.connection.execute(sealed.insert(), {"name": name, "value": value})
