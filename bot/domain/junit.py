"""Reading a gate's JUnit reports, and deciding whether they excuse it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from xml.etree import ElementTree

from bot.domain.evidence import CaseVerdict, GateRun

NO_ASSERTION = re.compile(
    r"\W*(ImportError|ModuleNotFoundError|NameError|AttributeError|ReferenceError|SyntaxError)\b"
    r"|.{0,200}(Cannot find (module|package)|is not a function|does not provide an export|Test suite failed to run)"
)
STOPS_EARLY = re.compile(r"(^|\s)(-[qvs]*x[qvs]*|--exitfirst|--maxfail|--bail|-{1,2}fail-?fast)\b|stopping after \d")
WORST_LAST: list[CaseVerdict] = ["skipped", "passed", "failed", "error"]


def cases(reports: Iterable[str]) -> dict[str, CaseVerdict]:
    """A test that stands twice under one name counts as its worst result."""
    found: dict[str, CaseVerdict] = {}
    for report in reports:
        with suppress(ElementTree.ParseError, ValueError):
            for case in ElementTree.fromstring(report.lstrip("\ufeff \n")).iter("testcase"):
                name = "::".join(dict.fromkeys(filter(None, (case.get("classname"), case.get("name")))))[:300]
                found[name] = max(found.get(name, "skipped"), _verdict(case), key=WORST_LAST.index)
    return found


def _verdict(case: ElementTree.Element) -> CaseVerdict:
    if (failure := case.find("failure")) is not None:
        said = (failure.get("type"), failure.get("message"), failure.text)
        return "error" if any(NO_ASSERTION.match(each) for each in said if each) else "failed"
    return "error" if case.find("error") is not None else "passed" if case.find("skipped") is None else "skipped"


def excuses(command: str, head: GateRun, base: GateRun) -> bool:
    """Whether old failures are all that is wrong. They must not be able to hide new ones, as by ending the run."""
    parts = re.split(r"&&|\n", command.strip())
    ran_to_the_end = len(parts) == 1 or bool(re.search("test|spec|junit", parts[-1], re.IGNORECASE))
    return (
        ran_to_the_end
        and not STOPS_EARLY.search(f"{command}\n{head.output}")
        and head.status is not None
        and head.status == base.status
        and "passed" in head.cases.values()
        and bool(head.red)
        and head.red.keys() <= base.red.keys()
    )
