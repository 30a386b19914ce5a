import pytest

from bot.domain import ci
from bot.domain.evidence import Evidence, GateResult
from bot.domain.settings import Gate

GATES = {"e2e": Gate(ci="e2e", timeout_seconds=60), "speed": Gate(ci="speed", advisory=True)}
WAITING = Evidence(commit="c", gates=[GateResult(name="e2e", run="CI: e2e", verdict="pending")])


def checks(**verdicts):
    return [ci.Check(id=at, name=name, verdict=verdict) for at, (name, verdict) in enumerate(verdicts.items())]


@pytest.mark.parametrize(
    ("found", "age", "expected"),
    [
        (checks(unit="failed", lint="failed", docs="passed"), 0, ["unit", "lint"]),
        (checks(unit="failed", lint="pending"), 0, []),
        (checks(unit="failed", lint="pending"), ci.PATIENCE_SECONDS, ["unit"]),
        (checks(unit="cancelled", lint="skipped", speed="failed"), 0, []),
    ],
)
def test_which_failures_call_for_a_repair(found, age, expected):
    assert [each.name for each in ci.failures(found, GATES, age)] == expected


@pytest.mark.parametrize(
    ("found", "age", "verdict", "silent"),
    [
        (checks(other="passed"), 59, "pending", []),
        (checks(other="passed"), 61, "failed", ["e2e"]),
        (checks(e2e="cancelled"), 0, "failed", ["e2e"]),
        (checks(e2e="passed"), 61, "passed", []),
        (checks(e2e="failed"), 0, "failed", []),
        (checks(e2e="skipped"), 0, "skipped", []),
    ],
)
def test_a_gate_follows_its_check(found, age, verdict, silent):
    now = ci.with_checks(WAITING, found, GATES, age)
    assert (now.gates[0].verdict, ci.newly_silent(WAITING, now, GATES)) == (verdict, silent)
    assert now.verified is (verdict == "passed")


def test_the_bases_tip_overrules_the_fork_point_where_it_has_a_result():
    old = checks(mended="failed", running="failed", broken="passed")
    assert ci.red_on_the_base(old, checks(mended="passed", running="pending", broken="failed")) == {"running", "broken"}
