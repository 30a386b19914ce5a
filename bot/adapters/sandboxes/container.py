"""A container for each program, by Podman or Docker: the image's tools, the given folders, and limits."""

import re
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import structlog

from bot.adapters.network import proxy
from bot.adapters.sandboxes import container_doors
from bot.adapters.sandboxes.base import Launch, Mount, environment
from bot.adapters.sandboxes.container_engine import IMAGES_PATH, Engine, Job
from bot.config import sandbox
from bot.domain.values import Problem

log = structlog.get_logger()
ROOT = "/shipmate"
OWN = {"PATH": IMAGES_PATH, "USER": "shipmate", "LOGNAME": "shipmate"}
IGNORED_LIMIT = re.compile(r"^(?=.*(?:limit|cgroup|cpu)).*(?:ignor|discard).*", re.IGNORECASE | re.MULTILINE)


class Containers:
    relocates = True

    def __init__(self, config: sandbox.Sandbox, environ: Mapping[str, str], private: Sequence[Path]) -> None:
        """`private` stays hidden even where it lies inside a folder that is shown."""
        self._config, self._environ, self._private = config, environ, private
        self._working: tuple[Engine, str] | None = None

    def where(self, mount: Mount) -> str:
        return f"{ROOT}/{mount.name}"

    async def check(self) -> None:
        await self._checked()

    @asynccontextmanager
    async def start(self, launch: Launch) -> AsyncIterator[Process]:
        engine, default_image = await self._checked()
        options = [*self._limits(engine), *self._host(engine), f"--workdir={self.where(launch.cwd)}"]
        options += [_bind(each.source, self.where(each), each.writable) for each in launch.mounts]
        env = environment(OWN | (proxy.VARIABLES if launch.doors else {}), launch)
        async with container_doors.opened(launch.doors, engine, default_image) as network_of:
            job = Job(
                launch.image or default_image, launch.argv, launch.program, options, env, launch.stdin, network_of
            )
            async with engine.run(job) as running:
                yield running.process

    async def _checked(self) -> tuple[Engine, str]:
        if self._working:
            return self._working
        engine, config = await Engine.find(self._config.engine, self._environ), self._config
        if not config.image:
            raise Problem("Set `image` under `[sandbox]`, to an image with sh, git, python3 and your agents.")
        if missing := [each for each in (*config.read, *config.write) if not each.exists()]:
            raise Problem(f"`sandbox.read` or `sandbox.write` names `{missing[0]}`, which does not exist.")
        trial = Job(config.image, ["git", "--version"], "python3", [*self._limits(engine), *self._host(engine)])
        async with engine.run(trial) as running:
            await running.process.communicate()
        if running.process.returncode:
            raise Problem(f"`git` does not run in the image `{config.image}`. Add it to the image, or use another.")
        if ignored := "\n".join(IGNORED_LIMIT.findall(running.warnings)):
            if asked := [key for key in sorted(sandbox.LIMITS & config.model_fields_set) if getattr(config, key)]:
                text = f"The engine ignores limits here. Give it cgroups v2, or remove `sandbox.{asked[0]}`."
                raise Problem(text, ignored)
            log.warning("the engine ignores limits, so an agent can use up this machine", engine_says=ignored)
        self._working = engine, config.image
        return self._working

    def _limits(self, engine: Engine) -> list[str]:
        config = self._config
        memory = config.memory_mb * 2**20
        # Docker refuses more processors than it has.
        limits = {"cpus": min(config.cpus, engine.cpus), "memory": memory, "memory-swap": memory}
        return [f"--{name}={value}" for name, value in (limits | {"pids-limit": config.processes}).items() if value]

    def _host(self, engine: Engine) -> list[str]:
        shown = dict.fromkeys(self._config.read, False) | dict.fromkeys(self._config.write, True)
        rules = {folder: _bind(folder, str(folder), writable) for folder, writable in shown.items()}
        for folder in shown:
            for secret in (each.resolve() for each in self._private if each.exists()):
                if secret.is_relative_to(folder.resolve()):
                    seen = folder / secret.relative_to(folder.resolve())
                    # Podman would fill the empty folder with a copy of what it covers.
                    empty = _mount("type=tmpfs", f"target={seen}", *["notmpcopyup"] * engine.podman)
                    rules[seen] = empty if secret.is_dir() else _bind(Path("/dev/null"), str(seen), False)
        return list(rules.values())


def _bind(source: Path, target: str, writable: bool) -> str:
    return _mount("type=bind", f"source={source.resolve()}", f"target={target}", *["readonly"] * (not writable))


def _mount(*fields: str) -> str:
    """The option is a line of CSV, and a path may hold a comma."""
    return "--mount=" + ",".join('"{}"'.format(each.replace('"', '""')) for each in fields)
