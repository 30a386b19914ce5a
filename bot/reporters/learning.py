"""Keeps a few lessons from what was corrected in a run."""

from dataclasses import dataclass

from bot.domain.corrections import corrections
from bot.domain.lessons import Lesson
from bot.domain.redaction import Redactor
from bot.domain.run import Standing
from bot.store.database import Tx


@dataclass
class LessonReporter:
    most: int
    redact: Redactor

    def __call__(self, tx: Tx, standing: Standing) -> None:
        for source, text in reversed(corrections(standing)[: self.most]):  # The weightiest ends up the newest.
            tx.lessons.learn(Lesson.of(standing.run.repo, text, source, self.redact, standing.run.id))
