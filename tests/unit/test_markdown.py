"""The exit to GitHub, checked by parsing what it writes."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.commands.parsing import find_commands
from bot.domain.inert import JOINER
from bot.domain.redaction import Redactor
from bot.messages.blocks import Code, Fold, Graph, Heading, Items, Mention, Output, Prose, Reference, Strong, Table
from bot.messages.markdown import LIMIT, markdown
from tests.unit.properties import seeded, texts

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SECRET = "made-up_secret*value"
MARKUP = ("*", "_", "~~", "[a](b)", "![", "<b>", "<!--", "</details>", "&amp;", "\\", "|", "#", "# ", "> ", "$", "---")
LINES = ("- ", "+ ", "1. ", "===", " ", "    ", "\n", "\n\n", "\r", "\u2028", "\xa0", "a")
ACTIVE = ("@mira", "/build", "/plan: ", "@shipmate stop", "fixes #1", "<!-- shipmate:", SECRET)
plain = texts(*MARKUP, *LINES).map(lambda text: re.sub(f"[`\0{JOINER}]", "", text))
anything = texts(*MARKUP, *LINES, *ACTIVE, "`", "``", "```", "~~~")
PLACES = {
    "line": lambda text: text,
    "heading": Heading,
    "item": lambda text: Items([text, "next"]),
    "cell": lambda text: Table(["a", "b"], [[text, "next"]]),
    "code": Code,
    "code in a cell": lambda text: Table(["a", "b"], [[Code(text), "next"]]),
    "strong": Strong,
    "prose": Prose,
    "output": Output,
    "graph": lambda text: Graph({"t1": text, "t2": "next"}, [("t1", "t2")]),
    "fold": lambda text: Fold(text, ["inside"]),
}


def render(*blocks, **options):
    return markdown(blocks, Redactor([SECRET]), **options)


def tokens(text):
    return [each for block in GITHUB.parse(text) for each in (block.children if block.type == "inline" else [block])]


def shape(text):
    return [each.type for each in tokens(text) if each.type not in ("text", "code_inline")]


def words(text):
    return "".join(each.content for each in tokens(text)).replace(JOINER, "").split()


def test_a_message_of_every_block():
    assert render(
        Heading("Plan"),
        (Mention("mira"), ", see ", Code("a`b"), " and `/build` in ", Reference(3), ". ", Strong("Now.")),
        Prose("One\n- two\n\n~~~py\nx = 1\n~~~"),
        Table(["Task"], [["a|b"]]),
        Graph({"t1": 'Say "hi"', "end": "B"}, [("t1", "end")]),
        Fold("<Log>", [Output("```")]),
        Reference(7, closes=True),
    ).split("\n\n") == [
        "### Plan",
        "@mira, see `` a`b `` and `/build` in #3. **Now.**",
        "One\n- two",
        "```text\nx = 1\n```",
        "| Task |\n| --- |\n| a\\|b |",
        '```mermaid\nflowchart TD\n  n0["Say #34;hi#34;"]\n  n1["B"]\n  n0 --> n1\n```',
        "<details><summary>&lt;Log&gt;</summary>",
        "````text\n```\n````",
        "</details>",
        "Closes #7",
    ]


def test_empty_blocks_leave_nothing():
    empty = ["", Prose(" "), Items([]), Table(["a"], []), Output("\n"), Fold("a", [""]), Code(""), Strong(" ")]
    assert render(*empty) == ""


@pytest.mark.parametrize("place", ["line", "heading", "item", "cell", "code", "output"])
@seeded
@given(text=plain)
def test_text_stays_text_and_reads_as_it_was_written(place, text):
    written, usual = render(PLACES[place](text)), render(PLACES[place]("WORD"))
    if text.strip():
        assert shape(written) == shape(usual)
        assert "".join(words(written)) == "".join(words(usual)).replace("WORD", "".join(text.split()))


@seeded
@given(anything)
def test_prose_is_only_paragraphs_lists_and_code(text):
    allowed = ("paragraph", "bullet_list", "ordered_list", "list_item", "fence", "code_block", "softbreak")
    assert all(kind.startswith(allowed) for kind in shape(render(Prose(text))))


@seeded
@given(st.lists(anything | st.builds(Code, anything), max_size=3))
def test_the_parts_of_a_line_do_not_combine_into_markup(parts):
    assert shape(render(("Start ", *parts))) == shape("Start")


@pytest.mark.parametrize("place", PLACES)
@seeded
@given(text=anything)
def test_no_text_acts_leaks_or_swallows_what_follows(place, text):
    written = render(PLACES[place](text), "The end.")
    shown = "".join(each.content if each.type == "text" else " " for each in tokens(written))
    assert find_commands(written) == []
    assert not re.search(r"(?<![A-Za-z0-9])@\w|\bfixes #1", shown)
    assert "<!-- shipmate:" not in written
    assert SECRET not in "".join(words(written))
    assert GITHUB.render(written).endswith("<p>The end.</p>\n")


@pytest.mark.parametrize("gap", ["\n", "\r", "\u2028", "\x0c", "\n\xa0", "\n   "])
def test_no_kind_of_line_break_lets_a_command_out_of_prose(gap):
    assert find_commands(render(Prose(f"Done.{gap}/build"))) == []


def test_a_secret_is_redacted_before_the_text_is_cut():
    assert "made" not in render(Output(f"{SECRET} " * 1000), limit=3000)


def test_the_longest_text_is_shortened_first():
    written = render("The start.", Output("line\n" * 100_000), Prose("word " * 200), "The end.")
    assert len(written) <= LIMIT
    assert written.count("word") == 200
    assert "characters left out" in written


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("size", "count"), [(3000, 1), (100, 100)], ids=["one huge", "very many"])
def test_a_message_is_within_the_limit_and_keeps_its_end(place, size, count):
    written = render(*[PLACES[place]("<é`" * size)] * count, "Comment `/resume`.", limit=4000)
    assert len(written) <= 4000
    assert GITHUB.render(written).endswith("<p>Comment <code>/resume</code>.</p>\n")
