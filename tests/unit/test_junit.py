import subprocess
import sys
from xml.sax.saxutils import escape, quoteattr

import pytest

from bot.domain import junit
from bot.domain.evidence import GateRun

SAMPLE = """
import json, pytest
@pytest.fixture
def broken(): raise RuntimeError
def test_passes(): pass
def test_asserts(): assert "x is not a function" == ""
def test_does_not_raise():
    with pytest.raises(KeyError): pass
def test_divides(): 1 / 0
def test_gets_none(): None.total
def test_imports(): from json import missing
def test_calls_what_is_not_there(): json.missing()
def test_is_not_set_up(broken): pass
@pytest.mark.skip
def test_skips(): pass
"""


def test_pytests_own_report_is_read_test_by_test(tmp_path):
    (tmp_path / "test_a.py").write_text(SAMPLE)
    (tmp_path / "test_b.py").write_text("import missing\n")
    command = [sys.executable, "-m", "pytest", "--continue-on-collection-errors", "--junitxml=out.xml"]
    subprocess.run(command, cwd=tmp_path, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}, capture_output=True)

    assert junit.cases([(tmp_path / "out.xml").read_text()]) == {
        "test_a::test_passes": "passed",
        "test_a::test_asserts": "failed",
        "test_a::test_does_not_raise": "failed",
        "test_a::test_divides": "raised",
        "test_a::test_gets_none": "raised",
        "test_a::test_imports": "error",
        "test_a::test_calls_what_is_not_there": "error",
        "test_a::test_is_not_set_up": "error",
        "test_a::test_skips": "skipped",
        "test_b": "error",
    }


@pytest.mark.parametrize(
    ("tag", "kind", "message", "text", "verdict"),
    [
        ("failure", "testCodeFailure", "1 == 2", "Error: 1 == 2\n  cause: AssertionError [ERR_ASSERTION]", "failed"),
        ("failure", "testCodeFailure", "Cannot read properties", "[Error] {\n  cause: TypeError [Error]", "raised"),
        ("failure", "testCodeFailure", "cart.total is not a function", "", "error"),
        ("failure", "testCodeFailure", "test failed", "[Error: test failed]", "error"),
        ("failure", "", "", "Error: expect(received).toBe(expected)", "failed"),
        ("failure", "", "", "Error: Cannot find module './cart'", "error"),
        ("failure", "org.opentest4j.AssertionFailedError", "expected: <1>", "", "failed"),
        ("failure", "PHPUnit\\Framework\\ExpectationFailedException", "", "", "failed"),
        ("error", "java.lang.NullPointerException", "", "", "raised"),
        ("failure", "", "Failed", "cart_test.go:9: got 1, want 2", "failed"),
    ],
)
def test_other_runners_faults(tag, kind, message, text, verdict):
    fault = f"<{tag} type={quoteattr(kind)} message={quoteattr(message)}>{escape(text)}</{tag}>"
    assert junit.cases([f'<testsuite><testcase name="a">{fault}</testcase></testsuite>']) == {"a": verdict}


def test_a_broken_report_is_passed_over_and_namesakes_are_kept_apart():
    twice = '\ufeff\r\n<?xml version="1.0"?><testsuite><testcase name="a"/><testcase name="a"><failure/></testcase>'
    assert junit.cases([twice, f"{twice}</testsuite>"]) == {"a": "failed", "a (2)": "passed"}


def ran(status=1, output="", **cases):
    return GateRun(status=status, seconds=1, output=output, cases={"tax": "failed", "cart": "passed"} | cases)


@pytest.mark.parametrize(
    ("command", "excused"),
    [
        ("pytest --junitxml=out.xml", True),
        ("./check", True),
        ("cd tests && ruff check . && pytest", True),
        ("python -c 'import runner; runner.main()'", True),
        ("pytest \\\n  --junitxml=out.xml\n", True),
        ("pytest -x", False),
        ("jest --bail", False),
        ("pytest && ruff check .", False),
        ("pytest; ruff check .", False),
        ("pytest tests/unit && pytest tests/integration", False),
        ("pytest\nnpm test", False),
    ],
)
def test_old_failures_excuse_only_a_command_that_they_cannot_cut_short(command, excused):
    assert junit.excuses(command, ran(), ran()) == excused


@pytest.mark.parametrize(
    "head",
    [
        pytest.param(ran(ship="failed"), id="a new test fails"),
        pytest.param(ran(cart="raised", more="passed"), id="an old test fails now"),
        pytest.param(ran(tax="passed"), id="red for no test"),
        pytest.param(ran(cart="skipped"), id="nothing passes"),
        pytest.param(ran(status=None), id="out of time"),
        pytest.param(ran(status=139), id="it crashed"),
        pytest.param(ran(output="!!! stopping after 1 failures !!!"), id="configured to stop"),
        pytest.param(ran(output="● Test suite failed to run"), id="a suite that jest leaves out of its report"),
        pytest.param(ran(output="--- FAIL\npanic: nil map"), id="a panic ends its package"),
        pytest.param(ran(output="FAIL Required test coverage of 90% not reached."), id="coverage"),
    ],
)
def test_old_failures_hide_nothing(head):
    assert not junit.excuses("pytest", head, ran())
