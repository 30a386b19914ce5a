"""How often GitHub may be polled."""

from dataclasses import dataclass

REQUESTS_A_SECOND = 10  # GitHub's secondary limit is 15, and it counts the answers that cost no quota too.
SHARE_OF_QUOTA = 0.5
POLLED = "polling"
"""The checkpoint up to which polling has heard everything, for when webhooks take over."""
LEEWAY_SECONDS = 5
"""How far a label's time and its webhook's may lie apart."""


@dataclass(frozen=True)
class Cost:
    """What a round of polling took, and what GitHub said meanwhile."""

    requests: int = 0
    charged: int = 0
    """Those that were not answered with "not modified"."""
    interval: float = 0
    """The longest `X-Poll-Interval`."""
    quota: tuple[int, float] | None = None
    """The requests that are left, and the seconds until there are more."""

    def __add__(self, later: "Cost") -> "Cost":
        interval, quota = max(self.interval, later.interval), later.quota or self.quota
        return Cost(self.requests + later.requests, self.charged + later.charged, interval, quota)


def pause(poll_seconds: float, cost: Cost) -> float:
    """The wait after a round. At this pace, rounds like it leave half of the quota for the work itself."""
    waits = [poll_seconds, cost.interval, cost.requests / REQUESTS_A_SECOND]
    if cost.quota:
        left, seconds = cost.quota
        waits.append(seconds * min(1, cost.charged / (left * SHARE_OF_QUOTA)) if left else seconds)
    return max(waits)
