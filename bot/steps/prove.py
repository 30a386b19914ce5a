"""Runs the changed tests against the base's source, to show that they fail without the change."""

import re
from dataclasses import dataclass

from bot.domain.ecosystems import MANIFESTS
from bot.domain.evidence import Evidence, Proof
from bot.domain.patches import patches
from bot.domain.rows import Outcome, Passed
from bot.domain.settings import Gate
from bot.domain.values import Json, Value
from bot.ports.git import Histories
from bot.ports.workspaces import SetupFailed, Workspaces
from bot.steps.bench import Bench, groundwork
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
        if job.by_hand or not (names := [name for name in testing if name in green]):
            return _open(f"{job.by_hand.by} skipped it." if job.by_hand else "No test gate passed on this commit.")

        tests = {each.name for each in changed if each.is_test} | {each.old_name for each in changed if each.was_test}
        # Both sides get the manifests, or a test would fail on the base merely for want of a new dependency.
        listed = [each for each in changed if not each.is_test and MANIFESTS.match_file(each.name)]
        manifests = {name for each in listed for name in (each.name, each.old_name)}
        if all(each.is_test for each in changed):
            return {"verdict": "unproven"}
        if all(each.name in tests | manifests for each in changed):
            return _open("Beside the tests only manifests changed, and the tests may need those to run at all.")
        grafted = await history.graft(given.base, given.head, tests | manifests)
        control = await history.graft(given.base, given.head, manifests) if manifests else given.base
        gates = [(testing[name], groundwork(recipe.gates, given.evidence.gates, name)) for name in names]
        try:
            with (
                Bench(self.workspaces, job, grafted, given.base) as with_tests,
                Bench(self.workspaces, job, control, given.base) as without,
            ):
                found = await _compared(with_tests, without, gates)
        except SetupFailed:
            return _open("`setup` fails on the base with the changed tests and manifests.")
        if manifests and found["verdict"] != "proven":
            found["why"] = f"{found.get('why', '')} The base was given the changed manifests.".lstrip()
        return found


async def _compared(with_tests: Bench, without: Bench, gates: list[tuple[Gate, list[Gate]]]) -> Json:
    found: Json = {"verdict": "unproven"}
    for gate, after in gates:
        if (ran := await with_tests.run(gate, after)).passed:
            continue
        control = await without.once(gate, after)
        old = control.red
        cases = dict([each for each in ran.red.items() if each[0] not in old][:MAX_CASES])
        if not control.passed:
            found = _open("The base is red without the changed tests too.") | {"cases": cases}
        elif ran.status is None:
            found = _open("On the base the changed tests ran out of time.")
        else:
            return {"verdict": "proven", "cases": cases}
    return found


def _open(why: str) -> Json:
    return {"verdict": "inconclusive", "why": why}
