"""Which comments hold a command, and what its options are."""

import pytest
from hypothesis import given

from bot.commands.parsing import Typed, find_commands, split_options
from bot.commands.table import meant
from bot.domain.values import Problem
from tests.unit.properties import seeded, texts

COMMANDS = {
    "alone": ("/build", Typed("build", "", False)),
    "in capitals, among spaces": ("  /BUILD  ", Typed("build", "", False)),
    "a paragraph after CRLF": (
        "/feedback\r\n\r\nUse cents, not floats",
        Typed("feedback", "Use cents, not floats", False),
    ),
    "below some prose": ("Looks good.\n/build now\nplease", Typed("build", "now\nplease", False)),
    "below a quote": ("> /plan\n\n/build", Typed("build", "", False)),
    "below a fence": ("```\n/plan\n```\n/build", Typed("build", "", False)),
    "with code in its text": ("/feedback use\n```\n/stop\n```", Typed("feedback", "use\n```\n/stop\n```", False)),
    "with a colon": ("/feedback: use cents", Typed("feedback", "use cents", False)),
    "with a no-break space": ("/plan\xa0smaller", Typed("plan", "smaller", False)),
    "by our name": ("/shipmate plan smaller", Typed("plan", "smaller", True)),
    "by a mention": ("@Shipmate, /stop", Typed("stop", "", True)),
    "our name alone": ("@shipmate", Typed("help", "", True)),
}


@pytest.mark.parametrize(("comment", "typed"), COMMANDS.values(), ids=COMMANDS)
def test_a_command_is_found(comment, typed):
    assert find_commands(comment) == [typed]


NOT_COMMANDS = {
    "quoted": "> /build\n\nWhy did this take so long?",
    "running on from a quote": "> You said\n/build",
    "in a sentence": "see docs/build, or type /build",
    "a path": "/build/output.log is empty",
    "fenced": "```\n/build\n```",
    "fenced with tildes and CRLF": "~~~sh\r\n/build\r\n~~~",
    "in a fence left open": "```\n/build",
    "in a fence in a list": "- Type:\n  ```\n  /build\n  ```",
    "indented as code": "Type:\n\n    /build",
    "inline code": "`/build`",
    "inline code over lines": "`type\n/build now\n` there",
    "an HTML comment": "<!--\n/build\n-->",
    "an HTML comment in a paragraph": "Hello <!--\n/build\n-->",
    "preformatted HTML": "<pre>\n\n/build\n</pre>",
    "a link's title": '[a](b "\n/build\n")',
    "a picture's text": "![\n/build\n](a.png)",
    "hidden, with entities that spell the parser's flag": "<!--\n/build\n-->\n\n&#xe000;5&#xe000;",
    "another account": "@shipmates plan",
}


@pytest.mark.parametrize("comment", NOT_COMMANDS.values(), ids=NOT_COMMANDS)
def test_no_command_is_found(comment):
    assert find_commands(comment) == []


@pytest.mark.parametrize(
    ("name", "command"),
    [("build", "build"), ("biuld", "build"), ("feedbak", "feedback"), ("builder", None), ("lgtm", None), ("", None)],
)
def test_a_slip_of_the_finger_is_ours_and_another_word_is_not(name, command):
    assert getattr(meant(name), "name", None) == command


def test_a_comment_of_nothing_but_commands_is_not_copied_for_each():
    assert sum(len(each.text) for each in find_commands("/a\n" * 2000)) < 100 * 6000


@seeded
@given(texts("/build", "@shipmate plan", "\n", "\r\n", " ", "`", "<!--", "-->", "- "))
def test_quoting_a_comment_never_repeats_its_command(comment):
    quoted = "\n".join(f"> {line}" for line in comment.replace("\r", "\n").split("\n"))
    assert find_commands(f"{quoted}\n\nWhy?") == []


KNOWN = ("base", "coder")
OPTIONS = {
    "none": ("keep it small", "keep it small", {}),
    "before the text": ("--base dev --coder=mine keep it small", "keep it small", {"base": "dev", "coder": "mine"}),
    "after the text": ("keep it small --base dev", "keep it small", {"base": "dev"}),
    "with a phone's dash": ("\u2014base dev", "", {"base": "dev"}),
    "in any letter case": ("--BASE Dev --Coder=mine", "", {"base": "Dev", "coder": "mine"}),
    "in quotes": ('--base "dev" --coder `mine`', "", {"base": "dev", "coder": "mine"}),
    "any branch": ("--base feat(ui)+機能/#41@q3", "", {"base": "feat(ui)+機能/#41@q3"}),
    "another program's": ("add a --verbose flag", "add a --verbose flag", {}),
    "another program's, after ours": ("--base dev add --verbose", "add --verbose", {"base": "dev"}),
    "in code": ("`--base dev` --should work", "`--base dev` --should work", {}),
    "on a later line": ("see\n--base dev", "see\n--base dev", {}),
}


@pytest.mark.parametrize(("typed", "text", "options"), OPTIONS.values(), ids=OPTIONS)
def test_options_are_taken_from_the_text(typed, text, options):
    assert split_options(typed, KNOWN) == (text, options)


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("--base", "`--base` needs a value"),
        ("--base --coder mine", "`--base` needs a value"),
        ("--bsae dev", r"Did you mean `--base`\?"),
        ("--base dev  --codr mine", r"Did you mean `--coder`\?"),
        ("--quickly", "There are: `--base`, `--coder`"),
    ],
)
def test_a_mistaken_option_is_refused_with_the_mend(typed, mend):
    with pytest.raises(Problem, match=mend):
        split_options(typed, KNOWN)


def test_a_command_without_options_keeps_all_its_text():
    assert split_options("--base is misspelt", ()) == ("--base is misspelt", {})
