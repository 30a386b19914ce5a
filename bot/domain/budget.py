"""Limits on spend, and what a call has cost when several meters watch it."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Literal

from bot.domain.agents import Usage
from bot.domain.values import Value

Scope = Literal["task", "run", "month", "day"]
COUNTS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
PRICES = "prices"


class Allowance(Value):
    """A run's own total."""

    usd: float
    tokens: int | None = None
    granted_at: float = 0
    """A task's share counts from here, so that a new total gives each task a new share."""


@dataclass(frozen=True)
class Spent:
    usd: float | None = None
    tokens: int = 0
    estimated: bool = False
    """Some of it ran on a subscription."""
    incomplete: bool = False
    """Some calls' cost is unknown."""


@dataclass(frozen=True)
class Limit:
    scope: Scope
    usd: float | None
    tokens: int | None
    since: float = 0
    lifts_at: float | None = None

    def reached_by(self, spent: Spent) -> Literal["usd", "tokens"] | None:
        if self.usd is not None and round(spent.usd or 0, 9) >= self.usd:
            return "usd"
        return "tokens" if self.tokens is not None and spent.tokens >= self.tokens else None


def next_total(total: float, spent: float, most: float | None) -> float | None:
    """A total to suggest: twice as much, or more if that is spent too. None if the most allowed would buy nothing."""
    wanted = min(2 * total if spent < 1.5 * total else math.ceil(spent + total), most or math.inf)
    return wanted if wanted > spent else None


def period(scope: Literal["month", "day"], now: float) -> tuple[float, float]:
    start = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if scope == "day":
        return start.timestamp(), (start + timedelta(days=1)).timestamp()
    start = start.replace(day=1)
    return start.timestamp(), (start + timedelta(days=32)).replace(day=1).timestamp()


@dataclass
class Meters:
    """The gateway, an agent's stream and its closing total all see the same spend. The ledger follows the highest."""

    totals: dict[str, dict[str, float]] = field(default_factory=dict)
    booked: dict[str, float] = field(default_factory=lambda: dict.fromkeys([*COUNTS, "cost_usd"], 0))

    def new_tokens(self, meter: str, usage: Usage) -> Usage:
        """The tokens of this report that no other meter has shown yet."""
        return Usage(model=usage.model, **{name: int(self._add(meter, name, getattr(usage, name))) for name in COUNTS})

    def new_dollars(self, meter: str, usage: Usage, new: Usage, priced: float | None) -> float | None:
        """What a report adds, if that is known. `new` is its new tokens, and `priced` their price by the list.

        Prices make a meter of their own. A report that is all news counts there at the cost that it states, so that
        reports with and without a cost add up.
        """
        if usage.cost_usd is None:
            return None if priced is None else self._add(PRICES, "cost_usd", priced)
        all_news = 0 < new.input_tokens + new.output_tokens == usage.input_tokens + usage.output_tokens
        return sum(self._add(each, "cost_usd", usage.cost_usd) for each in ([meter, PRICES] if all_news else [meter]))

    def _add(self, meter: str, name: str, amount: float) -> float:
        total = self.totals.setdefault(meter, {})
        total[name] = total.get(name, 0) + amount
        new = max(total[name] - self.booked[name], 0)
        self.booked[name] += new
        return new
