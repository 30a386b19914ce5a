"""Text that reads the same but makes nothing happen: no mention, command, closed issue or skipped CI."""

import re

JOINER = "\u2060"
ACTIVE = re.compile(
    r"""
    (?<![A-Za-z0-9])@(?=\w)
    | \b(?:c(?=lose[sd]?\b)|f(?=ix(?:e[sd])?\b)|r(?=esolve[sd]?\b))
      (?=\w+:?\s+(?:[\w.-]+/[\w.-]+)?(?:\#\d|gh-\d|https?://))
    | \[(?=(?:skip[ -](?:ci|actions)|(?:ci|actions)\ skip|no\ ci)\])
    | \bskip(?=-checks:) | \bco(?=-authored-by:) | \bsigned(?=-off-by:)
    """,
    re.IGNORECASE | re.VERBOSE,
)
COMMAND = re.compile(r"(?<![^\r\n])[^\S\r\n]*/(?=[a-z][\w-]*[:,.!]?(?:\s|$))", re.IGNORECASE)


def inert(text: str) -> str:
    return no_commands(ACTIVE.sub(rf"\g<0>{JOINER}", text))


def no_commands(text: str) -> str:
    """Enough for a code block, where GitHub itself acts on nothing but other bots may."""
    return COMMAND.sub(rf"\g<0>{JOINER}", text)
