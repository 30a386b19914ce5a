"""The shipped workflow holds its promises for any plan, whichever step ends next and however it ends."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config import library
from bot.domain.progress import Flow
from bot.domain.rows import Status
from tests.unit.interpreting import Play
from tests.unit.properties import graphs, seeded

CYCLES = 2


class Feature(Play):
    """`head` is the list of tasks whose work a commit holds."""

    def __init__(self, tasks, slots, chance, luck):
        self.tasks, self.chance, self.luck = tasks, chance, luck
        self.waited = set()
        super().__init__(library.workflow("feature"), slots, max_review_cycles=CYCLES)

    def play_out(self):
        for _ in range(2000):
            if not (open_steps := self.running + self.having(Status.WAITING)):
                return
            self.move(self.chance.choice(open_steps))
            self.check()
        raise AssertionError("the run does not end")

    def move(self, path):
        uses, scope = self.rows[path].uses, self.scopes[path]
        if self.rows[path].status is Status.WAITING:
            self.wakes(path)
        elif path not in self.waited and self.chance.random() < 0.15:
            self.waited.add(path)
            self.waits(path, self.chance.choice(["question", "pause"]))
        elif uses in ("plan", "agent", "gates", "review", "publish") and self.chance.random() > self.luck:
            self.fails(path, fixable=self.chance.random() < 0.7)
        else:
            self.passes(path, **self.outputs(uses, scope))

    def outputs(self, uses, scope):
        if uses == "merge":
            conflicts = ["a.txt"] if self.chance.random() < 0.3 else []
            return {"head": [*scope["head"], scope["task"]["id"]], "conflicts": conflicts}
        return {
            "plan": {"tasks": self.tasks},
            "approve-plan": {"approved": True},
            "prepare": {"head": []},
            "agent": {"conflicts": []},
            "gates": {"evidence": {"commit": scope.get("head")}},
            "publish": {"pushed": scope.get("head")},
        }.get(uses, {})

    def check(self):
        running = [self.rows[path] for path in self.running]
        assert sum(row.slot for row in running) <= self.slots
        assert sum("/join/" in row.path for row in running) <= 1
        for row in running:
            scope = self.scopes[row.path]
            if "task" in scope:
                assert set(scope["task"]["depends_on"]) <= set(scope["head"])

        again = self.read()
        assert (again.starts, again.marks) == ([], [])
        assert (again.main, again.handled, again.tasks) == (
            self.progress.main,
            self.progress.handled,
            self.progress.tasks,
        )
        if not running and not self.having(Status.WAITING):
            assert again.last.flow is not Flow.PENDING, "the run is stuck"

    def check_the_past(self):
        """Whatever came later, a step that is read again is given the variables that it had."""
        rows = self.rows
        for path in self.chance.sample(self.started, min(len(self.started), 3)):
            self.rows = {key: row for key, row in rows.items() if key != path}
            slots, self.slots = self.slots, 100
            assert [each.scope for each in self.read().starts if each.path == path] == [self.scopes[path]]
            self.slots = slots
        self.rows = rows

    def check_the_end(self):
        done = [key for key, state in self.states.items() if state == "done"]
        assert sorted(self.progress.scope.get("head", [])) == sorted(done)
        assert all(self.started.count(path) == 1 + (path in self.waited) for path in self.started)
        assert not self.having(Status.READY)
        for each in self.progress.tasks.values():
            held_up = any(self.states[key] != "done" for key in each.task.depends_on)
            assert each.state in (["skipped"] if held_up else ["done", "failed"])


@settings(seeded, max_examples=40)
@given(graphs(), st.integers(1, 3), st.randoms(use_true_random=True), st.sampled_from([0.5, 0.85, 1]))
def test_any_run_keeps_its_limits_and_ends_and_can_be_resumed_until_all_is_done(tasks, slots, chance, luck):
    play = Feature(tasks, slots, chance, luck)
    play.play_out()
    play.check_the_end()
    for each in tasks:
        assert sum(path.startswith(f"build/{each['id']}/") and path.endswith("/code") for path in play.rows) <= CYCLES
    if luck == 1:
        assert set(play.states.values()) == {"done"}

    for play.luck in (luck, 1, 1):
        if play.progress.retry:
            play.retry()
        elif play.progress.unfinished or play.progress.last.flow is Flow.FAILED:
            play.event("resume", tasks=[each.task.plain() for each in play.progress.unfinished])
        play.play_out()
        play.check_the_end()
    play.event("feedback", tasks=[{"id": "feedback-1", "title": "More"}])
    play.play_out()

    assert sorted(play.progress.scope["pushed"]) == sorted(["feedback-1", *(each["id"] for each in tasks)])
    play.check_the_past()
