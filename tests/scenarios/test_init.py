"""`shipmate init`, and the labels that follow an installation."""

import base64
import re
import tomllib

import aiohttp
import pytest

from bot.config.operator import Config
from bot.setup.manifest import Wish
from bot.setup.scratch import stored_secrets
from tests.kit.github import EVENTS, GRANTED, WEBHOOK_SECRET, Fault
from tests.kit.github_polling import polling
from tests.kit.github_setup import finished, installation, own_github, program, shipmate, started, submit
from tests.kit.server import Server, eventually


@pytest.fixture
async def github(world):
    async with own_github(world) as api:
        yield api


@pytest.fixture
def machine(tmp_path):
    server = Server(tmp_path / "new", None, {})
    server.env["PATH"] = str(tmp_path / "new" / "bin")
    return server


def written(server):
    return tomllib.loads((server.home / "config.toml").read_text())


async def links(process):
    said = (await process.stdout.readuntil(b"Waiting for GitHub")).decode()
    return re.findall(r"^ *((?:http://127|data:)\S+)$", said, re.MULTILINE)


async def test_a_first_file_names_the_agent_and_its_comments_are_the_defaults(machine):
    program(machine, "codex")
    program(machine, "gemini")

    ran = await shipmate(machine, "init", "--no-github")

    assert (ran.status, ran.line("Found")) == (0, "Found codex, gemini.")
    assert written(machine)["roles"] == dict.fromkeys(("planner", "coder", "reviewer"), "codex")
    uncommented = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", (machine.home / "config.toml").read_text()))
    assert uncommented["server"]["port"] == 3847
    assert Config(**uncommented).plain() == Config(**written(machine)).plain()


async def test_an_existing_file_only_gains_what_it_lacks(machine):
    program(machine, "claude")
    (path := machine.home / "config.toml").write_text(mine := "# Mine.\n[server]\nport = 9")

    await shipmate(machine, "init", "--no-github")
    once = path.read_text()
    await shipmate(machine, "init", "--no-github")

    assert once.startswith(mine)
    assert (written(machine)["server"], written(machine)["roles"]["coder"]) == ({"port": 9}, "claude-code")
    assert path.read_text() == once


async def test_from_one_click_to_a_pull_request(world, github):
    server = world.server
    del server.config["github"], server.env["WEBHOOK_SECRET"]
    server.write_config()
    words = ("init", "--org", "acme", "--url", "https://bot.example.com/", "--github-url", github.url)

    async with started(server, *words) as process:
        link, _ = await links(process)
        async with world.services.session.get(link) as page:
            back = await submit(world.services.session, await page.text())
        async with world.services.session.get(back + "x") as forged:
            assert (forged.status, bool(github.code)) == (400, True)
        async with world.services.session.get(back, allow_redirects=False) as reply:
            install_url = reply.headers["Location"]
        ran = await finished(process)

    assert (ran.status, github.org) == (0, "acme")
    assert install_url.endswith("/installations/new")
    assert install_url in ran.said
    assert github.manifest["hook_attributes"] == {"url": "https://bot.example.com/webhooks/github", "active": True}
    assert (github.manifest["default_permissions"], github.manifest["default_events"]) == (GRANTED, EVENTS)
    assert github.manifest["public"] is False
    on_disk = b"".join(each.read_bytes() for each in server.home.rglob("*") if each.is_file()) + ran.said.encode()
    assert not any(secret.encode() in on_disk for secret in (WEBHOOK_SECRET, github.pem.splitlines()[1]))
    with pytest.raises(aiohttp.ClientConnectionError):
        await world.services.session.get(link)

    world.repo.attempted(installation(world.repo))  # It is installed before the server has ever run.
    server.config = written(server)
    await server.start()
    assert world.git.changed((await world.build()).head) == ["t1.txt"]
    await eventually("the labels", lambda: len(world.repo.labels) == 2)
    await server.stop()


