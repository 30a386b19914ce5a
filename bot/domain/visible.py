"""The part of a Markdown text that GitHub displays, which is all that an approver can have read."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HIDDEN_HTML = re.compile(
    r"""
    <!--.*?(?:-->|\Z) | <\?.*?(?:>|\Z) | <!.*?(?:>|\Z)
    | </?[a-z](?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+(?:>|\Z)
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
FOOTNOTE = re.compile(r"^ {0,3}(\[\^[^\]\s]+\]):.*(?:\n(?! {0,3}\[\^)[ \t]*+\S.*|\n\s*\n(?: {4}|\t).*)*", re.MULTILINE)
IMAGE_SOURCE = re.compile(r"""<img\b[^>]*?\ssrc=["']?([^\s"'>]+)""", re.IGNORECASE)
SELECTORS = re.compile("[\ufe00-\ufe0e\U000e0100-\U000e01ef]")


def visible(markdown: str) -> str:
    """Markdown without comments, tags, alternative texts, link titles, unused references and invisible characters."""
    markdown = re.sub(r"\r\n?", "\n", markdown)
    text = _rendered(MARKDOWN.parse(FOOTNOTE.sub("", markdown)))
    if cited := set(re.findall(r"\[\^[^\[\]\s]+\]", text)):
        text = _rendered(MARKDOWN.parse(FOOTNOTE.sub(lambda note: note[0] if note[1] in cited else "", markdown)))
    return printable(text).strip()


def printable(text: str) -> str:
    """Joiners stay between letters of scripts that need them, and in emoji."""
    hidden = {each for each in set(text) if unicodedata.category(each) in ("Cf", "Cc", "Cs")} - set("\n\t\u200c\u200d")
    text = SELECTORS.sub("", text.translate(dict.fromkeys(map(ord, hidden))))
    return re.sub("(?<![^\0-\x7f\u200c\u200d])[\u200c\u200d]", "", text)


def _rendered(tokens: Iterable[Token]) -> str:
    """Without recursion, since emphasis can be nested thousands deep."""
    stack: list[tuple[Token | None, list[str]]] = [(None, [])]
    swallowed = False
    for token in _flat(tokens):
        if token.nesting > 0:
            stack.append((token, []))
            continue
        opening, parts = stack.pop() if token.nesting else (token, [])
        if opening and (parts or not swallowed):
            stack[-1][1].append(_shown(opening, parts))
        swallowed = swallowed or (token.type == "html_block" and _left_open(token.content))
    return "".join(stack[0][1])


def _flat(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else (token,)


def _left_open(block: str) -> bool:
    """A comment or an attribute that its block does not close takes in the paragraphs that follow."""
    return not HIDDEN_HTML.sub("", f"{block}<p>\0").endswith("\0")


def _shown(node: Token, parts: list[str]) -> str:
    inner, kind = "".join(parts), node.type.removesuffix("_open")
    match kind:
        case "text":
            return node.content
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return f"{node.markup}{node.content}{node.markup}"
        case "em" | "strong" | "s":
            return f"{node.markup}{inner}{node.markup}"
        case "link":
            return inner if node.markup == "autolink" else f"[{inner}]({node.attrs['href']})"
        case "image":
            return f"![]({node.attrs['src']})"
        case "html_inline" | "html_block":
            text = html.unescape(HIDDEN_HTML.sub(_image, node.content))
            return f"{text.strip()}\n\n" if node.type == "html_block" and text.strip() else text.strip()
        case "fence" | "code_block":
            fence, language = node.markup or "```", re.match(r"[\w+#-]{0,16}", node.info)
            return f"{fence}{language[0] if language else ''}\n{node.content}{fence}\n\n"
        case "heading":
            return f"{'#' * int(node.tag[1])} {inner}\n\n"
        case "paragraph":
            return inner + ("\n" if node.hidden else "\n\n")
        case "list_item":
            return f"{node.info}{node.markup} " + inner.strip().replace("\n", "\n   ") + "\n"
        case "blockquote":
            return "> " + inner.strip().replace("\n", "\n> ") + "\n\n"
        case "tr":
            return f"| {' | '.join(parts)} |\n"
        case "bullet_list" | "ordered_list" | "table":
            return f"{inner}\n"
        case _:
            return inner


def _image(tag: re.Match[str]) -> str:
    source = IMAGE_SOURCE.match(tag[0])
    return f"![]({source[1]})" if source else ""
