"""The definition of a workflow: steps, and the control flow around them."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Discriminator, Field, Tag

from bot.domain.expressions import Expression
from bot.domain.values import Json, Written

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]
Phase = Literal["planning", "building", "iterating"]


class Node(Written):
    id: Name | None = None
    when: Expression | None = None
    phase: Phase | None = None
    """The run's state while this is at work."""
    otherwise: "Steps | None" = None
    """What to do instead of failing."""

    @property
    def name(self) -> str:
        """Its part of a path."""
        return self.id or type(self).__name__.lower()


class Step(Node):
    """One thing to do. Keys that are not listed here are options for the step, and their strings are templates."""

    model_config = ConfigDict(extra="allow")

    uses: Name
    slot: bool = False
    """Whether it counts against the run's `max_parallel`."""

    @property
    def name(self) -> str:
        return self.id or self.uses

    @property
    def options(self) -> Json:
        return self.model_extra or {}


class Group(Node):
    steps: "Steps"


class Set(Node):
    set: dict[str, Expression]


class Parallel(Node):
    parallel: "Steps"


class Repeat(Node):
    """Runs its steps until they pass, with `failures` handed to the next round.

    With `until` it repeats passing rounds until that holds, and a failure ends it.
    """

    repeat: int | Expression
    until: Expression | None = None
    steps: "Steps"

    @property
    def name(self) -> str:
        return self.id or "round"


class Each(Node):
    """Runs `steps` for each task side by side, then `join` for one task at a time.

    Only what `join` outputs outlives the task, and a task starts once those that it depends on have joined.
    """

    each: Expression
    steps: "Steps"
    join: "Steps" = []


def _kind(node: Any) -> str:
    keys = node if isinstance(node, dict) else type(node).model_fields if isinstance(node, Node) else ()
    return next((key for key in ("uses", "each", "repeat", "parallel", "steps", "set") if key in keys), "uses")


def _named_once(nodes: list["AnyNode"]) -> list["AnyNode"]:
    names = Counter(["join", "on", "otherwise", *(node.name for node in nodes)])
    rounds = re.compile("|".join(rf"{node.name}-\d+" for node in nodes if isinstance(node, Repeat)))
    if twice := [name for name, count in names.items() if count > 1 or rounds.fullmatch(name)]:
        raise ValueError(f"the name {twice[0]} is taken: give the step an id of its own")
    return nodes


AnyNode = Annotated[
    Annotated[Step, Tag("uses")]
    | Annotated[Each, Tag("each")]
    | Annotated[Repeat, Tag("repeat")]
    | Annotated[Parallel, Tag("parallel")]
    | Annotated[Set, Tag("set")]
    | Annotated[Group, Tag("steps")],
    Discriminator(_kind),
]
Steps = Annotated[list[AnyNode], AfterValidator(_named_once)]


class Workflow(Written):
    name: Name
    description: str = ""
    steps: Steps
    on: dict[Literal["feedback", "resume", "plan", "review", "recheck", "ci", "conflict"], Steps] = {}
    """What to do about events, one at a time, once `steps` have passed."""
