"""Plays the engine's part for the interpreter: stores what it returns, and ends steps as a test says."""

import json
from dataclasses import replace

from bot.config.parsing import load_yaml, validate
from bot.domain.interpreter import advance, next_event
from bot.domain.rows import Failure, Row, Status, Wait
from bot.domain.workflow import Workflow


def workflow(text):
    return validate(Workflow, load_yaml(f"name: test\n{text}".encode(), "test.yml"), "test.yml")


def stored(outputs):
    """As the database gives them back: equal, and never the same objects."""
    return json.loads(json.dumps(outputs))


class Play:
    def __init__(self, definition, slots=3, **inputs):
        self.workflow = workflow(definition) if isinstance(definition, str) else definition
        self.slots, self.inputs, self.rows, self.scopes, self.started = slots, inputs, {}, {}, []
        self.settle()

    def read(self):
        rows = {path: replace(row, outputs=stored(row.outputs)) for path, row in self.rows.items()}
        return advance(self.workflow, rows, stored(self.inputs), self.slots)

    def settle(self):
        self.progress = self.read()
        for mark in self.progress.marks:
            assert mark.path not in self.rows
            self.rows[mark.path] = mark
        for start in self.progress.starts:
            assert start.path not in self.rows or self.rows[start.path].status is Status.READY
            self.rows[start.path] = Row(start.path, start.uses, Status.RUNNING, slot=start.slot)
            self.scopes[start.path] = start.scope
            self.started.append(start.path)
        return self.running

    def having(self, status):
        return [path for path, row in self.rows.items() if row.status is status]

    @property
    def running(self):
        return self.having(Status.RUNNING)

    @property
    def states(self):
        return {key: each.state for key, each in self.progress.tasks.items()}

    def _change(self, path, before, **changes):
        """Like all that calls it, returns the steps that run afterwards."""
        assert self.rows[path].status is before
        self.rows[path] = replace(self.rows[path], **changes)
        return self.settle()

    def passes(self, path, **outputs):
        return self._change(path, Status.RUNNING, status=Status.PASSED, outputs=outputs)

    def fails(self, path, *, fixable=True, **outputs):
        failure = Failure(summary=path, fixable=fixable)
        return self._change(path, Status.RUNNING, status=Status.FAILED, outputs=outputs, failure=failure)

    def waits(self, path, kind="question"):
        return self._change(path, Status.RUNNING, status=Status.WAITING, wait=Wait(kind=kind))

    def wakes(self, path):
        return self._change(path, Status.WAITING, status=Status.READY)

    def retry(self):
        self.rows[self.progress.retry.path] = self.progress.retry
        return self.settle()

    def event(self, name, **data):
        row = next_event(self.rows, name, data)
        self.rows[row.path] = row
        return self.settle()
