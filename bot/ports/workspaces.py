"""A checkout inside the sandbox, where untrusted programs run."""

from asyncio.subprocess import Process
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from bot.domain.run import Run
from bot.domain.values import Problem

Purpose = Literal["read", "write", "check"]
"""`read` is read-only. The others have the output of `setup` and the services, and `check` the gates' secrets too."""


@dataclass(frozen=True)
class Program:
    """Its files are named from the sandbox's three folders: `workspace/`, `home/`, and `state/` for an agent's own."""

    argv: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict)
    stdin: bytes | None = b""
    """None leaves a pipe open."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Written before it starts."""
    logins: Mapping[str, Path] = field(default_factory=dict)
    """Files of the host, shared and never copied."""
    hidden: Sequence[str] = ()
    """Names at the top of the repository that are out of sight while it runs."""
    hosts: Sequence[str] = ()
    """What it may reach, beside the repository's hosts."""


@dataclass(frozen=True)
class Finished:
    status: int | None
    """None if it ran out of time."""
    output: str


class SetupFailed(Problem):
    """`setup` passes on the base, but not with the manifests as a change has them."""


class Unsavable(Problem):
    """What is in the workspace cannot be made a commit."""


class Workspace(Protocol):
    left_out: Sequence[str]
    """The submodules in which `save` found changes. A commit cannot hold those."""

    def where(self, name: str) -> str:
        """The path at which programs see `workspace`, `home`, `state`, or a file in one of them."""

    def remembering(self, conversation: str) -> "Workspace":
        """The same, with a `state` folder that lasts from one step to the next, while the cache does."""

    def start(self, program: Program) -> AbstractAsyncContextManager[Process]:
        """When the program exits or the block is left, all that it started is ended."""

    async def read(self, name: str) -> str:
        """A file that a program wrote, or nothing."""

    async def shell(self, command: str, seconds: float) -> Finished: ...

    async def reports(self) -> list[str]:
        """The JUnit reports that have been written since the last call."""

    async def save(self) -> str:
        """All that is there, committed or not, as a stored commit that descends from the one checked out."""


class Workspaces(Protocol):
    async def install(self, run: Run, path: str, base: str) -> None:
        """Runs the repository's `setup` on the base, or raises a Problem."""

    async def has_hook(self, run: Run, path: str, base: str) -> bool:
        """Whether `setup` installed a pre-commit hook."""

    async def open(self, run: Run, path: str, commit: str, base: str, purpose: Purpose) -> Workspace:
        """A clean checkout for a step."""

    def leftover(self, run: Run, path: str) -> Workspace | None:
        """What an interrupted attempt at this step left."""

    def release(self, run_id: str, path: str | None = None) -> None:
        """Removes a step's workspace, or all of a run's."""

    def runs(self) -> list[str]:
        """The runs that have folders."""
