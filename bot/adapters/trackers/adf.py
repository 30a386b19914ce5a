"""Atlassian Document Format, in which Jira keeps descriptions and comments."""

from textwrap import indent

from bot.domain.values import Json

INLINE_PARENTS = ("paragraph", "heading", "codeBlock", "taskItem", "decisionItem")


def text(node: Json | None) -> str:
    """Roughly as Markdown, for an agent to read."""
    if not node:
        return ""
    kind, attrs, parts = node["type"], node.get("attrs", {}), [text(each) for each in node.get("content", ())]
    inner = ("" if kind in INLINE_PARENTS else "\n").join(filter(None, parts))
    match kind:
        case "text":
            links = [each["attrs"]["href"] for each in node.get("marks", ()) if each["type"] == "link"]
            return "".join([node["text"], *(f" ({each})" for each in links if each != node["text"])])
        case "hardBreak":
            return "\n"
        case "codeBlock":
            return f"```\n{inner}\n```"
        case "listItem" | "taskItem":
            return f"- {indent(inner, '  ').lstrip()}"
        case "tableRow":
            return " | ".join(parts)
        case _:
            return inner or str(attrs.get("text") or attrs.get("url") or "")


def document(note: str, link: str | None, signature: str) -> Json:
    """Each line is a paragraph of plain text, so nothing in it mentions anybody."""
    pieces: list[Json] = [{"text": line} for line in note.splitlines() if line.strip()]
    pieces += [{"text": link, "marks": [{"type": "link", "attrs": {"href": link}}]}] if link else []
    paragraphs = [
        {"type": "paragraph", "content": [{"type": "text"} | each]} for each in (*pieces, {"text": signature})
    ]
    return {"type": "doc", "version": 1, "content": paragraphs}
