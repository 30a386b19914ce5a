"""Published text reads the same, and makes nothing happen."""

import pytest
from hypothesis import given

from bot.commands.parsing import find_commands
from bot.domain.inert import JOINER, inert
from tests.unit.properties import seeded, texts


@pytest.mark.parametrize(
    "marked",
    [
        "thanks @|mira and (@|acme/team)",
        "F|ixes #12",
        "c|losed: acme/shop#12",
        "r|esolve https://github.com/acme/shop/issues/12",
        "f|ix GH-12",
        "[|skip ci] [|CI SKIP] [|no ci] [|skip actions]",
        "skip|-checks: true",
        "Co|-authored-by: A\nSigned|-off-by: B",
        "/|build",
        "a\n  /|feedback: use cents",
        "a\r/|lgtm",
        "\xa0/|build",
    ],
)
def test_what_would_act_is_split_by_an_invisible_joiner(marked):
    assert inert(marked.replace("|", "")) == marked.replace("|", JOINER)


@pytest.mark.parametrize(
    "text", ["mira@example.com", "a @ b", "see #12", "fix the prefix #12", "/usr/bin/env", "type /build", "[skip]"]
)
def test_what_would_not_act_is_left_alone(text):
    assert inert(text) == text


@seeded
@given(texts("/build", "/Plan", "@shipmate", " stop", "\n", "\r", " ", "\t", ":", ".", "!", ",", "fixes #1"))
def test_inert_text_reads_the_same_and_holds_no_command(text):
    made = inert(text)
    assert made.replace(JOINER, "") == text.replace(JOINER, "")
    assert find_commands(made) == []
    assert inert(made) == made
