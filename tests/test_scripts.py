"""The scripts that a newcomer runs first."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FAKE_UV = """
    case "$*" in
        *--help) echo --group ;;
        venv*) mkdir -p .venv/bin && cp /bin/true .venv/bin/python ;;
        "pip install"*) [ ! -e offline ] && cp /bin/true .venv/bin/shipmate ;;
    esac
"""


def run(script, *args, **env):
    env = os.environ | env
    return subprocess.run([script, *args], env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def checkout(tmp_path):
    """The scripts, with a uv that installs nothing."""
    folder = tmp_path / "a checkout"
    shutil.copytree(ROOT / "script", folder / "script")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    program(folder / ".tools/uv/bin/uv", FAKE_UV)
    program(folder / ".tools/bin/bwrap", "")
    assert "Installing Shipmate" in run(folder / "script/bootstrap").stderr
    return folder


def test_bootstrap_is_silent_when_nothing_changed(checkout):
    done = run(checkout / "script/bootstrap")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_bootstrap_installs_a_change_until_it_succeeds(checkout, name):
    (checkout / name).write_text("# Changed.\n")
    (checkout / "offline").touch()
    assert run(checkout / "script/bootstrap").returncode != 0

    (checkout / "offline").unlink()
    done = run(checkout / "script/bootstrap")
    assert done.returncode == 0
    assert "Installing Shipmate" in done.stderr
    assert "Creating .venv" not in done.stderr


def test_a_moved_checkout_gets_a_new_environment(checkout):
    moved = checkout.rename(checkout.with_name("elsewhere"))
    assert "Creating .venv" in run(moved / "script/bootstrap").stderr


@pytest.mark.parametrize(
    ("version", "enough"), [("2.38.5", False), ("2.9.0", False), ("2.39.0", True), ("3.0.0", True)]
)
def test_bootstrap_checks_gits_version(checkout, tmp_path, version, enough):
    program(tmp_path / "bin/git", f"echo git version {version}")
    done = run(checkout / "script/bootstrap", PATH=f"{tmp_path}/bin:{os.environ['PATH']}")
    assert (done.returncode == 0, "needs git 2.39 or newer" in done.stderr) == (enough, not enough)


@pytest.mark.parametrize("failing", ["ruff", "mypy", "lint-imports", "pytest", None])
def test_one_failed_check_fails_the_run_and_the_rest_still_run(checkout, failing):
    for name in ("ruff", "mypy", "lint-imports", "pytest"):
        program(checkout / ".venv/bin" / name, f'echo "ran {name} $*"; exit {int(name == failing)}')
    done = run(checkout / "script/test", "-k", "a name")
    assert done.returncode == (1 if failing else 0)
    assert "ran pytest --numprocesses auto -k a name\n" in done.stdout
    assert ("ran pytest --last-failed" in done.stdout) == (failing == "pytest")


def test_the_demo_goes_from_a_label_to_a_merge():
    done = run(ROOT / "script/demo", COLUMNS="100", FORCE_COLOR="")
    assert done.returncode == 0, done.stdout + done.stderr

    rest = done.stdout
    for part in (
        "The agents are scripted",
        "added the label shipmate",
        "t1: Look up discount codes",
        "The reviewer asked for changes.",
        "AssertionError: charged 1699.15 cents",
        "Closes #1",
        "/feedback Add STAFF50",
        "Pushed",
        "#2 was merged.",
    ):
        assert part in rest, done.stdout
        rest = rest.partition(part)[2]
