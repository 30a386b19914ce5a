"""What conditional requests remember: the last answers, and what GitHub's headers said of them."""

import time
from collections import ChainMap
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from bot.domain.polling import Cost


class Memory:
    def __init__(self) -> None:
        self.answers: ChainMap[str, Any] = _Recent({}, {})
        """gidgethub's cache, by address."""
        self.cost = Cost()
        self.began: float | None = None
        """GitHub's own time at the first answer of this turn."""

    def turn(self) -> None:
        """Starts the count again, and forgets the answers that the last turn had no use for."""
        self.answers.maps[:] = [{}, self.answers.maps[0]]
        self.cost, self.began = Cost(), None

    def note(self, status: int, headers: Mapping[str, str]) -> None:
        def number(name: str) -> int | None:
            return int(value) if (value := headers.get(name, "")).isdecimal() else None

        now = parsedate_to_datetime(headers["date"]).timestamp() if "date" in headers else float(int(time.time()))
        self.began = self.began or now
        cost = Cost(requests=1, interval=number("x-poll-interval") or 0)
        if headers.get("x-ratelimit-resource", "core") == "core":  # GraphQL has a quota of its own.
            left, reset = number("x-ratelimit-remaining"), number("x-ratelimit-reset")
            quota = None if left is None or reset is None else (left, max(reset - now, 1))
            cost += Cost(charged=int(status != 304), quota=quota)
        self.cost += cost


class _Recent(ChainMap[str, Any]):
    def __getitem__(self, url: str) -> Any:
        self[url] = found = super().__getitem__(url)
        return found
