"""What every sandbox promises."""

import asyncio
import json
import os
import secrets
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.adapters.network import proxy
from bot.adapters.sandboxes.base import Mount
from bot.domain.values import Problem
from tests.kit.server import eventually
from tests.real.sandboxes.rig import Sleepers, echo, processes_with

DOOR = 4000
WITH_AND_WITHOUT_DOORS = pytest.mark.parametrize("doors", [{}, {DOOR: echo}], ids=["offline", "online"])
AWKWARD = 'it\'s "$HOME" `id`\\n\n\n\ttwo é \n'


@WITH_AND_WITHOUT_DOORS
async def test_the_streams_and_the_status_are_the_programs_own(rig, doors):
    sent = secrets.token_hex(2**21)
    ended = await rig.run('cat; printf %s "$0" >&2; exit 125', AWKWARD, stdin=sent.encode(), doors=doors)
    assert ended == (125, sent, AWKWARD)


async def test_a_program_need_not_read_its_input(rig):
    assert await rig.run("echo done", stdin=bytes(2**22)) == (0, "done\n", "")


async def test_a_program_can_be_talked_to(rig):
    async with asyncio.timeout(60), rig.start("cat; echo bye", stdin=None) as process:
        for line in (b"one\n", b"two\n"):
            process.stdin.write(line)
            assert await process.stdout.readline() == line
        process.stdin.close()
        assert (await process.stdout.read(), await process.wait()) == (b"bye\n", 0)


async def test_a_program_can_be_ended_by_a_signal(rig):
    ended = await rig.run("kill -TERM $$; echo survived")
    assert (ended.status, ended.out) == (143, "")


async def test_only_the_given_folders_are_seen_and_only_some_can_be_written(rig):
    mirror = rig.mount("mirror")
    shown, shared, other = (rig.folder / name for name in ("shown", "shared", "other"))
    for folder in (mirror.source, rig.workspace.source, shown, shared, other):
        folder.mkdir(exist_ok=True)
        (folder / "old").write_text("read")
    rig.settings |= {"read": [shown], "write": [shared]}
    expected = {
        ".": "read written",
        rig.sandbox.where(rig.workspace): "read written",
        rig.sandbox.where(mirror): "read",
        shown: "read",
        shared: "read written",
        other: "",
        rig.workspace.source: "",
        "/tmp": "written",
        "/": "",
        "/usr/bin": "",
    }
    script = 'for each; do echo $(cat "$each/old"; touch "$each/new" && echo " written"); done'
    ended = await rig.run(script, "sh", *expected, mounts=[mirror])
    assert dict(zip(expected, ended.out.splitlines(), strict=True)) == expected
    assert {each.parent for each in rig.folder.glob("*/new")} == {rig.workspace.source, shared}


async def test_the_servers_own_files_stay_hidden_in_a_folder_that_is_shown(rig):
    (home := rig.folder / "shown/home").mkdir(parents=True)
    rig.private += [home, key := home.with_name("app.pem")]
    rig.settings["read"] = [home.parent]
    for path in (home / "config.toml", key, home.with_name("notes")):
        path.write_text(f"in {path.name}\n")
    assert (await rig.run('cat "$0"/* "$0"/home/*', home.parent)).out == "in notes\n"


async def test_one_file_can_be_shared_inside_a_folder(rig):
    (login := rig.folder / "login").write_text("old ")
    (rig.workspace.source / "login").touch()
    await rig.run("printf new >>login", mounts=[Mount(login, "workspace/login", writable=True)])
    assert (login.read_text(), (rig.workspace.source / "login").read_text()) == ("old new", "")


async def test_a_workspace_is_at_the_same_path_wherever_it_is_kept(rig):
    first = await rig.run("pwd")
    rig.workspace = replace(rig.workspace, source=rig.mount("copy").source)
    assert rig.sandbox.relocates
    assert first.out == (await rig.run("pwd")).out == f"{rig.sandbox.where(rig.workspace)}\n"


@WITH_AND_WITHOUT_DOORS
async def test_the_environment_is_the_launchs_and_nothing_of_the_servers(rig, doors):
    rig.environ |= {"WEBHOOK_SECRET": "of-the-server", "https_proxy": "http://me:of-the-server@127.0.0.1:1"}
    source = "import json, os; print(json.dumps(dict(os.environ)))"
    env = json.loads(await rig.python(source, env={"VALUE": AWKWARD, "EMPTY": "", "PATH": "/a:$PATH:/z"}, doors=doors))
    assert (env["VALUE"], env["EMPTY"]) == (AWKWARD, "")
    first, *own, last = env["PATH"].split(":")
    assert (first, "/usr/bin" in own, last) == ("/a", True, "/z")
    assert env.get("https_proxy") == (proxy.VARIABLES["https_proxy"] if doors else None)
    everyones = (await rig.run("cat /proc/[0-9]*/environ", doors=doors)).out
    assert "PATH=" in everyones
    assert "of-the-server" not in everyones


async def test_no_value_is_in_any_processs_arguments(rig):
    secret, argument = secrets.token_hex(), secrets.token_hex()
    launch = rig.start('echo "$TOKEN"; read -r _', argument, env={"TOKEN": secret}, stdin=None, doors={DOOR: echo})
    async with launch as process:
        assert await process.stdout.readline() == f"{secret}\n".encode()
        assert processes_with(argument)
        assert not processes_with(secret)


