"""Spend, and why a run stopped spending. What a team spends is not the public's business."""

from datetime import UTC, datetime

from bot.domain.budget import Allowance, Limit, Spent, next_total
from bot.domain.rows import Wait
from bot.domain.run import Run

WHOSE = {
    "task": ("Task `{task}` has reached its", "task"),
    "run": ("The run has reached its", "run"),
    "month": ("This repository has reached its monthly", "repo_month"),
    "day": ("The server has reached its daily", "day"),
}


def cost(run: Run, spent: Spent) -> str:
    if run.public or (spent.usd is None and not spent.incomplete):
        return ""
    if spent.usd is None:
        return "cost unknown" + (f" ({spent.tokens:,} tokens)" if spent.tokens else "")
    notes = ["an estimate, on a subscription"] * spent.estimated + ["some calls' cost is unknown"] * spent.incomplete
    return f"{'at least ' * spent.incomplete}{_dollars(spent.usd)} so far" + (f" ({'; '.join(notes)})" if notes else "")


def reached(run: Run, task: str, limit: Limit, spent: Spent, most: Allowance) -> Wait:
    unit = limit.reached_by(spent)
    amount = (
        "" if run.public else f" of {_dollars(limit.usd or 0)}" if unit == "usd" else f" of {limit.tokens:,} tokens"
    )
    whose, setting = WHOSE[limit.scope]
    text = f"{whose.format(task=task)} budget{amount}."
    if limit.lifts_at:
        then = f"{_by_itself(limit.lifts_at)} If the operator raises `{setting}_{unit}`, `/resume` goes on sooner."
        return Wait(kind="pause", text=text, until=limit.lifts_at, then=then)

    def command(option: str, total: float | None) -> str:
        figure = (
            f"{total:f}".rstrip("0").rstrip(".") if total and not run.public else {"budget": "USD"}.get(option, "N")
        )
        return f"`/resume --{option} {figure}`"

    if limit.scope == "task":
        then = f"{command('budget', run.allowance.usd)} sets the run's total, and gives each task a new share."
        return Wait(kind="pause", text=text, then=then)
    if unit == "usd":
        option, total = "budget", next_total(run.allowance.usd, spent.usd or 0, most.usd)
    else:
        option, total = "tokens", next_total(run.allowance.tokens or 0, spent.tokens, most.tokens)
    then = f"To go on, give it a new total: {command(option, total)}."
    if not total:
        then = f"A run may have no more. Once the operator raises `max_run_{unit}`, comment {command(option, None)}."
    return Wait(kind="pause", text=text, then=then)


def out_of_turns(name: str, turns: int) -> Wait:
    text = f"`{name}` has used its {turns} turns (`max_turns`)."
    return Wait(kind="pause", text=text, then="`/resume` gives it as many again.")


def out_of_quota(role: str, names: list[str], detail: str, until: float | None) -> Wait:
    text = f"{' and '.join(f'`{name}`' for name in names)} {'has' if len(names) == 1 else 'have'} run out of quota."
    then = f"{_by_itself(until)} `/resume` tries now, and `/resume --{role} NAME` with another agent." if until else ""
    return Wait(kind="pause", text=text, detail=detail, until=until, then=then, data={"quotas": names})


def signed_out(name: str, remedy: str, detail: str) -> Wait:
    return Wait(kind="pause", text=f"`{name}` is not signed in. {remedy}", detail=detail, data={"urgent": True})


def _dollars(amount: float) -> str:
    """Less than a cent is not nothing."""
    return f"${amount:.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def _by_itself(at: float) -> str:
    return f"I will go on by myself at {datetime.fromtimestamp(at, UTC):%H:%M UTC on %-d %B}."
