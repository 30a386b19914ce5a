"""Writing `config.toml`. Tables are added at its end, and what is there never changes."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.config.agents import BUILT_IN
from bot.config.operator import Config
from bot.domain.values import Problem

OPENING = """\
# Shipmate's settings. Every key is optional, and those that are commented out show their defaults.
# ${NAME} in a string reads the environment, or else a secret stored with `shipmate secret set NAME`.
# After a change, run `shipmate validate` and restart the server.
"""
SHOWN = {
    "server": ("host", "port"),
    "execution": ("max_parallel", "max_runs", "max_review_cycles"),
    "budget": ("run_usd", "day_usd"),
    "review": ("panel",),
    "sandbox": ("backend", "read", "allow_hosts"),
}


def has(path: Path, table: str) -> bool:
    return path.exists() and table in tomllib.loads(path.read_text(encoding="utf-8-sig"))


def begin(path: Path) -> None:
    parts = [OPENING]
    for table, keys in SHOWN.items():
        fields = type(getattr(Config(), table)).model_fields
        lines = [
            f"# {key} = {json.dumps(fields[key].default)}".ljust(30) + f"  # {fields[key].description}" for key in keys
        ]
        parts.append("\n".join([f"[{table}]", *lines, ""]))
    add(path, "\n".join(parts))


def roles(installed: Sequence[str]) -> str:
    lines = [f"# Found here: {', '.join(installed)}. A role may also be `agent:model`, or a list that fails over."]
    lines += ["[roles]", *(f"{role} = {json.dumps(installed[0])}" for role in ("planner", "coder", "reviewer"))]
    return "\n".join([*lines, ""])


def github(page: str, keys: Mapping[str, object]) -> str:
    polled = "" if "webhook_secret" in keys else "# With no `webhook_secret`, Shipmate polls GitHub.\n"
    return f"# The App: {page}\n{polled}[github]\n" + "".join(f"{key} = {json.dumps(keys[key])}\n" for key in keys)


def no_agent() -> str:
    return f"No coding agent is installed. Install one ({', '.join(BUILT_IN)}), or add your own under `[agents]`."


def add(path: Path, text: str) -> None:
    try:
        if not path.exists():
            path.touch(mode=0o600)
        gap = "\n" if path.read_bytes().endswith(b"\n") else "\n\n" * bool(path.stat().st_size)
        with path.open("a", encoding="utf-8") as file:
            file.write(gap + text)
    except OSError as error:
        raise Problem(f"Cannot write `{path}`: {error.strerror}. Add this to it yourself:", text) from None
