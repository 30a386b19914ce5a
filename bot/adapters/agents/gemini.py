"""Google's Gemini CLI."""

import json
from pathlib import Path

from bot.adapters.agents.base import IMAGES, Call
from bot.adapters.agents.headless import Headless, Transcript
from bot.adapters.agents.providers import GOOGLE, Provider
from bot.domain.agents import Brief, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Program

SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "advanced": {"ignoreLocalEnv": True},
    "hooksConfig": {"enabled": False},
    "context": {"fileName": ".shipmate-no-such-file"},  # The prompt has the base's guidance.
}
QUIET = {"GEMINI_CLI_NO_RELAUNCH": "true", "NO_BROWSER": "true"}
REPOSITORY_FILES = (".gemini",)
LOGIN_HOSTS = ("cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com")


class Events(Transcript):
    async def event(self, event: Json) -> None:
        match event:
            case {"type": "init"}:
                self.listener.resumable({"id": event["session_id"]})
            case {"type": "message", "role": "assistant"}:
                self.answer += event["content"]
            case {"type": "tool_use"}:
                self.listener.said(self.answer)
                self.answer = ""
                self.listener.turned(event.get("tool_name", "tool"), event.get("parameters") or {})
            case {"type": "tool_result", "error": {"type": "policy_violation", "message": message}}:
                self.denied.append(message)
            case {"type": "result"}:
                self.finished = True
                self.listener.said(self.answer)
                if event["status"] != "success":
                    self.error = event.get("error", {}).get("message") or event["status"]
                for model, counts in event["stats"]["models"].items():
                    if counts["total_tokens"]:
                        await self.listener.spent(_usage(model, counts))


def _usage(model: str, counts: Json) -> Usage:
    """Its `output_tokens` leaves out thinking, which is paid for."""
    read, written = counts["input_tokens"], counts["total_tokens"] - counts["input_tokens"]
    return Usage(input_tokens=read, cache_read_tokens=counts["cached"], output_tokens=written, model=model)


class Gemini(Headless):
    login_help = "Run `gemini` as the server's user and sign in, or set `GEMINI_API_KEY`."
    enforces = frozenset({"blocked_commands", "allowed_tools", "max_turns"})
    inherits = (*GOOGLE.variables, "GOOGLE_CLOUD_PROJECT")
    transcript = Events

    def provider(self, model: str | None) -> Provider:
        return GOOGLE

    def login(self) -> Path:
        return self.folder("GEMINI_CLI_HOME", "") / ".gemini" / "oauth_creds.json"

    def program(self, call: Call) -> Program:
        brief, where, gateway = call.brief, call.workspace.where, call.gateway
        auth = {"security": {"auth": {"selectedType": "gemini-api-key" if gateway else "oauth-personal"}}}
        files = call.images | {
            "state/.gemini/settings.json": json.dumps(SETTINGS | auth).encode(),
            "state/.gemini/policies/shipmate.toml": self._policy(brief).encode(),
        }
        argv = [self.executable, "--output-format", "stream-json", "--skip-trust"]
        argv += ["--approval-mode", "yolo" if brief.writes else "default"]
        argv += ["--model", brief.model] if brief.model else []
        argv += ["--resume", brief.session["id"]] if brief.session else []
        argv += ["--include-directories", where(IMAGES)] if brief.images else []
        return Program(
            [*argv, *self.config.trailing],
            QUIET | {"GEMINI_CLI_HOME": where("state")} | ({"GEMINI_API_KEY": gateway.key} if gateway else {}),
            call.prompt_naming_images.encode(),
            files,
            logins={} if gateway else self.shared_login("state/.gemini/oauth_creds.json"),
            hidden=REPOSITORY_FILES,
            hosts=() if gateway else LOGIN_HOSTS,
        )

    def _policy(self, brief: Brief) -> str:
        rules: list[Json] = [
            {"toolName": ["enter_plan_mode", "exit_plan_mode"], "decision": "deny", "priority": 100},
            *({"toolName": each, "decision": "allow", "priority": 200} for each in self.config.allowed_tools),
            *(
                {"toolName": "run_shell_command", "commandPrefix": words, "decision": "deny", "priority": 300}
                for words in brief.blocked_commands
            ),
        ]
        return "".join(
            "[[rule]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in rule.items()) for rule in rules
        )
