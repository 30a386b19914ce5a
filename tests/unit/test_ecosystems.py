import pytest

from bot.domain.ecosystems import changes_setup, infer

PACKAGE = '{"scripts": {"test": "vitest"}}'
PIP, PYTEST = (
    "python3 -m venv .venv && .venv/bin/pip install -q",
    ".venv/bin/python -m pytest --junitxml=.pytest_cache/junit.xml",
)
UV_TEST = "uv run --no-sync python -m pytest --junitxml=.pytest_cache/junit.xml"


def inferred(names, content=""):
    """The content is that of the first file."""
    return infer(names.split(), {names.split()[0]: content})


@pytest.mark.parametrize(
    ("names", "content", "setup", "test"),
    [
        ("pyproject.toml uv.lock", "dependency-groups.dev = ['pytest']", "uv sync", UV_TEST),
        ("pyproject.toml uv.lock", "tool.uv.dev-dependencies = ['pytest>=8']", "uv sync", UV_TEST),
        ("pyproject.toml uv.lock", "dependency-groups.tests = ['pytest']", "uv sync --group tests", UV_TEST),
        ("pyproject.toml uv.lock", "project.optional-dependencies.dev = ['pytest']", "uv sync --extra dev", UV_TEST),
        ("pyproject.toml uv.lock", "[tool.pytest.ini_options]", "uv sync && uv pip install pytest", UV_TEST),
        ("pyproject.toml", "[project]", f"{PIP} -e . pytest", PYTEST),
        (
            "pyproject.toml",
            "project.optional-dependencies = {dev = [], test = []}",
            f"{PIP} -e '.[test]' pytest",
            PYTEST,
        ),
        (
            "pyproject.toml",
            "[project]\n[dependency-groups]\ndev = []",
            f"{PIP} 'pip>=25.1' && .venv/bin/pip install -q -e . --group dev pytest",
            PYTEST,
        ),
        ("setup.py requirements-docs.txt", "", f"{PIP} -e . pytest", PYTEST),
        (
            "requirements.txt dev-requirements.txt",
            "",
            f"{PIP} -r dev-requirements.txt -r requirements.txt pytest",
            PYTEST,
        ),
        ("pyproject.toml setup.py", "not toml", f"{PIP} -e . pytest", PYTEST),
        ("package.json package-lock.json", PACKAGE, "npm ci", "npm test"),
        ("package.json", f"\ufeff{PACKAGE}", "npm install --no-package-lock", "npm test"),
        ("package.json pnpm-lock.yaml package-lock.json", PACKAGE, "pnpm install --frozen-lockfile", "pnpm test"),
        ("package.json yarn.lock", PACKAGE, "yarn install --frozen-lockfile", "yarn test"),
        ("Cargo.toml", "", "cargo test --workspace --no-run", "cargo test --workspace"),
        ("go.mod", "", "go mod download && go test -exec true ./...", "go test ./..."),
    ],
)
def test_one_ecosystem(names, content, setup, test):
    found = inferred(names, content)
    assert (found.setup, found.gates) == (setup, {"test": test})


@pytest.mark.parametrize(
    "package", ["{}", "[]", "not json", '{"scripts": 3}', '{"scripts": {"test": "echo Error: no test specified"}}']
)
def test_a_package_without_tests_is_installed_and_has_no_gate(package):
    found = inferred("package.json package-lock.json", package)
    assert (found.setup, found.gates) == ("npm ci", {})


@pytest.mark.parametrize(("names", "content"), [("README.md Makefile", ""), ("pyproject.toml", "[tool.ruff]")])
def test_nothing_is_made_up(names, content):
    assert inferred(names, content) is None


def test_each_of_several_ecosystems_gets_a_gate():
    found = inferred("package.json package-lock.json Cargo.toml", PACKAGE)
    assert found.files == ["package-lock.json", "Cargo.toml"]
    assert found.setup == "npm ci && cargo test --workspace --no-run"
    assert found.gates == {"test-node": "npm test", "test-cargo": "cargo test --workspace"}


@pytest.mark.parametrize(
    ("changed", "again"),
    [
        ("uv.lock", True),
        ("web/package.json", True),
        ("web/.npmrc", True),
        (".python-version", True),
        ("patches/left-pad+1.3.0.patch", True),
        ("requirements/test.in", True),
        ("requirements-dev.txt", True),
        ("script/install.sh", True),
        ("api/script/install.sh", True),
        ("script/deploy.sh", False),
        ("src/lock.py", False),
    ],
)
def test_which_changes_need_setup_again(changed, again):
    assert changes_setup(["README.md", changed], "sh ./script/install.sh --quiet") is again


@pytest.mark.parametrize(
    ("setup", "again"),
    [
        ("python3 -m venv .venv && .venv/bin/pip install . pytest", True),
        ("pip3 install -q '.[test]'", True),
        ("uv sync --no-editable", True),
        ("pip install -e . pytest", False),
        ("pip install --editable '.[test]'", False),
        ("pip install -r ./requirements.txt && . .venv/bin/activate", False),
    ],
)
def test_a_setup_that_installs_a_copy_of_the_project_runs_again_for_any_change(setup, again):
    assert changes_setup(["src/shop/cart.py"], setup) is again
