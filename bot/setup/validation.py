"""Checking the files that people write, with no network and no database."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from pathlib import Path

from bot.config import operator, repository
from bot.config.operator import Config
from bot.domain.redaction import Redactor
from bot.domain.values import Problem
from bot.setup.findings import Finding, failed
from bot.setup.scratch import scratch, stored_secrets
from bot.steps.crew import Crew


async def validate(home: Path, environ: Mapping[str, str], place: Path) -> AsyncIterator[Finding]:
    """`place` is a repository's file, or a folder in a repository. A fault in one file does not hide the other's."""
    config, crew, path = Config(), None, operator.config_path(home, environ)
    try:
        config = operator.load(home, {**stored_secrets(home), **environ})
        async with scratch(config, home, environ, Redactor()) as trial:
            missing, crew = trial.kit.crew.check(), trial.kit.crew
    except Problem as problem:
        yield failed("configuration", problem)
    else:
        yield configured(path)
        for each in missing:
            yield Finding("note", "agents", each)
    try:
        yield _repository(config, crew, place)
    except Problem as problem:
        yield failed("repository", problem)


def configured(path: Path) -> Finding:
    if path.exists():
        return Finding("ok", "configuration", f"`{path}` is valid.")
    return Finding("note", "configuration", f"There is no `{path}`, so the defaults hold. `shipmate init` writes one.")


def _repository(config: Config, crew: Crew | None, place: Path) -> Finding:
    root = next((each for each in (place, *place.parents) if (each / ".git").exists()), place)
    paths = [place] if place.is_file() else [root / name for name in repository.FILES if (root / name).exists()]
    if not paths:
        return Finding("note", "repository", f"`{root}` has no `{repository.FILES[0]}`, so gates would be inferred.")
    try:
        files = {str(each): each.read_bytes() for each in paths}
    except OSError as error:
        raise Problem(f"Cannot read `{error.filename}`: {error.strerror}.") from None
    settings = repository.settings_for(config, str(root), files)
    if crew:
        execution = config.execution.model_copy(update={"blocked_commands": settings.blocked_commands})
        replace(crew, config=config.model_copy(update={"execution": execution})).check()
    return Finding("ok", "repository", f"`{paths[0]}` is valid.")
