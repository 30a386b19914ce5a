"""Comparing texts by meaning."""

from collections.abc import Sequence
from typing import Protocol


class Embeddings(Protocol):
    async def similarities(self, query: str, texts: Sequence[str]) -> list[float] | None:
        """Each text's cosine to the query, or None while there is no model."""
