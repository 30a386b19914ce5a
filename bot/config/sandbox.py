"""The operator's `[sandbox]` table."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeFloat, NonNegativeInt, model_validator

from bot.domain.hosts import HostPattern
from bot.domain.values import Written

LIMITS = frozenset({"cpus", "memory_mb", "processes"})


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
    engine: str | None = Field(default=None, description="The command of Podman or Docker. Default: found on PATH.")
    image: str | None = Field(
        default=None, pattern=r"^\w[\w./:@-]*$", description="The image for repositories that name none."
    )
    cpus: NonNegativeFloat = Field(default=2, description="For each container. 0 leaves it to the engine.")
    memory_mb: NonNegativeInt = Field(default=4096, description="For each container. 0 leaves it to the engine.")
    processes: NonNegativeInt = Field(
        default=2048, description="For each container, threads included. 0 leaves it to the engine."
    )

    @model_validator(mode="after")
    def _has_effect(self) -> Self:
        if self.backend == "none" and self.allow_hosts:
            raise ValueError("with no sandbox every host can be reached, so `allow_hosts` would limit nothing")
        if self.backend != "container" and (keys := self.model_fields_set & {"engine", "image", *LIMITS}):
            raise ValueError(f'`{min(keys)}` needs `backend = "container"`, and `{self.backend}` would ignore it')
        return self
