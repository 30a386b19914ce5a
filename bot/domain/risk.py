"""Rates a change by rules. Each rule gives the files that it applies to."""

import re
from collections.abc import Callable, Sequence

from pathspec import GitIgnoreSpec

from bot.domain.ecosystems import MANIFESTS
from bot.domain.evidence import Risk
from bot.domain.fitting import counted
from bot.domain.patches import Patch
from bot.domain.settings import RepoSettings

SENSITIVE = """
    auth/ auth.* auth_* *_auth.* *authenticat* *authori[sz]* *oauth* *login* *password* *permission* *crypto* *secret*
    *security* *payment* *billing* migrations/ migrate/ *.sql *.tf Dockerfile* *compose*.y*ml k8s/ helm/ deploy/ .env*
    CODEOWNERS /.github/ /.githooks/ /.husky/ .pre-commit-config.yaml .gitattributes .gitmodules AGENTS.md CLAUDE.md
""".split()  # noqa: SIM905
RUNNER_FILES = GitIgnoreSpec.from_lines(
    """
    pytest.ini .pytest.ini pytest.toml tox.ini noxfile.py .coveragerc jest.config.* vitest.config.* .mocharc*
    karma.conf.* playwright.config.* cypress.config.* phpunit.xml* .rspec nextest.toml .nycrc*
    """.split()  # noqa: SIM905
)
RUNNER_SECTIONS = GitIgnoreSpec.from_lines(["pyproject.toml", "setup.cfg", "package.json", "Makefile", "conftest.py"])
RUNNER_LINE = re.compile(
    r"""tool[.:]pytest|addopts|testpaths|python_(files|functions)|norecursedirs|fail_under|"(pre)?test(:\w+)?"\s*:"""
    r"|testMatch|testPathIgnore|^(test|check)\w*:|\tpytest|collect_ignore|pytest_(collection|ignore|runtest)"
    r"|--(deselect|ignore)"
)
SKIP = re.compile(
    r"mark\.(skip|xfail)|\b(pytest|unittest|self)\.(skip|xfail)|@(skip|Disabled|Ignore)|expectedFailure|#\[ignore"
    r"|\b(it|test|describe|context)\.(skip|only|todo)\b|\b(xit|xtest|xdescribe|fdescribe)\(|\bt\.[Ss]kip|skip: true"
)
ASSERTION = re.compile(r"assert|expect\s*[({]|\.should|\braises\b|\brequire\.\w+\(|\bt\.(Error|Fatal|[a-z]\w+\()", re.I)
TEST_CASE = re.compile(r"^\s*((async )?def test|func Test|#\[(\w+::)?test|@Test|(it|test)\s*\()")
HIGH_LINES, HIGH_FILES, STANDARD_LINES, STANDARD_FILES = 1000, 40, 150, 8


def rate(changed: Sequence[Patch], settings: RepoSettings) -> Risk:
    sensitive = [GitIgnoreSpec.from_lines(each) for each in (SENSITIVE, settings.sensitive_paths)]
    in_gates = {word.removeprefix("./") for gate in settings.gates.values() for word in (gate.run or "").split()}

    def is_sensitive(patch: Patch) -> bool:
        names = (patch.name, patch.old_name, patch.name.lower())
        return any(rule.match_file(name) for rule in sensitive[patch.is_test :] for name in names)

    def configures_runner(patch: Patch) -> bool:
        lines = (*patch.added, *patch.removed) if RUNNER_SECTIONS.match_file(patch.name) else ()
        run_by_a_gate = patch.name in in_gates and not patch.is_test and not patch.new
        return RUNNER_FILES.match_file(patch.name) or any(map(RUNNER_LINE.search, lines)) or run_by_a_gate

    high: dict[str, Callable[[Patch], bool]] = {
        "It changes sensitive paths": is_sensitive,
        "It deletes tests": lambda each: (
            (each.was_test and (each.deleted or not each.is_test)) or _lost(each, TEST_CASE) > 0
        ),
        "It skips tests": lambda each: (each.is_test or each.name.endswith(".rs")) and _lost(each, SKIP) < 0,
        "It removes assertions": lambda each: each.is_test and not each.deleted and _lost(each, ASSERTION) > 0,
        "It changes how the tests are run": configures_runner,
    }
    standard: dict[str, Callable[[Patch], bool]] = {
        "It changes what existing tests check": lambda each: each.was_test and _rewritten(each),
        "It changes dependencies": lambda each: MANIFESTS.match_file(each.name),
        "It changes binary files": lambda each: each.binary,
    }
    written = [each for each in changed if not each.generated]
    lines = sum(len(each.added) + len(each.removed) for each in written)
    size = f"It changes {counted(lines, 'line')} in {counted(len(written), 'file')}."
    if reasons := _reasons(high, changed) + [size] * (lines > HIGH_LINES or len(written) > HIGH_FILES):
        return Risk(level="high", reasons=reasons)
    if reasons := _reasons(standard, changed) + [size] * (lines > STANDARD_LINES or len(written) > STANDARD_FILES):
        return Risk(level="standard", reasons=reasons)
    return Risk(level="low", reasons=[size])


def _lost(patch: Patch, kind: re.Pattern[str]) -> int:
    """A line that is commented out is lost too."""

    def count(lines: list[str]) -> int:
        return sum(bool(kind.search(each[:500])) for each in lines if not re.match(r"\s*(#(?!\[)|//)", each))

    return count(patch.removed) - count(patch.added)


def _rewritten(patch: Patch) -> bool:
    gone = {each.strip() for each in patch.removed} - {each.strip() for each in patch.added}
    return any(each and not re.match(r"import |from |use |#|//|[)\]}]|.*\brequire\(", each) for each in gone)


def _reasons(rules: dict[str, Callable[[Patch], bool]], changed: Sequence[Patch]) -> list[str]:
    found = {reason: [f"`{each.name}`" for each in changed if applies(each)] for reason, applies in rules.items()}
    return [
        f"{reason}: {', '.join(names[:10])}{f' and {len(names) - 10} more' * (len(names) > 10)}."
        for reason, names in found.items()
        if names
    ]
