import pytest

from bot.adapters.trackers import adf, notion_cells
from bot.config.operator import Config
from bot.config.parsing import validate
from bot.config.trackers import Notion
from bot.domain.values import Problem

SHARED = {"api_key": "made-up-key", "repo": "acme/shop"}
BOARD = SHARED | {"database_id": "0" * 32}
BAD_SETTINGS = {
    "a status that never leaves the queue": ("notion", BOARD | {"statuses": {"failed": "Queued"}}, "a name of its own"),
    "an unknown status": ("notion", BOARD | {"statuses": {"review": "Look"}}, "'in_review'"),
    "an unknown column": ("notion", BOARD | {"columns": {"note": "Log"}}, "Did you mean `notes`"),
    "an empty key": ("notion", BOARD | {"api_key": ""}, "must not be empty"),
    "no way in": ("linear", SHARED, "`projects`, `query` or both"),
    "nothing to poll": ("linear", SHARED | {"projects": ["ENG"], "poll_seconds": 5}, "needs a `query`"),
    "repositories that nothing names": ("linear", SHARED | {"query": {"a": 1}, "repos": ["a/b"]}, "needs `projects`"),
}
BAD_BOARDS = {
    "no status": ({}, {}, "no column `Status`"),
    "a mapped column is missing": ({"Status": "select"}, {"cost": "Spent"}, "no column `Spent`"),
    "a column that cannot be written": ({"Status": "select", "Cost": "formula"}, {}, "has to be number or rich_text"),
}


def node(kind, *content, **attrs):
    children = [{"type": "text", "text": each} if isinstance(each, str) else each for each in content]
    return {"type": kind} | ({"content": children} if children else {}) | ({"attrs": attrs} if attrs else {})


def item(text, *more):
    return node("listItem", node("paragraph", text), *more)


LINK = {"type": "text", "text": "the spec", "marks": [{"type": "link", "attrs": {"href": "https://example.com/a"}}]}
RICH = {"version": 1} | node(
    "doc",
    node("heading", "Steps", level=2),
    node("paragraph", node("mention", id="1", text="@Support"), " see ", LINK, node("hardBreak"), "first."),
    node("bulletList", item("Open", node("bulletList", item("the cart"))), item("Pay")),
    node("codeBlock", "pay()"),
    node("table", node("tableRow", *(node("tableCell", node("paragraph", each)) for each in "ab"))),
    node("rule"),
    node("blockCard", url="https://example.com/b"),
)


@pytest.mark.parametrize(("table", "keys", "said"), BAD_SETTINGS.values(), ids=BAD_SETTINGS)
def test_a_setting_that_could_not_work_is_refused(table, keys, said):
    with pytest.raises(Problem, match=said):
        validate(Config, {table: keys}, "config.toml")


@pytest.mark.parametrize(("types", "columns", "said"), BAD_BOARDS.values(), ids=BAD_BOARDS)
def test_a_board_that_does_not_fit_is_told_how_to_mend_it(types, columns, said):
    properties = {name: {"type": kind} for name, kind in ({"Task": "title"} | types).items()}
    with pytest.raises(Problem, match=said):
        notion_cells.checked_types(properties, Notion(**BOARD, columns=columns))


def test_a_name_that_two_repositories_share_needs_its_owner():
    config = Notion(**BOARD, repos=["other/shop"])
    assert config.allowed("Other/Shop") == "other/shop"
    with pytest.raises(Problem, match="does not name one of"):
        config.allowed("shop")


def test_a_jira_document_reads_as_text():
    assert adf.text(RICH).splitlines() == [
        *("Steps", "@Support see the spec (https://example.com/a)", "first."),
        *("- Open", "  - the cart", "- Pay", "```", "pay()", "```", "a | b", "https://example.com/b"),
    ]
