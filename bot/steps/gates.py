"""Runs the repository's gates on a clean checkout of the commit in hand."""

import asyncio
import time
from dataclasses import dataclass

from bot.domain.evidence import Evidence, GateResult
from bot.domain.fitting import fit_log
from bot.domain.rows import Failed, Failure, Outcome, Passed
from bot.domain.values import Value
from bot.ports.workspaces import Workspaces
from bot.steps.job import Job

MAX_DETAIL = 12_000


@dataclass
class Gates:
    workspaces: Workspaces

    class Inputs(Value):
        base: str
        head: str
        evidence: Evidence | None = None

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        gates, earlier = job.run.settings.gates, given.evidence
        if not gates:
            return Passed({"evidence": Evidence(commit=given.head, gates=[]).plain()})
        same = earlier and {each.name: each.run for each in earlier.gates} == {name: gates[name].run for name in gates}
        if earlier and same and earlier.commit == given.head and earlier.passed:
            return Passed()

        workspace = await self.workspaces.open(job.run, job.path, given.head, base=given.base)
        results, red = [], {}
        for name, gate in gates.items():
            began = time.monotonic()
            finished = await workspace.shell(gate.run, gate.timeout_seconds)
            seconds = round(time.monotonic() - began, 1)
            results.append(GateResult(name=name, run=gate.run, passed=finished.status == 0, seconds=seconds))
            await job.log("gate", f"$ {gate.run}\n{finished.output}")
            if finished.status != 0:
                end = f"Ended after {seconds:.0f} s." if finished.status is None else f"Exit status {finished.status}."
                output = await asyncio.to_thread(fit_log, finished.output, MAX_DETAIL // len(gates) + 1000)
                red[name] = f"$ {gate.run}\n{output}\n{end}"

        outputs = {"evidence": Evidence(commit=given.head, gates=results).plain()}
        if not red:
            return Passed(outputs)
        names = ", ".join(f"`{name}`" for name in red)
        summary = f"The {'gate' if len(red) == 1 else 'gates'} {names} failed."
        return Failed(Failure(summary=summary, detail="\n\n".join(red.values())), outputs)
