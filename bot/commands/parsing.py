"""Finding a command in a comment, and its options in its text."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from markdown_it import MarkdownIt

from bot.domain.values import Problem, nearest

MARKDOWN = MarkdownIt("commonmark").disable("entity")  # An entity could spell FLAG.
CANDIDATE = re.compile(
    r"^[ \t]*(?:(?P<address>[/@]shipmate)(?:[:,]?[ \t]+/?|[ \t]*$)|/(?=[a-z]))(?P<name>[a-z][a-z-]*)?[:,.!]?(?=\s|$)",
    re.IGNORECASE | re.MULTILINE,
)
OPTION = re.compile(
    r"`[^`]*`|(?<!\S)(?:--|[\u2013\u2014])(?P<name>[A-Za-z][\w-]*)(?:(?:=|[ \t]+)(?P<value>(?!--)\S+))?[ \t]*"
)
FLAG = "\ue000"
MAX_COMMANDS = 50


@dataclass(frozen=True)
class Typed:
    name: str
    text: str
    addressed: bool


def find_commands(comment: str) -> list[Typed]:
    """Each line that starts like a command and that GitHub shows as prose: not quoted, not code, not hidden."""
    source = re.sub(r"\r\n?", "\n", comment).replace(FLAG, "")
    if not (candidates := list(CANDIDATE.finditer(source))):
        return []
    flagged = CANDIDATE.sub(lambda found: f"{found[0]}{FLAG}{found.start()}{FLAG}", source)
    prose, quoted = [], 0
    for token in MARKDOWN.parse(flagged):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
        prose += [each.content for each in token.children or () if each.type == "text" and not quoted]
    shown = set(re.findall(f"{FLAG}(\\d+){FLAG}", "".join(prose)))
    return [
        Typed((each["name"] or "help").lower(), source[each.end() :].strip(), addressed=bool(each["address"]))
        for each in [each for each in candidates if str(each.start()) in shown][:MAX_COMMANDS]
    ]


def split_options(text: str, known: Collection[str]) -> tuple[str, dict[str, str]]:
    """Options stand on the first line. Other `--words` there are part of the text, unless they lead it."""
    if not known:
        return text, {}
    first, newline, rest = text.partition("\n")
    options: dict[str, str] = {}
    text_start = len(first) - len(first.lstrip())

    def take(found: re.Match[str]) -> str:
        nonlocal text_start
        name, leads = (found["name"] or "").lower(), found.start() == text_start
        if name in known:
            text_start = found.end() if leads else text_start
            if not found["value"]:
                raise Problem(f"`--{name}` needs a value.")
            options[name] = found["value"].strip("`\"'")
            return ""
        if name and leads:
            guess = nearest(name, known)
            mend = (
                f"Did you mean `--{guess}`?" if guess else f"There are: {', '.join(f'`--{each}`' for each in known)}."
            )
            raise Problem(f"There is no option `--{name}`. {mend}")
        return found[0]

    return f"{OPTION.sub(take, first)}{newline}{rest}".strip(), options
