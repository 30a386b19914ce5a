"""Claude Code, headless, through its stream of JSON events."""

import json
from pathlib import Path

from bot.adapters.agents.base import CommandLine, converse
from bot.domain.agents import Brief, Reply, Usage
from bot.domain.values import Json
from bot.ports.agents import Listener
from bot.ports.workspaces import Program, Workspace

CREDENTIALS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
INHERITED = (*CREDENTIALS, "ANTHROPIC_BASE_URL")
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

    @property
    def variables(self) -> dict[str, str]:
        return {name: self.environ[name] for name in INHERITED if self.environ.get(name)} | self.config.env

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply:
        result: Json = {}

        async def on_event(event: Json) -> None:
            if event.get("type") == "result":
                result.update(event)
                await listener.spent(_usage(event))

        argv = [self.executable, *HEADLESS, *NOTHING_FROM_THE_REPOSITORY, *(WRITING if brief.writes else READING)]
        argv += ["--json-schema", json.dumps(brief.schema), *(["--model", self.model] if self.model else [])]
        env = QUIET | self.environment(brief) | {"CLAUDE_CONFIG_DIR": workspace.state}
        program = Program([*argv, *self.config.args], env, brief.prompt.encode(), self._logins())
        ended = await converse(workspace, program, listener, on_event)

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

    def _logins(self) -> dict[str, Path]:
        folder = self.environ.get("CLAUDE_CONFIG_DIR") or f"{self.environ.get('HOME', '')}/.claude"
        login = Path(folder, ".credentials.json")
        return {login.name: login} if login.is_file() and not self.variables.keys() & CREDENTIALS else {}


def _usage(result: Json) -> Usage:
    used = result.get("usage", {})
    read = sum(used.get(key, 0) for key in ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"))
    return Usage(input_tokens=read, output_tokens=used.get("output_tokens", 0), cost_usd=result.get("total_cost_usd"))
