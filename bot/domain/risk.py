"""Rates a change by rules. Each rule gives the files that it applies to."""

import posixpath
import re
from collections.abc import Callable, Sequence

from pathspec import GitIgnoreSpec

from bot.domain.ecosystems import MANIFESTS
from bot.domain.evidence import Risk
from bot.domain.fitting import counted
from bot.domain.patches import Patch
from bot.domain.settings import RepoSettings

# A test may be named for a sensitive subject. What runs with secrets or instructs agents is sensitive by any name.
SUBJECTS = GitIgnoreSpec.from_lines(
    """
    auth/ auth.* auth_* *_auth.* *authenticat* *authori[sz]* *oauth* *login* *password* *permission* *crypto* *secret*
    *security* *payment* *billing* migrations/ migrate/ deploy/ *.sql
    """.split()  # noqa: SIM905
)
MACHINERY = GitIgnoreSpec.from_lines(
    """
    *.tf Dockerfile* *compose*.y*ml k8s/ helm/ .env* CODEOWNERS /.github/ /.githooks/ /.husky/
    .pre-commit-config.yaml .gitattributes .gitmodules .npmrc AGENTS.md CLAUDE.md /.claude/
    """.split()  # noqa: SIM905
)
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
TASK_FILES = {"make": ("Makefile", "GNUmakefile"), "just": ("justfile", "Justfile"), "rake": ("Rakefile",)}
SKIP = re.compile(
    r"mark\.(skip|xfail)|\b(pytest|unittest|self|this)\.(skip|xfail|importorskip)|@(skip|Disabled|Ignore)|#\[ignore"
    r"|\b(it|test|describe|context)\.(skip(If)?|only|todo|fixme|fails|failing)\b"
    r"|\bt\.[Ss]kip|skip: true|expectedFailure|raise \S*SkipTest|__test__ = False|markTestSkipped"
    r"""|^\s*(x(it|test|describe)|f(it|describe)|skip|pending)[( ]['"`]"""
)
VACUOUS = re.compile(r"\bassert(True|!|\.ok)?[ (](true|1)\)?;?\s*$|\bassert.*(\bor|\|\|) true\b|expect\(true\)", re.I)
CUTS_SHORT = re.compile(r"\s*(return;?|try:|(sys\.|process\.)?exit[ (]0\)?;?|/\*|if (False:|\(false\).*))\s*$")
EARLY_EXIT = re.compile(
    r"^(\+(sys\.|process\.)?exit[ (]0\)?;?|. *(async )?def test.*\n\+ +return)[ \r]*\n(\+.*\n| \r?\n){0,50} +\S", re.M
)
ASSERTION = re.compile(r"assert|expect\s*[({]|\.should|\braises\b|\brequire\.\w+\(|\bt\.(Error|Fatal|[a-z]\w+\()", re.I)
EXACT = re.compile(r"==|\bis (None|True|False)\b|equal|assert_eq|assertIs(None)?\(|\.toBe\(|\beq\b", re.I)
# A test in shell has no word for an assertion: it is a command that can fail.
SHELL_CHECK = re.compile(r"(^|[|&;!]|\b(if|run))\s*(grep|test|\[\[?|diff|cmp)\s|\bexit 1\b|^\s*false\b")
SHELL_EXCUSE = re.compile(r"\|\|\s*(true|:|exit 0)\s*$")
TEST_CASE = re.compile(r"^\s*((async )?def test|func Test|#\[(\w+::)?test|@Test|(it|test)\s*\()")
HARMLESS = re.compile(r"import |from |use |#|//|[)\]}]|.*\brequire\(")
HIGH_LINES, HIGH_FILES, STANDARD_LINES, STANDARD_FILES = 1000, 40, 150, 8


