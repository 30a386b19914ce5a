"""The built-in workflows and prompts."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bot.config.parsing import load_yaml, validate
from bot.domain.workflow import Workflow

LIBRARY = Path(__file__).parents[1] / "library"


@cache
def workflow(name: str) -> Workflow:
    """Its `on` may be the name of another workflow, whose handlers it then shares."""
    path = LIBRARY / "workflows" / f"{name}.yml"
    data = load_yaml(path.read_bytes(), path.name)
    borrowed = {"on": workflow(data["on"]).on} if isinstance(data.get("on"), str) else {}
    return validate(Workflow, data | borrowed, path.name)


@cache
def briefs() -> dict[str, str]:
    return dict(load_yaml((LIBRARY / "briefs.yml").read_bytes(), "briefs.yml"))


def _tagged(text: str, tag: str) -> str:
    """Other people's text, in a tag that it cannot close."""
    while re.search(rf"</\s*{tag}\s*>", text, re.IGNORECASE):
        tag += "_"
    return f"<{tag}>\n{text.strip()}\n</{tag}>"


PROMPTS = ImmutableSandboxedEnvironment(
    loader=FileSystemLoader(LIBRARY / "prompts"), undefined=StrictUndefined, trim_blocks=True, auto_reload=False
)
PROMPTS.filters |= {"tagged": _tagged, "tojson_text": lambda value: json.dumps(value, ensure_ascii=False, indent=1)}


def prompt(name: str, **variables: Any) -> str:
    return PROMPTS.get_template(f"{name}.md").render(variables).strip() + "\n"
