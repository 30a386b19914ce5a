"""What the `container` backend promises beyond the contract."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError
from structlog.testing import capture_logs

from bot.config.sandbox import Sandbox
from bot.domain.values import Problem
from tests.kit import podman
from tests.kit.agents import Act
from tests.kit.server import eventually
from tests.real.sandboxes.rig import Sleepers, echo, processes_with

IGNORED = "Resource limits are not supported and ignored on cgroups V1 rootless systems"


def wrap_engine(rig, script):
    """Real Podman, after a few lines of shell."""
    (path := rig.folder / "engine").write_text(f'#!/bin/sh\n{script}\nexec {shutil.which("podman")} "$@"\n')
    path.chmod(0o755)
    rig.settings["engine"] = str(path)


def watch_containers(rig):
    """A function that gives the names of those that the rig started, and of those that still exist."""
    wrap_engine(rig, f'[ "$1" != run ] || echo "${{2#--name=}}" >>{rig.folder}/names')

    def look():
        started = set((rig.folder / "names").read_text().split())
        return started, started & set(podman.podman("ps", "--all", "--external", "--format", "{{.Names}}").split())

    (rig.folder / "names").touch()
    return look


async def test_a_repositorys_image_needs_no_python_and_keeps_its_variables(container):
    script = 'cat /etc/image; echo " $OF_THE_IMAGE $PATH"; command -v python3; grep -c ":0FA0 0*:0* 0A" /proc/net/tcp'
    ended = await container.run(script, image=podman.image("bare"), doors={0xFA0: echo}, env={"PATH": "/a:$PATH"})
    assert ended.out == "bare yes /a:/usr/bin:/bin:/of-the-image\n1\n"


async def test_a_program_is_looked_up_in_the_image(container):
    assert (await container.run("print(1)", program="python3")).out == "1\n"
    with pytest.raises(Problem, match=r"shipmate-test-bare.* has no `python3`"):
        await container.run("print(1)", program="python3", image=podman.image("bare"))


@pytest.mark.parametrize("whose", ["operator", "repository"])
async def test_a_missing_image_is_not_pulled_and_the_command_for_that_is_shown(container, whose):
    if whose == "operator":
        container.settings["image"] = "localhost/absent"
    with pytest.raises(Problem, match="`podman pull localhost/absent`"):
        await container.run("true", image="localhost/absent" if whose == "repository" else None)


async def test_a_repository_cannot_name_a_file_of_the_server_as_its_image(container):
    archive = container.folder / "image.tar"
    podman.podman("save", "--quiet", "--output", archive, podman.image("bare"))
    with pytest.raises(Problem, match="has no image"):
        await container.run("true", image=f"docker-archive:{archive}")


async def test_the_default_image_has_to_be_set_and_to_have_python(container):
    del container.settings["image"]
    with pytest.raises(Problem, match="Set `image`"):
        await container.sandbox.check()
    other = type(container)(container.folder, backend="container", image=podman.image("bare"))
    with pytest.raises(Problem, match="has no `python3`"):
        await other.sandbox.check()


async def test_an_engine_that_is_not_running_is_reported_in_its_own_words(container):
    wrap_engine(container, "echo Cannot connect >&2; exit 125")
    with pytest.raises(Problem, match="Start the engine") as raised:
        await container.sandbox.check()
    assert raised.value.detail == "Cannot connect\n"


@pytest.mark.parametrize("key", ["engine", "image", "cpus", "memory_mb", "processes"])
@pytest.mark.parametrize("backend", ["bubblewrap", "none"])
def test_another_backend_refuses_the_containers_settings(backend, key):
    with pytest.raises(ValidationError, match=f"`{key}` needs"):
        Sandbox(backend=backend, **{key: "1"})


async def test_limits_hold_unless_the_operator_is_told_that_they_do_not(container):
    container.settings |= {"cpus": 0.2, "memory_mb": 64, "processes": 20}
    try:
        await container.sandbox.check()
    except Problem as problem:
        if "ignores limits" not in problem.text:
            raise
        pytest.skip(problem.detail)
    hog = "import sys; b'x' * int(sys.argv[1]) * 2**20"
    assert [(await container.run(hog, mb, program="python3")).status for mb in (16, 128)] == [0, 137]
    source = """if True:
        import os, time
        began, used = time.monotonic(), time.process_time()
        while time.monotonic() < began + 1: pass
        used, children = time.process_time() - used, 0
        try:
            while children < 50:
                children += 1 if os.fork() else (time.sleep(30), os._exit(0))
        except OSError: pass
        print(used, children)
    """
    used, children = map(float, (await container.python(source)).split())
    assert used < 0.3
    assert 10 < children < 20


async def test_default_limits_that_the_engine_ignores_are_a_warning(container):
    wrap_engine(container, f"echo {IGNORED} >&2")
    with capture_logs() as logs:
        assert await container.run("echo said >&2") == (0, "", "said\n")
    assert [IGNORED in each["engine_says"] for each in logs] == [True]


async def test_a_limit_that_was_asked_for_and_is_ignored_stops_everything(container):
    wrap_engine(container, f"echo {IGNORED} >&2")
    container.settings["memory_mb"] = 512
    with pytest.raises(Problem, match=r"ignores limits.*`sandbox\.memory_mb`"):
        await container.run("true")


async def test_no_container_is_left_however_early_a_launch_is_cancelled(container):
    look = watch_containers(container)
    await container.sandbox.check()
    for seconds in (0.02, 0.1, 0.2, 0.35, 0.5, 1.5):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(container.run("sleep 60", doors={4000: echo}), seconds)
    started, left = look()
    assert len(started) > 6
    assert not left


@pytest.mark.parametrize("moment", ["as it starts the relay", "as it starts the program", "later"])
async def test_no_container_is_left_when_the_server_is_killed(container, moment):
    look, sleepers = watch_containers(container), Sleepers()
    words = [container.folder, json.dumps(container.settings), f"{sleepers.script} wait", "[4000]"]
    command = [sys.executable, "-m", "tests.real.sandboxes.rig", *words]

    def reached():
        started = len((container.folder / "names").read_text().split())
        return len(sleepers) if moment == "later" else started >= (2 if "relay" in moment else 3)

    with subprocess.Popen(command, cwd=Path(__file__).parents[3]) as server:
        try:
            await eventually(moment, reached)
        finally:
            server.kill()
    names = look()[0]
    await eventually("the engine to end", lambda: not any(map(processes_with, names)), 30)
    assert not look()[1]
    assert not sleepers


async def test_from_a_label_to_a_pull_request(world):
    async def registry(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 200 OK\r\n\r\nleft-pad")
        writer.close()

    async with await asyncio.start_server(registry, "127.0.0.1", 0) as listener:
        address = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        get = "python3 -c 'import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())'"
        agent = world.services.stage.agent("scripted") | {"command": "/of-the-image/agent"}
        server = world.configure(
            sandbox={"backend": "container", "image": podman.image("python"), "allow_hosts": [address]},
            agents={"scripted": agent},
        )
        # Rootless Podman keeps its images under the user's own home.
        server.env |= {name: os.environ[name] for name in ("HOME", "XDG_RUNTIME_DIR") if name in os.environ}
        served = f"{get} http://127.0.0.1:8123"
        world.settings(
            image=podman.image("project"),
            setup=f"{get} http://{address}/ >installed",
            services={"web": {"run": "python3 -m http.server 8123 --bind 127.0.0.1", "ready": served}},
            gates={"test": f"{served}/t1.txt >{world.scratch}/gate && cat installed /etc/image >>{world.scratch}/gate"},
        )
        world.agents.script("coder", Act(sh=f'echo "$({served}/installed) in $(cat /etc/image)" >t1.txt'))

        await (issue := world.repo.open_issue()).label("shipmate:build")
        await world.rests("awaiting_feedback", issue)

    (pull,) = world.repo.pulls
    assert not pull.draft
    assert world.git.log(pull.head, form="%s") == ["feat: write part t1"]
    assert (world.scratch / "gate").read_text().split() == ["left-pad", "in", "project", "left-pad", "project"]
