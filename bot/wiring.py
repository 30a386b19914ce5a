"""Builds the real objects and runs them. Nothing else knows the adapters."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import aiohttp
import structlog

from bot.adapters.agents import KINDS
from bot.adapters.embeddings.loading import LazyModel
from bot.adapters.git.history import Mirrors
from bot.adapters.github import credentials
from bot.adapters.github.activity import GitHubActivity
from bot.adapters.github.app import App
from bot.adapters.github.client import Client
from bot.adapters.github.forge import GitHub
from bot.adapters.github.images import Images
from bot.adapters.github.inspection import Inspector
from bot.adapters.github.redelivery import Redelivery
from bot.adapters.github.registration import Registrar
from bot.adapters.github.signing_in import DeviceFlow
from bot.adapters.github.transport import Transport
from bot.adapters.local import Forges, LocalRepositories
from bot.adapters.network.gateway import Gateway
from bot.adapters.notifier import Notifier
from bot.adapters.prices import PriceList
from bot.adapters.sandboxes import choose
from bot.adapters.sandboxes.base import Sandbox
from bot.adapters.sandboxes.toolchains import Toolchains
from bot.adapters.trackers.jira import JiraIssues
from bot.adapters.trackers.linear import LinearIssues
from bot.adapters.trackers.notion import NotionBoard
from bot.adapters.workspaces.workspaces import Sandboxed
from bot.commands.chat import Chatting
from bot.commands.command import Desk
from bot.commands.direct import Direct
from bot.commands.dispatch import Dispatch
from bot.commands.intake import Intake
from bot.commands.watching import Watcher
from bot.config.agents import AgentConfig
from bot.config.operator import Config, config_path
from bot.config.slack import Slack
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.engine.conductor import Conductor
from bot.engine.medic import Medic
from bot.engine.queues import Queues
from bot.engine.worker import Worker
from bot.home import Home
from bot.ports.activity import Activity
from bot.ports.forge import Attachments, Forge, LocalRepos
from bot.ports.git import Histories
from bot.ports.trackers import Tracker
from bot.reporters.courier import Carrier, Courier
from bot.reporters.learning import LessonReporter
from bot.reporters.notifying import NotifyReporter
from bot.reporters.pull import PullReporter
from bot.reporters.reporting import Reporter, Reporting
from bot.reporters.slack import SlackReporter
from bot.reporters.thread import ThreadReporter
from bot.reporters.tickets import TicketReporter, carriers_to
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
from bot.steps.recall import Recall
from bot.steps.review import ReviewTask
from bot.steps.supervision import Limits
from bot.steps.sync import Sync
from bot.steps.triage import Triage
from bot.store.mail import Kind

log = structlog.get_logger()


@dataclass(frozen=True)
class Tools:
    """The outside world, with no engine. Nothing in it starts work by itself."""

    session: aiohttp.ClientSession
    github: Client | None
    forge: Forge
    local: LocalRepos
    attachments: Attachments | None
    sandbox: Sandbox
    histories: Histories
    workspaces: Sandboxed
    crew: Crew

    @property
    def app(self) -> Inspector | None:
        return Inspector(self.github.credentials) if self.github and isinstance(self.github.credentials, App) else None


@dataclass(frozen=True)
class Bot:
    dispatch: Dispatch
    direct: Direct
    missing: list[str]
    """What to set up next."""
    activity: Activity | None
    """What to poll, if anything."""


@asynccontextmanager
async def tools(
    config: Config, home: Home, environ: Mapping[str, str], redact: Redactor, cache: Path | None = None
) -> AsyncIterator[Tools]:
    timeout, connector = aiohttp.ClientTimeout(total=30), aiohttp.TCPConnector(limit=0)
    session = aiohttp.ClientSession(
        timeout=timeout, connector=connector, cookie_jar=aiohttp.DummyCookieJar(), trust_env=True
    )
    async with session, Gateway(session) as gateway:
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
        crew = Crew(agents, config, Limits(config.budget, config.execution, PriceList(config.prices)), redact)

        private, client, hosted, images = [home.folder, config_path(home.folder, environ)], None, None, None
        if github := config.github:
            private += credentials.files(github, home.folder, environ)
            transport = Transport(session, github.api_url)
            client = Client(
                transport, github, await credentials.configured(transport, github, home.folder, environ, redact)
            )
            hosted, images = GitHub(client, github.web_url), Images(client, session, github.web_url)
        local = LocalRepositories(environ)
        forge = cast(Forge, Forges(local, hosted))
        private += [login for agent in agents.values() if (login := agent.login())]
        sandbox = choose(config.sandbox, environ, private)
        cache = cache or home.folder / "cache"
        histories = Mirrors(cache / "mirrors", forge, home.store, environ, session)
        workspaces = Sandboxed(cache, sandbox, histories, home.store, config, environ, redact)
        yield Tools(session, client, forge, local, images, sandbox, histories, workspaces, crew)


@asynccontextmanager
async def registrar(api_url: str) -> AsyncIterator[Registrar]:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30), trust_env=True) as session:
        yield Registrar(session, api_url)


def _trackers(config: Config, session: aiohttp.ClientSession, redact: Redactor) -> list[Tracker]:
    found: list[Tracker] = [NotionBoard(session, config.notion)] if config.notion else []
    found += [JiraIssues(session, config.jira)] if config.jira else []
    found += [LinearIssues(session, config.linear)] if config.linear else []
    redact.add(each.config.api_key.get_secret_value() for each in found)
    return found


def _recall(config: Config, home: Home) -> Recall:
    return Recall(config.lessons, LazyModel(config.lessons, home.folder / "cache" / "models"))


def _steps(config: Config, kit: Tools, redact: Redactor, recall: Recall) -> dict[str, Step]:
    crew, histories, workspaces, forge = kit.crew, kit.histories, kit.workspaces, kit.forge
    guard = Guard(config, forge, redact)
    return {
        "plan": WritePlan(crew, histories, workspaces, recall),
        "approve-plan": ApprovePlan(),
        "prepare": Prepare(crew, histories, workspaces),
        "agent": Code(crew, histories, workspaces, forge, guard, redact, recall),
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


@asynccontextmanager
async def running(
    config: Config, home: Home, environ: Mapping[str, str], redact: Redactor, *, listens: bool
) -> AsyncIterator[Bot]:
    """A bot that `listens` also asks GitHub for what it has missed."""
    async with AsyncExitStack() as stack:
        kit, store = await stack.enter_async_context(tools(config, home, environ, redact)), home.store
        missing = await _missing(config, kit)
        queues, news, notify = Queues(store), asyncio.Event(), Notifier(config.server.notify_command, environ)
        steps = _steps(config, kit, redact, _recall(config, home))
        trackers = _trackers(config, kit.session, redact)
        conductor = Conductor(
            queues, steps, config.execution.max_runs, news.set, lambda repo: config.repo(repo).max_runs
        )
        worker = Worker(store, conductor, kit.workspaces, redact)
        carriers: dict[Kind, Carrier] = {"notify": notify} if notify.words else {}
        carriers |= carriers_to(trackers)
        courier = Courier(store, kit.forge, redact, carriers, lambda tx, key: conductor.settle(tx, tx.runs.get(key)))
        desk = Desk(config, kit.forge, kit.local, kit.attachments, kit.histories, conductor, courier, trackers)
        direct = Direct(store, desk, redact, worker.works_on)
        chatting = _slack(config.slack, kit, direct, carriers) if config.slack else None
        dispatch = Dispatch(store, queues, courier, desk, chatting)
        with_checks = bool(config.github and config.github.app_id)
        reporters: list[Reporter] = [ThreadReporter(courier), PullReporter(courier, redact, with_checks)]
        reporters.append(LessonReporter(config.lessons.per_run, redact))
        reporters += [NotifyReporter(courier, redact)] if notify.words else []
        reporters += [chatting.reporter] if chatting else []
        reporters.append(tickets := TicketReporter(courier, redact))
        hooked = kit.github.credentials if kit.github and not kit.github.config.polled else None
        watcher = Watcher(store, desk, Redelivery(hooked) if isinstance(hooked, App) else None)
        conductor.on_rest.append(watcher.rested)
        conductor.on_pause.append(watcher.rested)  # The cause may be a merge that no webhook told of.
        medic = Medic(store, queues, conductor, worker, kit.workspaces, courier, config.execution.sweep_seconds)

        await queues.launch(step=worker.work, timer=worker.wake, delivery=dispatch.handle)
        stack.push_async_callback(queues.close)
        loops = [courier.run, Reporting(store, reporters, news).run, kit.workspaces.trash.keep_empty, medic.run]
        intakes = [Intake(each, direct, tickets) for each in trackers if each.config.polled]
        loops += [each.run for each in intakes if listens]
        for loop in (*loops, watcher.after_rests, *([watcher.on_a_timer] if listens else [])):
            stack.push_async_callback(_end, asyncio.create_task(_for_ever(loop)))
        await store.write(conductor.admit)
        polled = GitHubActivity(kit.github) if listens and kit.github and kit.github.config.polled else None
        yield Bot(dispatch, direct, missing, polled)


def _slack(config: Slack, kit: Tools, direct: Direct, carriers: dict[Kind, Carrier]) -> Chatting:
    from bot.adapters.slack import SlackApi  # Its library is slow to import, and most starts do without it.

    direct.redact.add(config.secrets)
    api, github, sign_in = SlackApi(config, kit.session), kit.github, None
    carriers["slack"] = api.carry
    if github and isinstance(github.credentials, App):
        sign_in = DeviceFlow(Transport(kit.session, github.config.api_url), github.credentials, github.config.web_url)
    reporter = SlackReporter(config, direct.desk.courier, direct.redact)
    return Chatting(config, direct.store, direct, api, sign_in, reporter)


@asynccontextmanager
async def looking(config: Config, home: Home, environ: Mapping[str, str], redact: Redactor) -> AsyncIterator[Direct]:
    """For the commands that only show things. No engine is launched, so no interrupted run goes on."""
    async with tools(config, home, environ, redact) as kit:
        conductor = Conductor(Queues(home.store), {}, config.execution.max_runs, lambda: None)
        courier = Courier(home.store, kit.forge, redact, {}, lambda tx, key: None)
        desk = Desk(config, kit.forge, kit.local, kit.attachments, kit.histories, conductor, courier)
        yield Direct(home.store, desk, redact)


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


async def _missing(config: Config, kit: Tools) -> list[str]:
    found = []
    if not config.github:
        found.append("Run `shipmate init` to create the GitHub App from `app.yml`. Until then, only local paths work.")
    elif not config.github.app_id and not config.github.repos:
        found.append("Name the repositories that the token is for, as `repos` under `[github]`.")
    try:
        await kit.sandbox.check()
    except Problem as problem:
        found.append(f"{problem.text} {problem.detail}".strip())
    return found + kit.crew.check()
