"""A route for each row of the command table, and one that starts a run."""

from functools import partial
from typing import Any

from pydantic import Field, create_model

from bot.commands.direct import Order
from bot.commands.table import COMMANDS, OPTIONS, STARTING, TAKE_IMAGES, Command
from bot.domain.agents import Image
from bot.domain.values import Invalid, Problem
from handlers.api import shapes
from handlers.api.routing import Asked, Route
from handlers.api.runs import line


def _options(names: tuple[str, ...]) -> dict[str, Any]:
    return {name: (shapes.Word | None, Field(default=None, description=OPTIONS[name][1])) for name in names}


NewRun = create_model(
    "NewRun",
    __base__=shapes.WithImages,
    goal=(
        str,
        Field(
            max_length=shapes.MAX_TEXT,
            pattern=r"^[^\x00]*[^\s\x00][^\x00]*$",
            description="What to do. Its first line is the title.",
        ),
    ),
    repo=(shapes.Word, Field(description="An absolute path, `owner/name`, or the name of a known repository.")),
    build=(bool, Field(default=False, description="Build the plan without waiting for approval.")),
    **_options(STARTING),
)


def _body(command: Command) -> type[shapes.Given]:
    fields = _options(command.options)
    if command.takes:
        fields["text"] = (shapes.Text, Field(default="", description=command.takes))
    if command.name in ("build", "approve"):
        fields["revision"] = (shapes.Serial | None, Field(default=None, ge=1, description="The plan that you read."))
    base = shapes.WithImages if command.name in TAKE_IMAGES else shapes.Given
    return create_model(command.name.capitalize(), __base__=base, **fields)


async def _obey(asked: Asked, name: str, text: str, **target: Any) -> shapes.Outcome:
    given = dict(asked.given)
    images = [Image.of(each) for each in given.get("images", ())]
    if None in images:
        raise Invalid(f"images.{images.index(None)}", "It is not a PNG, JPEG, GIF or WebP of under 3.75 MB.")
    options = {option: given[option] for option in OPTIONS if given.get(option)}
    key = asked.header("Idempotency-Key", shapes.Word)
    order = Order(
        name, text.strip(), options, [each for each in images if each], revision=given.get("revision"), **target
    )
    answer = await asked.direct.ask(asked.caller, order, key)
    if not answer.run_id:
        raise Problem(answer.reply)
    return shapes.Outcome(run=await asked.services.store.read(lambda tx: line(tx, answer.run_id)), reply=answer.reply)


async def _start(asked: Asked) -> shapes.Outcome:
    return await _obey(asked, "build" if asked.given.build else "plan", asked.given.goal, repo=asked.given.repo)


async def _command(name: str, asked: Asked) -> shapes.Outcome:
    return await _obey(asked, name, getattr(asked.given, "text", ""), run_id=await asked.run_id())


ROUTES = [
    Route("POST", "/runs", "Starts a run.", "operator", _start, NewRun, shapes.Outcome, 201, idempotent=True),
    *(
        Route(
            "POST",
            f"/runs/{{id}}/{name}",
            each.summary,
            each.needs,
            partial(_command, name),
            _body(each),
            shapes.Outcome,
            idempotent=True,
        )
        for name, each in COMMANDS.items()
    ),
]
