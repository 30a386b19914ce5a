"""The agents under test, and a world in which the server finds them on its PATH."""

import json
from dataclasses import dataclass, field

from tests.kit import npm
from tests.kit.model_apis import Says

NODE = "node@24.24.0"
KEY = "made-up-key-0f3a9c1e7b"
WORKSPACE = "/shipmate/workspace"
DONE = Says({"status": "done", "summary": "Wrote the palette.", "question": ""})
APPROVAL = Says({"verdict": "approve", "summary": "It handles the rate limit.", "findings": []})
TASK = {"id": "t1", "title": "Define the palette", "description": "Create t1.txt."}
PLAN = Says({"summary": "One palette.", "questions": [], "tasks": [TASK]})


@dataclass(frozen=True)
class Cli:
    name: str
    package: str
    key: str
    """The variable that holds it."""
    host: str
    shell: str | None = None
    """The name of its shell, for `allowed_tools`."""
    table: dict = field(default_factory=dict)


CLAUDE = Cli("claude-code", "@anthropic-ai/claude-code@2.1.358", "ANTHROPIC_API_KEY", "api.anthropic.com", "Bash")
CODEX = Cli("codex", "@openai/codex@0.177.4", "OPENAI_API_KEY", "api.openai.com")
GEMINI = Cli(
    "gemini",
    "@google/gemini-cli@0.72.0",
    "GEMINI_API_KEY",
    "generativelanguage.googleapis.com",
    "run_shell_command",
    {"model": "gemini-2.5-pro"},
)
OPENCODE = Cli(
    "opencode", "opencode-ai@1.19.5", CLAUDE.key, CLAUDE.host, "bash", {"model": "anthropic/claude-sonnet-4-5"}
)
THROUGH_THE_GATEWAY = {"provider": {"anthropic": {"options": {"baseURL": "{api_url}/v1"}}}}
ACP = Cli(
    "acp",
    OPENCODE.package,
    CLAUDE.key,
    CLAUDE.host,
    table={"kind": "acp", "command": "opencode", "args": ["acp"], "api": "anthropic", **OPENCODE.table}
    | {"env": {"OPENCODE_CONFIG_CONTENT": json.dumps(THROUGH_THE_GATEWAY), "OPENCODE_DISABLE_MODELS_FETCH": "1"}},
)


OPENCLAW = Cli("openclaw", "openclaw@2026.9.6", CLAUDE.key, CLAUDE.host, table=OPENCODE.table)


def installed(cli):
    """The folders of its Node and of its program."""
    node = npm.install(NODE) / ".bin"
    return [str(node), str(npm.install(cli.package, node=node) / ".bin")]


def cast(world, *, key=KEY, table=None, **roles):
    """Gives roles to real agents. The others stay with the scripted one."""
    for role, cli in roles.items():
        server = world.configure(roles={role: cli.name}, agents={cli.name: cli.table | (table or {})})
        server.env["PATH"] = ":".join(dict.fromkeys([*installed(cli), *server.env["PATH"].split(":")]))
        server.env |= {cli.key: key} if key else {}


def replies(world, role):
    """How each finished call of the role ended."""
    found = world.server.query("SELECT reply FROM calls WHERE role = ? AND reply IS NOT NULL ORDER BY id", role)
    return [json.loads(reply) for (reply,) in found]


def tokens(world):
    return world.server.query("SELECT sum(input_tokens), sum(cache_read_tokens), sum(output_tokens) FROM spend")[0]


def stored(world):
    """All that the server has kept or said."""
    rows = [world.server.query(f"SELECT * FROM {table}") for table in ("events", "calls", "steps", "outbox")]
    return f"{rows}\n{world.server.log}"
