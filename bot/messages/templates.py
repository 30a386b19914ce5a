"""Fitting a description's sections into the repository's pull request template."""

import re
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt

from bot.messages.blocks import Block, Heading, Message, Verbatim

# In the order in which they are tried: "Test description" is about tests.
ASKS_FOR = {
    "Checks": r"\btest|verif|\bqa\b|validat",
    "Risk": r"risk|impact",
    "Issue": r"issue|ticket|related|closes|fixes",
    "Summary": r"summary|description|overview|\bwhy\b|motivation|context|purpose|what does",
    "Changes": r"changes|changed|\bwhat\b|solution|implementation|approach",
}
NOT_OURS_TO_FILL = r"checklist|type of|kind of|breaking|screenshot"
BOX = re.compile(r"^\s*[-*+] \[[ xX]\] .*$", re.MULTILINE)
UNTITLED = ("Summary", "Issue")


def laid_out(sections: Mapping[str, Message], template: str) -> Message:
    """Each section goes under the heading that asks for it. Checkboxes are left for people to tick."""
    left = {name: blocks for name, blocks in sections.items() if blocks}
    filled: list[Block] = []
    for heading, title, body in _parts(re.sub(r"<!--.*?(-->|\Z)", "", template, flags=re.DOTALL)):
        asked = [name for name, words in ASKS_FOR.items() if name in left and re.search(words, title, re.IGNORECASE)]
        if asked and not re.search(NOT_OURS_TO_FILL, title, re.IGNORECASE):
            filled += [Verbatim(heading), *left.pop(asked[0]), Verbatim("\n".join(BOX.findall(body)))]
        else:
            filled.append(Verbatim(f"{heading}\n\n{body}"))
    opening = [block for name in UNTITLED for block in left.pop(name, ())]
    return [*opening, *filled, *(block for name, blocks in left.items() for block in (Heading(name), *blocks))]


def _parts(template: str) -> Iterator[tuple[str, str, str]]:
    """Each heading as it is written, its words, and the text below it."""
    lines, tokens = template.removeprefix("\ufeff").splitlines(), MarkdownIt().parse(template.removeprefix("\ufeff"))
    headings = [
        (each.map, tokens[at + 1].content) for at, each in enumerate(tokens) if each.type == "heading_open" and each.map
    ]
    headings = [([0, 0], ""), *headings]
    ends = [start for (start, _), _ in headings[1:]] + [len(lines)]
    for ((start, below), title), end in zip(headings, ends, strict=True):
        yield "\n".join(lines[start:below]), title, "\n".join(lines[below:end]).strip()
