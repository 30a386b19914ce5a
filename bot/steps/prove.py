"""Runs the changed tests against the base's source, to show that they fail without the change."""

import re
from dataclasses import dataclass

from bot.domain.ecosystems import MANIFESTS
from bot.domain.evidence import Evidence, Proof
from bot.domain.patches import Patch, patches
from bot.domain.rows import Outcome, Passed
from bot.domain.settings import Gate
from bot.domain.values import Json, Value
from bot.ports.git import Histories
from bot.ports.workspaces import SetupFailed, Workspaces
from bot.steps.bench import Bench
from bot.steps.job import Job

INLINE_TEST = re.compile(r"\s*(#\[(\w+::)?test\b|>>> |if \(import\.meta\.vitest|test \".*\" \{)")
MAX_CASES = 50


@dataclass
class Prove:
    histories: Histories
    workspaces: Workspaces
    waivable = True

    class Inputs(Value):
        base: str
        head: str
        evidence: Evidence

    async def __call__(self, job: Job, given: Inputs) -> Outcome:
        return Passed({"proof": Proof(commit=given.head, **await self._found(job, given)).plain()})

    async def _found(self, job: Job, given: Inputs) -> Json:
        recipe, history = job.run.recipe, self.histories(job.run)
        testing = {name: gate for name, gate in recipe.gates.items() if gate.runs_tests(name)}
        if not testing:
            return {"verdict": "no_test_gate"}
        changed = patches(await history.diff(given.base, given.head), recipe.test_paths)
        if not any(each.is_test and not each.deleted and (each.added or each.binary) for each in changed):
            inline = any(INLINE_TEST.match(line) for each in changed if each.is_source for line in each.added)
            return (
                _open("The new tests are in the source files, and cannot be run without them.")
                if inline
                else {"verdict": "no_new_tests"}
            )
        green = [each.name for each in given.evidence.gates if each.verdict in ("passed", "excused")]
        if job.by_hand or not (gates := [gate for name, gate in testing.items() if name in green]):
            return _open(f"{job.by_hand.by} skipped it." if job.by_hand else "No test gate passed on this commit.")

        # With the manifests, or a test would fail on the base merely for want of a new dependency.
        carried = [each for each in changed if each.is_test or MANIFESTS.match_file(each.name)]
        if len(carried) == len(changed):
            return _passes_anyway(carried)
        names = {name for each in carried for name in (each.name, each.old_name)}
        try:
            return await self._on_the_base(
                job, given.base, await history.graft(given.base, given.head, names), gates
            ) or _passes_anyway(carried)
        except SetupFailed:
            return _open("`setup` fails on the base with the new manifests.")

    async def _on_the_base(self, job: Job, base: str, grafted: str, gates: list[Gate]) -> Json | None:
        doubt = None
        with (
            Bench(self.workspaces, job, grafted, base) as with_tests,
            Bench(self.workspaces, job, base, base) as without,
        ):
            for gate in gates:
                if (ran := await with_tests.run(gate)).passed:
                    continue
                control = await without.once(gate)
                cases = dict([each for each in ran.red.items() if each[0] not in control.red][:MAX_CASES])
                if not control.passed:
                    doubt = _open("The base is red without the changed tests too.") | {"cases": cases}
                elif ran.status is None:
                    doubt = _open("On the base the changed tests ran out of time.")
                else:
                    return {"verdict": "proven", "cases": cases}
        return doubt


def _open(why: str) -> Json:
    return {"verdict": "inconclusive", "why": why}


def _passes_anyway(carried: list[Patch]) -> Json:
    if all(each.is_test for each in carried):
        return {"verdict": "unproven"}
    return {"verdict": "unproven", "why": "They ran there with the changed manifests."}
