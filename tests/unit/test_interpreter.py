"""Each kind of control flow, by example."""

import pytest

from bot.domain.progress import Flow
from bot.domain.values import Problem
from tests.kit.agents import task
from tests.unit.interpreting import Play, workflow

EACH = """
steps:
  - id: build
    each: tasks
    steps:
      - repeat: 2
        steps: [{uses: code, slot: true}, {uses: review}]
    join: [{uses: merge}]
  - uses: publish
"""


def summaries(failures):
    return [each.summary for each in failures]


def build(play, key, under="build", **outputs):
    play.passes(f"{under}/{key}/round-1/code", **outputs)
    return play.passes(f"{under}/{key}/round-1/review")


def test_steps_run_in_turn_and_see_the_outputs_before_them():
    play = Play("steps: [{uses: a}, {id: inner, steps: [{uses: b, say: '{{ x }}!', n: 2}]}]", goal="g")
    assert play.running == ["a"]
    assert play.passes("a", x="{{ goal }}") == ["inner/b"]
    assert play.scopes["inner/b"].items() >= {"goal": "g", "say": "{{ goal }}!", "n": 2}.items()
    assert play.passes("inner/b") == []
    assert play.progress.main.flow is Flow.PASSED
    assert "say" not in play.progress.scope


def test_when_passes_over_a_step_and_what_was_never_set_is_false():
    assert Play("steps: [{uses: a, when: unset}, {uses: b, when: n > 1}, {uses: c, when: n}]", n=1).running == ["c"]


def test_parallel_waits_for_every_branch_and_joins_their_outputs():
    play = Play("steps: [{id: p, parallel: [{uses: a}, {uses: b}]}, {uses: c}]", x=0)
    assert play.running == ["p/a", "p/b"]
    assert play.passes("p/a", x=1) == ["p/b"]
    assert play.passes("p/b", y=2) == ["c"]
    assert (play.scopes["c"]["x"], play.scopes["c"]["y"]) == (1, 2)


def test_parallel_fails_with_all_its_failures_once_every_branch_has_ended():
    play = Play("steps: [{id: p, parallel: [{uses: a}, {uses: b}, {uses: c}]}, {uses: d}]")
    play.fails("p/c")
    play.fails("p/a")
    assert play.progress.main.flow is Flow.PENDING
    assert play.passes("p/b") == []
    assert summaries(play.progress.main.failures) == ["p/a", "p/c"]


def test_repeat_hands_its_failures_to_the_next_round_and_forgets_them_once_it_passes():
    play = Play("steps: [{repeat: limit, steps: [{uses: a}, {uses: b}]}, {uses: c}]", limit=3)
    assert play.fails("round-1/a", head="half") == ["round-2/a"]
    play.passes("round-2/a")
    assert play.fails("round-2/b") == ["round-3/a"]
    assert summaries(play.scopes["round-3/a"]["failures"]) == ["round-1/a", "round-2/b"]
    assert play.scopes["round-3/a"]["head"] == "half"
    play.passes("round-3/a")
    assert play.passes("round-3/b") == ["c"]
    assert not play.scopes["c"]["failures"]


def test_repeat_ends_at_its_limit_and_a_retry_gives_it_as_many_again():
    play = Play("steps: [{uses: first}, {repeat: 2, steps: [{uses: a}]}]")
    play.passes("first")
    play.fails("round-1/a")
    assert play.fails("round-2/a", head="half") == []
    assert play.progress.main.flow is Flow.FAILED
    assert play.retry() == ["round~1/round-1/a"]
    assert play.scopes["round~1/round-1/a"]["head"] == "half"
    play.fails("round~1/round-1/a")
    play.fails("round~1/round-2/a")
    assert play.retry() == ["round~2/round-1/a"]


UNTIL = "steps: [{repeat: 2, until: approved, steps: [{uses: a}]}, {uses: b}]"


def test_until_repeats_passing_rounds():
    play = Play(UNTIL)
    assert play.passes("round-1/a", approved=False) == ["round-2/a"]
    assert play.passes("round-2/a", approved=True) == ["b"]


def test_until_ends_at_a_failure_or_at_its_limit():
    assert Play(UNTIL).fails("round-1/a") == []
    play = Play(UNTIL)
    play.passes("round-1/a")
    assert play.passes("round-2/a") == []
    assert summaries(play.progress.main.failures) == ["`round` reached its limit of 2 rounds."]


def test_each_starts_the_longest_path_first_and_a_review_holds_no_slot():
    play = Play(EACH, slots=1, tasks=[task("lone"), task("b", "a"), task("a")])
    assert play.running == ["build/a/round-1/code"]
    assert play.passes("build/a/round-1/code") == ["build/a/round-1/review", "build/lone/round-1/code"]
    assert play.states == {"lone": "running", "b": "pending", "a": "running"}


