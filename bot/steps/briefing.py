"""What every prompt is told about the repository."""

import asyncio
from collections.abc import Collection

from bot.domain.ecosystems import WORTH_READING, Inferred, infer
from bot.domain.fitting import clip
from bot.domain.run import Run
from bot.domain.settings import ALWAYS_PROTECTED
from bot.domain.values import Json, Problem
from bot.ports.git import History

GUIDES = ("AGENTS.md", "CLAUDE.md")
MAX_GUIDE = 20_000


async def briefing(run: Run, history: History, base: str) -> Json:
    """The guidance comes from the base, so that no change can rewrite its own reviewer's instructions."""
    guides = await asyncio.gather(*(history.read(base, name) for name in GUIDES))
    return {
        "guidance": "\n\n".join(clip(each, MAX_GUIDE) for each in dict.fromkeys(guides) if each),
        "settings": run.recipe,
        "protected": [*ALWAYS_PROTECTED, *run.settings.protected_paths],
    }


async def inferred_for(run: Run, history: History, base: str, only: Collection[str] | None = None) -> Inferred | None:
    if not run.settings.infer:
        return None
    names = await history.names(base)
    contents = {name: await history.read(base, name) or "" for name in WORTH_READING if name in names}
    return infer(names, contents, only)


async def latest_base(run: Run, history: History) -> str:
    if commit := (await history.fetch()).get(run.base_branch):
        return commit
    raise Problem(f"The branch `{run.base_branch}` does not exist, or has no commits. Push it first.")
