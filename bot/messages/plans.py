"""The plan comment."""

from collections.abc import Mapping

from bot.domain.ecosystems import Inferred
from bot.domain.plan import Plan, Task
from bot.domain.run import Run
from bot.messages.blocks import Block, Code, Graph, Heading, Inline, Items, Mention, Message, Prose, Strong


def plan(run: Run, plan: Plan, guessed: Inferred | None, revision: int, *, approved: bool) -> Message:
    if approved:
        next_step: Block = "I am building this now. `/stop` stops it."
    else:
        next_step = (Mention(run.requester.login), ", comment `/build` to build this, or `/plan NOTES` to change it.")
    outsider = "The issue's author has no write access, so a maintainer has to approve this plan before it is built."
    return [
        Heading("Plan" if revision == 1 else f"Plan, revision {revision}"),
        *contents(plan, {}),
        *inferred(guessed),
        "" if run.trusted else outsider,
        next_step,
    ]


def inferred(guessed: Inferred | None) -> Message:
    if not guessed:
        return []
    files = " and ".join(f"`{name}`" for name in guessed.files)
    commands = {"setup": guessed.setup or "", **guessed.gates}
    return [
        (Strong("Checks."), f" From {files} I inferred these, and will use them if they pass on the base:"),
        Items([(f"{name}: ", Code(command)) for name, command in commands.items()]),
        "To choose your own, set `setup` and `gates` in `.github/shipmate.yml`.",
    ]


def contents(plan: Plan, states: Mapping[str, str]) -> Message:
    blocks: list[Block] = [Prose(plan.summary)]
    if plan.questions:
        blocks += [Strong("Open questions"), Items(plan.questions)]
    if edges := [(needed, task.id) for task in plan.tasks for needed in task.depends_on]:
        blocks.append(Graph({task.id: f"{task.id}: {task.title}" for task in plan.tasks}, edges))
    for task in plan.tasks:
        blocks += _task(task, states.get(task.id))
    return blocks


def _task(task: Task, state: str | None) -> Message:
    notes = [*([state] if state else []), *([f"after {', '.join(task.depends_on)}"] if task.depends_on else [])]
    files: list[Inline] = [part for name in task.files for part in (", ", Code(name))]
    return [
        (Strong(f"{task.id}: {task.title}"), f" ({'; '.join(notes)})" if notes else ""),
        Prose(task.description),
        "Done when:" if task.acceptance else "",
        Items(task.acceptance),
        ("Files: ", *files[1:]) if files else "",
    ]
