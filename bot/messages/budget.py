"""Spend, and why a run stopped spending. What a team spends is not the public's business."""

from datetime import UTC, datetime

from bot.domain.budget import Limit, Spent
from bot.domain.rows import Wait
from bot.domain.run import Run

WHOSE = {
    "task": "This task has reached its",
    "run": "The run has reached its",
    "month": "This repository has reached its monthly",
    "day": "The server has reached its daily",
}


def cost(run: Run, spent: Spent) -> str:
    if run.public or (spent.usd is None and not spent.incomplete):
        return ""
    if spent.usd is None:
        return "cost unknown" + (f" ({spent.tokens:,} tokens)" if spent.tokens else "")
    notes = ["an estimate, on a subscription"] * spent.estimated + ["some calls' cost is unknown"] * spent.incomplete
    return f"{'at least ' * spent.incomplete}${spent.usd:,.2f} so far" + (f" ({'; '.join(notes)})" if notes else "")


def reached(run: Run, limit: Limit, unit: str, most_usd: float) -> Wait:
    amount = "" if run.public else f" of ${limit.usd:,.2f}" if unit == "usd" else f" of {limit.tokens:,} tokens"
    text = f"{WHOSE[limit.scope]} budget{amount}."
    if limit.lifts_at:
        return Wait(kind="pause", text=text, until=limit.lifts_at, then=_by_itself(limit.lifts_at))
    if limit.scope == "task":
        total = "USD" if run.public else f"{run.allowance.usd:g}"
        then = f"`/resume --budget {total}` sets the run's total, and gives each task a new share."
    elif unit == "tokens":
        then = f"To go on, give it a new total: `/resume --tokens {'N' if run.public else 2 * (limit.tokens or 0)}`."
    elif run.allowance.usd >= most_usd:
        then = "That is the most that a run may have. Once the operator raises `max_run_usd`, `/resume --budget USD`."
    else:
        total = "USD" if run.public else f"{min(2 * run.allowance.usd, most_usd):g}"
        then = f"To go on, give it a new total: `/resume --budget {total}`."
    return Wait(kind="pause", text=text, then=then)


def out_of_turns(name: str, turns: int) -> Wait:
    text = f"`{name}` has used its {turns} turns (`max_turns`)."
    return Wait(kind="pause", text=text, then="`/resume` gives it as many again.")


def out_of_quota(names: list[str], detail: str, until: float | None) -> Wait:
    text = f"{' and '.join(f'`{name}`' for name in names)} {'has' if len(names) == 1 else 'have'} run out of quota."
    then = f"{_by_itself(until)} `/resume` tries now, and `/resume --coder NAME` with another agent." if until else ""
    return Wait(kind="pause", text=text, detail=detail, until=until, then=then)


def _by_itself(at: float) -> str:
    return f"I will go on by myself at {datetime.fromtimestamp(at, UTC):%H:%M UTC on %-d %B}."
