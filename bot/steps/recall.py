"""Chooses the lessons that a planner or a coder is told."""

from dataclasses import dataclass

from bot.config.lessons import Lessons
from bot.domain.lessons import within
from bot.ports.embeddings import Embeddings
from bot.steps.job import Job

MAX_CONSIDERED = 300


@dataclass
class Recall:
    config: Lessons
    model: Embeddings

    async def __call__(self, job: Job, *work: str) -> list[str]:
        """All of them if they fit, or else the nearest in meaning, or with no model the first that are listed."""
        room = self.config.max_tokens
        texts = [each.text for each in await job.store.read(lambda tx: tx.lessons.of(job.run.repo, MAX_CONSIDERED))]
        if room and within(texts, room) != texts and (scores := await self.model.similarities("\n".join(work), texts)):
            ranked = sorted(zip(scores, texts, strict=True), reverse=True)
            texts = [text for score, text in ranked if score >= self.config.min_similarity]
        return within(texts, room)
