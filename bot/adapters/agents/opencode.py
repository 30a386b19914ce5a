"""OpenCode."""

import json
from pathlib import Path

from bot.adapters.agents.base import Call
from bot.adapters.agents.headless import Headless, Transcript
from bot.adapters.agents.providers import EVERY_VARIABLE, PROVIDERS, Provider
from bot.domain.agents import Brief, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Program

OFF = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "PROJECT_CONFIG", "CLAUDE_CODE", "EXTERNAL_SKILLS")
QUIET = {f"OPENCODE_DISABLE_{name}": "1" for name in OFF}
# Formatters and language servers would be the repository's own programs.
SETTINGS = {"share": "disabled", "snapshot": False, "formatter": False, "lsp": False}
# No switch stops it from running the plugins and tools in these.
REPOSITORY_FILES = (".opencode", "opencode.json", "opencode.jsonc")
VERSIONS = {"anthropic": "/v1", "google": "/v1beta"}
"""What it wants at the end of an address, and the providers' own libraries do not."""
HOSTS = {
    "anthropic": ("api.anthropic.com",),
    "openai": ("api.openai.com", "chatgpt.com", "auth.openai.com"),
    "google": ("generativelanguage.googleapis.com",),
    "openrouter": ("openrouter.ai",),
    "opencode": ("opencode.ai",),
    "github-copilot": ("*.githubcopilot.com",),
}


class Events(Transcript):
    async def event(self, event: Json) -> None:
        match event:
            case {"type": "step_start"}:
                self.listener.resumable({"id": event["sessionID"]})
                self.finished = False
            case {"type": "text"}:
                self.answer = event["part"]["text"]
                self.listener.said(self.answer)
            case {"type": "tool_use", "part": {"tool": tool, "state": state}}:
                self.listener.turned(tool, state.get("input") or {})
                if "rule" in state.get("error", ""):
                    self.denied.append(f"{tool} {json.dumps(state['input'])}")
            case {"type": "step_finish", "part": step}:
                self.finished = True
                await self.listener.spent(_usage(step))
            case {"type": "error", "error": error}:
                data = error.get("data", {})
                self.error = data.get("message") or json.dumps(error)
                self.end_if_refused(self.error, data.get("statusCode"))

    def complaint(self, line: str) -> None:
        """It waits out a spent quota without an event, and only its log tells."""
        if "stream error" in line:
            self.end_if_refused(line)


def _usage(step: Json) -> Usage:
    tokens, cache = step["tokens"], step["tokens"]["cache"]
    return Usage(
        input_tokens=tokens["input"] + cache["read"] + cache["write"],
        cache_read_tokens=cache["read"],
        cache_write_tokens=cache["write"],
        output_tokens=tokens["output"] + tokens["reasoning"],
        cost_usd=step.get("cost") or None,  # It says 0 for a login, and for a model whose price it lacks.
    )


class OpenCode(Headless):
    login_help = "Run `opencode auth login` as the server's user, or set the key of its model's provider."
    enforces = frozenset({"blocked_commands", "allowed_tools", "max_turns"})
    inherits = EVERY_VARIABLE
    transcript = Events

    def provider(self, model: str | None) -> Provider | None:
        return PROVIDERS.get((model or "").partition("/")[0])

    def login(self) -> Path:
        return self.folder("XDG_DATA_HOME", ".local/share") / "opencode" / "auth.json"

    def program(self, call: Call) -> Program:
        brief, where, gateway = call.brief, call.workspace.where, call.gateway
        model = self.model_with_provider(call)
        provider = model.partition("/")[0]
        settings = SETTINGS | {"enabled_providers": [provider], "permission": self._permissions(brief)}
        if gateway:
            options = {"baseURL": gateway.url + VERSIONS.get(provider, ""), "apiKey": gateway.key}
            settings["provider"] = {provider: {"options": options}}
        argv = [self.executable, "run", "--format", "json", "--auto", "--print-logs", "--log-level", "ERROR"]
        argv += ["--model", model, *(["--session", brief.session["id"]] if brief.session else ["--title", "Task"])]
        return Program(
            [*argv, *(f"--file={where(each)}" for each in call.images), *self.config.trailing],
            QUIET | {"XDG_DATA_HOME": where("state"), "OPENCODE_CONFIG": where("state/settings.json")},
            brief.prompt.encode(),
            call.images | {"state/settings.json": json.dumps(settings).encode()},
            logins={} if gateway else self.shared_login("state/opencode/auth.json"),
            hidden=REPOSITORY_FILES,
            hosts=() if gateway else HOSTS.get(provider, ()),
        )

    def _permissions(self, brief: Brief) -> Json:
        """Of the rules that match, the last one counts."""
        withheld = ("webfetch", "websearch", *(() if brief.writes else ("edit", "bash")))
        rules: Json = dict.fromkeys(withheld, "deny") | dict.fromkeys(self.config.allowed_tools, "allow")
        blocked = {f"{words} *": "deny" for words in brief.blocked_commands}
        return rules | {"bash": {"*": rules.get("bash", "allow")} | blocked}
