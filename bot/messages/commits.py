"""Commit messages, which are published as surely as comments are."""

import textwrap

from bot.domain.fitting import clip
from bot.domain.inert import inert
from bot.domain.redaction import Redactor


def title(text: str, redact: Redactor) -> str:
    return inert(redact(text))


def commit_message(subject: str, body: str, credit: str, redact: Redactor) -> str:
    lines = clip(redact(body), 2000).strip().splitlines()
    wrapped = "\n".join(textwrap.fill(line, 72, break_long_words=False, break_on_hyphens=False) for line in lines)
    return (
        "\n\n".join(filter(None, [title(subject, redact), inert(wrapped), credit and f"Co-authored-by: {credit}"]))
        + "\n"
    )
