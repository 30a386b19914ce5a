"""The one exit to GitHub: secrets redacted, mentions and commands made inert, length fitted."""

import html
import re
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from bot.domain.fitting import clip
from bot.domain.inert import JOINER, inert, no_commands
from bot.domain.redaction import Redactor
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
    Suggestion,
    Table,
    Verbatim,
)

LIMIT = 60_000  # GitHub takes 65,536 characters. The rest is for markers, and for what people add to a description.
SHORTEST_TEXT = 120
SPANS = MarkdownIt("zero").enable("backticks")
FENCES = MarkdownIt("zero").enable("fence")
MARKUP = re.compile(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#(?=#*+(?:\s|$))")
BLOCK_START = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+](?:\s|$)|[-=:][-=:\s]*+$))")
BULLET = re.compile(r"([-+*]|\d{1,9}[.)])\s+")


def markdown(message: Message, redact: Redactor, limit: int = LIMIT) -> str:
    """Shortens the longest texts first. Then the longest parts go, but never the last, which says what to do."""
    each_text = limit - 2000
    for _ in range(4):
        parts = [text for block in message if (text := _Writer(redact, each_text).block(block))]
        if len(whole := "\n\n".join(parts)) <= limit or each_text == SHORTEST_TEXT:
            break
        # The longest part is at least as long as its longest text, so this skips the limits that would cut nothing.
        each_text = max(min(each_text, max(map(len, parts))) * limit // len(whole) * 3 // 4, SHORTEST_TEXT)
    if len(whole) <= limit:
        return whole
    room, kept = limit - len(last := parts.pop()[: limit // 4]) - 100, set()
    for at in sorted(range(len(parts)), key=lambda at: len(parts[at])):
        if (room := room - len(parts[at]) - 2) >= 0:
            kept.add(at)
    return "\n\n".join(
        [*(parts[at] for at in sorted(kept)), "*Some of this is left out, to fit GitHub's limit.*", last]
    )


@dataclass
class _Writer:
    redact: Redactor
    limit: int

    def safe(self, text: str) -> str:
        return clip(self.redact(text), self.limit).replace("<!-- shipmate", f"<!-- {JOINER}shipmate")

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"### {self.line(text)}"
            case Prose(text):
                return self.prose(self.safe(text))
            case Items(items):
                return "\n".join(f"- {_paragraph(self.line(item))}" for item in items)
            case Table(header, rows):
                cells = [[re.sub(r"(?<!\\)\|", r"\|", self.line(cell)) for cell in row] for row in (header, *rows)]
                cells.insert(1, ["---"] * len(header))
                return "\n".join(f"| {' | '.join(row)} |" for row in cells) if rows else ""
            case Output(text, language):
                return _fenced(self.safe(text), language)
            case Suggestion(text):
                # It is committed as it stands, so one that would have to be altered is left out.
                return _fenced(text, "suggestion") if no_commands(self.safe(text)) == text else ""
            case Verbatim(text):
                return inert(self.safe(text)).strip()
            case Graph(labels, edges):
                names = {key: f"n{number}" for number, key in enumerate(labels)}
                nodes = [f'{names[key]}["{_mermaid(clip(self.safe(label), 60))}"]' for key, label in labels.items()]
                arrows = [f"{names[start]} --> {names[end]}" for start, end in edges]
                return _fenced("\n  ".join(["flowchart TD", *nodes, *arrows]), "mermaid")
            case Fold(title, blocks):
                inner = "\n\n".join(filter(None, map(self.block, blocks)))
                summary = html.escape(inert(" ".join(self.safe(title).split())), quote=False)
                return f"<details><summary>{summary}</summary>\n\n{inner}\n\n</details>" if inner else ""
            case _:
                return _paragraph(self.line(block))

    def line(self, line: Line) -> str:
        match line:
            case tuple():
                parts = list(filter(None, map(self.line, line)))
                # Two code spans that touch would be read as one run of backticks, and their text as markup.
                return "".join(JOINER * (one[-1:] == two[0] == "`") + two for one, two in pairwise(["", *parts]))
            case Code(text):
                return _span(inert(" ".join(self.safe(text).split())))
            case Strong(text):
                return f"**{inner}**" if (inner := self.line(text).strip()) else ""
            case Mention(login):
                return _span(login) if ":" in login else f"@{login}"  # A token's holder is nobody here.
            case Reference(number, closes):
                return f"Closes #{number}" if closes else f"#{number}"
            case _:
                return _text(inert(re.sub(r"\s+", " ", self.safe(line))))

    def prose(self, text: str) -> str:
        parts = []
        for token in FENCES.parse(text):
            if token.type == "fence":
                parts.append(_fenced(token.content, "text"))
            elif token.type == "inline":
                parts.append("\n".join(map(_prose_line, inert(token.content).split("\n"))))
        return "\n\n".join(parts)


def _prose_line(line: str) -> str:
    line = line.strip()
    bullet = BULLET.match(line)
    return f"{bullet[1]} {_paragraph(_text(line[bullet.end() :]))}" if bullet else _paragraph(_text(line))


def _paragraph(line: str) -> str:
    """Escapes what would start a list, a rule or an underline."""
    return BLOCK_START.sub(r"\g<0>\\", line.strip())


def _text(line: str) -> str:
    tokens = SPANS.parseInline(line)[0].children or []
    return "".join(
        _span(token.content) if token.type == "code_inline" else MARKUP.sub(r"\\\g<0>", token.content)
        for token in tokens
    )


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _span(text: str) -> str:
    ticks, space = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{space}{text}{space}{ticks}" if text else ""


def _fenced(text: str, language: str) -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{language}\n{no_commands(text).rstrip()}\n{ticks}" if text.strip() else ""


def _mermaid(label: str) -> str:
    return re.sub(r"[^\w .,:-]", lambda found: f"#{ord(found[0])};", " ".join(label.split()))
