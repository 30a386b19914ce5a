"""Which plans can be built, and in which order."""

import json

import pytest
from hypothesis import given

from bot.domain.answers import Unreadable, read
from bot.domain.plan import Plan, Task, by_urgency
from tests.kit.agents import task
from tests.unit.properties import graphs, seeded

REFUSED = {
    "no task": ([], "tasks"),
    "too many": ([task(f"t{number}") for number in range(101)], "at most 100"),
    "one id twice": ([task("t1"), task("t1")], "two tasks have the id t1"),
    "an unknown task": ([task("t1", "t9")], "t1 depends on t9, which is an unknown task"),
    "itself": ([task("t1", "t1")], "cycle: t1 -> t1"),
    "a cycle": ([task("t1", "t3"), task("t2", "t1"), task("t3", "t2"), task("t4")], "cycle: t1 -> t2 -> t3 -> t1"),
    "a blank title": ([task("t1", title=" \n")], "tasks.0.title"),
    "an id that is a path": ([task("t1/join")], "tasks.0.id"),
    "an id with a line break": ([task("t1\n")], "tasks.0.id"),
}


def planned(tasks):
    return read(Plan, json.dumps({"summary": "A change.", "tasks": tasks}))


@pytest.mark.parametrize(("tasks", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_plan_that_cannot_be_built_goes_back_with_the_reason(tasks, reason):
    with pytest.raises(Unreadable, match=reason):
        planned(tasks)


def test_numbers_serve_as_ids():
    assert [(each.id, each.depends_on) for each in planned([task(1), task(2, 1)]).tasks] == [("1", []), ("2", ["1"])]


def test_the_longest_remaining_path_goes_first_and_ties_keep_the_plans_order():
    tasks = planned([task("lone"), task("c", "b"), task("b", "a"), task("a")]).tasks
    assert [each.id for each in by_urgency(tasks)] == ["a", "b", "lone", "c"]


@seeded
@given(graphs())
def test_every_task_comes_after_those_that_it_needs(tasks):
    order = [each.id for each in by_urgency([Task(**each) for each in tasks])]
    assert sorted(order) == sorted(each["id"] for each in tasks)
    assert all(order.index(needed) < order.index(each["id"]) for each in tasks for needed in each["depends_on"])
