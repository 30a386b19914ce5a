"""The changed tests, run against the base's source."""

import pytest

from tests.kit.agents import Act
from tests.kit.suite import FIX, OLD_FAILURE, PLAIN, TEST, with_tests

IDLE_TEST = {"tests/test_value.sh": "grep -q value shared.txt\n"}
NEW_CODE = {"lib.sh": "total=3\n", "tests/test_total.sh": '. ./lib.sh; [ "$total" = 3 ]\n'}
CASES = {
    "a fix and its test": ({}, FIX | TEST, "proven", "| `test_value` | an assertion fails |"),
    "new code": ({}, NEW_CODE, "proven", "None of them reaches an assertion"),
    "a test that passes anyway": ({}, FIX | IDLE_TEST, "unproven", "pass on the base too"),
    "a red base": (OLD_FAILURE, FIX | TEST, "inconclusive", "The base is red without the changed tests too."),
    "tests in the source": ({}, {"src/lib.rs": "#[test]\nfn adds() {}\n"}, "inconclusive", "in the source files"),
    "no test": ({}, FIX, "no_new_tests", "No test shows that this change is needed."),
    "a manifest that the old source cannot take": (
        {"requirements.txt": "0\n", "tests/test_fit.sh": "grep -qf requirements.txt shared.txt\n"},
        FIX | IDLE_TEST | {"requirements.txt": "1\n"},
        "inconclusive",
        "The base was given the changed manifests.",
    ),
    "a test that only needs a new dependency": (
        {},
        FIX | {"requirements.txt": "faker\n", "tests/test_value.sh": "grep -q faker requirements.txt\n"},
        "unproven",
        "The base was given the changed manifests.",
    ),
    "a fix in a manifest": (
        {},
        {"requirements.txt": "2\n", "tests/test_value.sh": "grep -q 2 requirements.txt\n"},
        "inconclusive",
        "only manifests changed",
    ),
}


@pytest.mark.parametrize(("base", "change", "verdict", "said"), CASES.values(), ids=CASES)
async def test_the_verdict(world, base, change, verdict, said):
    with_tests(world, base)
    world.agents.script("coder", Act(change))

    pull = await world.build()

    assert (await world.runs())[0]["proof"] == verdict
    assert said in pull.body
    assert world.git.changed(pull.head) == sorted(change)


async def test_a_gate_that_runs_no_tests_proves_nothing(world):
    with_tests(world, gates={"lint": "grep -q 1 shared.txt"})
    world.agents.script("coder", Act(FIX | TEST))

    assert "`tests: true`" in (await world.build()).body
    assert (await world.runs())[0]["proof"] == "no_test_gate"


async def test_the_repository_says_which_files_are_tests_and_which_gate_runs_them(world):
    world.git.commit({"checks/all": "true\n"})
    gates = {"build": "cp shared.txt built", "verify": {"run": "cat built && sh checks/all", "tests": True}}
    world.settings(gates=gates, test_paths=["checks/"])
    world.agents.script("coder", Act(FIX | {"checks/all": "grep -q 1 built\n"}))

    await world.build()

    assert (await world.runs())[0]["proof"] == "proven"


async def test_source_that_moves_among_the_tests_stays_on_the_base(world):
    files = {"helper": "# One of many lines.\n" * 20, "app": "[ -e helper ]\n", "tests/test_app.sh": "sh app\n"}
    with_tests(world, files, PLAIN)
    world.agents.script("coder", Act(IDLE_TEST | {"app": "true\n"}, sh="mv helper tests/helper"))

    await world.build()

    assert (await world.runs())[0]["proof"] == "unproven"


async def test_a_gate_of_any_name_is_known_by_its_test_runner(world):
    with_tests(world, {"pytest": "sh run-tests\n"}, gates={"api": "sh ./pytest"})
    world.agents.script("coder", Act(FIX | TEST))

    assert "**Proven.**" in (await world.build()).body