@WITH_AND_WITHOUT_DOORS
async def test_the_program_has_no_privileges(rig, doors):
    lines = (await rig.run("cat /proc/self/status", doors=doors)).out.splitlines()
    status = {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
    assert {int(status[f"Cap{kind}"], 16) for kind in ("Inh", "Prm", "Eff", "Bnd", "Amb")} == {0}
    assert status["NoNewPrivs"] == "1"


@WITH_AND_WITHOUT_DOORS
async def test_an_ordinary_user_with_a_name_writes_files_that_are_the_servers(rig, doors):
    ended = await rig.run("set -e; umask 77; mkdir made; touch made/file; id -u; id -un", doors=doors)
    assert ended.status == 0
    assert not {"0", "root"} & set(ended.out.split())
    made = rig.workspace.source / "made"
    assert {path.stat().st_uid for path in (made, made / "file")} == {os.getuid()}
    shutil.rmtree(made)


async def test_the_machines_processes_are_not_seen(rig):
    seen = (await rig.run("cat /proc/[0-9]*/cmdline")).out
    assert "/bin/sh" in seen
    assert Path("/proc/self/cmdline").read_text() not in seen


@WITH_AND_WITHOUT_DOORS
async def test_there_is_no_network(rig, doors):
    source = """if True:
        import socket, sys
        print([name for _, name in socket.if_nameindex()], socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))))
    """
    async with await asyncio.start_server(echo, "127.0.0.1", 0) as server:
        assert await rig.python(source, server.sockets[0].getsockname()[1], doors=doors) == "['lo'] 111\n"


async def test_doors_carry_many_connections_at_once_each_to_its_own_handler(rig):
    async def measure(reader, writer):
        writer.write(b"%d" % len(await reader.read()))

    source = """if True:
        import os, socket, threading
        from concurrent.futures import ThreadPoolExecutor

        def exchange(port, sent):
            with socket.create_connection(("127.0.0.1", port)) as door:
                threading.Thread(target=lambda: (door.sendall(sent), door.shutdown(socket.SHUT_WR))).start()
                return door.makefile("rb").read()

        loads = [os.urandom(2**21) for _ in range(16)] + [os.urandom(size) for size in range(600)]
        with ThreadPoolExecutor(16) as pool:
            print(list(pool.map(lambda each: exchange(4000, each), loads)) == loads, exchange(4001, loads[0]))
    """
    assert await rig.python(source, doors={DOOR: echo, DOOR + 1: measure}) == f"True b'{2**21}'\n"


async def test_a_connection_that_is_not_read_holds_up_only_its_sender(rig):
    sent, hung_up = 0, asyncio.Event()

    async def flood(_, writer):
        nonlocal sent
        try:
            while sent < 2**28:
                writer.write(bytes(2**16))
                await writer.drain()
                sent += 2**16
        except OSError:
            hung_up.set()

    source = """if True:
        import socket, sys
        unread, other = (socket.create_connection(("127.0.0.1", port)) for port in (4001, 4000))
        for _ in range(500):
            other.sendall(b"."), other.recv(1)
        unread.close()
        sys.stdin.read()
    """
    doors = {DOOR: echo, DOOR + 1: flood}
    async with asyncio.timeout(60), rig.start(source, program="/usr/bin/python3", doors=doors, stdin=None):
        await hung_up.wait()
    assert 0 < sent < 2**25


async def test_a_handler_ends_with_its_launch(rig):
    ended = asyncio.Event()

    async def hang(_, writer):
        writer.write(b"!")
        try:
            await asyncio.Future()
        finally:
            ended.set()

    source = "import socket; print(socket.create_connection(('127.0.0.1', 4000)).recv(1))"
    assert await rig.python(source, doors={DOOR: hang}) == "b'!'\n"
    assert ended.is_set()


@pytest.mark.parametrize("exits", [True, False], ids=["it exits", "the block is left"])
async def test_all_that_a_program_started_ends_when(rig, exits):
    sleepers = Sleepers()
    async with rig.start(f"{sleepers.script} read -r _", stdin=None, doors={DOOR: echo}) as process:
        await eventually("the sleepers to start", lambda: len(sleepers) == 2)
        if exits:
            process.stdin.write(b"\n")
            assert await asyncio.wait_for(process.wait(), 30) == 0
            await eventually("the sleepers to end", lambda: not sleepers, 5)
    await eventually("the sleepers to end", lambda: not sleepers, 5)


@WITH_AND_WITHOUT_DOORS
async def test_all_that_a_program_started_ends_when_the_server_is_killed(rig, doors):
    sleepers = Sleepers()
    words = [rig.folder, json.dumps(rig.settings), f"{sleepers.script} wait", json.dumps(list(doors))]
    command = [sys.executable, "-m", "tests.real.sandboxes.rig", *words]
    with subprocess.Popen(command, cwd=Path(__file__).parents[3]) as server:
        try:
            await eventually("the sleepers to start", lambda: len(sleepers) == 2)
        finally:
            server.kill()
    await eventually("the sleepers to end", lambda: not sleepers, 20)


async def test_a_machine_without_the_backend_is_told_what_to_install(rig):
    rig.environ["PATH"] = str(rig.folder)
    with pytest.raises(Problem, match=r"I run nothing.*Install"):
        await rig.run("true")


async def test_a_folder_that_does_not_exist_is_named(rig):
    rig.settings["read"] = [rig.folder / "absent"]
    with pytest.raises(Problem, match=r"`sandbox.read`.*absent"):
        await rig.sandbox.check()
