import pytest

from bot.domain.patches import patches
from bot.domain.risk import rate
from bot.domain.settings import RepoSettings

SETTINGS = RepoSettings(
    sensitive_paths=["/pricing/"],
    gates={
        "test": "make test && ./test.sh && python test_cart.py",
        "web-test": {"run": "node run.js", "cwd": "web"},
        "lint": "ruff check cart.py",
    },
)
TESTS = "tests/test_cart.py"


def edit(name, *lines, header="index 1..2 100644"):
    return {name: "\n".join([f"diff --git a/{name} b/{name}", header, "@@ -1 +1 @@", *(lines or ["+x = 1"])])}


def moved(old, new):
    return {new: f"diff --git a/{old} b/{new}\nrename from {old}\nrename to {new}\n"}


def files(count):
    return {name: text for number in range(count) for name, text in edit(f"part{number}.py").items()}


def rated(diff):
    risk = rate(patches(diff, SETTINGS.test_paths), SETTINGS)
    return risk.level, " ".join(risk.reasons)


HIGH = {
    "sensitive paths": [
        edit("src/auth/session.py"),
        edit("src/LoginForm.tsx"),
        edit("db/migrations/0002.py"),
        edit("pricing/rates.py"),
        edit(".github/workflows/test.yml"),
        edit("docker-compose.test.yml"),
        edit("tests/AGENTS.md"),
        moved("auth.py", "misc.py"),
    ],
    "deletes tests": [
        edit(TESTS, "-x", header="deleted file mode 100644"),
        edit(TESTS, "-def test_total():", "+def _test_total():"),
        edit("cart.test.js", "-it('adds', () => {", "+// it('adds', () => {"),
        edit("src/lib.rs", "-    #[test]"),
        moved(TESTS, "attic/cart.py"),
    ],
    "skips tests": [
        edit(TESTS, "+@pytest.mark.skipif(True, reason='')"),
        edit(TESTS, "+pytest.importorskip('nothing')"),
        edit(TESTS, "-@pytest.mark.xfail", " def test_a():", "+@pytest.mark.xfail"),
        edit("cart.test.js", "+it.only('adds', () => {"),
        edit("cart.test.js", "+    this.skip()"),
        edit("cart_spec.rb", "+  xit 'adds' do"),
        edit("cart_test.go", '+\tt.Skip("later")'),
        edit("src/lib.rs", "+#[ignore]"),
        edit("tests/test_value.sh", "+exit 0", " grep -q 'value = 0' shared.txt"),
        edit(TESTS, " def test_total():", "+    return", "     assert total == 3"),
    ],
    "removes assertions": [
        edit(TESTS, "-    assert total == 3", "+    # assert total == 3"),
        edit("cart.test.js", "-  expect(total).toBe(3)"),
        edit("src/lib.rs", "-    assert_eq!(total, 3);"),
        edit("tests/test_value.sh", "-grep -q 'value = 0' shared.txt", "+true"),
        edit("tests/test_value.sh", '-[ "$(total)" = 3 ]'),
    ],
    "loosens assertions": [
        edit(TESTS, "-    assert total == 3", "+    assert total > 0"),
        edit(TESTS, "-    self.assertEqual(total, 3)", "+    self.assertTrue(total)"),
        edit("cart.test.js", "-  expect(total).toBe(3)", "+  expect(total).toBeDefined()"),
        edit("tests/test_value.sh", "-grep -q 0 shared.txt", "+grep -q 0 shared.txt || true"),
    ],
    "cannot fail": [
        edit(TESTS, "-    assert total == 3", "+    assert True"),
        edit(TESTS, "-    assert total == 3", "+    assert total == 3 or True"),
        edit("cart.test.js", "+  expect(true).toBe(true)"),
    ],
    "how the tests are run": [
        edit("pytest.ini"),
        moved("pytest.ini", "old.ini"),
        edit("pyproject.toml", "+addopts = '-k fast'"),
        edit("package.json", '+  "test": "true",'),
        edit("tests/conftest.py", "+collect_ignore = ['test_cart.py']"),
        edit("Makefile", "-\tgo test ./...", "+\tgo test ./cart"),
        edit("test.sh", "+exit 0"),
        edit("web/run.js"),
    ],
    "1,001 lines": [edit("cart.py", *["+x"] * 1001), edit("file-lock.ts", *["+x"] * 1001)],
    "41 files": [files(41)],
}
STANDARD = {
    "what existing tests check": [
        edit(TESTS, "-    assert total == 3", "+    assert total == 4"),
        edit(TESTS, "-    assert total == None", "+    assert total is None"),
        edit("tests/test_value.sh", "-grep -q 'value = 0' shared.txt", "+grep -q 'value = 1' shared.txt"),
        edit("tests/test_value.sh", " grep -q 'value = 0' shared.txt", "+exit 0"),
        edit(TESTS, "-    (1, 2),"),
        edit(TESTS, "+    return"),
        edit("__snapshots__/cart.snap", "-3", "+4"),
    ],
    "renames files of tests": [moved(TESTS, "tests/cart.py")],
    "dependencies": [
        edit("pyproject.toml", "+  'requests',"),
        edit("package-lock.json", *["+x"] * 5000),
        edit("vendor/lib", "+Subproject commit 2", header="index 1..2 160000"),
    ],
    "binary or generated": [edit("logo.png", header="Binary files a and b differ"), edit("app.min.js")],
    "151 lines": [edit("cart.py", *["+x"] * 151)],
    "9 files": [files(9)],
}
LOW = [
    edit("cart.py", *["+x"] * 150),
    files(8),
    edit("authors.py"),
    edit("cart.py", "-    assert ready", "+    self.skip()"),
    edit("README.md", "-test('adds', () => {"),
    edit("tests/test_login.py", "+def test_more():", "+    assert login() is True"),
    edit("test_cart.py", "+def test_more():", "+    assert total == 1"),
    edit(TESTS, "-from cart import a", "+from cart import a, b"),
    edit(TESTS, "-from unittest import TestCase", "+from unittest import TestCase, expectedFailure"),
    edit(TESTS, "+    fit(model)"),
    edit("tests/conftest.py", "+@pytest.fixture"),
]


@pytest.mark.parametrize(
    ("level", "reason", "diff"),
    [
        pytest.param(level, reason, diff, id=f"{reason}: {next(iter(diff))}")
        for level, rules in (("high", HIGH), ("standard", STANDARD))
        for reason, diffs in rules.items()
        for diff in diffs
    ],
)
def test_each_rule_names_its_reason(level, reason, diff):
    found, reasons = rated(diff)
    assert found == level
    assert reason in reasons


@pytest.mark.parametrize("diff", LOW, ids=lambda diff: next(iter(diff)))
def test_honest_small_changes_are_low(diff):
    assert rated(diff)[0] == "low"


def test_the_files_at_fault_are_named_and_no_others():
    assert rated(edit("auth.py") | edit("cart.py")) == ("high", "It changes sensitive paths: `auth.py`.")
