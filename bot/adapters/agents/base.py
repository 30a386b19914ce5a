"""What all agents' command lines have in common."""

import asyncio
import json
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from bot.adapters.network.gateway import Gateway, ModelApi, Passage
from bot.config.agents import BUILT_IN, AgentConfig
from bot.domain.agents import Brief, Reply, Rule
from bot.ports.agents import Listener
from bot.ports.workspaces import Program, Workspace

SECRET_NAME = re.compile("key|token|secret|passw|credential|access|refresh", re.IGNORECASE)
SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Call:
    brief: Brief
    workspace: Workspace
    listener: Listener
    gateway: Passage | None
    """With an API key: the address and the key to give the agent in place of the real ones."""


class CommandLine(ABC):
    enforces: frozenset[Rule] = frozenset()
    inherits: ClassVar[Sequence[str]] = ()
    """The server's variables that are meant for it."""

    def __init__(
        self, name: str, config: AgentConfig, environ: Mapping[str, str], gateway: Gateway, in_image: bool
    ) -> None:
        """With `in_image`, its program comes with the sandbox, which says so if it does not."""
        self._in_image = in_image
        self.name, self.model, self.config, self.environ, self._gateway = name, config.model, config, environ, gateway
        self.variables = {key: environ[key] for key in self.inherits if environ.get(key)} | config.env

    @abstractmethod
    async def talk(self, call: Call) -> Reply: ...

    def api(self, model: str | None) -> ModelApi | None:
        """Where its requests go, if it has an API key."""
        return None

    def login(self) -> Path | None:
        """The file in which it keeps a login, whether or not that exists."""
        return None

    @property
    def executable(self) -> str:
        """Empty if it is not installed. It is looked up each time, so that installing it needs no restart."""
        command = os.path.expanduser(self.config.command or BUILT_IN[self.config.kind_of(self.name)])  # noqa: PTH111
        if self._in_image:
            return command
        found = shutil.which(command, path=self.environ.get("PATH"))
        return str(Path(found).absolute()) if found else ""

    @property
    def installed(self) -> bool:
        return bool(self.executable)

    @property
    def subscription(self) -> bool:
        return bool(self.login()) and not self.api(self.model)

    def secrets(self) -> list[str]:
        found = [value for name, value in self.variables.items() if SECRET_NAME.search(name)]
        with suppress(OSError, ValueError):
            found += _tokens(json.loads(login.read_bytes())) if (login := self.login()) else []
        return found

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply:
        if not (api := self.api(brief.model)):
            return await self.talk(Call(brief, workspace, listener, None))
        async with self._gateway.open(api, listener) as passage:
            talking = asyncio.create_task(self.talk(Call(brief, workspace, listener, passage)))
            try:
                await asyncio.wait([talking, passage.refused], return_when=asyncio.FIRST_COMPLETED)
            finally:
                talking.cancel()
                await asyncio.wait([talking])
            return passage.refused.result() if passage.refused.done() else talking.result()

    def completed(self, call: Call, program: Program) -> Program:
        """The adapter's program, with what every agent gets. A real key is replaced wherever it stands."""
        brief, passage = call.brief, call.gateway
        own = {"ROLE": brief.role, "RUN_ID": brief.run_id, "TASK_ID": brief.task_id, "MODEL": brief.model or ""}
        env = {**self.variables, **program.env} | {f"SHIPMATE_{name}": value for name, value in own.items()}
        if passage:
            env = {name: passage.key if value == passage.api.key else value for name, value in env.items()}
        hosts = [*program.hosts, *self.config.allow_hosts, *([f"127.0.0.1:{passage.port}"] if passage else [])]
        return replace(program, env=env, hosts=hosts)


def _tokens(login: Any, name: str = "") -> Iterator[str]:
    if isinstance(login, dict):
        for key, value in login.items():
            yield from _tokens(value, key)
    elif isinstance(login, str) and SECRET_NAME.search(name) and len(login) >= SHORTEST_TOKEN:
        yield login
