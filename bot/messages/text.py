"""The exit to a terminal: plain text, with secrets redacted and nothing that a terminal would obey."""

import re
import textwrap

from bot.domain.fitting import ESCAPES
from bot.domain.redaction import Redactor
from bot.domain.visible import printable
from bot.messages.blocks import (
    Block,
    Code,
    Fold,
    Graph,
    Items,
    Line,
    Mention,
    Message,
    Output,
    Reference,
    Table,
)


def plain_text(message: Message, redact: Redactor) -> str:
    return harmless(redact("\n\n".join(filter(None, map(_block, message)))))


def harmless(text: str) -> str:
    return printable(ESCAPES.sub("", text))


def _block(block: Block) -> str:
    match block:
        case Items(items):
            return "\n".join(f"- {_line(item)}" for item in items)
        case Table(_, rows):
            cells = [[_line(cell) for cell in row] for row in rows]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        case Output(text, "diff"):  # Not indented, for programs that read a diff.
            return text.removesuffix("\n")
        case Output(text):
            return textwrap.indent(text.rstrip(), "    ")
        case Graph():
            return ""  # Each task says what it comes after.
        case Fold(title, blocks):
            inner = "\n\n".join(filter(None, map(_block, blocks)))
            return f"{title}:\n{inner}" if inner else ""
        case (Mention(), str(said), *rest):  # Whoever reads a terminal need not be called to it.
            line = _block((said.lstrip(",: "), *rest))
            return line[:1].upper() + line[1:]
        case str() | tuple() | Code() | Mention() | Reference():
            return re.sub(
                r"\b([Cc])omment (?=`/)", lambda found: "Use " if found[1] == "C" else "use ", _line(block)
            ).strip()
        case _:
            return block.text.strip()


def _line(line: Line) -> str:
    match line:
        case tuple():
            return "".join(map(_line, line))
        case Code(text):
            return f"`{text}`"
        case Mention(login):
            return login
        case Reference(number):
            return f"#{number}"
        case _:
            return re.sub(r"\s+", " ", line if isinstance(line, str) else line.text)
