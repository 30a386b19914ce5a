"""A pull request's description, from what was recorded."""

from bot.domain.evidence import Evidence, GateResult
from bot.domain.progress import TaskState
from bot.domain.run import Standing
from bot.messages import status
from bot.messages.blocks import (
    Block,
    Code,
    Fold,
    Heading,
    Items,
    Line,
    Mention,
    Message,
    Prose,
    Reference,
    Strong,
    Table,
)

ICONS = {"passed": "✅", "failed": "❌", "skipped": "⏭️"}


def description(standing: Standing, summary: str, evidence: Evidence) -> Message:
    run, left = standing.run, standing.progress.unfinished
    done = [each for each in standing.tasks if each.state is TaskState.DONE]
    changes: list[Line] = [
        (each.task.title, f": {said}" if (said := each.work.get("summary")) else "") for each in done
    ]
    remarks = [remark for each in done for remark in each.work.get("remarks", ())]
    blocks: list[Block] = [Prose(summary), Reference(run.issue, closes=True), Heading("Changes"), Items(changes)]
    if left:
        blocks += [Heading("Not done"), *status.unfinished(left)]
        blocks.append("Their work is kept. Comment `/resume` to go on from it.")
    return [
        *blocks,
        Heading("Checks"),
        *_gates(evidence),
        Items(run.inferred.dropped if run.inferred and run.settings.infer else []),
        Items(_unreviewed(standing)),
        Fold(f"Minor findings from review ({len(remarks)})", [Items(remarks)]),
        (
            "Requested by ",
            Mention(run.requester.login),
            status.cost(standing, "; "),
            ". `/feedback TEXT` changes this.",
        ),
    ]


def _unreviewed(standing: Standing) -> list[Line]:
    accepted = standing.progress.scope.get("accepted", {})
    waivers = {each.task.id: each.work.get("unreviewed") or accepted.get(each.task.id) for each in standing.tasks}
    return [
        (Strong(f"No reviewer approved {key}:"), f" {by} accepted it by hand.") for key, by in waivers.items() if by
    ]


def _gates(evidence: Evidence) -> Message:
    if evidence.waived_by:
        return [(Strong("Nothing was verified:"), f" {evidence.waived_by} skipped the gates on this commit.")]
    if not evidence.gates:
        return ["No tests were run: the repository has no `gates`. Name them in `.github/shipmate.yml`."]
    rows: list[list[Line]] = [
        [ICONS[gate.verdict], gate.name, Code(gate.run), _result(gate)] for gate in evidence.gates
    ]
    return [f"On a clean checkout of {evidence.commit[:7]}:", Table(["", "Gate", "Command", "Result"], rows)]


def _result(gate: GateResult) -> str:
    return (
        "skipped: none of its paths changed" if gate.verdict == "skipped" else f"{gate.verdict} in {gate.seconds:.0f} s"
    )
