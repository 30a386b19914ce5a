"""Keeping secrets out of all that is stored, logged or published."""

import re
from collections.abc import Iterable

SHORTEST = 8
SHAPES = re.compile(
    r"""
    -----BEGIN\ [A-Z ]*PRIVATE\ KEY-----(?:[A-Za-z0-9+/=\s\\]{40,}+)(?:-----END\ [A-Z ]*PRIVATE\ KEY-----)?
    | (?=[gsxA]) (?: \b | (?<=\\[nrt]) | (?<=%3[AD]) )  # A word also starts after an escape in JSON or in a URL.
      (?: gh[pousr]_[\w.-]{20,} | github_pat_\w{20,} | sk-[\w-]{20,} | xox[abeprs]-[\w-]{10,}
        | AKIA[0-9A-Z]{16}\b | AIza[\w-]{35} )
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
        self._known = tuple({*self._known, *(each for each in lines if len(each) >= SHORTEST)})

    def holds_secret(self, text: str) -> bool:
        return any(secret in text for secret in self._known)

    def __call__(self, text: str) -> str:
        """All are found before any is replaced, or one that overlaps another would be left in part."""
        spans = [found.span() for found in SHAPES.finditer(text)]
        for secret in self._known:
            at = text.find(secret)
            while at >= 0:
                spans.append((at, at + len(secret)))
                at = text.find(secret, at + len(secret))
        parts, position = [], 0
        for start, end in sorted(spans):
            if start >= position:
                parts += [text[position:start], "[redacted]"]
            position = max(position, end)
        return "".join([*parts, text[position:]])
