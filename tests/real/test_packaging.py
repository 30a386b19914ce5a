"""The wheel, as somebody with no checkout gets it."""

import os
import shutil
import ssl
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.kit import server

ROOT = Path(__file__).parents[2]


def uv(*args):
    program = shutil.which("uv", path=f"{ROOT}/.tools/uv/bin:{os.environ['PATH']}")
    assert program, "uv is missing: run `script/bootstrap --real`"
    authorities = ssl.get_default_verify_paths().cafile  # The system's, as in `script/bootstrap`.
    env = os.environ | ({"SSL_CERT_FILE": authorities} if authorities else {})
    done = subprocess.run([program, *args], env=env, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source distribution, so that a file missing from either is noticed."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--out-dir", folder)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_the_product_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    source = [each for package in ("bot", "handlers") for each in (ROOT / package).rglob("*")]

    assert held - {"bot/library/app.yml"} == {
        str(each.relative_to(ROOT)) for each in source if each.is_file() and each.suffix != ".pyc"
    }
    assert held >= {"bot/library/workflows/feature.yml", "bot/library/prompts/coder.md", "bot/store/migrations/env.py"}
    assert held >= {"bot/library/app.yml", "bot/library/skill/SKILL.md"}
    assert any(name.startswith("bot/store/migrations/versions/") for name in held)


async def test_the_wheel_serves_with_only_its_own_dependencies(wheel, world, tmp_path, monkeypatch):
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment / "bin/python", "--constraints", "constraints.txt", wheel)
    monkeypatch.setattr(server, "SHIPMATE", str(environment / "bin/shipmate"))
    installed = world.configure()

    pull = await world.build()

    assert Path(installed.process.args[0]).is_relative_to(environment)
    assert await installed.get("/healthz") == {"status": "ok"}
    assert world.git.changed(pull.head) == ["t1.txt"]
    assert await installed.stop() == 0
