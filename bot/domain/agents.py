"""What an agent is asked, what it reports while it works, and how its call ends."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.domain.values import Json, Value

Role = Literal["planner", "coder", "reviewer", "resolver"]
Ending = Literal["answered", "crashed", "stalled", "overran", "quota", "login", "budget"]
Rule = Literal["blocked_commands", "allowed_tools", "max_turns"]
MAX_IMAGES = 8
MAX_IMAGE_BYTES = 3_750_000  # Five million once encoded, which is the most that some models take.
SIGNATURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8", "webp": rb"RIFF....WEBP"}
Count = Annotated[int, Field(ge=0, lt=2**40)]


@dataclass(frozen=True)
class Image:
    name: str
    """A plain file name, with the extension of its type."""
    media_type: str
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> "Image | None":
        """None unless it is an image that models take."""
        kind = next((kind for kind, start in SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)
        name = f"{hashlib.sha256(data).hexdigest()[:12]}.{kind}"
        return cls(name, f"image/{kind}", data) if kind and len(data) <= MAX_IMAGE_BYTES else None


@dataclass(frozen=True)
class Brief:
    role: Role
    run_id: str
    task_id: str
    prompt: str
    schema: Json
    """The JSON Schema of the answer."""
    model: str | None = None
    session: Json | None = None
    """What the adapter noted of an earlier call, whose conversation this one goes on with."""
    images: Sequence[Image] = ()
    blocked_commands: Sequence[str] = ()
    """The first words of shell commands that the agent must not run, such as `git push`."""

    @property
    def writes(self) -> bool:
        return self.role in ("coder", "resolver")


class Usage(Value):
    """What was spent since the last report."""

    input_tokens: Count = 0
    """All that the model read, the two kinds below included."""
    cache_read_tokens: Count = 0
    cache_write_tokens: Count = 0
    output_tokens: Count = 0
    cost_usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    model: str | None = None


class Reply(Value):
    ending: Ending
    text: str = ""
    """Where the answer is to be found."""
    detail: str = ""
    """What a person should see if the call came to nothing."""
    resets_at: float | None = None
    """When a spent quota comes back, if that is known."""