async def test_the_quick_start_needs_no_public_address(world, github):
    server, world.repo.hooked = world.server, False
    del server.config["github"], server.env["WEBHOOK_SECRET"]
    server.write_config()
    async with started(server, "init", "--github-url", github.url) as process:
        async with world.services.session.get((await links(process))[0]) as page:
            back = await submit(world.services.session, await page.text())
        async with world.services.session.get(back, allow_redirects=False):
            assert (await finished(process)).status == 0
    checked = await shipmate(server, "doctor", "--no-agents")
    assert checked.status == 0, checked.said

    server.config = written(server)
    server.config["github"]["poll_seconds"] = 0.1
    await server.start()
    await eventually("the labels", lambda: len(world.repo.labels) == 2)
    await (issue := world.repo.open_issue()).label("shipmate")
    await world.hears(issue, "### Plan")
    await issue.comment("/build")
    assert world.git.changed((await world.rests("awaiting_feedback"))["branch"]) == ["t1.txt"]
    await server.stop()


async def test_over_ssh_the_address_is_pasted_and_the_app_is_polled(world, github, machine):
    async with started(machine, "init", "--github-url", github.url) as process:
        _, portable = await links(process)
        back = await submit(world.services.session, base64.b64decode(portable.partition(",")[2]).decode())
        process.stdin.write(f"what is this\n{back}x\nabc123\n{back}\n".encode())
        ran = await finished(process)

    assert ran.status == 0
    assert all(each in ran.said for each in ("neither", "`state` differs", "GitHub refused that code", "will poll"))
    assert (github.org, github.manifest["hook_attributes"]["active"]) == (None, False)
    assert written(machine)["github"].keys() == {"app_id", "private_key", "api_url", "graphql_url", "web_url"}
    assert (await shipmate(machine, "validate")).status == 0

    again = await shipmate(machine, "init", "--org", "acme")
    assert again.status == 1
    assert "set up already" in again.said


async def test_a_bare_code_will_do_and_a_missing_webhook_secret_is_made(world, github, machine):
    github.hook["secret"] = None
    async with started(machine, "init", "--github-url", github.url, "--url", "https://bot.example.com") as process:
        async with world.services.session.get((await links(process))[0]) as page:
            await submit(world.services.session, await page.text())
        process.stdin.write(f"{github.code}\n".encode())
        assert (await finished(process)).status == 0

    assert stored_secrets(machine.home)[written(machine)["github"]["webhook_secret"][2:-1]] == github.hook["secret"]


@pytest.mark.parametrize("words", [("--url", "example.com"), ("--org", "a/b"), ("--no-github", "--org", "acme")])
async def test_bad_flags_change_nothing(machine, words):
    assert (await shipmate(machine, "init", *words)).status == 2
    assert not list(machine.home.iterdir())


@pytest.mark.parametrize(
    ("web", "api"),
    [
        ("https://github.com", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.example.com", "https://git.example.com/api/v3"),
    ],
)
def test_each_kind_of_github_has_its_api(web, api):
    assert Wish("Shipmate", web, None, None).urls["api_url"] == api


async def test_labels_are_made_once_and_never_overwritten(world):
    world.repo.labels["shipmate"] = theirs = {"id": 1, "name": "Shipmate", "color": "ff0000"}
    world.repo.faults.append(Fault("issues/create-label", 502))

    await world.repo.deliver(installation(world.repo, "installation_repositories"))
    await world.quiet()
    assert world.repo.labels.keys() == {"shipmate", "shipmate:build"}
    assert world.repo.labels["shipmate"] == theirs

    del world.repo.labels["shipmate:build"]
    await world.repo.deliver(installation(world.repo))
    await world.quiet()
    assert world.repo.labels.keys() == {"shipmate"}


async def test_a_polled_repository_gets_its_labels_when_first_seen(world):
    await polling(world).start()
    await eventually("the labels", lambda: world.repo.labels.keys() == {"shipmate", "shipmate:build"})
