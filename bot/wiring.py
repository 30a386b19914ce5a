"""Builds the real objects and runs them. Nothing else knows the adapters."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import structlog
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from bot.adapters.agents.claude import ClaudeCode
from bot.adapters.agents.program import AnyProgram
from bot.adapters.git.history import Mirrors
from bot.adapters.git.workspaces import Folders
from bot.adapters.github.client import Client
from bot.adapters.github.forge import GitHub
from bot.adapters.sandboxes.base import Sandbox
from bot.adapters.sandboxes.bubblewrap import Bubblewrap
from bot.adapters.sandboxes.none import NoSandbox
from bot.commands.command import Desk
from bot.commands.dispatch import Dispatch
from bot.config.agents import AgentConfig
from bot.config.operator import Config
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.engine.conductor import Conductor
from bot.engine.queues import Queues
from bot.engine.worker import Worker
from bot.reporters.courier import Courier
from bot.reporters.thread import ThreadReporter
from bot.steps.agent import Code
from bot.steps.approve_plan import ApprovePlan
from bot.steps.crew import Crew
from bot.steps.gates import Gates
from bot.steps.job import Step
from bot.steps.merge import Merge
from bot.steps.plan import WritePlan
from bot.steps.prepare import Prepare
from bot.steps.publish import Publish
from bot.steps.review import ReviewTask
from bot.steps.sync import Sync
from bot.store.database import Store

log = structlog.get_logger()
ADAPTERS = {"claude-code": ClaudeCode}
SECRET_NAME = re.compile("key|token|secret|passw|credential", re.IGNORECASE)
SAVE_SECONDS = 8


@dataclass(frozen=True)
class Bot:
    store: Store
    dispatch: Dispatch | None
    """None until there is a GitHub App."""
    missing: list[str]
    """What to set up next."""


@asynccontextmanager
async def running(config: Config, home: Path, environ: Mapping[str, str], redact: Redactor) -> AsyncIterator[Bot]:
    async with AsyncExitStack() as stack:
        store = Store(home / "shipmate.db")
        stack.callback(store.close)
        store.migrate()

        agents = {
            name: ADAPTERS.get(name, AnyProgram)(name, config.agents.get(name, AgentConfig()), environ)
            for name in config.agent_names
        }
        redact.add(
            value for each in agents.values() for name, value in each.variables.items() if SECRET_NAME.search(name)
        )
        private = [home, *([home / config.github.private_key_path.expanduser()] if config.github else [])]
        sandbox = NoSandbox() if config.sandbox.backend == "none" else Bubblewrap(config.sandbox, environ, private)
        crew = Crew(agents, config, redact)
        missing = await _missing(config, home, sandbox, crew)
        if not config.github:
            yield Bot(store, None, missing)
            return

        key = _private_key(private[-1])
        redact.add([key, config.github.webhook_secret.get_secret_value() if config.github.webhook_secret else ""])
        session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30), trust_env=True)
        forge = GitHub(Client(await stack.enter_async_context(session), config.github, key), config.github.web_url)
        histories = Mirrors(home / "cache" / "mirrors", forge, store, environ)
        workspaces = Folders(home / "cache", sandbox, histories, store, environ, redact)
        steps: dict[str, Step] = {
            "plan": WritePlan(crew, histories, workspaces),
            "approve-plan": ApprovePlan(),
            "prepare": Prepare(crew, histories, workspaces),
            "agent": Code(crew, histories, workspaces, forge, redact),
            "gates": Gates(workspaces),
            "review": ReviewTask(crew, histories, workspaces),
            "merge": Merge(histories),
            "sync": Sync(histories),
            "publish": Publish(histories, forge, redact, config.execution.branch_prefix),
        }

        queues, news = Queues(store), asyncio.Event()
        conductor = Conductor(queues, steps, config.execution.max_runs, news.set, workspaces.release)
        worker = Worker(store, conductor, workspaces, redact)
        courier = Courier(store, forge, redact, lambda tx, run_id: conductor.settle(tx, tx.runs.get(run_id)))
        dispatch = Dispatch(store, queues, courier, Desk(config, forge, histories, conductor))

        await queues.launch(step=worker.work, timer=worker.wake, delivery=dispatch.handle)
        stack.push_async_callback(queues.close)
        for loop in (courier.run, ThreadReporter(store, courier, news).run, workspaces.empty_trash):
            stack.callback(asyncio.create_task(_for_ever(loop)).cancel)
        stack.push_async_callback(worker.close, SAVE_SECONDS)
        await store.write(conductor.admit)
        yield Bot(store, dispatch, missing)


async def _for_ever(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception:
            log.exception("a background loop broke, and starts again")
            await asyncio.sleep(5)


def _private_key(path: Path) -> str:
    try:
        key = path.read_text()
        load_pem_private_key(key.encode(), None, unsafe_skip_rsa_key_validation=True)
    except OSError as error:
        raise Problem(f"Cannot read `github.private_key_path`, `{path}`: {error.strerror}.") from None
    except (ValueError, TypeError):
        raise Problem(f"`github.private_key_path`, `{path}`, is not the .pem file that GitHub gave you.") from None
    return key


async def _missing(config: Config, home: Path, sandbox: Sandbox, crew: Crew) -> list[str]:
    found = []
    if not config.github:
        found.append(
            "Create a GitHub App with the permissions in `app.yml`, then set `app_id`, `private_key_path` and "
            f"`webhook_secret` under `[github]` in `{home / 'config.toml'}`."
        )
    elif not config.github.webhook_secret:
        found.append("Set `webhook_secret` under `[github]`. Without it no webhook is accepted.")
    try:
        await sandbox.check()
    except Problem as problem:
        found.append(f"{problem.text} {problem.detail}".strip())
    return found + crew.missing()
