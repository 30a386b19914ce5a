"""What an agent is asked, what it reports while it works, and how its call ends."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.domain.values import Json, Value

Role = Literal["planner", "coder", "reviewer", "resolver"]
Count = Annotated[int, Field(ge=0, lt=2**53)]


@dataclass(frozen=True)
class Brief:
    role: Role
    run_id: str
    task_id: str
    prompt: str
    schema: Json
    """The JSON Schema of the answer."""

    @property
    def writes(self) -> bool:
        return self.role in ("coder", "resolver")


class Usage(Value):
    """What was spent since the last report."""

    input_tokens: Count = 0
    output_tokens: Count = 0
    cost_usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)


class Reply(Value):
    ending: Literal["answered", "crashed", "stalled", "overran", "quota", "login"]
    text: str = ""
    """Where the answer is to be found."""
    detail: str = ""
    """What a person should see if the call came to nothing."""
