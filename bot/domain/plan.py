"""A plan: tasks, and the order that their dependencies allow."""

from collections import Counter
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from bot.domain.values import Value

MAX_TASKS = 100
Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
COMMENTS_TITLE = "Address the comments on the pull request"
CONFIDENTIAL_TITLE = "Address feedback"
"""Of a task whose words must stay off a public repository."""


class Task(Value):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$", description="Short, such as t1.")
    title: Filled = Field(description="In the imperative, under 60 characters. It becomes the commit's subject.")
    description: str = Field(default="", description="All that a coder needs who has read nothing else.")
    acceptance: list[str] = Field(default=[], description="Statements that a reviewer can check.")
    depends_on: list[str] = Field(default=[], description="Ids of the tasks whose code this one needs.")
    files: list[str] = Field(default=[], description="The paths that it is expected to change.")


class Plan(Value):
    summary: str = Field(description="What will change and why, in two to four sentences.")
    questions: list[str] = Field(default=[], description="What only a person can decide, with what you assumed.")
    tasks: list[Task] = Field(min_length=1, max_length=MAX_TASKS)

    @model_validator(mode="after")
    def _can_be_ordered(self) -> Self:
        ids = Counter(task.id for task in self.tasks)
        if twice := [key for key, count in ids.items() if count > 1]:
            raise ValueError(f"two tasks have the id {twice[0]}")
        for task in self.tasks:
            if unknown := [key for key in task.depends_on if key not in ids]:
                raise ValueError(f"{task.id} depends on {unknown[0]}, which is an unknown task")
        try:
            by_urgency(self.tasks)
        except CycleError as error:
            raise ValueError(f"the dependencies form a cycle: {' -> '.join(error.args[1])}") from None
        return self

    def prefixed(self, prefix: str) -> Self:
        def renamed(key: str) -> str:
            return prefix + key.removeprefix(prefix)

        changes = [{"id": renamed(each.id), "depends_on": list(map(renamed, each.depends_on))} for each in self.tasks]
        tasks = [task.plain() | change for task, change in zip(self.tasks, changes, strict=True)]
        return self.model_validate(self.plain() | {"tasks": tasks})


def by_urgency(tasks: Sequence[Task]) -> list[Task]:
    """Longest remaining path first, which also puts every task after those that it depends on."""
    needs = {task.id: task.depends_on for task in tasks}
    remaining: Counter[str] = Counter()
    for key in reversed(list(TopologicalSorter(needs).static_order())):
        for needed in needs.get(key, ()):
            remaining[needed] = max(remaining[needed], remaining[key] + 1)
    return sorted(tasks, key=lambda task: -remaining[task.id])
