"""Printing runs. Colour goes only to a terminal, and never under NO_COLOR."""

import json
import os
import re
from collections.abc import Sequence
from typing import Any

import click

Json = dict[str, Any]
WORKING = ("queued", "planning", "building", "iterating")
COLOURS = {
    **dict.fromkeys((*WORKING, "running"), "cyan"),
    **dict.fromkeys(("awaiting_approval", "blocked", "paused"), "yellow"),
    **dict.fromkeys(("awaiting_feedback", "done"), "green"),
    "failed": "red",
}
TASK_COLUMNS = ("TASK", "STATE", "TIME", "COST", "TITLE")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the API's JSON, and nothing else.")


def styled(text: str, **style: Any) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, **style)


def one_line(text: object) -> str:
    """A title is somebody else's, and must not steer the terminal."""
    return re.sub(r"[\x00-\x20\x7f-\x9f\u202a-\u202e\u2066-\u2069]+", " ", "" if text is None else str(text)).strip()


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    cells = [list(header), *([one_line(cell) or "-" for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]

    def shown(row: list[str]) -> str:
        padded = [*map(str.ljust, row[:-1], widths), row[-1]]
        return "  ".join(
            styled(each, fg=COLOURS[cell]) if cell in COLOURS else each for cell, each in zip(row, padded, strict=True)
        )

    return "\n".join([styled(shown(cells[0]), bold=True), *map(shown, cells[1:])])


def dollars(amount: float | None) -> str:
    return "" if amount is None else f"${amount:,.2f}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.0f}s" if seconds < 60 else f"{seconds // 60:.0f}m {seconds % 60:02.0f}s"


def for_the_shell(text: str, run_id: str) -> str:
    """The bot names its commands as they are typed in a thread."""
    return re.sub(r"`/([a-z]+)(?=[ `])", lambda found: f"`shipmate {found[1]} {run_id}", text)


def listing(runs: Sequence[Json]) -> str:
    def tasks(run: Json) -> str:
        return f"{sum(each['state'] == 'done' for each in run['tasks'])}/{len(run['tasks'])}" if run["tasks"] else ""

    rows = [[run["id"], run["state"], tasks(run), dollars(run["cost_usd"]), run["repo"], run["title"]] for run in runs]
    return table(["ID", "STATE", "TASKS", "COST", "REPO", "TITLE"], rows)


def summary(run: Json, report: Json) -> str:
    facts = {
        "repo": run["repo"] + (f"#{run['issue']}" if run["issue"] else ""),
        "branch": run["branch"] and f"{run['branch']}, on {report['base_branch']}",
        "pull": report["pr_url"],
        "proof": run["proof"] and run["proof"].replace("_", " "),
        "risk": run["risk"],
        "cost": report["cost"].removeprefix("cost "),
    }
    state = styled(run["state"], fg=COLOURS.get(run["state"]))
    lines = [f"{styled(run['id'], bold=True)}  {state}  {one_line(run['title'])}"]
    lines += [f"{name:<7}{one_line(value)}" for name, value in facts.items() if value]
    parts = ["\n".join(lines)]
    if run["tasks"]:
        parts.append(table(TASK_COLUMNS, task_rows(run, report)))
    return "\n\n".join([*parts, *(report["notices"] or [report["status"]])])


def task_rows(run: Json, report: Json, age: float = 0) -> list[list[str]]:
    """`age` is that of the report. The clocks of tasks at work have run on since."""
    rows = []
    for task in run["tasks"]:
        now = report["activity"].get(task["id"], {})
        doing, seconds = now.get("doing"), now.get("seconds")
        time = duration(seconds + age if doing and seconds is not None else seconds)
        rows.append([task["id"], doing or task["state"], time, dollars(now.get("cost_usd")), task["title"]])
    return rows


def told(event: Json) -> list[str]:
    """The lines of an event that a person follows. An agent's JSON is for its adapter, which retells it."""
    if event["kind"] == "tool":
        return [one_line(event["text"])]
    lines = event["text"].splitlines() if event["kind"] in ("said", "stdout", "medic", "quota") else []
    return [line for line in lines if line.strip() and not line.lstrip().startswith(("{", "```"))]


def event_lines(event: Json) -> str:
    place = styled(one_line(event["path"]) or "run", dim=True)
    return "\n".join(
        f"{event['at'][11:19]} {place} {event['kind']}: {line}" for line in event["text"].splitlines() or [""]
    )


def harmless(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)
