"""The one exit to Slack. Rich text has no markup, so nothing that anybody wrote can mention, link or format."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.domain.fitting import clip, headline
from bot.domain.redaction import Redactor
from bot.domain.values import Json
from bot.messages.blocks import (
    Block,
    Code,
    Fold,
    Graph,
    Heading,
    Items,
    Line,
    Mention,
    Message,
    Output,
    Prose,
    Reference,
    Strong,
    Table,
)
from bot.messages.text import plain_text

LIMIT = 3000
"""Characters in one message. Slack refuses to edit one of over 4,000."""
MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def as_typed(text: str) -> str:
    """What a person wrote, before Slack marked up its links and mentions."""

    def plain(found: re.Match[str]) -> str:
        target, label = found.groups()
        if target.startswith(("@", "#", "!")):
            return f"{target[0].replace('!', '@')}{(label or target[1:]).lstrip('@')}"
        return label if label and target.endswith(label) else f"{label} ({target})" if label else target

    return html.unescape(MARKUP.sub(plain, text))


def buttons(run_id: str, names: Sequence[str], revision: int = 0) -> list[Json]:
    """Each is named for its command."""
    elements = [
        {"type": "button", "action_id": name, "value": f"{run_id} {revision}"}
        | {"text": {"type": "plain_text", "text": name.capitalize()}}
        | ({"style": "primary"} if name == "build" else {})
        for name in names
    ]
    return [{"type": "actions", "elements": elements}] if elements else []


@dataclass
class Writer:
    redact: Redactor
    web_url: str | None = None
    member: Callable[[str], str | None] = lambda _: None
    """The Slack id of a GitHub login."""

    def summary(self, message: Message) -> str:
        """For a notification, where Slack does read markup."""
        return html.escape(headline(_spoken(plain_text(message, self.redact)), 200), quote=False)

    def pages(self, message: Message) -> list[list[Json]]:
        """The blocks of as many messages as it takes."""
        pages: list[list[Json]] = []
        room = 0
        for kind, pieces in (part for block in message for part in self._parts(block)):
            if (size := sum(len(each.get("text", "")) + 1 for each in pieces)) > room:
                pages, room = [*pages, []], LIMIT
            pages[-1].append({"type": f"rich_text_{kind}", "elements": pieces})
            room -= size
        return [[{"type": "rich_text", "elements": each}] for each in pages]

    def _parts(self, block: Block) -> Iterator[tuple[str, list[Json]]]:
        lines: Sequence[Line] = ()
        match block:
            case Output(text):
                if text.strip():
                    yield "preformatted", [_text(clip(self.redact(text).rstrip(), LIMIT - 1))]
            case Prose(text):
                whole = self.redact(text).strip()
                for at in range(0, len(whole), LIMIT - 1):
                    yield "section", [_text(whole[at : at + LIMIT - 1])]
            case Fold(title, blocks):
                yield from (part for each in (Strong(title), *blocks) for part in self._parts(each))
            case Items(items):
                lines = [("• ", *_flat(each)) for each in items]
            case Table(_, rows):
                lines = [tuple(part for cell in row for part in (*_flat(cell), "  ")) for row in rows]
            case str() | tuple() | Code() | Strong() | Mention() | Reference():
                lines = [block]
            case Heading(text):
                lines = [Strong(text)]
            case _ if not isinstance(block, Graph):  # Each task says what it comes after.
                yield from self._parts(Output(block.text))
        yield from (("section", pieces) for line in lines if (pieces := self._pieces(line)))

    def _pieces(self, line: Line, **style: bool) -> list[Json]:
        match line:
            case tuple():
                return [piece for each in line for piece in self._pieces(each)]
            case Mention(login):
                member = self.member(login)
                return [{"type": "user", "user_id": member} if member else _text(login)]
            case Reference(number):
                link = {"type": "link", "url": f"{self.web_url}/pull/{number}", "text": f"#{number}"}
                return [link if self.web_url else _text(f"#{number}")]
            case Strong(text):
                return self._pieces(text, bold=True)
            case Code(text):
                return [_text(clip(self.redact(text), LIMIT // 3), code=True)] if text else []
            case _:
                spans = re.split(r"`([^`]+)`", clip(re.sub(r"\s+", " ", _spoken(self.redact(line))), LIMIT // 2))
                return [_text(each, **style, code=bool(at % 2)) for at, each in enumerate(spans) if each]


def _spoken(text: str) -> str:
    """The bot names its commands as they are typed on GitHub, and slash commands do not work in a Slack thread."""
    text = re.sub(r"\b([Cc])omment (?=`/)", lambda found: "Say " if found[1] == "C" else "say ", text)
    return re.sub(r"`/(?!shipmate\b)(?=[a-z]+[ `])", "`@Shipmate ", text)


def _flat(line: Line) -> tuple[str | Code | Strong | Mention | Reference, ...]:
    return line if isinstance(line, tuple) else (line,)


def _text(text: str, **style: bool) -> Json:
    chosen = {name: True for name, wanted in style.items() if wanted}
    return {"type": "text", "text": text} | ({"style": chosen} if chosen else {})
