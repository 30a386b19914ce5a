"""The part of a Markdown text that GitHub displays, which is all that an approver can have read."""

import html
import re
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HIDDEN_HTML = re.compile(
    r"""<!--.*?(?:-->|\Z) | <\?.*?(?:>|\Z) | <!.*?(?:>|\Z) | </?[a-z](?:"[^"]*"|'[^']*'|[^>])*+(?:>|\Z)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
IMAGE_SOURCE = re.compile(r"""<img\b[^>]*?\ssrc=["']?([^\s"'>]+)""", re.IGNORECASE)
SELECTORS = re.compile("[\ufe00-\ufe0e\U000e0100-\U000e01ef]")


def visible(markdown: str) -> str:
    """Markdown without comments, tags, alternative texts, link titles, unused references and invisible characters."""
    return printable(_shown(SyntaxTreeNode(MARKDOWN.parse(markdown)))).strip()


def printable(text: str) -> str:
    """Joiners stay between letters of scripts that need them, and in emoji."""
    hidden = {each for each in set(text) if unicodedata.category(each) in ("Cf", "Cc", "Cs")} - set("\n\t\u200c\u200d")
    text = SELECTORS.sub("", text.translate(dict.fromkeys(map(ord, hidden))))
    return re.sub("(?<![^\0-\x7f\u200c\u200d])[\u200c\u200d]", "", text)


def _shown(node: SyntaxTreeNode) -> str:
    parts = [_shown(child) for child in node.children]
    inner = "".join(parts)
    match node.type:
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
