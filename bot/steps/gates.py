"""Runs the repository's gates on a clean checkout of the commit in hand."""

import asyncio
import time
from dataclasses import dataclass

from bot.domain.evidence import Evidence, GateResult
from bot.domain.fitting import fit_log
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Value
from bot.ports.git import Histories
from bot.ports.workspaces import SetupFailed, Workspaces
from bot.steps.job import Job

MAX_DETAIL = 12_000


@dataclass
class Gates:
    histories: Histories
    workspaces: Workspaces
    waivable = True

    class Inputs(Value):
        base: str
        head: str
        evidence: Evidence | None = None

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        gates, earlier = job.run.recipe.gates, given.evidence
        if job.by_hand:
            return Passed({"evidence": Evidence(commit=given.head, gates=[], waived_by=job.by_hand.by).plain()})
        same = earlier and {each.name: each.run for each in earlier.gates} == {name: gates[name].run for name in gates}
        if earlier and same and earlier.commit == given.head and earlier.passed and not earlier.waived_by:
            return Passed()

        choosy = any(gate.paths for gate in gates.values())
        changed = await self.histories(job.run).changed(given.base, given.head) if choosy else []
        results, red, workspace = [], {}, None
        for name, gate in gates.items():
            if not gate.applies_to(changed):
                results.append(GateResult(name=name, run=gate.run, verdict="skipped"))
                continue
            try:
                workspace = workspace or await self.workspaces.open(job.run, job.path, given.head, given.base, "check")
            except SetupFailed as failure:
                return Failed(Failure(summary=failure.text, detail=failure.detail))
            began = time.monotonic()
            finished = await workspace.shell(gate.command, gate.timeout_seconds)
            seconds, passed = round(time.monotonic() - began, 1), finished.status == 0
            results.append(
                GateResult(name=name, run=gate.run, verdict="passed" if passed else "failed", seconds=seconds)
            )
            await job.log("gate", f"$ {gate.run}\n{finished.output}")
            if not passed:
                end = f"Ended after {seconds:.0f} s." if finished.status is None else f"Exit status {finished.status}."
                output = await asyncio.to_thread(fit_log, finished.output, MAX_DETAIL // len(gates) + 1000)
                red[name] = f"$ {gate.run}\n{output}\n{end}"

        outputs = {"evidence": Evidence(commit=given.head, gates=results).plain()}
        if not red:
            return Passed(outputs)
        names = ", ".join(f"`{name}`" for name in red)
        summary = f"The {'gate' if len(red) == 1 else 'gates'} {names} failed."
        return Failed(Failure(summary=summary, detail="\n\n".join(red.values())), outputs)
