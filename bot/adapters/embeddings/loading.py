"""Loads the model at its first use, beside the runs and not in their way."""

import asyncio
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from bot.config.lessons import Lessons

if TYPE_CHECKING:
    from bot.adapters.embeddings.encoder import Encoder

log = structlog.get_logger()
RETRY_SECONDS = 600


@dataclass
class LazyModel:
    config: Lessons
    cache: Path
    _loading: "asyncio.Future[Encoder | None] | None" = None
    _began: float = 0

    async def similarities(self, query: str, texts: Sequence[str]) -> list[float] | None:
        if not self._loading or (self._failed and time.monotonic() > self._began + RETRY_SECONDS):
            loaded: Future[Encoder | None] = Future()
            self._loading, self._began = asyncio.wrap_future(loaded), time.monotonic()
            # A daemon, so that a download that hangs cannot keep the server from stopping.
            threading.Thread(target=lambda: loaded.set_result(self._load()), daemon=True).start()
        await asyncio.wait([self._loading], timeout=max(0, self._began + self.config.wait_seconds - time.monotonic()))
        encoder = self._loading.result() if self._loading.done() else None
        return await asyncio.to_thread(encoder.similarities, query, texts) if encoder else None

    @property
    def _failed(self) -> bool:
        return bool(self._loading and self._loading.done() and not self._loading.result())

    def _load(self) -> "Encoder | None":
        try:
            from bot.adapters.embeddings.encoder import Encoder

            return Encoder(self.config.model, self.cache)
        except Exception as error:  # The hub's, the tokenizer's and the runtime's errors have no other base.
            log.warning("could not load the embedding model", model=self.config.model, error=str(error))
            return None
