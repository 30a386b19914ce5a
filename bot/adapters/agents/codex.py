"""OpenAI's Codex."""

import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from bot.adapters.agents.base import Call
from bot.adapters.agents.codex_login import Renewal
from bot.adapters.agents.headless import Headless, Transcript
from bot.adapters.agents.providers import OPENAI, Provider
from bot.adapters.agents.schemas import strict
from bot.domain.agents import Reply, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Program

# Its own sandbox cannot be made inside ours. It reads no AGENTS.md, since the prompt has the base's.
SETTINGS = """
sandbox_mode = "danger-full-access"
approval_policy = "never"
project_doc_max_bytes = 0
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
web_search = "disabled"
analytics.enabled = false
features = { apps = false, plugins = false, hooks = false, unbounded_connection_retries = false }
"""
THROUGH_THE_GATEWAY = """
model_provider = "shipmate"
model_providers.shipmate = {{ name = "Shipmate", base_url = "{url}", env_key = "CODEX_API_KEY" }}
"""
NOT_TOOLS = ("agent_message", "reasoning", "error")
COUNTS = {
    "input_tokens": "input_tokens",
    "cache_read_tokens": "cached_input_tokens",
    "cache_write_tokens": "cache_write_input_tokens",
    "output_tokens": "output_tokens",
}


class Events(Transcript):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._session, self._tools = self.earlier, set[str]()

    async def event(self, event: Json) -> None:
        match event:
            case {"type": "thread.started"}:
                self._session = self.earlier | {"id": event["thread_id"]}
                self.listener.resumable(self._session)
            case {"type": "item.completed", "item": {"type": "agent_message", "text": text}}:
                self.answer = text
                self.listener.said(text)
            case {"item": {"id": key, "type": kind} as item} if kind not in NOT_TOOLS and key not in self._tools:
                self._tools.add(key)
                self.listener.turned(kind, item)
            case {"type": "error"}:  # Warnings and retries too.
                self.end_if_refused(event["message"])
            case {"type": "turn.failed"}:
                self.error = event["error"]["message"]
            case {"type": "turn.completed"}:
                self.finished = True
                await self._total({ours: event["usage"].get(theirs, 0) for ours, theirs in COUNTS.items()})

    def complaint(self, line: str) -> None:
        """Only its log says that a login could not be renewed, while it tries on."""
        if "codex_login" in line and "sign in again" in line:
            self.end_if_refused(line)

    async def _total(self, totals: dict[str, int]) -> None:
        """These run on over resumes, and so include calls that were cut short, which a gateway has counted."""
        self.listener.resumable(self._session | totals)
        if not self.call.gateway:
            new = {name: max(count - self.earlier.get(name, 0), 0) for name, count in totals.items()}
            await self.listener.spent(Usage.model_validate(new))


class Codex(Headless):
    login_help = "Run `codex login` as the server's user, or set `OPENAI_API_KEY`."
    enforces = frozenset({"blocked_commands", "max_turns"})
    inherits = OPENAI.variables
    transcript = Events

    def provider(self, model: str | None) -> Provider:
        return OPENAI

    def login(self) -> Path:
        return self.folder("CODEX_HOME", ".codex") / "auth.json"

    @cached_property
    def _renewal(self) -> Renewal:
        return Renewal(self.login(), self._gateway.session)

    async def talk(self, call: Call) -> Reply:
        if not (program := self.program(call)).logins:
            return await self.follow(call, program)
        with self._gateway.answering(self._renewal.renew) as url:
            env = {**program.env, "CODEX_REFRESH_TOKEN_URL_OVERRIDE": str(url)}
            return await self.follow(call, replace(program, env=env, hosts=[*program.hosts, url.authority]))

    def program(self, call: Call) -> Program:
        brief, where, gateway = call.brief, call.workspace.where, call.gateway
        rules = [
            f'prefix_rule(pattern={json.dumps(each.split())}, decision="forbidden")' for each in brief.blocked_commands
        ]
        files = call.images | {
            "state/config.toml": (SETTINGS + (THROUGH_THE_GATEWAY.format(url=gateway.url) if gateway else "")).encode(),
            "state/rules/default.rules": "\n".join(rules).encode(),
            "state/answer.schema.json": json.dumps(strict(brief.schema)).encode(),
        }
        argv = [self.executable, "exec", *self.config.trailing, *(f"--image={where(each)}" for each in call.images)]
        argv += ["--json", "--output-schema", where("state/answer.schema.json")]
        argv += ["--model", brief.model] if brief.model else []
        argv += ["resume", brief.session["id"], "-"] if brief.session else ["-"]
        env = {"CODEX_HOME": where("state")}
        if gateway:
            return Program(argv, env | {"CODEX_API_KEY": gateway.key}, brief.prompt.encode(), files)
        hosts = ("chatgpt.com", "api.openai.com")
        return Program(argv, env, brief.prompt.encode(), files, self.shared_login("state/auth.json"), hosts=hosts)
