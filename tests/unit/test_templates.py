"""The templates are written for these tests, in the shapes that public repositories use."""

import pytest

from bot.domain.redaction import Redactor
from bot.messages.markdown import markdown
from bot.messages.templates import laid_out

SECTIONS = {name: [f"({name})"] for name in ("Summary", "Issue", "Changes", "Checks", "Risk")} | {"Not done": []}
CHANGES, CHECKS, RISK = (f"### {name}|({name})" for name in ("Changes", "Checks", "Risk"))
CASES = {
    "none": ("", f"(Summary)|(Issue)|{CHANGES}|{CHECKS}|{RISK}"),
    "only a comment": ("<!--\n## Summary\nThanks!\n-->", f"(Summary)|(Issue)|{CHANGES}|{CHECKS}|{RISK}"),
    "instructions give way, and boxes stay": (
        "# Description\nSay what it does.\n\nFixes # (issue)\n\n## Type of change\n- [ ] Bug fix\n"
        "# How was it tested?\nList your steps.\n\n- [ ] Unit tests\n  on both databases\n",
        f"(Issue)|# Description|(Summary)|{CHANGES}|## Type of change|- [ ] Bug fix|"
        f"# How was it tested?|(Checks)|- [ ] Unit tests\n  on both databases|{RISK}",
    ),
    "a heading for everything": (
        "## Why\n## What changed\n## Related issues\n## Test description\n## Impact\n## Known issues\nNone",
        "## Why|(Summary)|## What changed|(Changes)|## Related issues|(Issue)|## Test description|(Checks)|"
        "## Impact|(Risk)|## Known issues|None",
    ),
    "blanks and no headings": (
        "Fixes #\n\nChanges in this branch:\n\n* \n* \n",
        f"(Summary)|(Issue)|Changes in this branch:|(Changes)|{CHECKS}|{RISK}",
    ),
    "emphasis for headings, and legal words": (
        "*Issue number:*\n\n**Description**\nA few words.\n\nBy submitting this, I agree to the terms.",
        f"*Issue number:*|(Issue)|**Description**|(Summary)|By submitting this, I agree to the terms.|"
        f"{CHANGES}|{CHECKS}|{RISK}",
    ),
    "a block that a bot reads": (
        "#### Overview\n```release-note\n# Tests\nNONE\n```",
        f"(Issue)|#### Overview|(Summary)|```release-note\n# Tests\nNONE\n```|{CHANGES}|{CHECKS}|{RISK}",
    ),
    "front matter, underlines and Windows": (
        "\ufeff---\r\nname: Change\r\n---\r\nSummary\r\n=======\r\n\r\n"
        "Checklist\r\n---\r\n- [ ] See [it]\r\n\r\n[it]: /a",
        f"(Issue)|Summary\n=======|(Summary)|{CHANGES}|Checklist\n---|- [ ] See [it]|[it]: /a|{CHECKS}|{RISK}",
    ),
    "another language": (
        "## 概要\n変更の内容",
        f"(Summary)|(Issue)|## 概要|変更の内容|{CHANGES}|{CHECKS}|{RISK}",
    ),
}


@pytest.mark.parametrize(("template", "expected"), CASES.values(), ids=CASES)
def test_each_section_finds_its_place(template, expected):
    assert markdown(laid_out(SECTIONS, template), Redactor([])).split("\n\n") == expected.split("|")
