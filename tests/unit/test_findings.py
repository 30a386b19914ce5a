import pytest

from bot.domain.findings import Raised, declines, merged, same


def raised(message="The query is built from the name.", by="security", **more):
    return Raised(**{"severity": "minor", "path": "a.py", "line": 10, "message": message, "by": [by]} | more)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (raised("A query built from the raw name.", line=11), True),
        (raised(line=80), True),
        (raised(line=None), True),
        (raised(path="b.py"), False),
        (raised("The connection from the pool is never closed."), False),
        (raised("The query is slow for a long name.", line=80), False),
    ],
)
def test_one_fault_is_known_in_other_words_and_on_another_line(other, expected):
    assert same(raised(), other) is same(other, raised()) is expected


def test_a_duplicate_keeps_the_graver_severity_both_names_and_the_suggestion():
    (only,) = merged([raised(suggestion="run(sql, name)"), raised(by="correctness", severity="blocking")])
    assert (only.severity, only.by, only.suggestion) == ("blocking", ["correctness", "security"], "run(sql, name)")


def test_a_suggestion_never_moves_to_another_line():
    (only,) = merged([raised(), raised(by="correctness", line=11, suggestion="run(sql, name)")])
    assert only.suggestion is None


def test_one_members_findings_stay_apart_unless_they_are_identical():
    assert [each.line for each in merged([raised(), raised(line=80), raised()])] == [10, 80]


@pytest.mark.parametrize(
    "reply",
    [
        "Won\u2019t fix",
        "This is intentional.",
        "Not a bug",
        "No, by design",
        ":-1:",
        "Declined: it is cached",
        "Why? It is by design.",
    ],
)
def test_a_reply_declines(reply):
    assert declines(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "Will fix",
        "Unintentional, thanks",
        "That wasn't intentional",
        "Not a false positive",
        "> by design\nNo",
        "@mira is this intentional?",
        "Yes, declined cards must be handled",
    ],
)
def test_a_reply_agrees(reply):
    assert not declines(reply)