def test_tasks_join_one_at_a_time_as_they_finish_and_keep_the_start_that_they_had():
    play = Play(EACH, tasks=[task("a"), task("b"), task("slow"), task("next", "b")], head="base")
    build(play, "b", head="b's", private=True)
    assert "build/a/join/merge" not in build(play, "a", head="a's")
    merge = play.scopes["build/b/join/merge"]
    assert (merge["head"], merge["work"]["head"]) == ("base", "b's")

    play.passes("build/b/join/merge", head="base+b")
    play.fails("build/slow/round-1/code")

    assert play.scopes["build/a/join/merge"]["head"] == play.scopes["build/next/round-1/code"]["head"] == "base+b"
    assert "private" not in play.scopes["build/next/round-1/code"]
    assert play.scopes["build/slow/round-2/code"]["head"] == "base"


def test_a_failed_task_skips_its_dependents_and_the_rest_is_delivered():
    play = Play(EACH, tasks=[task("a"), task("b", "a"), task("c", "b"), task("d")])
    play.fails("build/a/round-1/code")
    play.fails("build/a/round-2/code")
    build(play, "d")
    assert play.passes("build/d/join/merge") == ["publish"]
    assert play.states == {"a": "failed", "b": "skipped", "c": "skipped", "d": "done"}


def test_a_retry_goes_on_from_each_tasks_own_work():
    play = Play(EACH, tasks=[task("a"), task("b"), task("c", "a")])
    play.fails("build/a/round-1/code")
    play.fails("build/a/round-2/code", head="half")
    build(play, "b", head="whole")
    assert play.fails("build/b/join/merge") == []
    assert summaries(play.progress.main.failures) == ["No task could be finished."]

    assert set(play.retry()) == {"build~1/build/a/round-1/code", "build~1/build/b/join/merge"}
    assert play.scopes["build~1/build/a/round-1/code"]["head"] == "half"
    assert play.scopes["build~1/build/b/join/merge"]["work"]["head"] == "whole"
    assert play.states["c"] == "pending"


def test_a_wait_parks_its_own_branch_and_gives_up_its_slot():
    play = Play(EACH, slots=1, tasks=[task("a"), task("b")])
    assert play.waits("build/a/round-1/code") == ["build/b/round-1/code"]
    assert play.states == {"a": "blocked", "b": "running"}
    assert play.wakes("build/a/round-1/code") == ["build/b/round-1/code"]
    assert play.passes("build/b/round-1/code") == ["build/a/round-1/code", "build/b/round-1/review"]


def test_events_wait_their_turn_and_a_failed_one_does_not_end_the_run():
    play = Play("steps: [{uses: a}]\non: {feedback: [{uses: b}, {uses: c}]}")
    play.event("feedback", text="first")
    assert play.event("feedback", text="second") == ["a"]
    assert play.passes("a", head=0) == ["on/1/b"]
    assert play.progress.phase == "iterating"
    play.passes("on/1/b", head=1)
    assert play.fails("on/1/c", head=2) == ["on/2/b"]
    assert play.scopes["on/2/b"].items() >= {"text": "second", "head": 1, "failure": None}.items()
    assert play.progress.main.flow is Flow.PASSED


MISTAKES = {
    "an unset variable in a text": "{id: x, uses: a, say: '{{ unset }}'}",
    "a broken template": "{id: x, uses: a, say: '{{ '}",
    "a way out of the sandbox": "{id: x, uses: a, say: '{{ goal.__class__.__mro__ }}'}",
    "a division by zero": "{id: x, uses: a, when: 1 / 0}",
    "a missing argument": """{id: x, uses: a, when: "'{0}'.format()"}""",
    "a limit that is no number": "{id: x, repeat: goal, steps: [{uses: a}]}",
    "tasks that are none": "{id: x, each: goal, steps: [{uses: a}]}",
    "tasks that are unset": "{id: x, each: unset, steps: [{uses: a}]}",
    "a task that needs an unknown one": "{id: x, each: orphans, steps: [{uses: a}]}",
    "one task twice": "{id: x, each: twins, steps: [{uses: a}]}",
}


@pytest.mark.parametrize("node", MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_in_a_workflow_fails_the_run_and_names_the_place(node):
    play = Play(f"steps: [{node}]", goal="g", orphans=[task("a", "gone")], twins=[task("a"), task("a")])
    assert play.running == []
    assert "The workflow is at fault in `x`" in play.progress.main.failures[0].summary


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("steps: [{uses: a}, {uses: a}]", "the name a is taken"),
        ("steps: [{uses: join}]", "the name join is taken"),
        ("steps: [{repeat: 2, steps: [{uses: a}]}, {id: round-1, steps: [{uses: a}]}]", "the name round-1 is taken"),
        ("steps: [{id: a/b, uses: a}]", "id"),
        ("steps: [{uses: a, when: 'a b'}]", "not an expression"),
        ("steps: [{id: a}]", "uses"),
        ("steps: []\non: {lunch: []}", "lunch"),
    ],
)
def test_a_workflow_that_cannot_run_is_refused(text, fault):
    with pytest.raises(Problem, match=fault):
        workflow(text)
