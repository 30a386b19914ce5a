"""A Notion board's columns and cells, each of which is spelt by its type."""

from bot.config.trackers import Notion
from bot.domain.values import Json, Problem

PIECE = 1000  # Half of Notion's limit, in case it counts an emoji as two.
READABLE = ("rich_text", "select", "status", "url", "number")
TYPES = {
    "task": ("title",),
    "status": ("status", "select"),
    "branch": ("rich_text",),
    "pull_request": ("url", "rich_text"),
    "notes": ("rich_text",),
    "blocked_reason": ("rich_text",),
    "cost": ("number", "rich_text"),
}


def checked_types(properties: Json, config: Notion) -> dict[str, str]:
    """By column. No work is taken from a board that could not show what became of it."""
    types = {name: each["type"] for name, each in properties.items()}
    for key, name in config.columns:
        if name not in types and key in ("task", "status", *config.columns.model_fields_set):
            raise Problem(f"The board has no column `{name}`. Add it, or set `notion.columns.{key}`.")
        if name in types and types[name] not in (fitting := TYPES.get(key, READABLE)):
            raise Problem(f"The column `{name}` is of type {types[name]}, and has to be {' or '.join(fitting)}.")
    if status := properties[config.columns.status].get("status"):  # A select makes the options that it lacks.
        for stage, name in config.status_names.items():
            if name not in [each["name"] for each in status["options"]]:
                raise Problem(f"The board has no status `{name}`. Add it, or set `notion.statuses.{stage}`.")
    return types


def text(cell: Json | None) -> str:
    match cell and cell[cell["type"]]:
        case list(pieces):
            return joined(pieces)
        case {"name": str(name)}:
            return name
        case value:
            return "" if value is None else str(value)


def joined(pieces: list[Json]) -> str:
    return "".join(each["plain_text"] for each in pieces).strip()


def written(kind: str, value: str | float | None) -> Json:
    if kind == "rich_text":
        whole = "" if value is None else str(value)
        return {kind: [{"text": {"content": whole[at : at + PIECE]}} for at in range(0, len(whole), PIECE)]}
    return {kind: {"name": value} if kind in ("status", "select") else value}
