"""`shipmate doctor`: every trial in turn. One that fails stops only those that need it."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from pathlib import Path

from bot.config import operator
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.setup import agents, github, machine, repository
from bot.setup.findings import Finding, failed
from bot.setup.scratch import Scratch, scratch, stored_secrets
from bot.setup.validation import configured


async def checkup(
    home: Path, environ: Mapping[str, str], repo: str | None, *, calls_agents: bool
) -> AsyncIterator[Finding]:
    redact = Redactor()

    async def every() -> AsyncIterator[Finding]:
        yield (git := machine.git(environ))
        redact.add((stored := stored_secrets(home)).values())
        async with scratch(operator.load(home, {**stored, **environ}), home, environ, redact) as trial:
            trial.store.migrate()
            yield configured(operator.config_path(home, environ))
            yield (sandbox := await machine.sandbox(trial, environ))
            lacking = [each.part for each in (git, sandbox) if each.verdict == "FAIL"]
            why_not = f"Not tried, until {' and '.join(lacking)} can be used." if lacking else None
            uncalled = why_not or (None if calls_agents else "Not called, so their logins are untried.")
            parts = {"agents": _uncalled(trial, uncalled) if uncalled else agents.check(trial, environ)}
            parts["GitHub"] = github.check(trial)
            if repo and not why_not:
                parts["repository"] = repository.check(trial, repo)
            for part, findings in parts.items():
                async for each in _to_the_first_problem(part, findings):
                    yield each
            if why_not or not repo:
                yield Finding("note", "repository", why_not or "`--repo` would try one's setup, services and gates.")

    async for each in _to_the_first_problem("configuration", every()):
        yield replace(each, text=redact(each.text), detail=redact(each.detail))


async def _uncalled(trial: Scratch, why: str) -> AsyncIterator[Finding]:
    for missing in trial.kit.crew.check():
        yield Finding("FAIL", "agents", missing)
    yield Finding("note", "agents", why)


async def _to_the_first_problem(part: str, findings: AsyncIterator[Finding]) -> AsyncIterator[Finding]:
    try:
        async for each in findings:
            yield each
    except Problem as problem:
        yield failed(part, problem)
