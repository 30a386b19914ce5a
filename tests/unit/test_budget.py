"""Limits, periods, tiers, and one call seen by several meters."""

from datetime import datetime
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from bot.commands.choices import Choices
from bot.config.budget import Budget
from bot.config.operator import Config
from bot.domain.agents import Usage
from bot.domain.budget import Allowance, Limit, Meters, Spent, next_total, period
from bot.domain.values import Problem
from bot.messages import budget as messages
from bot.steps.crew import Casting, Crew


@pytest.mark.parametrize(
    ("spent", "unit"),
    [(Spent(), None), (Spent(0.99, 99), None), (Spent(sum([0.1] * 10)), "usd"), (Spent(None, 100), "tokens")],
)
def test_what_reaches_a_limit(spent, unit):
    assert Limit("run", 1, 100).reached_by(spent) == unit


@pytest.mark.parametrize(
    ("scope", "now", "start", "end"),
    [
        ("day", "2028-02-28T23:59:59", "2028-02-28", "2028-02-29"),
        ("month", "2027-01-31T12:00:00", "2027-01-01", "2027-02-01"),
        ("month", "2027-12-01T00:00:00", "2027-12-01", "2028-01-01"),
    ],
)
def test_periods_are_calendar_ones_in_utc(scope, now, start, end):
    def at(text):
        return datetime.fromisoformat(f"{text}+00:00").timestamp()

    assert period(scope, at(now)) == (at(f"{start}T00:00"), at(f"{end}T00:00"))


@pytest.mark.parametrize(
    ("total", "spent", "most", "suggested"),
    [(5, 5.2, 200, 10), (1, 20.5, 200, 22), (150, 151, 200, 200), (150, 201, 200, None), (1000, 1000, None, 2000)],
)
def test_a_suggested_total_is_allowed_and_buys_something(total, spent, most, suggested):
    assert next_total(total, spent, most) == suggested


# Each report is a meter, its tokens, and the cost that it states. The list prices a token at one dollar.
METERED = {
    "one meter adds up": ([("agent", 2, 5), ("agent", 2, 5)], 4, 10),
    "two meters see the same": ([("gateway", 3, None), ("agent", 3, None), ("agent", 1, None)], 4, 4),
    "a closing total adds what was missed": ([("messages", 3, None), ("total", 4, 6)], 4, 6),
    "a closing total below the list": ([("gateway", 4, None), ("total", 4, 1)], 4, 4),
    "reports with and without a cost": ([("agent", 1, 5), ("agent", 2, None), ("agent", 1, 5)], 4, 12),
    "either meter may be first": ([("agent", 2, 2), ("gateway", 2, None), ("gateway", 2, None), ("agent", 2, 2)], 4, 4),
    "a cost apart from its tokens": ([("agent", 4, None), ("agent", 0, 5)], 4, 5),
}


@pytest.mark.parametrize(("reports", "tokens", "dollars"), METERED.values(), ids=METERED)
def test_a_call_is_booked_once(reports, tokens, dollars):
    meters, booked = Meters(), []
    for meter, count, cost in reports:
        new = meters.new_tokens(meter, usage := Usage(input_tokens=count, cost_usd=cost))
        booked.append((new.input_tokens, meters.new_dollars(meter, usage, new, new.input_tokens)))
    assert [sum(each) for each in zip(*booked, strict=True)] == [tokens, dollars]


def allowed(budget, /, **options):
    allowance = Choices.of(SimpleNamespace(options=options), Config(budget=budget)).allowance(None)
    return allowance.usd, allowance.tokens


@pytest.mark.parametrize(
    ("budget", "options", "expected"),
    [
        ({}, {}, (25, None)),
        ({}, {"budget": ".5", "tokens": "1.5M"}, (0.5, 1_500_000)),
        ({"max_run_usd": 100}, {"budget": "epic"}, (100, None)),
        ({"run_tokens": 10, "max_run_tokens": 50}, {"budget": "large"}, (75, 30)),
        ({"run_tokens": 10, "max_run_tokens": 50}, {"budget": "epic"}, (200, 50)),
        ({"max_run_tokens": 50}, {}, (25, 50)),
        ({"max_run_usd": 5}, {}, (5, None)),
        ({"run_tokens": 10, "tiers": {"Tiny": {"usd": 1}}}, {"budget": "tiny"}, (1, 10)),
        ({"tiers": {"standard": {"usd": 2, "tokens": 7}}}, {}, (2, 7)),
    ],
)
def test_a_runs_total(budget, options, expected):
    assert allowed(budget, **options) == expected


@pytest.mark.parametrize("text", ["0", "-1", "nan", "inf", "1e3", "1,000", "", "9" * 400, "201"])
@pytest.mark.parametrize("option", ["budget", "tokens"])
def test_a_total_that_cannot_be_is_refused(option, text):
    with pytest.raises(Problem):
        allowed({"max_run_tokens": 200}, **{option: text})


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ({"run_usd": 300}, "`run_usd` is above `max_run_usd`"),
        ({"tiers": {"huge": {"usd": 300}}}, "`huge` is above `max_run_usd`"),
        ({"run_tokens": 2, "max_run_tokens": 1}, "`run_tokens` is above `max_run_tokens`"),
        ({"tiers": {"5": {"usd": 100}}}, "starts with a letter"),
    ],
)
def test_settings_that_contradict_each_other(table, fault):
    with pytest.raises(ValidationError, match=fault):
        Budget(**table)


def test_at_the_maximum_the_operator_is_named_and_no_total_that_would_be_refused():
    run = SimpleNamespace(public=False, allowance=Allowance(usd=25, tokens=100))
    wait = messages.reached(run, "t1", Limit("run", 25, 100), Spent(1, 100), Allowance(usd=200, tokens=100))
    assert (
        wait.then == "A run may have no more. Once the operator raises `max_run_tokens`, comment `/resume --tokens N`."
    )


def test_a_subscriptions_dollars_are_an_estimate():
    said = messages.cost(SimpleNamespace(public=False), Spent(1234.5, estimated=True))
    assert said == "$1,234.50 so far (an estimate, on a subscription)"


@pytest.mark.parametrize(
    ("commanded", "casting", "cast"),
    [
        ({}, {}, [("codex", "usual"), ("gemini", "pro")]),
        ({"coder": "gemini:flash"}, {}, [("gemini", "flash")]),
        ({}, {"model": "mini"}, [("codex", "mini"), ("gemini", "pro")]),
        ({"coder": "gemini:flash"}, {"agent": "codex", "model": "mini"}, [("codex", "mini")]),
    ],
)
def test_a_step_goes_before_a_command_and_that_before_the_configuration(commanded, casting, cast):
    agents = {
        name: SimpleNamespace(name=name, model="usual", installed=True, enforces=()) for name in ("codex", "gemini")
    }
    crew = Crew(agents, Config(roles={"coder": ["codex", "gemini:pro"]}), None, None)
    run = SimpleNamespace(roles=commanded, settings=SimpleNamespace(blocked_commands=[]))
    assert [(each.agent.name, each.model) for each in crew.members(run, "resolver", Casting(**casting))] == cast
