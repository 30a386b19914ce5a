"""Routes for what is remembered about each repository."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.domain.access import Forbidden
from bot.domain.lessons import MAX_LESSON, Lesson
from bot.domain.requests import is_local
from bot.domain.values import Problem
from bot.store.database import Tx
from handlers.api import shapes
from handlers.api.admin import audit
from handlers.api.routing import Asked, Missing, Route

Repo = Annotated[
    str,
    Field(max_length=1024, pattern=r"^([\w.-]+/[\w.-]+|/[^\x00\n]+)$", description="`owner/name` or an absolute path."),
]


class LessonsQuery(shapes.Given):
    repo: Repo | None = None


class NewLesson(shapes.Given):
    repo: Repo
    text: str = Field(max_length=MAX_LESSON)


class Lessons(BaseModel):
    lessons: list[Lesson]


async def _list(asked: Asked) -> Lessons:
    return Lessons(lessons=await asked.services.store.read(lambda tx: tx.lessons.of(asked.given.repo)))


async def _add(asked: Asked) -> Lesson:
    lesson = Lesson.of(asked.given.repo, asked.given.text, "added", asked.services.redact)
    if is_local(asked.given.repo) and not asked.caller.may("admin"):
        raise Forbidden("Only an admin may name a local path.")
    if not lesson.text:
        raise Problem("`text`: say what to remember.")

    def add(tx: Tx) -> None:
        tx.lessons.put(lesson)
        audit(tx, asked, f"lesson add ({lesson.id})", lesson.repo)

    await asked.services.store.write(add)
    return lesson


async def _delete(asked: Asked) -> shapes.Done:
    def delete(tx: Tx) -> None:
        if not (repo := tx.lessons.delete(key := asked.request.match_info["id"])):
            raise Missing("`id`: there is no such lesson.")
        audit(tx, asked, f"lesson delete ({key})", repo)

    await asked.services.store.write(delete)
    return shapes.Done(done=True)


ROUTES = [
    Route("GET", "/lessons", "Lists the lessons.", "viewer", _list, LessonsQuery, Lessons),
    Route("POST", "/lessons", "Adds a lesson.", "operator", _add, NewLesson, Lesson, 201),
    Route("DELETE", "/lessons/{id}", "Deletes a lesson.", "operator", _delete, None, shapes.Done),
]
