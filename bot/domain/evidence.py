"""What the gates found, and on which commit."""

from typing import Literal

from bot.domain.values import Value


class GateResult(Value):
    name: str
    run: str
    verdict: Literal["passed", "failed", "skipped"]
    seconds: float = 0


class Evidence(Value):
    commit: str
    gates: list[GateResult]
    waived_by: str | None = None

    @property
    def passed(self) -> bool:
        return all(gate.verdict != "failed" for gate in self.gates)
