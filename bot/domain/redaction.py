"""Keeping secrets out of all that is stored, logged or published."""

import re
from collections.abc import Iterable

SHORTEST = 8
SHAPES = re.compile(
    r"""
    -----BEGIN\ [A-Z ]*PRIVATE\ KEY-----(?:[A-Za-z0-9+/=\s\\]{40,}+)(?:-----END\ [A-Z ]*PRIVATE\ KEY-----)?
    | \bgh[pousr]_[\w.-]{20,} | \bgithub_pat_\w{20,} | \bsk-[\w-]{20,} | \bxox[abeprs]-[\w-]{10,}
    | \bAKIA[0-9A-Z]{16}\b | \bAIza[\w-]{35}
    """,
    re.VERBOSE,
)


class Redactor:
    """Removes the values that it was told of, and anything shaped like a well-known credential."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._known: tuple[str, ...] = ()
        self.add(secrets)

    def add(self, secrets: Iterable[str]) -> None:
        """Each line counts by itself, since output is handled line by line."""
        lines = {line.strip() for secret in secrets for line in secret.splitlines() if not line.startswith("-----")}
        self._known = tuple(sorted({*self._known, *(each for each in lines if len(each) >= SHORTEST)}, key=len))[::-1]

    def holds_secret(self, text: str) -> bool:
        return any(secret in text for secret in self._known)

    def __call__(self, text: str) -> str:
        text = SHAPES.sub("[redacted]", text)
        for secret in self._known:
            text = text.replace(secret, "[redacted]")
        return text
