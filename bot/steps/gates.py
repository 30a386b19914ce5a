"""Runs the repository's gates on a clean checkout of the commit in hand."""

from collections import Counter
from dataclasses import dataclass

from bot.domain import junit
from bot.domain.evidence import Evidence, GateResult, GateRun
from bot.domain.fitting import fit_log
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.settings import Gate
from bot.domain.values import Value
from bot.ports.git import Histories
from bot.ports.workspaces import SetupFailed, Workspaces
from bot.steps.bench import Bench, groundwork
from bot.steps.job import Job

MAX_DETAIL = 12_000
MAX_NAMED = 50


@dataclass
class Gates:
    histories: Histories
    workspaces: Workspaces
    waivable = True

    class Inputs(Value):
        base: str
        head: str
        evidence: Evidence | None = None
        failures: list[Failure] = []

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        gates, earlier = job.run.recipe.gates, given.evidence
        if job.by_hand:
            return Passed({"evidence": Evidence(commit=given.head, gates=[], waived_by=job.by_hand.by).plain()})
        same = earlier and {each.name: each.run for each in earlier.gates} == {
            name: gates[name].shown for name in gates
        }
        if earlier and same and earlier.commit == given.head and earlier.passed and not earlier.waived_by:
            return Passed()

        choosy = any(gate.paths for gate in gates.values())
        changed = await self.histories(job.run).changed(given.base, given.head) if choosy else []
        results: list[GateResult] = []
        red = {}
        with (
            Bench(self.workspaces, job, given.head, given.base) as head,
            Bench(self.workspaces, job, given.base, given.base) as base,
        ):
            for name, gate in gates.items():
                result = GateResult(name=name, run=gate.shown, verdict="skipped", advisory=gate.advisory)
                if not gate.applies_to(changed) or gate.ci:
                    results.append(result.model_copy(update={"verdict": "pending"} if gate.applies_to(changed) else {}))
                    continue
                try:
                    ran = await head.run(gate)
                except SetupFailed as failure:
                    evidence = Evidence(commit=given.head, gates=[GateResult(name="setup", run="", verdict="failed")])
                    return Failed(Failure(summary=failure.text, detail=failure.detail), {"evidence": evidence.plain()})
                blocks = not ran.passed and not gate.advisory
                control = await base.once(gate, groundwork(gates, results, name)) if blocks else None
                results.append(_judged(result, gate, ran, control))
                if control and results[-1].verdict == "failed":
                    red[name] = _detail(results[-1], gate, ran, MAX_DETAIL // len(gates) + 1000)

        outputs = {"evidence": Evidence(commit=given.head, gates=results).plain()}
        return Failed(_failure(red, results, gates, given.failures), outputs) if red else Passed(outputs)


def _judged(result: GateResult, gate: Gate, ran: GateRun, control: GateRun | None) -> GateResult:
    old = control.red if control else {}
    excused = control and junit.excuses(gate.run or "", ran, control)
    found = {
        "verdict": "passed" if ran.passed else "excused" if excused else "failed",
        "seconds": ran.seconds,
        "note": "and is red on the base too" if control and not control.passed and not excused else "",
        "timed_out": ran.status is None,
        "counts": dict(Counter("failed" if each == "raised" else each for each in ran.cases.values())),
        "failing": [name for name in ran.red if name not in old][:MAX_NAMED],
        "already_failing": [name for name in ran.red if name in old][:MAX_NAMED],
    }
    return result.model_copy(update=found)


def _detail(result: GateResult, gate: Gate, ran: GateRun, limit: int) -> str:
    lines = [f"$ {gate.run}", fit_log(ran.output, limit)]
    lines.append(
        f"It ran out of time after {gate.seconds:g} s." if ran.status is None else f"Exit status {ran.status}."
    )
    for label, names in (("Already failing on the base", result.already_failing), ("Failing now", result.failing)):
        lines += [f"{label}: {', '.join(names[:20])}"] if names else []
    return "\n".join(lines)


def _failure(red: dict[str, str], results: list[GateResult], gates: dict[str, Gate], before: list[Failure]) -> Failure:
    names = ", ".join(f"`{name}`" for name in red)
    summary = f"The {'gate' if len(red) == 1 else 'gates'} {names} failed."
    if slow := [f"`{each.name}`" for each in results if each.name in red and each.timed_out]:
        summary += f" {', '.join(slow)} ran out of time (`timeout_seconds`)."
    if old := [f"`{each.name}`" for each in results if each.name in red and each.note]:
        summary += f" {', '.join(old)} {'is' if len(old) == 1 else 'are'} red on the base too."
    # After `/resume` the earlier failures are still listed, and the retries begin anew.
    times = Counter(name for failure in before for name in failure.gates) + Counter(red.keys())
    spent = any((retries := gates[name].retries) is not None and times[name] % (retries + 1) == 0 for name in red)
    return Failure(summary=summary, detail="\n\n".join(red.values()), gates=list(red), final=spent)
