"""What every sandbox does."""

from asyncio.subprocess import Process
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from bot.adapters.network.pipes import Handler


@dataclass(frozen=True)
class Mount:
    source: Path
    name: str
    """Its place in the sandbox, below one folder that is the same for every workspace."""
    writable: bool = False


@dataclass(frozen=True)
class Launch:
    argv: Sequence[str]
    env: Mapping[str, str]
    cwd: Mount
    mounts: Sequence[Mount]
    stdin: bytes | None = b""
    doors: Mapping[int, Handler] = field(default_factory=dict)
    """Ports on the sandbox's loopback, with who answers them. It has no other network."""


class Sandbox(Protocol):
    relocates: bool
    """Whether every workspace is seen at the same path, so that what was installed in one works in a copy of it."""

    async def check(self) -> None:
        """Raises a Problem that says how to get a working sandbox."""

    def where(self, mount: Mount) -> str:
        """The path that programs see."""

    def start(self, launch: Launch) -> AbstractAsyncContextManager[Process]: ...
