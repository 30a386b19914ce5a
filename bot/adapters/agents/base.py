"""What all agents' command lines have in common."""

import asyncio
import os
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.adapters.agents.logins import SECRET_NAME, tokens
from bot.adapters.agents.providers import PROVIDERS, Provider
from bot.adapters.network.gateway import Gateway, ModelApi, Passage
from bot.config.agents import BUILT_IN, AgentConfig
from bot.domain import quota
from bot.domain.agents import Brief, Reply, Rule
from bot.domain.values import Problem
from bot.ports.agents import Listener
from bot.ports.workspaces import Program, Workspace

IMAGES = "state/images"


@dataclass(frozen=True)
class Call:
    brief: Brief
    workspace: Workspace
    listener: Listener
    gateway: Passage | None
    """With an API key: the address and the key to give the agent in place of the real ones."""

    @property
    def images(self) -> dict[str, bytes]:
        """As a program's files."""
        return {f"{IMAGES}/{each.name}": each.data for each in self.brief.images}

    @property
    def prompt_naming_images(self) -> str:
        """For an agent that can see an image only by opening its file."""
        paths = "".join(f"- {self.workspace.where(each)}\n" for each in self.images)
        return self.brief.prompt + (f"\nThe request came with these images. Open each one:\n{paths}" if paths else "")


@dataclass
class Refused(Exception):
    """Ends a call at once, with this reply."""

    reply: Reply


def failure(error: str, status: int | None = None) -> Reply:
    """`error` is the program's own complaint, and never the model's words, which may be about anything."""
    detail = error.strip() + ("" if status is None else f"\nExit status {status}.")
    return quota.refusal(error, time.time()) or Reply(ending="crashed", detail=detail.strip())


class CommandLine(ABC):
    enforces: frozenset[Rule] = frozenset()
    inherits: Sequence[str] = ()
    """The server's variables that are meant for it."""

    def __init__(
        self, name: str, config: AgentConfig, environ: Mapping[str, str], gateway: Gateway, in_image: bool
    ) -> None:
        """With `in_image`, its program comes with the sandbox, which says so if it does not."""
        self._in_image = in_image
        self.name, self.model, self.config, self.environ, self._gateway = name, config.model, config, environ, gateway
        self.inherits = PROVIDERS[config.api].variables if config.api else self.inherits
        self.variables = {key: environ[key] for key in self.inherits if environ.get(key)} | config.env

    @abstractmethod
    async def talk(self, call: Call) -> Reply: ...

    def provider(self, model: str | None) -> Provider | None:
        """Whose API it calls for this model, if that is known."""
        return PROVIDERS[self.config.api] if self.config.api else None

    def api(self, model: str | None) -> ModelApi | None:
        """Where its requests go, if it has an API key. One of its own goes before the server's."""
        if not (provider := self.provider(model)):
            return None
        shadowed = provider.keys if self.config.env.keys() & provider.keys else ()
        return provider.api(self.variables | dict.fromkeys(shadowed, "") | self.config.env)

    def login(self) -> Path | None:
        """The file in which it keeps a login, whether or not that exists."""
        return None

    def folder(self, variable: str, under_home: str) -> Path:
        """One of the host's folders, which a variable may move."""
        moved = self.config.env.get(variable) or self.environ.get(variable)
        return Path(moved) if moved else Path(self.environ.get("HOME", "/"), under_home)

    def shared_login(self, name: str) -> dict[str, Path]:
        return {name: login} if (login := self.login()) and login.is_file() else {}

    def model_with_provider(self, call: Call) -> str:
        """For an agent of many providers, which left to itself might send the code to one that nobody chose."""
        if "/" not in (model := call.brief.model or ""):
            raise Problem(f'`{self.name}` needs a model. Set `model = "PROVIDER/MODEL"` under `[agents.{self.name}]`.')
        return model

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

    def subscription(self, model: str | None) -> bool:
        return bool(self.login()) and not self.api(model)

    def secrets(self) -> list[str]:
        found = [value for name, value in self.variables.items() if SECRET_NAME.search(name)]
        return found + (tokens(login) if (login := self.login()) else [])

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply:
        if not (api := self.api(brief.model)):
            return await self._talk(Call(brief, workspace, listener, None))
        async with self._gateway.open(api, listener) as passage:
            talking = asyncio.create_task(self._talk(Call(brief, workspace, listener, passage)))
            try:
                await asyncio.wait([talking, passage.refused], return_when=asyncio.FIRST_COMPLETED)
            finally:
                talking.cancel()
                await asyncio.wait([talking])
            return passage.refused.result() if passage.refused.done() else talking.result()

    async def _talk(self, call: Call) -> Reply:
        try:
            return await self.talk(call)
        except Refused as refused:
            return refused.reply

    def completed(self, call: Call, program: Program) -> Program:
        """The adapter's program, with what every agent gets. A real key is replaced wherever it stands."""
        brief, passage = call.brief, call.gateway
        own = {"ROLE": brief.role, "RUN_ID": brief.run_id, "TASK_ID": brief.task_id, "MODEL": brief.model or ""}
        key = passage and passage.api.key
        unused = {name for name in self.inherits if SECRET_NAME.search(name) and self.variables.get(name) != key}
        env = {name: value for name, value in self.variables.items() if name not in unused}
        env |= {**program.env} | {f"SHIPMATE_{name}": value for name, value in own.items()}
        if passage and (provider := self.provider(brief.model)):
            env = {name: passage.key if value == key else value for name, value in env.items()}
            env[provider.address] = passage.url
        hosts = [*program.hosts, *self.config.allow_hosts, *([f"127.0.0.1:{passage.port}"] if passage else [])]
        argv = [program.argv[0], *self.config.leading, *program.argv[1:]]
        return replace(program, argv=argv, env=env, hosts=hosts)
