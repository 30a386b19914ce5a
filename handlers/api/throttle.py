"""How much one token may ask of the server."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.domain.values import Problem

REQUESTS_A_SECOND, BURST = 100, 500
MAX_STREAMS = 32


class TooMany(Problem):
    def __init__(self, text: str, seconds: float) -> None:
        super().__init__(text)
        self.retry_after = str(math.ceil(seconds))


@dataclass
class Throttle:
    """A token bucket for each caller. All who have no valid token share one, and so cannot lock anybody out."""

    buckets: dict[str, tuple[float, float]] = field(default_factory=dict)
    streams: Counter[str] = field(default_factory=Counter)

    def admit(self, name: str) -> None:
        left, then = self.buckets.get(name, (BURST, 0))
        left = min(BURST, left + ((now := time.monotonic()) - then) * REQUESTS_A_SECOND)
        self.buckets[name] = (left - (left >= 1), now)
        if left < 1:
            raise TooMany(f"At most {REQUESTS_A_SECOND} requests a second.", (1 - left) / REQUESTS_A_SECOND)

    @contextmanager
    def streaming(self, name: str) -> Iterator[None]:
        if self.streams[name] >= MAX_STREAMS:
            raise TooMany(f"At most {MAX_STREAMS} streams at once.", 1)
        self.streams[name] += 1
        try:
            yield
        finally:
            self.streams[name] -= 1
