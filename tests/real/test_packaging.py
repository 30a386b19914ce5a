"""The wheel and the git address, as somebody with no checkout gets them."""

import os
import shutil
import ssl
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.kit import server
from tests.kit.checkouts import Checkout
from tests.kit.terminal import Terminal

ROOT = Path(__file__).parents[2]


def uv(*args, **more):
    program = shutil.which("uv", path=f"{ROOT}/.tools/uv/bin:{os.environ['PATH']}")
    assert program, "uv is missing: run `script/bootstrap --real`"
    authorities = ssl.get_default_verify_paths().cafile  # The system's, as in `script/bootstrap`.
    env = os.environ | ({"SSL_CERT_FILE": authorities} if authorities else {}) | more
    done = subprocess.run([program, *args], env=env, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source distribution, so that a file missing from either is noticed."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--out-dir", folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def git_url(tmp_path):
    """What git would publish of this working tree, so that a file that it ignores is missed here too."""
    listed = Checkout(ROOT)("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    for name in (name for name in listed if (ROOT / name).is_file()):
        (copy := tmp_path / "published" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)
    published = Checkout(tmp_path / "published")
    for command in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "-m", "Release"]):
        published(*command)
    return f"git+{published.path.as_uri()}"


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


@pytest.mark.parametrize("source", ["wheel", "git_url"])
async def test_it_installs_as_a_tool_and_builds_on_a_local_repository(request, source, world, tmp_path, monkeypatch):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    package = request.getfixturevalue(source)
    uv("tool", "install", "--python", sys.executable, "--constraints", "constraints.txt", package, **places)
    monkeypatch.setattr(server, "SHIPMATE", str(tmp_path / "bin/shipmate"))
    shipmate, shop = Terminal(world).alone(), Checkout.of(world)
    shop.commit({".github/shipmate.yml": "gates: {test: test -s t1.txt}", "handlers/__init__.py": "raise SystemExit"})

    try:
        run = (await shipmate("run", "Add dark mode", "--yes", "--json", cwd=shop.path)).json
        assert shop.changed(run["branch"]) == ["t1.txt"]
        assert (await shipmate("list", "--json")).json == {"runs": [run]}
    finally:
        await shipmate.close()
