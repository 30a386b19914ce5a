"""The interpreter: a pure function from a workflow and a run's rows to what starts next.

It reads the whole workflow from the top each time. A step with a row gives the outcome stored there, and a step without
one is due. Variables flow down a list of steps: each sees the outputs of those before it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from jinja2 import TemplateError

from bot.domain.expressions import evaluate, render
from bot.domain.plan import Task, by_urgency
from bot.domain.progress import Flow, Progress, Result, Start, TaskProgress, TaskState
from bot.domain.rows import Failure, Row, Status
from bot.domain.values import Json
from bot.domain.workflow import AnyNode, Each, Group, Parallel, Phase, Repeat, Set, Step, Workflow

NO_FAILURE: Json = {"failure": None, "failures": ()}


def advance(workflow: Workflow, rows: Mapping[str, Row], inputs: Json, slots: int) -> Progress:
    walk = Walk(rows, slots)
    walk.main(workflow.steps, inputs)
    for row in events(rows):
        walk.list_tasks(row.outputs)
        if walk.progress.main.flow is Flow.PASSED and walk.progress.last.flow is not Flow.PENDING:
            walk.handle(row, workflow.on.get(row.uses, []))  # type: ignore[call-overload]
    return walk.progress


def events(rows: Mapping[str, Row]) -> list[Row]:
    found: list[Row] = []
    while row := rows.get(f"on/{len(found) + 1}"):
        found.append(row)
    return found


def next_event(rows: Mapping[str, Row], name: str, data: Json) -> Row:
    return Row(f"on/{len(events(rows)) + 1}", name, Status.PASSED, outputs=data)


def mark(path: str, **facts: int) -> Row:
    return Row(path, "mark", Status.PASSED, outputs=facts)


def failed(scope: Json, failure: Failure) -> Result:
    return Result(Flow.FAILED, scope | {"failure": failure, "failures": (*scope.get("failures", ()), failure)})


def changes(before: Json, after: Json) -> Json:
    return {key: value for key, value in after.items() if key not in before or before[key] is not value}


class Walk:
    def __init__(self, rows: Mapping[str, Row], slots: int) -> None:
        self.rows, self.progress = rows, Progress()
        self.free = slots - sum(row.slot and row.status is Status.RUNNING for row in rows.values())
        self.phase: Phase = "building"
        self.tried: dict[str, dict[str, TaskProgress]] = {}  # By the name of an `each`, then by task.

    def main(self, nodes: Sequence[AnyNode], scope: Json) -> None:
        """A failed step at the top can be tried again, from the variables that its failure left."""
        result = Result(Flow.PASSED, scope)
        for node in nodes:
            result = self.node(node, "", result.scope)
            for number in count(1):
                if result.flow is not Flow.FAILED:
                    break
                if (path := f"{node.name}~{number}") not in self.rows:
                    self.progress.retry = mark(path)
                    break
                result = self.node(node, f"{path}/", result.scope | self.rows[path].outputs)
            if result.flow is not Flow.PASSED:
                break
            result = Result(Flow.PASSED, result.scope | NO_FAILURE)
        self.progress.main, self.progress.scope = result, result.scope
        self.list_tasks(result.scope)

    def handle(self, event: Row, nodes: Sequence[AnyNode]) -> None:
        """A failure here does not end the run: it goes on from the last of these steps that passed."""
        self.phase = "iterating"
        result = self.stages(nodes, f"{event.path}/", self.progress.scope | event.outputs)
        self.progress.handled.append((event, result))
        if result.flow is Flow.PENDING:
            self.list_tasks(result.scope)

    def stages(self, nodes: Sequence[AnyNode], prefix: str, scope: Json) -> Result:
        """A sequence that notes the variables after each of its steps, and after those of a plain group in it."""
        for node in nodes:
            if isinstance(node, Group) and node.otherwise is None and (not node.when or evaluate(node.when, scope)):
                result = self.stages(node.steps, f"{prefix}{node.name}/", scope)
            else:
                result = self.node(node, prefix, scope)
            if result.flow is not Flow.PASSED:
                return result
            scope = self.progress.scope = result.scope
        return Result(Flow.PASSED, scope)

    def list_tasks(self, scope: Json) -> None:
        listed = {task["id"]: TaskProgress(Task.model_validate(task)) for task in scope.get("tasks", ())}
        self.progress.tasks |= {key: each for key, each in listed.items() if key not in self.progress.tasks}

    def sequence(self, nodes: Sequence[AnyNode], prefix: str, scope: Json) -> Result:
        result = Result(Flow.PASSED, scope)
        for node in nodes:
            result = self.node(node, prefix, result.scope)
            if result.flow is not Flow.PASSED:
                break
        return result

    def node(self, node: AnyNode, prefix: str, scope: Json) -> Result:
        result = self.attempt(node, prefix + node.name, scope)
        if result.flow is not Flow.FAILED or node.otherwise is None:
            return result
        result = self.sequence(node.otherwise, f"{prefix}{node.name}/otherwise/", result.scope)
        return Result(Flow.PASSED, result.scope | NO_FAILURE) if result.flow is Flow.PASSED else result

    def attempt(self, node: AnyNode, path: str, scope: Json) -> Result:
        outer = self.phase
        self.phase = node.phase or outer
        try:
            if node.when and not evaluate(node.when, scope):
                return Result(Flow.PASSED, scope)
            match node:
                case Step():
                    return self.step(node, path, scope)
                case Group():
                    return self.sequence(node.steps, f"{path}/", scope)
                case Set():
                    return Result(Flow.PASSED, scope | {name: evaluate(each, scope) for name, each in node.set.items()})
                case Parallel():
                    return self.parallel(node, path, scope)
                case Repeat():
                    return self.repeat(node, path, scope)
                case Each():
                    return Fan(self, node, path, scope).result()
        except (TemplateError, TypeError, ValueError, ArithmeticError, LookupError) as error:
            return failed(scope, Failure(summary=f"The workflow is at fault in `{path}`: {error}", fixable=False))
        finally:
            self.phase = outer

    def step(self, step: Step, path: str, scope: Json) -> Result:
        row = self.rows.get(path)
        if row and row.status is Status.PASSED:
            return Result(Flow.PASSED, scope | row.outputs)
        if row and row.failure and row.status is Status.FAILED:
            return failed(scope | row.outputs, row.failure)
        self.progress.phase = self.phase
        if (not row or row.status is Status.READY) and (self.free > 0 or not step.slot):
            options = {key: render(value, scope) for key, value in step.options.items()}
            self.progress.starts.append(Start(path, step.uses, step.slot, scope | options))
            self.free -= step.slot
        return Result(Flow.PENDING, scope)

    def parallel(self, node: Parallel, path: str, scope: Json) -> Result:
        results = [self.node(branch, f"{path}/", scope) for branch in node.parallel]
        if any(each.flow is Flow.PENDING for each in results):
            return Result(Flow.PENDING, scope)
        joined = Result(Flow.PASSED, scope)
        for each in results:
            outputs = {key: value for key, value in changes(scope, each.scope).items() if key not in NO_FAILURE}
            joined = Result(joined.flow, joined.scope | outputs)
            if each.flow is Flow.FAILED:
                joined = failed(joined.scope, each.scope["failure"])
        return joined

    def repeat(self, node: Repeat, path: str, scope: Json) -> Result:
        limit = node.repeat if isinstance(node.repeat, int) else int(evaluate(node.repeat, scope))
        result = Result(Flow.PASSED, scope)
        for number in range(1, limit + 1):
            result = self.sequence(node.steps, f"{path}-{number}/", result.scope)
            if result.flow is Flow.PENDING or (result.flow is Flow.FAILED and (node.until or result.final)):
                return result
            if result.flow is Flow.PASSED and (not node.until or evaluate(node.until, result.scope)):
                return Result(Flow.PASSED, result.scope | NO_FAILURE)
        if result.flow is Flow.FAILED:
            return result
        return failed(result.scope, Failure(summary=f"`{node.name}` reached its limit of {limit} rounds."))


class Fan:
    """One reading of an `each`. Two marks a task record when it started and when it joined, counted in joins."""

    def __init__(self, walk: Walk, node: Each, path: str, scope: Json) -> None:
        self.walk, self.node, self.path = walk, node, path
        self.tasks = [Task.model_validate(each) for each in evaluate(node.each, scope)]
        self.tried = walk.tried.setdefault(node.name, {})
        ids = {task.id for task in self.tasks}
        if len(ids) < len(self.tasks):
            raise ValueError("two tasks have the same id")
        if unknown := {key for task in self.tasks for key in task.depends_on} - ids - self.tried.keys():
            raise ValueError(f"a task depends on {min(unknown)}, which is an unknown task")
        self.joined = [scope | NO_FAILURE]  # The variables after no join, one join, two joins...
        self.joining = False

    def result(self) -> Result:
        due = [task for task in by_urgency(self.tasks) if self.state(task.id) is not TaskState.DONE]
        places = {task.id: self.recorded(f"{self.path}/{task.id}/join") for task in due}
        for task in sorted(due, key=lambda task: len(due) if (place := places[task.id]) is None else place):
            self.tried[task.id] = self.task(task, self.tried.get(task.id) or TaskProgress(task))
        self.walk.progress.tasks |= {task.id: self.tried[task.id] for task in self.tasks}

        ended = [self.tried[task.id] for task in self.tasks]
        if not all(each.unfinished or each.state is TaskState.DONE for each in ended):
            return Result(Flow.PENDING, self.joined[-1])
        if ended and all(each.unfinished for each in ended):
            return failed(self.joined[-1], Failure(summary="No task could be finished.", fixable=False))
        return Result(Flow.PASSED, self.joined[-1])

    def state(self, key: str) -> TaskState | None:
        return self.tried[key].state if key in self.tried else None

    def recorded(self, path: str) -> int | None:
        row = self.walk.rows.get(path)
        return int(row.outputs["joins"]) if row else None

    def record(self, path: str) -> int:
        self.walk.progress.marks.append(mark(path, joins=len(self.joined) - 1))
        return len(self.joined) - 1

    def task(self, task: Task, before: TaskProgress) -> TaskProgress:
        path = f"{self.path}/{task.id}"
        now = replace(before, path=path, failures=[])
        if (joins := self.recorded(path)) is None:
            needed = {self.state(key) for key in task.depends_on}
            if needed & {TaskState.FAILED, TaskState.SKIPPED}:
                return replace(now, state=TaskState.SKIPPED)
            if needed - {TaskState.DONE} or self.walk.free <= 0:
                return replace(now, state=TaskState.PENDING)
            joins = self.record(path)

        own = {"task": task.plain()}
        if not before.built:
            result = self.walk.sequence(self.node.steps, f"{path}/", self.joined[joins] | before.work | own)
            now = replace(now, work=changes(self.joined[joins], result.scope), built=result.flow is Flow.PASSED)
            if not now.built:
                return self.ended(now, result)

        if self.recorded(f"{path}/join") is None:
            if self.joining:
                return replace(now, state=TaskState.RUNNING)
            self.record(f"{path}/join")
        own["work"] = now.work
        result = self.walk.sequence(self.node.join, f"{path}/join/", self.joined[-1] | own)
        if result.flow is Flow.PENDING:
            self.joining = True
        else:
            outputs = {key: value for key, value in result.scope.items() if key not in own}
            self.joined.append(self.joined[-1] | outputs if result.flow is Flow.PASSED else self.joined[-1])
        return self.ended(now, result)

    def ended(self, now: TaskProgress, result: Result) -> TaskProgress:
        if result.flow is not Flow.PENDING:
            state = TaskState.DONE if result.flow is Flow.PASSED else TaskState.FAILED
            state = TaskState.SKIPPED if result.called_off else state
            return replace(now, state=state, failures=result.failures)
        own = [row for path, row in self.walk.rows.items() if path.startswith(f"{now.path}/")]
        waits = {row.wait.kind for row in own if row.wait and row.status is Status.WAITING}
        state = TaskState.BLOCKED if "question" in waits else TaskState.PENDING if waits else TaskState.RUNNING
        return replace(now, state=state)
