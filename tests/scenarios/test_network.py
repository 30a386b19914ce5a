"""What a sandbox can reach. Every host here is made up, or a server that the test starts on loopback."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest

from bot.adapters.network.proxy import Proxy
from bot.domain.hosts import Reach
from tests.kit.agents import Act, approves
from tests.kit.internet import Internet, fetch, python


@pytest.fixture
async def internet():
    async with Internet.running() as running:
        yield running


def traffic(world, step):
    query = "SELECT text FROM events JOIN runs ON runs.id = run_id WHERE repo = ? AND kind = 'network' AND path LIKE ?"
    return {text for (text,) in world.server.query(query, world.repo.name, f"%{step}%")}


async def test_agents_and_gates_reach_what_setup_used_and_what_the_operator_allows(world, internet):
    repos = {world.repo.name: {"allow_hosts": ["docs.test"]}}
    world.configure(sandbox={"allow_hosts": ["*.cdn.test"]}, repos=repos).env |= internet.variables
    wanted = ["https://packages.test", "http://eu.cdn.test/", "http://docs.test/"]
    world.settings(
        setup=fetch(world, "https://packages.test"),
        gates={"test": f"{fetch(world, *wanted)} && {{ [ -e mended ] || {fetch(world, 'http://tracker.test/')}; }}"},
    )
    tries = fetch(world, *wanted, "https://paste.test", "http://packages.test:8080/")
    world.agents.script("coder", Act({"t1.txt": "a"}, f"{tries} >{world.scratch}/coder"), Act({"mended": "a"}))

    await world.build()

    assert (world.scratch / "coder").read_text().split()[1::2] == ["200", "200", "200", "403", "403"]
    assert set(internet.asked) == {"packages.test:443", "http://eu.cdn.test/", "http://docs.test/"}
    allowed = {"allowed packages.test", "allowed eu.cdn.test", "allowed docs.test"}
    assert traffic(world, "prepare") == {"allowed packages.test"}
    assert traffic(world, "code") == allowed | {"refused paste.test", "refused packages.test:8080"}
    assert traffic(world, "gates") == allowed | {"refused tracker.test"}
    assert "The sandbox refused tracker.test. See `sandbox.allow_hosts`." in world.agents.calls("coder")[1].prompt

    # With a warm cache `setup` may ask for nothing, so the hosts have to outlast the run and the server.
    await world.quiet()
    await world.server.stop()
    await world.server.start()
    world.settings(setup="true", gates={"test": fetch(world, "https://packages.test")})
    world.agents.script("coder", Act({"t1.txt": "b"}))
    assert not (await world.build()).draft


async def test_a_changed_manifest_is_installed_on_the_restricted_network(world, internet):
    world.configure().env |= internet.variables
    world.git.commit({"requirements.txt": "http://packages.test/one\n"})
    world.settings(
        setup=f"{fetch(world)} $(cat requirements.txt) >installed",
        gates={"test": "grep 'packages.test/two 200' installed"},
    )
    acts = [Act({"requirements.txt": f"http://{host}/two\n"}) for host in ("elsewhere.test", "packages.test")]
    world.agents.script("coder", *acts)

    pull = await world.build()

    told = world.agents.calls("coder")[1].prompt
    assert "`setup` failed with status 1 on this change" in told
    assert "The sandbox refused elsewhere.test" in told
    assert set(internet.asked) == {"http://packages.test/one", "http://packages.test/two"}
    assert world.server.query("SELECT host FROM hosts") == [("packages.test",)]
    assert world.git.changed(pull.head) == ["requirements.txt"]


async def test_not_even_setup_reaches_the_servers_own_loopback(world, internet):
    hosts = [f"{host}:{internet.port}" for host in ("127.0.0.1", "localhost", "127.1")]
    world.settings(setup=fetch(world, *(f"http://{host}/" for host in hosts)))

    await world.rests("paused", issue := await world.begin())

    assert f"127.0.0.1:{internet.port}/ 403" in await world.hears(issue, "The sandbox refused")
    assert traffic(world, "prepare") == {f"refused {host}" for host in hosts}
    assert not internet.asked


async def test_a_port_of_the_servers_loopback_is_there_only_if_the_operator_names_it(world, internet):
    async with Internet.running() as other:
        world.configure(sandbox={"allow_hosts": [f"localhost:{internet.port}"]})
        get = f"{python()} -Ic 'import http.client as h, sys; c = h.HTTPConnection(sys.argv[1]); "
        get += 'c.request("GET", "/page"); c.getresponse()\''
        world.settings(gates={"test": f"{get} 127.0.0.1:{internet.port} && ! {get} 127.0.0.1:{other.port}"})
        world.agents.script("reviewer", approves(sh=f"{get} 127.0.0.1:{other.port} 2>{world.scratch}/reviewer"))

        await world.build()

    assert (internet.asked, other.asked) == (["/page"], [])
    assert "ConnectionRefusedError" in (world.scratch / "reviewer").read_text()


@asynccontextmanager
async def asking(proxy, request):
    """The streams of a client that has sent this to the sandbox's proxy."""

    async def answer(reader, writer):
        await proxy(reader, writer)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server, asyncio.timeout(30):
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(request.encode())
        yield reader, writer
        writer.close()


