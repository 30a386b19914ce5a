"""Reading the usage from a model's response as it passes, in Anthropic's, OpenAI's and Google's formats."""

import json
from contextlib import suppress

from bot.domain.agents import Usage
from bot.domain.values import Json

MAX_DOCUMENT = 16 * 2**20


class Tally:
    """A stream reports running totals, so each report replaces the one before."""

    def __init__(self, streamed: bool) -> None:
        self._streamed, self._pending = streamed, b""
        self._counts: Json = {}
        self._model: str | None = None

    def feed(self, chunk: bytes) -> None:
        self._pending = (self._pending + chunk)[-MAX_DOCUMENT:]
        if self._streamed:
            *lines, self._pending = self._pending.split(b"\n")
            for line in lines:
                if line.startswith(b"data:") and b'"usage' in line:
                    self._read(line[5:])

    def usage(self) -> Usage | None:
        self._read(self._pending.removeprefix(b"data:"))
        with suppress(ValueError, TypeError, AttributeError):
            return usage_of(self._counts, self._model) if self._counts else None
        return None

    def _read(self, raw: bytes) -> None:
        with suppress(ValueError, AttributeError):
            found = json.loads(raw)
            for document in found if isinstance(found, list) else [found]:
                inner = document.get("message") or document.get("response") or document
                counts = inner.get("usage") or inner.get("usageMetadata") or {}
                self._counts |= {name: value for name, value in counts.items() if value}
                self._model = inner.get("model") or inner.get("modelVersion") or self._model


def usage_of(counts: Json, model: str | None) -> Usage:
    def count(*names: str) -> int:
        return sum(counts.get(name) or 0 for name in names)

    details = counts.get("input_tokens_details") or counts.get("prompt_tokens_details") or {}
    # Anthropic counts cached tokens beside the input, and the others within it.
    beside = ("cache_read_input_tokens", "cache_creation_input_tokens")
    return Usage(
        input_tokens=count("input_tokens", "prompt_tokens", "promptTokenCount", *beside),
        cache_read_tokens=count("cache_read_input_tokens", "cachedContentTokenCount")
        + (details.get("cached_tokens") or 0),
        cache_write_tokens=count("cache_creation_input_tokens"),
        output_tokens=count("output_tokens", "completion_tokens", "candidatesTokenCount", "thoughtsTokenCount"),
        model=model,
    )
