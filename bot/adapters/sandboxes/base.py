"""What every sandbox does."""

import os
import re
from asyncio.subprocess import Process
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from bot.adapters.network.pipes import Handler

INHERITED = ("PATH", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "SSL_CERT_DIR", "SSL_CERT_FILE")


@dataclass(frozen=True)
class Mount:
    source: Path
    name: str
    """Its place in the sandbox, below one folder that is the same for every workspace."""
    writable: bool = False


@dataclass(frozen=True)
class Launch:
    argv: Sequence[str]
    program: str
    """The executable that `argv` starts in the end, which has to be there."""
    env: Mapping[str, str]
    """Over the sandbox's own, which has PATH and whatever its toolchains need."""
    cwd: Mount
    mounts: Sequence[Mount]
    stdin: bytes | None = b""
    doors: Mapping[int, Handler] = field(default_factory=dict)
    """Ports on the sandbox's loopback, with who answers them. It has no other network."""
    image: str | None = None


def environment(own: Mapping[str, str], launch: Launch) -> dict[str, str]:
    """A launch's PATH may name the sandbox's own as `$PATH`."""
    path = re.sub(r"\$PATH\b|\$\{PATH\}", lambda _: own["PATH"], launch.env.get("PATH", "$PATH"))
    return {**own, **launch.env, "PATH": path}


def inherited(environ: Mapping[str, str]) -> dict[str, str]:
    """What programs that run on the host's own toolchains keep of the server's environment."""
    return {"PATH": os.defpath} | {name: environ[name] for name in INHERITED if name in environ}


class Sandbox(Protocol):
    relocates: bool
    """Whether every workspace is seen at the same path, so that what was installed in one works in a copy of it."""

    async def check(self) -> None:
        """Raises a Problem that says how to get a working sandbox."""

    def where(self, mount: Mount) -> str:
        """The path that programs see."""

    def start(self, launch: Launch) -> AbstractAsyncContextManager[Process]: ...
