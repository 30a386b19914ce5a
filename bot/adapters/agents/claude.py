"""Claude Code."""

import base64
import json
from pathlib import Path

from bot.adapters.agents.base import Call, Refused
from bot.adapters.agents.headless import Headless, Transcript
from bot.adapters.agents.providers import ANTHROPIC, Provider
from bot.adapters.network.metering import usage_of
from bot.domain.agents import Brief, Reply
from bot.domain.values import Json
from bot.ports.workspaces import Program

TOKEN = "CLAUDE_CODE_OAUTH_TOKEN"
QUIET = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # Or `@path` in an issue would pull that file into the prompt.
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_TELEMETRY": "1",
}
HEADLESS = ("--print", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
# The repository's own settings could run hooks and MCP servers.
NOTHING_FROM_THE_REPOSITORY = ("--setting-sources", "user", "--strict-mcp-config", "--disable-slash-commands")
READING = ("Read", "Grep", "Glob")


class Events(Transcript):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._messages: set[str] = set()
        self._resets_at: float | None = None

    async def event(self, event: Json) -> None:
        match event:
            case {"type": "system", "subtype": "init"}:
                self.listener.resumable({"id": event["session_id"]})
            case {"type": "system", "subtype": "api_retry", "error_status": 401} if event["attempt"] > 1:
                # The first may be a token that it is about to refresh.
                raise Refused(Reply(ending="login", detail=f"401 {event.get('error')}"))
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected"} as limit}:
                self._resets_at = limit.get("resetsAt")
            case {"type": "assistant", "message": message} if not event.get("error"):
                await self._message(message)
            case {"type": "result"}:
                await self._result(event)

    async def _message(self, message: Json) -> None:
        for block in message["content"]:
            if block["type"] == "tool_use" and block["name"] != "StructuredOutput":
                self.listener.turned(block["name"], block.get("input") or {})
            elif block["type"] == "text":
                self.listener.said(block["text"])
        if message["id"] not in self._messages:  # Each block of a message is an event, with the same usage.
            self._messages.add(message["id"])
            await self.listener.spent(usage_of(message["usage"], message.get("model")), "messages")

    async def _result(self, result: Json) -> None:
        said = str(result.get("result") or "\n".join(result.get("errors", ())))
        self.finished, answer = True, result.get("structured_output")
        self.answer = json.dumps(answer) if answer else said
        self.denied = [
            f"{each['tool_name']} {json.dumps(each['tool_input'])}" for each in result.get("permission_denials", ())
        ]
        # A failure of the API still has the subtype `success`.
        self.error = (said or result["subtype"]) if result.get("is_error") else ""

        # The cost runs on over resumes. After a call that was cut short, what it runs on from is not known.
        total, before = result.get("total_cost_usd"), self.earlier.get("cost") if self.earlier else 0
        cost = total - before if total and before is not None and total >= before else None
        usage = usage_of(result["usage"], next(iter(result.get("modelUsage", ())), None))
        self.listener.resumable({"id": result["session_id"], "cost": total})
        if usage.input_tokens or cost:
            await self.listener.spent(usage.model_copy(update={"cost_usd": cost}), "total")

        if self.error and self._resets_at:
            raise Refused(Reply(ending="quota", detail=said, resets_at=self._resets_at))
        self.end_if_refused(self.error, result.get("api_error_status"))


class ClaudeCode(Headless):
    login_help = "Run `claude auth login` as the server's user, or set `ANTHROPIC_API_KEY`."
    enforces = frozenset({"blocked_commands", "allowed_tools", "max_turns"})
    inherits = (*ANTHROPIC.variables, TOKEN)
    transcript = Events

    def provider(self, model: str | None) -> Provider:
        return ANTHROPIC

    def login(self) -> Path:
        return self.folder("CLAUDE_CONFIG_DIR", ".claude") / ".credentials.json"

    def program(self, call: Call) -> Program:
        brief = call.brief
        argv = [self.executable, *HEADLESS, *NOTHING_FROM_THE_REPOSITORY, *self._permissions(brief)]
        argv += ["--json-schema", json.dumps(brief.schema), *(["--model", brief.model] if brief.model else [])]
        argv += ["--resume", brief.session["id"]] if brief.session else []
        env = QUIET | {"CLAUDE_CONFIG_DIR": call.workspace.where("state")}
        if call.gateway:
            return Program([*argv, *self.config.trailing], env, _message(brief))
        token = {TOKEN: self.variables[TOKEN]} if TOKEN in self.variables else {}
        logins = {} if token else self.shared_login("state/.credentials.json")
        hosts = ("api.anthropic.com", "platform.claude.com")
        return Program([*argv, *self.config.trailing], env | token, _message(brief), logins=logins, hosts=hosts)

    def _permissions(self, brief: Brief) -> list[str]:
        allowed = [*(["Bash"] if brief.writes else READING), *self.config.allowed_tools]
        denied = [f"Bash({words}:*)" for words in brief.blocked_commands]
        rules = ["--settings", json.dumps({"permissions": {"allow": allowed, "deny": denied}})]
        if brief.writes:
            return [*rules, "--permission-mode", "acceptEdits"]
        return [*rules, "--permission-mode", "dontAsk", "--tools", ",".join(each.split("(")[0] for each in allowed)]


def _message(brief: Brief) -> bytes:
    sources = (
        {"type": "base64", "media_type": each.media_type, "data": base64.b64encode(each.data).decode()}
        for each in brief.images
    )
    content = [*({"type": "image", "source": each} for each in sources), {"type": "text", "text": brief.prompt}]
    return json.dumps({"type": "user", "message": {"role": "user", "content": content}}).encode() + b"\n"
