"""Running gates on one commit, in one clean checkout."""

import asyncio
import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Self

from bot.domain import junit
from bot.domain.evidence import GateResult, GateRun
from bot.domain.fitting import fit_log
from bot.domain.settings import Gate
from bot.ports.workspaces import Workspace, Workspaces
from bot.steps.job import Job

MAX_OUTPUT = 8000


def groundwork(gates: Mapping[str, Gate], results: Sequence[GateResult], name: str) -> list[Gate]:
    """The gates that ran before this one on the head, and whose output it may use, as tests use a build's."""
    ran = {each.name for each in results if each.verdict in ("passed", "failed") and not each.advisory}
    before = takewhile(lambda each: each != name, gates)
    return [gates[each] for each in before if each in ran and gates[each].run and not gates[each].runs_tests(each)]


@dataclass
class Bench:
    workspaces: Workspaces
    job: Job
    commit: str
    base: str
    _workspace: Workspace | None = None
    _ran: list[Gate] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workspaces.release(self.job.run.id, self._path)

    @property
    def _path(self) -> str:
        return f"{self.job.path}@{self.commit[:7]}"

    async def run(self, gate: Gate, after: Sequence[Gate] = ()) -> GateRun:
        """`after` may build what the gate needs, so those run first unless they already have."""
        for each in after:
            if each not in self._ran:
                await self.run(each)
        self._ran.append(gate)
        run = self.job.run
        self._workspace = self._workspace or await self.workspaces.open(
            run, self._path, self.commit, self.base, "check"
        )
        began = time.monotonic()
        finished = await self._workspace.shell(gate.command, gate.seconds)
        seconds = round(time.monotonic() - began, 1)
        await self.job.log("gate", f"{self.commit[:7]} $ {gate.run}\n{finished.output}")
        cases = await asyncio.to_thread(junit.cases, await self._workspace.reports())
        output = await asyncio.to_thread(fit_log, finished.output, MAX_OUTPUT)
        return GateRun(status=finished.status, seconds=seconds, output=output, cases=cases)

    async def once(self, gate: Gate, after: Sequence[Gate]) -> GateRun:
        """For the base, which every task of a run compares itself with."""
        run, store = self.job.run, self.job.store
        recipe = run.recipe.model_dump_json(include={"setup", "env", "services", "image"})
        commands = [each.command for each in (*after, gate)]
        key = hashlib.sha256(f"{self.commit} {commands} {gate.seconds} {recipe}".encode()).hexdigest()
        if known := await store.read(lambda tx: tx.records.gate_run(run.id, key)):
            return known
        result = await self.run(gate, after)
        await store.write(lambda tx: tx.records.add_gate_run(run.id, key, result))
        return result
