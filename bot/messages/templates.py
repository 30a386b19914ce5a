"""Fitting a description's sections into the repository's pull request template."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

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
NOT_OURS_TO_FILL = r"check ?list|type of|kind of|breaking|screenshot|known issues|release note|\bbefore (you )?submit"
UNTITLED = ("Summary", "Issue")
AFTER_THE_SUMMARY = ("Changes", "Not done")
UNSEEN = re.compile(r"\A---\r?\n(?:\w+:.*\n)+---\r?$|(?s:<!--.*?(?:-->|\Z))", re.MULTILINE)
LABEL = re.compile(r"(\*\*|__|\*|_)\w[^*_]{2,80}\1:?|\w[^:]{2,60}:")
ISSUE_BLANK = re.compile(r"(?:[-*] )?(?:fixes|closes|resolves):? *#? *(?:[(<\[{]?issue.{0,12}|x+|_+|\.\.\.)?", re.I)
# Under a heading that we fill, the rest is an instruction or an example, which the answer replaces.
WORTH_KEEPING = re.compile(
    r"^\s*([-*+]|\d+\.) \[[ x]\] |\A\s*(<|```|~~~|---)|by (submitting|opening)|licen[sc]e", re.I | re.M
)


@dataclass
class _Part:
    heading: str
    blocks: list[str]


def laid_out(sections: Mapping[str, Message], template: str, written: str = "") -> Message:
    """Each section goes under the heading that asks for it. Checkboxes are left for people to tick.

    The other headings are people's to fill, and keep what is under them in `written`, the description so far.
    """
    left = {name: blocks for name, blocks in sections.items() if blocks}
    parts, placed = _parts(UNSEEN.sub("", template.removeprefix("\ufeff"))), {}
    for at, part in enumerate(parts):
        asked = [name for name, words in ASKS_FOR.items() if name in left and re.search(words, part.heading, re.I)]
        if asked and not re.search(NOT_OURS_TO_FILL, part.heading, re.I):
            placed[at] = asked[0], left.pop(asked[0])

    def titled(names: Iterable[str]) -> list[Block]:
        return [block for name in list(names) if name in left for block in (Heading(name), *left.pop(name))]

    theirs = _under([*(part.heading for part in parts), *(f"### {name}" for name in sections)], written)
    blocks = [block for name in UNTITLED for block in left.pop(name, ())]
    for at, part in enumerate(parts):
        name, answer = placed.get(at, ("", ()))
        kept = [each for each in part.blocks if WORTH_KEEPING.search(each) or not (name or ISSUE_BLANK.fullmatch(each))]
        if earlier := theirs[part.heading.strip()]:
            text = earlier.pop(0)
            kept = kept if name else [text]
        blocks += [Verbatim(part.heading), *answer, Verbatim("\n\n".join(kept))]
        blocks += titled(AFTER_THE_SUMMARY) if name == "Summary" else []
    return [*blocks, *titled(left)]


def _under(headings: list[str], text: str) -> defaultdict[str, list[str]]:
    """What follows each of these headings, each time that it occurs, up to the next."""
    any_of = "|".join(re.escape(each.strip()) for each in headings if each)
    _, *pieces = re.split(rf"^({any_of})[ \t]*$", text.replace("\r\n", "\n"), flags=re.MULTILINE)
    found = defaultdict(list)
    for heading, below in zip(pieces[::2], pieces[1::2], strict=True):
        found[heading].append(below)
    return found


def _parts(template: str) -> list[_Part]:
    """A template with no real headings may make do with lines in bold, or lines that end in a colon."""
    lines = re.split(r"\r\n?|\n", template)
    found = [(each.type, each.map) for each in MarkdownIt().parse(template) if each.map and not each.level]
    has_headings = any(kind == "heading_open" for kind, _ in found)
    parts = [_Part("", [])]
    # Up to the next block, since a link's definition is no block of its own.
    starts = [0, *(span[0] for _, span in found), len(lines)]
    for (kind, span), (start, end) in zip([("", [0, 0]), *found], pairwise(starts), strict=True):
        labelled = kind == "paragraph_open" and not has_headings and LABEL.fullmatch(lines[start].strip())
        if kind == "heading_open" or labelled:
            below = start + 1 if labelled else span[1]
            parts.append(_Part("\n".join(lines[start:below]), []))
            start = below
        if text := "\n".join(lines[start:end]).strip("\n").rstrip():
            parts[-1].blocks.append(text)
    return parts
