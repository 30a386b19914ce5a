"""Running gates on one commit, in one clean checkout."""

import asyncio
import hashlib
import time
from dataclasses import dataclass
from typing import Self

from bot.domain import junit
from bot.domain.evidence import GateRun
from bot.domain.fitting import fit_log
from bot.domain.settings import Gate
from bot.ports.workspaces import Workspace, Workspaces
from bot.steps.job import Job

MAX_OUTPUT = 8000


@dataclass
class Bench:
    workspaces: Workspaces
    job: Job
    commit: str
    base: str
    _workspace: Workspace | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workspaces.release(self.job.run.id, self._path)

    @property
    def _path(self) -> str:
        return f"{self.job.path}@{self.commit[:7]}"

    async def run(self, gate: Gate) -> GateRun:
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

    async def once(self, gate: Gate) -> GateRun:
        """For the base, which every task of a run compares itself with."""
        run, store = self.job.run, self.job.store
        recipe = run.recipe.model_dump_json(include={"setup", "env", "services", "image"})
        key = hashlib.sha256(f"{self.commit} {gate.command} {gate.seconds} {recipe}".encode()).hexdigest()
        if known := await store.read(lambda tx: tx.records.gate_run(run.id, key)):
            return known
        result = await self.run(gate)
        await store.write(lambda tx: tx.records.add_gate_run(run.id, key, result))
        return result
