"""The reference pages' tables, which follow their `<!-- table: NAME -->` lines."""

import json
import re
from pathlib import Path

from bot.commands.table import COMMANDS, OPTIONS
from bot.config import agents, budget, lessons, operator, slack, trackers
from bot.domain import settings

PAGES = [Path(__file__).parents[1] / "docs" / name for name in ("commands.md", "settings.md")]
MODELS = {
    "server": operator.Server,
    "github": operator.GitHub,
    "slack": slack.Slack,
    "channels": slack.Channel,
    "notion": trackers.Notion,
    "columns": trackers.Columns,
    "jira": trackers.Jira,
    "linear": trackers.Linear,
    "trackers": trackers.TrackerConfig,
    "issue_trackers": trackers.IssueTracker,
    "roles": agents.Roles,
    "agents": agents.AgentConfig,
    "execution": operator.Execution,
    "review": operator.Review,
    "lessons": lessons.Lessons,
    "budget": budget.Budget,
    "tiers": budget.Tier,
    "prices": budget.Price,
    "sandbox": operator.Sandbox,
    "repos": operator.Repo,
    "repository": settings.RepoSettings,
    "gates": settings.Gate,
    "services": settings.Service,
}


def rows(name):
    if name == "commands":
        return [("Command", "Does"), *((f"`{each.usage}`", each.summary) for each in COMMANDS.values())]
    if name == "options":
        return [
            ("Option", "For", "Means"),
            *((f"`--{key} {value}`", _taking(key), meaning) for key, (value, meaning) in OPTIONS.items()),
        ]
    model = MODELS[name]
    fields = {key: each for key, each in model.model_fields.items() if key in vars(model)["__annotations__"]}
    return [
        ("Key", "Default", "Means"),
        *((f"`{key}`", _default(each), each.description) for key, each in fields.items()),
    ]


def _taking(option):
    return ", ".join(f"`/{name}`" for name, each in COMMANDS.items() if option in each.options)


def _default(field):
    if field.is_required():
        return "required"
    return (
        ""
        if field.default in (None, [], {}) or len(shown := json.dumps(field.default, default=dict)) > 50
        else f"`{shown}`"
    )


def fresh(page):
    def table(found):
        header, *body = rows(found[1])
        lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (header, *body)]
        return "\n".join([f"<!-- table: {found[1]} -->", lines[0], "|---" * len(header) + "|", *lines[1:], ""])

    return re.sub(r"<!-- table: (\w+) -->\n(?:\|.*\n)*", table, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(fresh(each), encoding="utf-8")