def rate(changed: Sequence[Patch], settings: RepoSettings) -> Risk:
    theirs, run_by_gates = GitIgnoreSpec.from_lines(settings.sensitive_paths), _run_by_gates(settings)

    def is_sensitive(patch: Patch) -> bool:
        rules = (theirs, MACHINERY) if patch.is_test and patch.was_test else (theirs, MACHINERY, SUBJECTS)
        return any(rule.match_file(name) for rule in rules for name in (patch.name, patch.old_name, patch.name.lower()))

    def configures_runner(patch: Patch) -> bool:
        lines = (*patch.added, *patch.removed) if RUNNER_SECTIONS.match_file(patch.name) else ()
        # A gate may name a file of tests, but `test.sh` is the runner.
        script = patch.old_name in run_by_gates and (not patch.is_test or patch.name.endswith(".sh")) and not patch.new
        return (
            RUNNER_FILES.match_file(patch.old_name)
            or RUNNER_FILES.match_file(patch.name)
            or any(map(RUNNER_LINE.search, lines))
            or script
        )

    high: dict[str, Callable[[Patch], bool]] = {
        "It changes sensitive paths": is_sensitive,
        "It deletes tests": lambda each: (
            (each.was_test and (each.deleted or not each.is_test)) or (_holds_tests(each) and _lost(each, TEST_CASE))
        ),
        "It skips tests": lambda each: _holds_tests(each) and (_count(each.added, SKIP) > 0 or _ended_early(each)),
        "It removes assertions": lambda each: _holds_tests(each) and not each.deleted and _asserts_less(each),
        "It loosens assertions": lambda each: _holds_tests(each) and not _asserts_less(each) and _loosened(each),
        "It adds assertions that cannot fail": lambda each: each.is_test and _count(each.added, VACUOUS) > 0,
        "It changes how the tests are run": configures_runner,
    }
    standard: dict[str, Callable[[Patch], bool]] = {
        "It changes what existing tests check": lambda each: each.was_test and not each.new and _rewritten(each),
        "It renames files of tests": lambda each: each.was_test and each.old_name != each.name,
        "It changes dependencies": lambda each: MANIFESTS.match_file(each.name) or each.submodule,
        "It changes binary or generated files": lambda each: (
            each.binary or (each.generated and not each.is_test and not MANIFESTS.match_file(each.name))
        ),
    }
    written = [each for each in changed if not each.generated]
    lines = sum(len(each.added) + len(each.removed) for each in written)
    size = f"It changes {counted(lines, 'line')} in {counted(len(written), 'file')}."
    if reasons := _reasons(high, changed) + [size] * (lines > HIGH_LINES or len(written) > HIGH_FILES):
        return Risk(level="high", reasons=reasons)
    if reasons := _reasons(standard, changed) + [size] * (lines > STANDARD_LINES or len(written) > STANDARD_FILES):
        return Risk(level="standard", reasons=reasons)
    return Risk(level="low", reasons=[size])


def _run_by_gates(settings: RepoSettings) -> set[str]:
    """The files that the commands of the test gates name, or that their task runners read."""
    return {
        posixpath.normpath(posixpath.join(gate.cwd, file))
        for name, gate in settings.gates.items()
        if gate.runs_tests(name)
        for word in re.findall(r"[\w./@+-]+", gate.run or "")
        for file in TASK_FILES.get(word, (word,))
    }


def _holds_tests(patch: Patch) -> bool:
    return patch.is_test or patch.name.endswith(".rs")


def _count(lines: list[str], kind: re.Pattern[str]) -> int:
    """Neither an import nor a line that is commented out counts."""
    return sum(bool(kind.search(each[:500])) for each in lines if not re.match(r"\s*(#(?!\[)|//|import |from )", each))


def _lost(patch: Patch, kind: re.Pattern[str]) -> bool:
    return _count(patch.removed, kind) > _count(patch.added, kind)


def _in_shell(patch: Patch) -> bool:
    return patch.name.endswith((".sh", ".bash", ".bats"))


def _asserts_less(patch: Patch) -> bool:
    return _lost(patch, ASSERTION) or (_in_shell(patch) and _lost(patch, SHELL_CHECK))


def _loosened(patch: Patch) -> bool:
    """Fewer assertions name an exact value, or the failure of more checks is ignored."""
    shell = _in_shell(patch)
    kind = SHELL_CHECK if shell else ASSERTION
    before, after = ([each for each in lines if kind.search(each[:500])] for lines in (patch.removed, patch.added))
    if shell:
        return _count(after, SHELL_EXCUSE) > _count(before, SHELL_EXCUSE)
    return _count(before, EXACT) > _count(after, EXACT)


def _ended_early(patch: Patch) -> bool:
    """A new exit that nothing guards, above lines that were there before."""
    return not patch.new and bool(EARLY_EXIT.search(patch.text))


def _rewritten(patch: Patch) -> bool:
    gone = {each.strip() for each in patch.removed} - {each.strip() for each in patch.added}
    return any(each and not HARMLESS.match(each) for each in gone) or any(map(CUTS_SHORT.match, patch.added))


def _reasons(rules: dict[str, Callable[[Patch], bool]], changed: Sequence[Patch]) -> list[str]:
    found = {reason: [f"`{each.name}`" for each in changed if applies(each)] for reason, applies in rules.items()}
    return [
        f"{reason}: {', '.join(names[:10])}{f' and {len(names) - 10} more' * (len(names) > 10)}."
        for reason, names in found.items()
        if names
    ]