@pytest.mark.parametrize("chained", [True, False])
async def test_a_tunnel_carries_bytes_both_ways(internet, chained):
    host = "packages.test:443" if chained else f"127.0.0.1:{internet.port}"
    proxy = Proxy(Reach([host]), internet.variables if chained else {})
    async with asking(proxy, f"CONNECT {host} HTTP/1.1\r\n\r\n") as (reader, writer):
        assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200")
        writer.write(b"hello\n" if chained else b"CONNECT echo HTTP/1.1\r\n\r\nhello\n")
        assert (await reader.read()).endswith(b"HELLO\n")


@pytest.mark.parametrize(("reach", "status"), [("anywhere", b"403"), ("named", b"200")])
async def test_a_name_is_looked_up_once_and_judged_by_its_address(internet, monkeypatch, reach, status):
    looked_up, real = [], socket.getaddrinfo

    def to_loopback(host, *more, **options):
        looked_up.append(host)
        return real("127.0.0.1", *more, **options)

    async def get():
        async with asking(proxy, f"GET http://packages.test:{internet.port}/ HTTP/1.1\r\n\r\n") as (reader, _):
            return (await reader.read()).split()[1]

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    proxy = Proxy(Reach(anywhere=True) if reach == "anywhere" else Reach([f"*.test:{internet.port}"]), {})
    assert await asyncio.gather(get(), get(), get()) == [status] * 3
    assert looked_up.count("packages.test") == 1


async def test_a_tunnel_that_the_next_proxy_refuses_carries_nothing(internet):
    both = "CONNECT closed.test:443 HTTP/1.1\r\n\r\nCONNECT paste.test:443 HTTP/1.1\r\n\r\nhello\n"
    async with asking(Proxy(Reach(["closed.test"]), internet.variables), both) as (reader, _):
        assert b"the server's own proxy answered 403 Forbidden" in await reader.read()
    assert internet.asked == ["closed.test:443"]


async def test_the_next_proxy_is_asked_what_was_judged_with_the_servers_password(internet):
    proxy = Proxy(Reach(["docs.test"]), {"http_proxy": f"http://ship:mate@127.0.0.1:{internet.port}"})
    request = "GET http://paste.test@Docs.test./a?b HTTP/1.1\r\nHost: paste.test\r\nProxy-Authorization: x\r\n\r\n"
    async with asking(proxy, request) as (reader, _):
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
    assert internet.heads[0].split("\r\n")[:-2] == [
        "GET http://docs.test/a?b HTTP/1.1",
        "Host: docs.test",
        "Connection: close",
        "Proxy-Authorization: Basic c2hpcDptYXRl",
    ]


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("nonsense", 400),
        ("GET /page HTTP/1.1", 400),
        ("GET ftp://docs.test/ HTTP/1.1", 400),
        ("CONNECT *.docs.test:443 HTTP/1.1", 400),
        ("CONNECT docs.test:99999 HTTP/1.1", 400),
        ("GET http://docs.test/ HTTP/1.1\r\nAccept: a\n\nGET http://paste.test/ HTTP/1.1", 400),
        ("GET http://localhost:{port}/ HTTP/1.1", 403),
        ("GET http://app.localhost:{port}/ HTTP/1.1", 403),
        ("GET http://2130706433:{port}/ HTTP/1.1", 403),
    ],
)
async def test_what_is_passed_on_to_nobody(internet, head, status):
    proxy = Proxy(Reach(anywhere=True), internet.variables)
    async with asking(proxy, head.format(port=internet.port) + "\r\n\r\n") as (reader, _):
        assert (await reader.read()).startswith(f"HTTP/1.1 {status}".encode())
    assert not internet.asked
