"""JSON over HTTP, with an outage told from a refusal."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp

from bot.domain.fitting import headline
from bot.domain.values import Json, Problem, Unavailable

USUAL_WAIT_SECONDS = 60


class Refused(Problem):
    def __init__(self, text: str, status: int) -> None:
        super().__init__(text)
        self.status = status


@dataclass
class Api:
    session: aiohttp.ClientSession
    service: str
    url: str
    headers: Mapping[str, str]
    _not_before: float = 0

    async def __call__(self, method: str, path: str, body: Json | None = None, **query: str | int) -> Any:
        """Tried once. A key that is turned down counts as an outage, so that news waits for a new one."""
        if time.time() < self._not_before:
            raise Unavailable(f"{self.service}'s rate limit has not lifted yet.")
        try:
            async with self.session.request(
                method, self.url + path, json=body, params=query, headers=self.headers, allow_redirects=False
            ) as reply:
                status, text = reply.status, await reply.text(errors="replace")
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unavailable(f"{self.service} did not answer: {type(error).__name__}.") from None
        said = f"{self.service} answered {status}: {headline(text, 299)}"
        if status in (429, 529) or (status == 400 and "RATELIMITED" in text):
            self._not_before = _lifts_at(reply.headers)
            raise Unavailable(said)
        if status >= 500 or status in (401, 409):
            raise Unavailable(said)
        if status >= 300:
            raise Refused(said, status)
        try:
            return None if status == 204 else json.loads(text)
        except ValueError:
            raise Unavailable(f"{self.service} answered with something other than JSON.") from None


def _lifts_at(headers: Mapping[str, str]) -> float:
    if (seconds := headers.get("Retry-After", "")).isdecimal():
        return time.time() + int(seconds)
    if (milliseconds := headers.get("X-RateLimit-Requests-Reset", "")).isdecimal():
        return int(milliseconds) / 1000
    return time.time() + USUAL_WAIT_SECONDS
