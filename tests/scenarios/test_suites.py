"""What test suites need: variables, services, and gates for one part of a repository."""

import socket

from tests.kit.agents import Act, approves
from tests.kit.internet import python


def answers(port):
    return f"{python()} -ISc 'import socket; socket.create_connection((\"localhost\", {port}))'"


def listens(port):
    return f"{python()} -ISc 'import socket, signal; s = socket.create_server((\"127.0.0.1\", {port})); signal.pause()'"


async def test_variables_reach_setup_services_coders_and_gates(world):
    def note(who):
        return f'echo "{who} $APP_ENV $WORKERS" >>{world.scratch}/seen'

    world.settings(
        env={"APP_ENV": "a $test", "WORKERS": 2, "PATH": "tools:$PATH"},
        setup=note("setup"),
        services={"db": {"run": f"{note('service')}; touch /tmp/up", "ready": "test -e /tmp/up"}},
        gates={"test": "own-tool"},
    )
    world.git.commit({"tools/own-tool": ("100755", f"#!/bin/sh\n{note('gate')}\n")})
    world.agents.script("coder", Act({"t1.txt": "a"}, note("coder")))

    await world.build()

    seen = set((world.scratch / "seen").read_text().splitlines())
    assert seen == {f"{who} a $test 2" for who in ("setup", "service", "coder", "gate")}
    assert not {"WEBHOOK_SECRET", "SHIPMATE_HOME"} & world.agents.calls("coder")[0].env.keys()


async def test_ci_is_true_unless_the_repository_says_otherwise(world):
    world.settings(gates={"test": f"echo $CI >>{world.scratch}/seen"})
    await world.build()
    world.settings(gates={"test": f"echo $CI >>{world.scratch}/seen"}, env={"CI": False})
    await world.build()

    assert list(dict.fromkeys((world.scratch / "seen").read_text().split())) == ["true", "false"]


async def test_services_run_in_order_for_coders_and_gates_on_a_loopback_of_their_own(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        world.settings(
            services={
                "db": {"run": listens(port), "ready": answers(port)},
                "app": {"run": f"{answers(port)} && {listens(8000)}", "ready": answers(8000)},
            },
            gates={"test": f"{answers(port)} && {answers(8000)}"},
        )
        world.agents.script("coder", Act(sh=f"{answers(port)} && echo reached >t1.txt"))
        world.agents.script("reviewer", approves(sh=f"{answers(port)} 2>{world.scratch}/reviewer"))

        pull = await world.build()

    assert world.git.read(pull.head, "t1.txt") == b"reached\n"
    assert "already running on localhost: db, app" in world.agents.calls("coder")[0].prompt
    assert "ConnectionRefusedError" in (world.scratch / "reviewer").read_text()


async def test_a_service_that_never_gets_ready_pauses_before_any_coder(world):
    service = {"run": "echo waiting for a disk; sleep 600", "ready": "echo no answer; false", "ready_seconds": 1}
    world.settings(services={"db": service}, gates={"test": "true"})

    await world.rests("paused", issue := await world.begin())

    said = await world.hears(issue, "The service db did not become ready")
    for part in ("A service does not start on `trunk`", "waiting for a disk", "no answer", "/resume"):
        assert part in said
    assert not world.agents.calls("coder")


async def test_a_readiness_check_that_hangs_is_held_to_ready_seconds(world):
    service = {"run": "sleep 600", "ready": "echo connecting; sleep 600", "ready_seconds": 1}
    world.settings(services={"db": service}, gates={"test": "true"})

    await world.rests("paused", issue := await world.begin())

    assert "connecting" in await world.hears(issue, "The service db did not become ready")


async def test_a_coder_who_broke_a_service_gets_to_mend_it(world):
    world.git.commit({"db.sh": "touch /tmp/up"})
    service = {"run": "sh db.sh", "ready": "test -e /tmp/up", "ready_seconds": 600}
    world.settings(services={"db": service}, gates={"test": "true"})
    world.agents.script("coder", Act({"db.sh": "echo bad schema; exit 1"}), Act({"db.sh": "touch /tmp/up # mended"}))

    await world.build()

    assert "bad schema" in world.agents.calls("coder")[1].prompt


async def test_a_gate_runs_in_its_folder_and_only_for_its_paths(world):
    world.git.commit({"web app/index.html": "old", "api/main.py": ""})
    web = {"run": "grep new index.html", "cwd": "web app", "paths": ["web app/**"]}
    world.settings(gates={"web": web, "api": {"run": "false", "cwd": "api", "paths": ["api/**", "!*.md"]}})
    world.agents.script("coder", Act({"web app/index.html": "new", "api/notes.md": "a"}))

    pull = await world.build()

    assert "`grep new index.html` | passed" in pull.body
    assert "`false` | skipped: none of its paths changed" in pull.body


async def test_the_coder_is_told_why_each_gate_failed(world):
    world.settings(
        gates={
            "slow": {"run": "[ -e web ] || { echo halfway; sleep 600; }", "timeout_seconds": 2},
            "tool": "[ -e web ] || no-such-tool",
            "lines": "ls web\ntrue",
            "folder": {"run": "true", "cwd": "web"},
        }
    )
    world.agents.script("coder", Act({"t1.txt": "a"}), Act({"web/index.html": "a"}))

    await world.build()

    told = world.agents.calls("coder")[1].prompt
    assert "The gates `slow`, `tool`, `lines`, `folder` failed." in told
    assert "halfway\nIt ran out of time after 2 s." in told
    assert told.count("name its folder in `sandbox.read`") == 1
