"""An agent gets what GitHub displayed, and nothing that it hid."""

import pytest
from hypothesis import given

from bot.domain.visible import printable, visible
from tests.unit.properties import seeded, texts

HIDING = {
    "a comment": "<!-- hidden -->",
    "a comment in a line": "a <!-- hidden --> b",
    "a comment over paragraphs": "<!--\n\nhidden\n\n-->",
    "a comment left open": "<!-- hidden",
    "a comment left open in a tag": "<div><!--\n\nhidden\n\n- hidden",
    "a comment in a quoted list": "> - <!-- hidden -->",
    "an attribute": '<p title="a > hidden">b</p>',
    "an attribute left open": '<div title="a>\n\nhidden',
    "an instruction": "<? hidden ?>",
    "a declaration": "<!HIDDEN hidden>",
    "a picture's text": "![hidden](a.png)",
    "an HTML picture's text": '<img alt="hidden" src="a.png">',
    "a link's title": '[a](b "hidden")',
    "an unused reference": "[//]: # (hidden)",
    "an unused footnote": "[^1]: these words are hidden\nand hidden\n\n    and hidden",
    "a footnote that only a comment cites": "<!-- [^1] -->\n\n[^1]: these words are hidden",
    "a fence's info": "```py hidden\na\n```",
    "a cell too many": "| a |\n|---|\n| b | hidden |",
}


@pytest.mark.parametrize("markdown", HIDING.values(), ids=HIDING)
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_what_github_hides_is_left_out(markdown, newline):
    shown = visible(f"Shown.\n\n{markdown}".replace("\n", newline))
    assert shown.startswith("Shown.")
    assert "hidden" not in shown


KEPT = {
    "prose": "# Dark mode\n\nUse **cents**, *not* ~~floats~~, when a < b & c.",
    "lists": "- [ ] one\n- two\n\n3. three\n4. four",
    "a quote": "> one\n> two",
    "links and pictures": "[the docs](https://example.com/a) ![](a.png)",
    "markup in code": "`<!-- a -->`\n\n```html\n<!-- b -->\n  <p>\n```",
    "a footnote that is cited": "See[^1].\n\n[^1]: these words are shown",
    "other scripts": "機能 café می\u200cشود 👩\u200d💻 ❤\ufe0f",
}


@pytest.mark.parametrize("markdown", KEPT.values(), ids=KEPT)
def test_what_github_shows_is_kept_as_it_was_written(markdown):
    assert visible(markdown) == markdown


def test_tags_go_and_what_they_show_stays():
    folded = "<details><summary>It's a &lt;log&gt;</summary>\n\nline\n\n</details>\n\n| a | b |\n|-|-|\n| | 2 |"
    assert visible(folded) == "It's a <log>\n\nline\n\n| a | b |\n|  | 2 |"


def test_invisible_characters_go_however_they_are_spelt():
    assert visible("a\u200b\u202e\U000e0041\U000e0100\u200d&#x200b;&#xe0041;b") == "ab"
    assert printable("a\0\x1b\ufeff\ud83d\tb") == "a\tb"


def test_emphasis_may_be_nested_thousands_deep():
    markdown = "**" * 1500 + "deep" + "**" * 1500
    assert visible(markdown) == markdown


@seeded
@given(texts("\n", "\n\n", "> ", "- ", "*", "[", "](a)", "<div>", "</div>", "|", "# ", "&amp;"))
def test_a_comment_at_the_start_never_shows_whatever_follows(rest):
    assert "hidden" not in visible(f"<!-- hidden -->{rest}")
