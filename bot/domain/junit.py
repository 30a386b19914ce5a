"""Reading a gate's JUnit reports, and deciding whether they excuse it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from xml.etree import ElementTree

from bot.domain.evidence import CaseVerdict, GateRun

ASSERTION = re.compile(r"\W*(assert\b|[\w.]*Assert\w*(Error|Exception)\b)")
MISSING_CODE = re.compile(
    r"\W*(ImportError|ModuleNotFoundError|NameError|ReferenceError|SyntaxError|AttributeError(?!: 'NoneType'))\b"
    r"|.{0,200}(Cannot find (module|package)|is not a function|does not provide an export|Test suite failed to run)"
    r"|test failed$|collection failure|failed on (setup|teardown)"
)
EXCEPTION = re.compile(
    r"\W*(?![\w.\\]*Expectation)[\w.:\\]*\w(Error|Exception)\b|(?s:.{0,2000})\bcause: (?!Assert)\w+Error"
)
RUNS_TESTS = re.compile(r"(?!\s*(cd|export|\.|source)\s).*(test|spec|junit|jest|mocha)", re.IGNORECASE)
STOPS_EARLY = re.compile(r"(^|\s)(-[qvs]*x[qvs]*|--exitfirst|--maxfail|--bail|-{1,2}fail-?fast)\b")
# A runner's word that it gave up, or that something is wrong which no test in its report stands for.
UNREPORTED = re.compile(
    r"stopping after \d|^panic: |Test suite failed to run|Unhandled (Error|Rejection)"
    r"|coverage of \S+ not reached|Coverage failure|coverage threshold|does not meet .{0,20}threshold",
    re.MULTILINE,
)
WORST_FIRST: list[CaseVerdict] = ["error", "raised", "failed", "passed", "skipped"]


def cases(reports: Iterable[str]) -> dict[str, CaseVerdict]:
    """Tests that share a name are numbered, the worst first, so that one old failure cannot stand for two."""
    found: defaultdict[str, list[CaseVerdict]] = defaultdict(list)
    for report in reports:
        with suppress(ElementTree.ParseError, ValueError):
            for case in ElementTree.fromstring(report.lstrip("\ufeff \r\n")).iter("testcase"):
                name = "::".join(dict.fromkeys(filter(None, (case.get("classname"), case.get("name")))))[:300]
                found[name].append(_verdict(case))
    return {
        f"{name} ({number})" if number > 1 else name: verdict
        for name, verdicts in found.items()
        for number, verdict in enumerate(sorted(verdicts, key=WORST_FIRST.index), 1)
    }


def _verdict(case: ElementTree.Element) -> CaseVerdict:
    if (fault := next((each for each in case if each.tag in ("failure", "error")), None)) is None:
        return "passed" if case.find("skipped") is None else "skipped"
    said = [each for each in (fault.get("type"), fault.get("message"), fault.text) if each]
    shapes: dict[CaseVerdict, re.Pattern[str]] = {"failed": ASSERTION, "error": MISSING_CODE, "raised": EXCEPTION}
    usual: CaseVerdict = "failed" if fault.tag == "failure" else "error"
    return next((verdict for verdict, shape in shapes.items() if any(map(shape.match, said))), usual)


def excuses(command: str, head: GateRun, base: GateRun) -> bool:
    """Whether old failures are all that is wrong. They must not be able to hide new ones, as by ending the run."""
    return (
        _ends_with_its_only_tests(command)
        and not STOPS_EARLY.search(command)
        and not UNREPORTED.search(head.output)
        and head.status is not None
        and head.status == base.status
        and "passed" in head.cases.values()
        and bool(head.red)
        and head.red.keys() <= base.red.keys()
    )


def _ends_with_its_only_tests(command: str) -> bool:
    """Whatever follows the failing tests either does not run or decides the exit status."""
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", lambda found: re.sub(r"[&;\n]", " ", found[0]), command)
    *before, last = re.split(r"&&|;|(?<!\\)\n", unquoted.strip().rstrip(";"))
    return not before or (bool(RUNS_TESTS.match(last)) and not any(map(RUNS_TESTS.match, before)))
