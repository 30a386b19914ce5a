"""Who asks at a door other than GitHub, and what their role lets them do."""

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
    door: str = "token"
    account: Person | None = None
    """Who they are on GitHub, if that is known."""

    @property
    def person(self) -> Person:
        """No GitHub account can have a login with a colon, so it mentions nobody."""
        return self.account or Person(login=f"{self.door}:{self.name}", id=0)

    @property
    def login(self) -> str:
        return self.person.login

    @property
    def confidential(self) -> bool:
        """Whether they write in a place of the team's own, whose words must stay off a public repository."""
        return self.door != "token"

    def may(self, needed: str) -> bool:
        return RANKS.index(self.role) >= RANKS.index(needed)

    def require(self, needed: str) -> None:
        if not self.may(needed):
            raise Forbidden(
                f"That needs write access, which a token has from the role `{needed}`. This one is `{self.role}`."
            )
