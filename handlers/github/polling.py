"""The door for a server with no public address: it goes round the repositories, at a pace that GitHub allows."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import structlog

from bot.commands.dispatch import Dispatch
from bot.domain.polling import Cost, pause
from bot.domain.requests import Installed
from bot.domain.values import Problem
from bot.ports.activity import Activity
from handlers.github.reading import Reader

log = structlog.get_logger()
POLLS_A_LISTING = 4
MOST_POLLS_SKIPPED = 20


@dataclass
class _Polled:
    reader: Reader
    failures: int = 0
    retry_at: float = 0
    announced: bool = False


@dataclass
class Poller:
    activity: Activity
    dispatch: Dispatch
    seconds: float
    _quotas: dict[str, list[str]] = field(default_factory=dict)
    _repos: dict[str, _Polled] = field(default_factory=dict)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run(time.monotonic()))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self, listed_at: float) -> None:
        """Each rate limit has a round of its own, so that one which has run out holds up no other."""
        begun: set[str] = set()
        async with asyncio.TaskGroup() as rounds:
            while True:
                try:
                    asked_at = time.monotonic()
                    self._follow(await self.activity.repos(), listed_at)
                    listed_at = asked_at
                except Exception as error:
                    _complain("could not list the repositories to poll", error)
                for quota in self._quotas.keys() - begun:
                    begun.add(quota)
                    rounds.create_task(self._go_round(quota))
                await asyncio.sleep(self.seconds * POLLS_A_LISTING)

    def _follow(self, quotas: dict[str, list[str]], listed_at: float) -> None:
        names = [repo for repos in quotas.values() for repo in repos]
        if self._repos.keys() != set(names):
            log.info("polling GitHub", repos=len(names), seconds=self.seconds)
        self._quotas, self._repos = (
            quotas,
            {
                repo: self._repos.get(repo) or _Polled(Reader(self.activity.feed(repo), self.dispatch, listed_at))
                for repo in names
            },
        )

    async def _go_round(self, quota: str) -> None:
        while True:
            cost = Cost()
            for repo in self._quotas.get(quota, ()):
                if (polled := self._repos.get(repo)) and polled.retry_at <= time.monotonic():
                    await self._poll(repo, polled)
                    cost += polled.reader.feed.cost
            await asyncio.sleep(pause(self.seconds, cost))

    async def _poll(self, repo: str, polled: _Polled) -> None:
        """The cursor stays where it was when this fails, so nothing is lost."""
        try:
            await polled.reader.read()
            if not polled.announced:
                await self.dispatch.receive(f"installed/{repo}", Installed(repos=[repo]))
            polled.failures, polled.announced = 0, True
        except Exception as error:
            wait = self.seconds * min(2**polled.failures, MOST_POLLS_SKIPPED)
            polled.failures, polled.retry_at = polled.failures + 1, time.monotonic() + wait
            _complain("could not poll", error, repo=repo)


def _complain(what: str, error: Exception, **facts: str) -> None:
    log.warning(what, error=str(error), exc_info=None if isinstance(error, Problem) else error, **facts)
