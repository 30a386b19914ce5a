"""A run that no engine will ever see, for a trial's workspaces to belong to."""

import secrets
import time

from bot.commands import gathering
from bot.config import library
from bot.domain.budget import Allowance
from bot.domain.requests import NO_THREAD, Person
from bot.domain.run import Run
from bot.setup.scratch import Scratch


async def trial_run(trial: Scratch, repo: str) -> Run:
    found = await trial.kit.forge.describe(repo)
    settings = await gathering.settings(trial.kit.forge, trial.config, found.name)
    run = Run(
        id=f"r_{secrets.token_hex(5)}",
        repo=found.name,
        issue=NO_THREAD,
        title="A trial",
        requester=Person(login="doctor", id=0),
        public=found.public,
        trusted=True,
        workflow=library.workflow("feature"),
        inputs={},
        settings=settings,
        base_branch=settings.base_branch or found.default_branch,
        allowance=Allowance(usd=trial.config.budget.run_usd),
        reply_to=NO_THREAD,
        created_at=time.time(),
    )
    await trial.store.write(lambda tx: tx.runs.add(run))
    return run
