"""What was found out about a commit: its gates, the proof of its tests, and its risk."""

from typing import Literal

from bot.domain.findings import Raised
from bot.domain.values import Value

CaseVerdict = Literal["passed", "failed", "raised", "error", "skipped"]
"""`failed` is an assertion and `raised` any other exception. `error` never ran the code, as when an import fails."""


class GateRun(Value):
    status: int | None
    """None if it ran out of time."""
    seconds: float
    output: str
    cases: dict[str, CaseVerdict] = {}
    """From its JUnit reports, if it wrote any."""

    @property
    def passed(self) -> bool:
        return self.status == 0

    @property
    def red(self) -> dict[str, CaseVerdict]:
        return {name: verdict for name, verdict in self.cases.items() if verdict not in ("passed", "skipped")}


class GateResult(Value):
    name: str
    run: str
    verdict: Literal["passed", "failed", "excused", "skipped", "pending"]
    """`excused`: its only failing tests fail on the base too. `pending`: it waits for CI."""
    advisory: bool = False
    seconds: float = 0
    note: str = ""
    timed_out: bool = False
    counts: dict[str, int] = {}
    failing: list[str] = []
    already_failing: list[str] = []


class Evidence(Value):
    commit: str
    gates: list[GateResult]
    waived_by: str | None = None

    @property
    def passed(self) -> bool:
        """Nothing stands against it. It may be that nothing was checked, too."""
        return not any(gate.verdict == "failed" and not gate.advisory for gate in self.gates)

    @property
    def pending(self) -> list[GateResult]:
        return [gate for gate in self.gates if gate.verdict == "pending"]

    @property
    def verified(self) -> bool:
        return self.passed and not self.pending and any(gate.verdict in ("passed", "excused") for gate in self.gates)


class Proof(Value):
    commit: str
    verdict: Literal["proven", "unproven", "inconclusive", "no_new_tests", "no_test_gate"]
    why: str = ""
    cases: dict[str, CaseVerdict] = {}
    """The tests that fail without the change, and how."""


class Risk(Value):
    level: Literal["low", "standard", "high"]
    reasons: list[str]


class Delivered(Value):
    """All that is known of a commit that is on the pull request."""

    evidence: Evidence
    proof: Proof
    risk: Risk
    findings: list[Raised]
    unheard: list[str]
    """Members of the panel that gave no verdict on it."""
    at: float

    @property
    def objected_to(self) -> bool:
        return bool(self.unheard) or any(each.severity == "blocking" for each in self.findings)
