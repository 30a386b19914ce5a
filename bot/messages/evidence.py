"""The evidence on a commit, as the description and the check run show it."""

from collections.abc import Mapping, Sequence

from bot.domain.evidence import Delivered, Evidence, GateResult, Proof, Risk
from bot.domain.findings import Raised
from bot.messages.blocks import Block, Code, Fold, Items, Line, Message, Output, Strong, Table

ICONS = {"passed": "✅", "excused": "✅", "failed": "❌", "skipped": "⏭️", "pending": "⏳"}
PROOFS = {
    "proven": ("Proven.", "The changed tests fail on the base and pass here, and the base is green without them."),
    "unproven": ("Unproven.", "The changed tests pass on the base too, so they do not show that the change is needed."),
    "inconclusive": ("The proof is inconclusive.", ""),
    "no_new_tests": ("No new tests.", "No test shows that this change is needed."),
    "no_test_gate": ("No proof.", "No gate runs tests here. If one does, give it `tests: true`."),
}
ON_THE_BASE = {
    "failed": "an assertion fails",
    "raised": "it raises an exception",
    "error": "it fails before any assertion, as on an import",
}
NOTHING = Strong("Nothing was verified:")
HOW_TO = "Name a gate in `.github/shipmate.yml`, as in `gates: {test: make test}`."


def checks(delivered: Delivered, dropped: Mapping[str, str] | None = None) -> Message:
    """`dropped` has the inferred commands that fail on the base, with their output."""
    evidence = delivered.evidence
    unused: list[Block] = [
        block
        for command, output in (dropped or {}).items()
        for block in (
            (Code(command), " fails on the base, so it is not used."),
            Fold("What it printed", [Output(output)]),
        )
    ]
    if evidence.waived_by:
        return [(NOTHING, f" {evidence.waived_by} skipped the gates on this commit.")]
    if not evidence.gates:
        why = "what I inferred does not pass on the base" if dropped else "the repository has no gates"
        return [(NOTHING, f" {why}. {HOW_TO}"), *unused]
    return [*gates(evidence), *unused, *proof(delivered.proof)]


def gates(evidence: Evidence) -> Message:
    rows: list[list[Line]] = [
        [
            "⚠️" if each.advisory and each.verdict == "failed" else ICONS[each.verdict],
            each.name,
            Code(each.run),
            _result(each),
        ]
        for each in evidence.gates
    ]
    blocks: list[Block] = [
        (NOTHING, f" every gate was skipped on {evidence.commit[:7]}.")
        if all(each.verdict == "skipped" for each in evidence.gates)
        else f"On a clean checkout of {evidence.commit[:7]}:",
        Table(["", "Gate", "Command", "Result"], rows),
    ]
    for label, names in (
        ("Failing", [name for each in evidence.gates for name in each.failing]),
        ("Already failing on the base", [name for each in evidence.gates for name in each.already_failing]),
    ):
        blocks.append(Fold(f"{label} ({len(names)})", [Items([Code(name) for name in names])]))
    return blocks


def _result(gate: GateResult) -> str:
    if gate.verdict == "pending":
        return "waiting for CI"
    if gate.verdict == "skipped":
        return f"skipped {gate.note}" if gate.note else "skipped: none of its paths changed"
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in gate.counts.items())
    verdict: str = "no new failures" if gate.verdict == "excused" else gate.verdict
    took = "" if gate.note.startswith("in CI") else f"in {max(gate.seconds, 1):.0f} s"
    if gate.timed_out:
        verdict, took = "ran out of time", took.replace("in", "after")
    return " ".join(filter(None, [verdict, took, gate.note, counts and f"({counts})", "(advisory)" * gate.advisory]))


def proof(proof: Proof) -> Message:
    name, meaning = PROOFS[proof.verdict]
    rows: list[list[Line]] = [[Code(case), ON_THE_BASE[how]] for case, how in proof.cases.items()]
    if {*proof.cases.values()} == {"error"}:
        meaning += " None of them reaches an assertion there, which shows that the code is new rather than right."
    return [
        (Strong(name), f" {meaning}".rstrip(), f" {proof.why}".rstrip()),
        Fold(f"Tests that fail without the change ({len(rows)})", [Table(["Test", "On the base"], rows)]),
    ]


def risk(risk: Risk) -> Message:
    return [Strong(f"{risk.level.capitalize()} risk."), Items(risk.reasons)]


def findings(delivered: Delivered) -> Message:
    return [*unheard(delivered.unheard), Items([finding(each) for each in delivered.findings])]


def unheard(members: Sequence[str]) -> Message:
    return [(Strong("Not approved:"), f" there is no verdict on {' or '.join(members)}.")] if members else []


def finding(each: Raised) -> Line:
    return Strong(each.severity.capitalize()), f" ({', '.join(each.by)}): {each}"
