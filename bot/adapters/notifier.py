"""The operator's `notify_command`. No shell is involved: each word stays one argument, whatever is put into it."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.adapters.processes import spawn, text
from bot.domain.values import Problem
from bot.store.mail import Letter

SECONDS = 30


@dataclass
class Notifier:
    words: Sequence[str]
    environ: Mapping[str, str]

    async def __call__(self, letter: Letter) -> None:
        facts = json.loads(letter.body)
        argv = [re.sub(r"\{(\w+)\}", lambda found: facts.get(found[1], found[0]), word) for word in self.words]
        env = {**self.environ, **{f"SHIPMATE_{name.upper()}": value for name, value in facts.items()}}
        try:
            async with asyncio.timeout(SECONDS), spawn(argv, env) as process:
                _, error = await process.communicate()
        except (OSError, TimeoutError) as fault:
            raise Problem(f"`notify_command` could not be run: {fault!r}") from None
        if process.returncode:
            raise Problem(f"`notify_command` ended with status {process.returncode}: {text(error)[-500:]}")
