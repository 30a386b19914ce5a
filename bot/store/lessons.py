"""Queries on lessons. One that was deleted leaves its id without its text, so that no run teaches it again."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.domain.lessons import Lesson, filed_under
from bot.store.tables import lessons

KEPT = lessons.c.text.is_not(None)


@dataclass
class Lessons:
    connection: Connection

    def of(self, repo: str | None, limit: int | None = None) -> list[Lesson]:
        """Those that people added, then the others, each newest first."""
        query = lessons.select().where(KEPT, *([] if repo is None else [lessons.c.repo == filed_under(repo)]))
        query = query.order_by(lessons.c.source != "added", lessons.c.created_at.desc()).limit(limit)
        return [Lesson(**each) for each in self.connection.execute(query).mappings()]

    def learn(self, lesson: Lesson) -> None:
        if not self.connection.scalar(select(lessons.c.id).where(lessons.c.id == lesson.id)):
            self.put(lesson)

    def put(self, lesson: Lesson) -> None:
        self.connection.execute(lessons.delete().where(lessons.c.id == lesson.id))
        self.connection.execute(lessons.insert(), lesson.plain() | {"created_at": time.time()})

    def delete(self, key: str) -> str | None:
        """Its repository, if there was such a lesson."""
        update = lessons.update().where(KEPT, lessons.c.id == key).values(text=None)
        return self.connection.execute(update.returning(lessons.c.repo)).scalar_one_or_none()
