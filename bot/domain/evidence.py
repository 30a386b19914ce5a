"""What the gates found, and on which commit."""

from bot.domain.values import Value


class GateResult(Value):
    name: str
    run: str
    passed: bool
    seconds: float


class Evidence(Value):
    commit: str
    gates: list[GateResult]

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)
