"""Claude Code, headless, through its stream of JSON events."""

import json
from pathlib import Path

from bot.adapters.agents.base import Call, CommandLine
from bot.adapters.agents.streams import converse
from bot.adapters.network.gateway import ModelApi
from bot.domain.agents import Reply, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Program

CREDENTIALS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
QUIET = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # Or `@path` in an issue would pull that file into the prompt.
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_TELEMETRY": "1",
}
HEADLESS = ("--print", "--output-format", "stream-json", "--verbose", "--disable-slash-commands")
# The repository's own settings could run hooks and MCP servers.
NOTHING_FROM_THE_REPOSITORY = ("--setting-sources", "user", "--strict-mcp-config")
WRITING = ("--permission-mode", "acceptEdits", "--allowedTools", "Bash")
READING = ("--tools", "Read,Grep,Glob")


class ClaudeCode(CommandLine):
    login_help = "Run `claude auth login` as the server's user, or set `ANTHROPIC_API_KEY`."

    inherits = (*CREDENTIALS, "ANTHROPIC_BASE_URL")

    def api(self, model: str | None) -> ModelApi | None:
        key = self.variables.get("ANTHROPIC_API_KEY") or self.variables.get("ANTHROPIC_AUTH_TOKEN")
        return ModelApi(self.variables.get("ANTHROPIC_BASE_URL", "https://api.anthropic.com"), key) if key else None

    def login(self) -> Path:
        return Path(
            self.environ.get("CLAUDE_CONFIG_DIR") or f"{self.environ.get('HOME', '')}/.claude", ".credentials.json"
        )

    async def talk(self, call: Call) -> Reply:
        brief, workspace, listener = call.brief, call.workspace, call.listener
        result: Json = {}

        async def on_event(event: Json) -> None:
            if event.get("type") == "result":
                result.update(event)
                await listener.spent(_usage(event))

        argv = [self.executable, *HEADLESS, *NOTHING_FROM_THE_REPOSITORY, *(WRITING if brief.writes else READING)]
        argv += ["--json-schema", json.dumps(brief.schema), *(["--model", brief.model] if brief.model else [])]
        env = QUIET | {"CLAUDE_CONFIG_DIR": workspace.where("state")}
        env |= {"ANTHROPIC_BASE_URL": call.gateway.url} if call.gateway else {}
        signs_in = not self.variables.keys() & CREDENTIALS and self.login().is_file()
        logins = {"state/.credentials.json": self.login()} if signs_in else {}
        hosts = () if call.gateway else ("api.anthropic.com", "platform.claude.com")
        program = Program([*argv, *self.config.args], env, brief.prompt.encode(), logins=logins, hosts=hosts)
        ended = await converse(workspace, self.completed(call, program), listener, on_event)

        said = str(result.get("result") or "\n".join(result.get("errors", ())) or ended.stderr)
        denied = [
            f"Denied: {each['tool_name']} {json.dumps(each['tool_input'])}"
            for each in result.get("permission_denials", ())
        ]
        detail = "\n".join([said, *denied])
        # A failure of the API still has the subtype `success`.
        if ended.status == 0 and result and not result.get("is_error"):
            answer = result.get("structured_output")
            return Reply(ending="answered", text=json.dumps(answer) if answer else said, detail=detail)
        status = result.get("api_error_status")
        signed_out = status in (401, 403) or "/login" in said
        return Reply(ending="login" if signed_out else "quota" if status == 429 else "crashed", detail=detail)


def _usage(result: Json) -> Usage:
    used = result.get("usage", {})
    read = sum(used.get(key, 0) for key in ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"))
    return Usage(input_tokens=read, output_tokens=used.get("output_tokens", 0), cost_usd=result.get("total_cost_usd"))
