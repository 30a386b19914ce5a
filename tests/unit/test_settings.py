"""A repository's own file, as people write and save it, under the operator's settings."""

from contextlib import suppress

import pytest
from hypothesis import given

from bot.config.operator import Config
from bot.config.repository import FILES, settings_for
from bot.domain.settings import RepoSettings
from bot.domain.values import Problem
from tests.unit.properties import seeded, texts

WRITTEN = (
    "# Café\nsetup: |\n  echo déjà\n  echo vu\ngates:\n  tést: make test\n  lint: {run: make, timeout_seconds: 5}\n"
)


def settings(content, **operator):
    return settings_for(
        Config(**operator), "acme/shop", {FILES[0]: content if isinstance(content, bytes) else content.encode()}
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_it_reads_the_same_however_it_was_saved(encoding, newline):
    found = settings(WRITTEN.replace("\n", newline).encode(encoding))
    assert found.setup == "echo déjà\necho vu\n"
    assert {name: (gate.run, gate.seconds) for name, gate in found.gates.items()} == {
        "tést": ("make test", 1800),
        "lint": ("make", 5),
    }


@pytest.mark.parametrize("content", ["", "# Nothing yet.\n", "---\n"])
def test_an_empty_file_is_like_none(content):
    assert settings(content) == settings_for(Config(), "acme/shop", {})


def test_words_and_dates_stay_words_and_anchors_work():
    found = settings("base_branch: 2027-01-02\nsquash: no\ngates:\n  on: &a {run: yes}\n  no: {<<: *a}")
    assert (found.base_branch, found.squash) == ("2027-01-02", False)
    assert {name: gate.run for name, gate in found.gates.items()} == {"on": "yes", "no": "yes"}


MISTAKES = {
    "a key": ("gate: {}", "`gate` is not a setting. Did you mean `gates`?"),
    "a gate's key": ("gates: {test: {run: a, timeout: 1}}", "Did you mean `timeout_seconds`?"),
    "a key twice": ("setup: a\nsetup: b", "line 2: `setup` stands twice"),
    "a gate twice": ("gates:\n  test: a\n  'test': b", "line 3: `test` stands twice"),
    "a gate with no command": ("gates:\n  test:", "`gates.test`: give a gate either `run` or `ci`"),
    "a branch that reads as a number": ("base_branch: 1.10", "`base_branch`: Input should be a valid string"),
    "paths that only exclude": ("gates: {test: {run: a, paths: ['!docs/']}}", "would never run"),
    "a shell's braces": ("gates: {test: {run: a, paths: ['*.{ts,tsx}']}}", "`*.{ts,tsx}` would match nothing"),
    "a list": ("- setup", "keys with values"),
    "inference that would not happen": ("infer: true\nsetup: make", "Nothing is inferred"),
    "a tab": ("gates:\n\ttest: a", "line 2"),
    "two documents": ("setup: a\n---\nsetup: b", "line 2"),
    "a Python object": ("setup: !!python/name:os.getcwd", "line 1"),
    "a number that is none": ("\nsetup: 0x_", "line 2: this is not a valid int"),
    "a tag that does not fit": ("gates: !!map a", "line 1"),
    "nested without end": ("- " * 5000, "nested too deeply"),
    "a control character": ("setup: \x1b[0m", "control character"),
    "Windows-1252": (WRITTEN.encode("cp1252"), "not UTF-8"),
}


@pytest.mark.parametrize(("content", "said"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_file(content, said):
    with pytest.raises(Problem) as raised:
        settings(content)
    assert said in raised.value.text
    assert FILES[0] in raised.value.text


def test_a_pattern_may_start_as_a_path_does():
    gate = settings("gates: {web: {run: a, paths: ['./web/**', '!./web/docs/**']}}").gates["web"]
    assert [gate.applies_to([each]) for each in ("web/a.ts", "web/docs/a.md", "api/web/a.py")] == [True, False, False]


def test_two_files_are_a_mistake():
    with pytest.raises(Problem, match="Keep one"):
        settings_for(Config(), "acme/shop", dict.fromkeys(FILES, b""))


def test_a_repository_can_tighten_the_operators_limits_and_not_loosen_them():
    found = settings("max_parallel: 99\nmax_review_cycles: 1")
    assert (found.max_parallel, found.max_review_cycles) == (3, 1)


def test_the_operators_keys_win_and_protected_paths_add_up():
    repos = {"Acme/Shop": {"setup": "theirs", "protected_paths": ["b"]}, "acme/other": {"squash": False}}
    found = settings("setup: own\nbase_branch: dev\nprotected_paths: [a]", repos=repos)
    assert (found.setup, found.base_branch, found.protected_paths, found.squash) == ("theirs", "dev", ["a", "b"], True)


@seeded
@given(
    texts("setup: ", "gates: ", "\n", "  ", "- ", "? ", "{", "}", "[", "]", "&a ", "*a", "<<: ", "!!bool ", "1", "=")
)
def test_any_file_gives_a_problem_or_settings_that_can_be_stored(content):
    with suppress(Problem):
        found = settings(content)
        assert RepoSettings.model_validate_json(found.model_dump_json()).plain() == found.plain()


def test_a_repositorys_hosts_need_a_sandbox():
    with pytest.raises(ValueError, match="would limit nothing in acme/shop"):
        Config(sandbox={"backend": "none"}, repos={"acme/shop": {"allow_hosts": ["example.com"]}})
