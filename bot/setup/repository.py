"""A repository's setup, services and gates, tried on its base as a run would."""

import time
from collections.abc import AsyncIterator

from bot.domain.fitting import fit_log
from bot.domain.settings import Gate
from bot.domain.values import Problem, Unavailable
from bot.ports.workspaces import Workspace
from bot.setup.findings import Finding
from bot.setup.scratch import Scratch
from bot.setup.trial_runs import trial_run
from bot.steps.briefing import inferred_for, latest_base

PATH = "doctor"
SAY_SO = "Name the right commands in `.github/shipmate.yml`."


async def check(trial: Scratch, repo: str) -> AsyncIterator[Finding]:
    run, workspaces = await trial_run(trial, repo), trial.kit.workspaces
    history = trial.kit.histories(run)
    base = await latest_base(run, history)
    run.inferred = await inferred_for(run, history, base)
    recipe, guessed = run.recipe, " Its commands are inferred from its files." * bool(run.inferred)
    yield Finding("ok", "repository", f"Fetched `{run.base_branch}` of {run.repo}, at {base[:7]}.{guessed}")
    try:
        await workspaces.install(run, PATH, base)
    except Problem as problem:
        if isinstance(problem, Unavailable) or not run.inferred:
            raise
        cost = "have no gates" if len(run.inferred.files) == 1 else "leave out the part that fails, with its gate"
        raise Problem(f"`{recipe.setup}` fails, so runs would {cost}. {SAY_SO}", problem.detail) from None
    if recipe.setup:
        yield Finding("ok", "setup", f"`{recipe.setup}` passes.")
    if recipe.services:
        yield Finding("ok", "services", f"Ready: {', '.join(recipe.services)}.")
    if not recipe.gates:
        yield Finding("note", "gates", f"There are none, so nothing would test a change. {SAY_SO}")
        return
    workspace = await workspaces.open(run, PATH, base, base, "check")
    mend = f"Runs would leave it out. {SAY_SO}" if run.inferred else "Mend it there, or in `.github/shipmate.yml`."
    for name, gate in recipe.gates.items():
        yield await _gate(workspace, f"gate {name}", gate, f"on `{run.base_branch}`. {mend}")


async def _gate(workspace: Workspace, part: str, gate: Gate, mend: str) -> Finding:
    if gate.ci:
        return Finding("note", part, f"Not tried: it waits for the check `{gate.ci}` on a pushed commit.")
    began = time.monotonic()
    finished = await workspace.shell(gate.command, gate.seconds)
    if finished.status == 0:
        return Finding("ok", part, f"`{gate.run}` passes in {time.monotonic() - began:.1f} s.")
    how = "runs out of time" if finished.status is None else f"fails with status {finished.status}"
    return Finding(
        "note" if gate.advisory else "FAIL", part, f"`{gate.run}` {how} {mend}", fit_log(finished.output, 2000)
    )
