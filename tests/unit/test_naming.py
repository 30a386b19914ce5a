"""Any title gives a branch that git takes, and a subject that people can read."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.naming import branch_name, subject
from tests.unit.properties import seeded, texts

titles = texts("..", ".lock", "@{", "/", "-", " ", "\n", "~^:?*[\\", "é", "機能", "word" * 12, "fix: ", "feat(", ".")

BRANCHES = {
    "plain": ("Add dark mode", [], "shipmate/7-add-dark-mode"),
    "accents": ("Café: déjà vu?", [], "shipmate/7-cafe-deja-vu"),
    "no Latin letter": ("機能 🎉", [], "shipmate/7"),
    "shell and git syntax": ("$(rm x) ../a.lock", [], "shipmate/7-rm-x-a-lock"),
    "cut at a dash": ("a" * 47 + " b", [], "shipmate/7-" + "a" * 47),
    "a third run": ("A", ["shipmate/7-a", "shipmate/7-a-2"], "shipmate/7-a-3"),
    "a folder of that name": ("A", ["shipmate/7-a/b"], "shipmate/7-a-2"),
    "a branch named like the prefix": ("A", ["shipmate"], "shipmate-7-a"),
    "a longer name is no clash": ("A", ["shipmate/7-ab", "ship"], "shipmate/7-a"),
}


@pytest.mark.parametrize(("title", "taken", "name"), BRANCHES.values(), ids=BRANCHES)
def test_a_branch_is_named(title, taken, name):
    assert branch_name("shipmate/", 7, title, taken) == name


@seeded
@given(st.sampled_from(["shipmate/", "", "bot-", "a/é/"]), titles)
def test_git_takes_every_name_and_its_successor(prefix, title):
    first = branch_name(prefix, 7, title, [])
    second = branch_name(prefix, 7, title, [first, "a"])
    assert first != second
    for name in (first, second):
        assert subprocess.run(["git", "check-ref-format", f"refs/heads/{name}"]).returncode == 0, name


@pytest.mark.parametrize(
    ("title", "conventional", "simple"),
    [
        ("Add dark mode.", "feat: add dark mode", "Add dark mode"),
        ("Handle an\nempty cart", "fix: handle an empty cart", "Handle an empty cart"),
        ("Add unit tests for tax", "test: add unit tests for tax", "Add unit tests for tax"),
        ("Fixtures for tax", "feat: fixtures for tax", "Fixtures for tax"),
        ("API keys expire", "feat: API keys expire", "API keys expire"),
        ("fix(cart)!: round once", "fix(cart)!: round once", "Round once"),
        (" ... ", "feat: update", "Update"),
    ],
)
def test_a_subject_follows_the_style(title, conventional, simple):
    assert (subject(title, "conventional"), subject(title, "simple")) == (conventional, simple)


@seeded
@given(titles, st.sampled_from(["conventional", "simple"]))
def test_a_subject_is_one_short_line(title, style):
    (line,) = subject(title, style).splitlines()
    assert 0 < len(line) <= 100
