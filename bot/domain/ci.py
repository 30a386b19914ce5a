"""What the repository's own CI says of a commit, and what follows from it."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from bot.domain.evidence import Evidence, GateResult
from bot.domain.fitting import fit_log
from bot.domain.settings import Gate
from bot.domain.values import Value

TIMESTAMP = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ", re.MULTILINE)
PATIENCE_SECONDS = 1800
NO_RESULT = "in CI, which gave no result"


class Check(Value):
    """A check run or a commit status."""

    id: int
    name: str
    verdict: Literal["passed", "failed", "pending", "skipped", "cancelled"]
    summary: str = ""
    is_job: bool = False
    """Whether it is a job of GitHub Actions, which has a log."""


def failures(checks: Sequence[Check], gates: Mapping[str, Gate], age: float) -> list[Check]:
    """None while checks are still at work, so that one repair has them all. One that hangs is not waited for."""
    if age < PATIENCE_SECONDS and any(each.verdict == "pending" for each in checks):
        return []
    advisory = {gate.ci for gate in gates.values() if gate.advisory}
    return [each for each in checks if each.verdict == "failed" and each.name not in advisory]


def with_checks(evidence: Evidence, checks: Sequence[Check], gates: Mapping[str, Gate], age: float) -> Evidence:
    """The evidence, with each gate that waits for CI as its check now stands."""
    latest = {each.name: each.verdict for each in sorted(checks, key=lambda each: each.id)}

    def now(result: GateResult) -> GateResult:
        if not (gate := gates.get(result.name)) or not gate.ci or (result.verdict == "skipped" and not result.note):
            return result
        verdict, note = latest.get(gate.ci, "pending"), "in CI"
        if verdict == "cancelled" or (verdict == "pending" and age > gate.seconds):
            verdict, note = "failed", NO_RESULT
        return result if verdict == "pending" else result.model_copy(update={"verdict": verdict, "note": note})

    return evidence.model_copy(update={"gates": [now(each) for each in evidence.gates]})


def newly_silent(before: Evidence, now: Evidence, gates: Mapping[str, Gate]) -> list[str]:
    """The checks that a gate has just stopped waiting for."""
    changed = (new for old, new in zip(before.gates, now.gates, strict=True) if new != old and not new.advisory)
    return [gates[each.name].ci or "" for each in changed if each.note == NO_RESULT]


def red_on_the_base(fork_point: Sequence[Check], tip: Sequence[Check]) -> set[str]:
    """CI tests a pull request merged into the base's tip, so the tip's word counts wherever it has one."""
    ended = {each.name: each.verdict for each in (*fork_point, *tip) if each.verdict in ("passed", "failed")}
    return {name for name, verdict in ended.items() if verdict == "failed"}


def telling_lines(log: str, limit: int) -> str:
    """What follows a job's last error is its cleaning up."""
    before, marker, after = TIMESTAMP.sub("", log).rpartition("##[error]")
    return fit_log(before + marker + after.partition("\n")[0] if marker else after, limit)
