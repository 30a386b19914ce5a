"""The operator's `[sandbox]` table."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.domain.hosts import HostPattern
from bot.domain.values import Written


def _absolute(path: Path) -> Path:
    if not (path := path.expanduser()).is_absolute():
        raise ValueError("must be an absolute path")
    return path


Folder = Annotated[Path, AfterValidator(_absolute)]


class Sandbox(Written):
    backend: Literal["bubblewrap", "container", "none"] = Field(
        default="bubblewrap", description="`none` gives agents all that the server's user has."
    )
    read: list[Folder] = Field(default=[], description="Also visible, at the same path.")
    write: list[Folder] = Field(default=[], description="Also writable, at the same path.")
    allow_hosts: list[HostPattern] = Field(default=[], description="Hosts that agents, setup and gates may all reach.")

    @model_validator(mode="after")
    def _has_effect(self) -> Self:
        if self.backend == "none" and self.allow_hosts:
            raise ValueError("with no sandbox every host can be reached, so `allow_hosts` would limit nothing")
        return self
