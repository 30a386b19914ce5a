"""Finding an agent's answer in whatever it printed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.answers import Report, Review, Unreadable, read, storable
from bot.domain.plan import Plan
from tests.unit.properties import seeded, texts

YES, NO = '{"verdict": "approve"}', '{"verdict": "request_changes"}'
USAGE = '{"usage": {"cost_usd": 0.01}}'


def with_finding(severity):
    return json.dumps({"verdict": "approve", "findings": [{"severity": severity, "message": "Too dark."}]})


READABLE = {
    "bare": (YES, True),
    "fenced, with prose around it": (f"Here it is.\n```json\n{YES}\n```\nAnything else?", True),
    "over several lines with CRLF": ('{\r\n  "verdict": "approve"\r\n}\r\n', True),
    "before a usage line": (f"{YES}\n{USAGE}", True),
    "after braces in prose": (f'if (a) {{ b }} and {{"x" then {YES}', True),
    "before braces in prose": (f'{YES} as in {{"dark", "light"}}', True),
    "after a broken draft": (f'{{"verdict": "request_changes",, }} I mean:\n{YES}', True),
    "with a raw line break in a string": ('{"verdict": "approve", "summary": "a\nb"}', True),
    "with keys of its own": ('{"verdict": "approve", "confidence": 0.9}', True),
    "after a long output": ('{"step": 1} {"oops\n' * 2000 + YES, True),
    "the last of two": (f"{YES}\n{NO}", False),
    "not one that it quotes": (json.dumps({"verdict": "request_changes", "summary": YES}), False),
    "a minor finding does not block": (with_finding("minor"), True),
    "a blocking finding outweighs the verdict": (with_finding("blocking"), False),
}


@pytest.mark.parametrize(("output", "approves"), READABLE.values(), ids=READABLE)
def test_a_review_is_read(output, approves):
    assert read(Review, output).approves is approves


UNREADABLE = {
    "nothing": ("", "no JSON object"),
    "prose": ("LGTM, I approve", "no JSON object"),
    "usage alone": (USAGE, "no JSON object"),
    "another verdict": ('{"verdict": "lgtm"}', "verdict"),
    "another severity": (with_finding("major"), "findings.0.severity"),
    "another object last": (YES + ' {"done": true}', "verdict"),
    "wrapped": (f'{{"example": {YES}}}', "verdict"),
    "cut short after an example": (f'{YES}\n{{"verdict": "request_ch', "broken"),
    "cut short at its first key": (f'{YES}\n{{"verdict"', "broken"),
    "broken, with a key of its own first": (f'{YES}\n{{"notes": "a "b" c", "verdict": "request_changes"}}', "broken"),
    "broken before a whole finding": ('{"verdict": "approve" "findings": [{"message": "a"}]}', "broken"),
    "broken around an approval": (f'{{"verdict": "request_changes", "summary": "a "b" prints {YES}"}}', "broken"),
    "a number without end": ('{"verdict": "approve", "n": ' + "1" * 5000 + "}", "too long"),
    "nested without end": ('{"a":' * 100_000, "too deeply"),
}


@pytest.mark.parametrize(("output", "reason"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_cannot_be_read_approves_nothing_and_says_why(output, reason):
    with pytest.raises(Unreadable, match=reason):
        read(Review, output)


@pytest.mark.parametrize(
    "rest",
    [
        {"question": "Which currency?", "summary": None},
        {"question": None, "summary": "Which currency?"},
        {"summary": "Which currency?"},
    ],
)
def test_a_question_is_not_lost_to_a_null_or_to_the_wrong_key(rest):
    assert read(Report, json.dumps({"status": "blocked", **rest})).question == "Which currency?"


def test_a_blocked_coder_has_to_ask_something():
    with pytest.raises(Unreadable, match="needs a question"):
        read(Report, '{"status": "blocked", "question": " "}')


def test_what_git_and_the_database_refuse_is_replaced():
    given = {"a": ["x\0y", "\ud83d", "\U0001f600", "\\u0000", "\\\0"]}
    assert storable(given) == {"a": ["x\ufffdy", "\ufffd", "\U0001f600", "\\u0000", "\\\ufffd"]}


@seeded
@given(
    texts("{", "}", "[", "\n", "```", '{"a": 1}', YES, USAGE), st.text(st.characters(min_codepoint=1, codec="utf-8"))
)
def test_the_answer_is_found_after_any_output(before, summary):
    answer = json.dumps({"verdict": "request_changes", "summary": summary})
    found = read(Review, f"{before}\nMy verdict follows.\n{answer}\n{USAGE}")
    assert found == Review(verdict="request_changes", summary=summary)


@seeded
@given(texts('{"', '"', ":", ",", "}", "[", "]", "\\", "1", '"summary"', '"tasks"', "null", most=20))
def test_scraps_of_json_are_unreadable_and_break_nothing(output):
    with pytest.raises(Unreadable):
        read(Plan, output)
