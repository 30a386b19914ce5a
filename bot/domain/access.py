"""Who holds a token, and what its role lets them do."""

from dataclasses import dataclass
from typing import Literal, get_args

from bot.domain.requests import Person
from bot.domain.values import Problem

Role = Literal["viewer", "operator", "admin"]
RANKS = ("nothing", *get_args(Role))


class Forbidden(Problem):
    pass


@dataclass(frozen=True)
class Caller:
    name: str
    role: Role

    @property
    def login(self) -> str:
        """No GitHub account can have it, so it mentions nobody."""
        return f"token:{self.name}"

    @property
    def person(self) -> Person:
        return Person(login=self.login, id=0)

    def may(self, needed: str) -> bool:
        return RANKS.index(self.role) >= RANKS.index(needed)

    def require(self, needed: str) -> None:
        if not self.may(needed):
            raise Forbidden(
                f"That needs write access, which a token has from the role `{needed}`. This one is `{self.role}`."
            )
