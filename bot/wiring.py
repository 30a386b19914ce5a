"""Builds the real objects and runs them. Nothing else knows the adapters."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import structlog
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from bot.adapters.agents import KINDS
from bot.adapters.git.history import Mirrors
from bot.adapters.github.client import Client
from bot.adapters.github.forge import GitHub
from bot.adapters.github.images import Images
from bot.adapters.github.redelivery import Redelivery
from bot.adapters.network.gateway import Gateway
from bot.adapters.prices import PriceList
from bot.adapters.sandboxes.base import Sandbox
from bot.adapters.sandboxes.bubblewrap import Bubblewrap
from bot.adapters.sandboxes.none import NoSandbox
from bot.adapters.sandboxes.toolchains import Toolchains
from bot.adapters.workspaces.workspaces import Sandboxed
from bot.commands.command import Desk
from bot.commands.dispatch import Dispatch
from bot.commands.watching import Watcher
from bot.config.agents import AgentConfig
from bot.config.operator import Config
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.engine.conductor import Conductor
from bot.engine.medic import Medic
from bot.engine.queues import Queues
from bot.engine.worker import Worker
from bot.reporters.courier import Courier
from bot.reporters.pull import PullReporter
from bot.reporters.reporting import Reporting
from bot.reporters.thread import ThreadReporter
from bot.steps.adopt import Adopt
from bot.steps.agent import Code
from bot.steps.approve_plan import ApprovePlan
from bot.steps.change import Guard
from bot.steps.crew import Crew
from bot.steps.findings import Findings
from bot.steps.gates import Gates
from bot.steps.job import Step
from bot.steps.merge import Merge
from bot.steps.panel import Panel
from bot.steps.plan import WritePlan
from bot.steps.prepare import Prepare
from bot.steps.prove import Prove
from bot.steps.publish import Publish
from bot.steps.review import ReviewTask
from bot.steps.supervision import Limits
from bot.steps.sync import Sync
from bot.steps.triage import Triage
from bot.store.database import Store

log = structlog.get_logger()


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

        timeout, connector = aiohttp.ClientTimeout(total=30), aiohttp.TCPConnector(limit=0)
        session = aiohttp.ClientSession(
            timeout=timeout, connector=connector, cookie_jar=aiohttp.DummyCookieJar(), trust_env=True
        )
        gateway = await stack.enter_async_context(Gateway(await stack.enter_async_context(session)))
        in_image = config.sandbox.backend == "container"
        with_tools = {**environ, "PATH": Toolchains(environ).env["PATH"]}  # Under systemd, PATH lacks nvm and the like.
        configured = {name: config.agents.get(name, AgentConfig()) for name in config.agent_names}
        agents = {
            name: KINDS[each.kind_of(name)](name, each, with_tools, gateway, in_image)
            for name, each in configured.items()
        }
        redact.add(secret for agent in agents.values() for secret in agent.secrets())
        for repo in config.repos.values():
            redact.add([*repo.setup_secrets.values(), *repo.gate_secrets.values()])
        private = [home, *([home / config.github.private_key_path.expanduser()] if config.github else [])]
        sandbox = (
            NoSandbox(environ) if config.sandbox.backend == "none" else Bubblewrap(config.sandbox, environ, private)
        )
        crew = Crew(agents, config, Limits(config.budget, config.execution, PriceList(config.prices)), redact)
        missing = await _missing(config, home, sandbox, crew)
        if not config.github:
            yield Bot(store, None, missing)
            return

        key = _private_key(private[-1])
        redact.add([key, config.github.webhook_secret.get_secret_value() if config.github.webhook_secret else ""])
        client, web_url = Client(session, config.github, key), config.github.web_url
        forge, images = GitHub(client, web_url), Images(client, session, web_url)
        histories = Mirrors(home / "cache" / "mirrors", forge, store, environ, session)
        workspaces = Sandboxed(home / "cache", sandbox, histories, store, config, environ, redact)
        guard = Guard(config, forge, redact)
        steps: dict[str, Step] = {
            "plan": WritePlan(crew, histories, workspaces),
            "approve-plan": ApprovePlan(),
            "prepare": Prepare(crew, histories, workspaces),
            "agent": Code(crew, histories, workspaces, forge, guard, redact),
            "gates": Gates(histories, workspaces),
            "review": ReviewTask(crew, histories, workspaces),
            "merge": Merge(histories),
            "sync": Sync(histories, forge),
            "prove": Prove(histories, workspaces),
            "panel": Panel(crew, histories, workspaces, forge),
            "findings": Findings(histories),
            "adopt": Adopt(histories, forge),
            "triage": Triage(forge, redact),
            "publish": Publish(histories, forge, guard, redact, config.execution.branch_prefix),
        }

        queues, news = Queues(store), asyncio.Event()
        conductor = Conductor(queues, steps, config.execution.max_runs, news.set)
        worker = Worker(store, conductor, workspaces, redact)
        courier = Courier(store, forge, redact, lambda tx, run_id: conductor.settle(tx, tx.runs.get(run_id)))
        dispatch = Dispatch(store, queues, courier, Desk(config, forge, images, histories, conductor, courier))
        reporting = Reporting(store, [ThreadReporter(courier), PullReporter(courier, redact)], news)
        watcher = Watcher(store, dispatch.desk, Redelivery(client) if config.github.webhook_secret else None)
        conductor.on_rest += [workspaces.release, watcher.rested]
        medic = Medic(store, queues, conductor, worker, workspaces, courier, config.execution.sweep_seconds)

        await queues.launch(step=worker.work, timer=worker.wake, delivery=dispatch.handle)
        stack.push_async_callback(queues.close)
        for loop in (
            courier.run,
            reporting.run,
            watcher.after_rests,
            watcher.on_a_timer,
            workspaces.trash.keep_empty,
            medic.run,
        ):
            stack.push_async_callback(_end, asyncio.create_task(_for_ever(loop)))
        await store.write(conductor.admit)
        yield Bot(store, dispatch, missing)


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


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
    return found + crew.check()
