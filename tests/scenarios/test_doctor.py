"""`shipmate validate` and `shipmate doctor`."""

import json

import pytest

from tests.kit.github_polling import personal_token, polling
from tests.kit.github_setup import installation, own_github, program, shipmate
from tests.kit.server import Server

APPROVAL = json.dumps({"verdict": "approve"})


def sh(script, **more):
    return {"command": "/bin/sh", "args": ["-c", script], **more}


def cast(*names):
    return dict(zip(("planner", "coder", "reviewer"), names, strict=True))


async def run(server, *words):
    server.write_config()
    return await shipmate(server, *words)


@pytest.fixture
def machine(tmp_path):
    return Server(tmp_path / "new", None, {"roles": cast("mine", "mine", "mine"), "agents": {"mine": sh("true")}})


@pytest.fixture
async def github(world):
    async with own_github(world) as api:
        yield api


def repository_file(machine, text):
    (machine.user_home / ".github").mkdir()
    (machine.user_home / ".github/shipmate.yml").write_text(text)


async def test_validate_creates_nothing(machine):
    machine.home.rmdir()
    repository_file(machine, "gates: {test: pytest}")

    ran = await shipmate(machine, "validate")

    assert ran.status == 0
    assert "shipmate.yml" in ran.line("ok repository")
    assert not machine.home.exists()


async def test_validate_names_the_fault_in_each_file(machine):
    machine.config["execution"] = {"max_paralel": 2}
    repository_file(machine, "gate: {test: pytest}")

    ran = await run(machine, "validate")

    assert ran.status == 2
    assert "`execution.max_paralel` is not a setting. Did you mean `max_parallel`?" in ran.line("FAIL configuration")
    assert "`gate` is not a setting. Did you mean `gates`?" in ran.line("FAIL repository")
    assert [each.name for each in machine.home.iterdir()] == ["config.toml"]


async def test_validate_reports_what_an_agent_cannot_enforce(machine):
    repository_file(machine, "blocked_commands: [npm publish]")
    ran = await run(machine, "validate", ".github/shipmate.yml")
    assert ran.status == 2
    assert "`mine` cannot enforce `blocked_commands`" in ran.line("FAIL repository")

    machine.config["budget"] = {"max_turns": 5}
    machine.write_config()
    moved = (machine.home / "config.toml").rename(machine.user_home / "draft.TOML")
    assert "cannot enforce `max_turns`" in (await shipmate(machine, "validate", moved)).line("FAIL configuration")


async def test_a_healthy_server_has_nothing_to_mend_and_gains_no_run(world, github):
    usage = json.dumps({"usage": {"cost_usd": 0.002}})
    sandboxed = f"test ! -e {world.server.home}/config.toml && echo '{usage}' && echo '{APPROVAL}'"
    world.configure(agents={"mine": sh(sandboxed)}, roles=cast("mine", "mine", "mine"))
    services = {"cache": {"run": "touch /tmp/up; sleep 60", "ready": "test -e /tmp/up"}}
    gates = {"test": "test -e built && test -e /tmp/up", "e2e": {"ci": "End to end"}}
    world.settings(setup="touch built", services=services, gates=gates)
    world.repo.attempted(installation(world.repo), 202)
    await world.server.start()

    ran = await shipmate(world.server, "doctor", "--repo", world.repo.name)

    assert ran.status == 0, ran.said
    assert "reviewer, planner, coder. That cost $0.0020." in ran.line("ok mine")
    assert "costs a little" in ran.line("note agents")
    for part in ("git", "sandbox", "App", "installation", "webhook", "setup", "services", "gate test"):
        assert ran.line(f"ok {part}")
    assert "Not tried" in ran.line("note gate e2e")
    assert await world.runs() == []
    assert not list(world.server.home.glob("trial-*"))
    await world.server.stop()


async def test_each_fault_on_github_has_its_mend(world, github):
    github.permissions["checks"] = world.repo.granted["checks"] = "read"
    github.events.remove("status")
    del world.repo.granted["statuses"]
    world.repo.attempted(installation(world.repo), 401)
    world.configure(repos={world.repo.name: {"gate_secrets": {"KEY": "made-up-gate-secret"}}})
    world.settings(gates={"test": "echo broken $KEY; exit 3", "lint": {"run": "false", "advisory": True}})

    ran = await run(world.server, "doctor", "--no-agents", "--repo", world.repo.name)

    assert (ran.status, world.agents.calls()) == (1, [])
    assert "lacks the permission `checks: write`, the event `status`" in ran.line("FAIL App")
    assert "has not accepted the permission `statuses: read`. An owner" in ran.line("FAIL installation")
    assert "`github.webhook_secret`" in ran.line("FAIL webhook")
    assert "status 3 on `trunk`" in ran.line("FAIL gate test")
    assert ran.line("broken") == "broken [redacted]"
    assert ran.line("note gate lint")
    assert ran.line("4 to mend")


async def test_an_app_that_is_not_installed_or_not_ours(world, github):
    world.repo.installed = False
    assert "/installations/new" in (await run(world.server, "doctor", "--no-agents")).line("FAIL installations")

    world.configure(github={"app_id": 99})
    assert "`github.app_id`" in (await run(world.server, "doctor", "--no-agents")).line("FAIL GitHub")


async def test_each_agent_is_really_called_and_a_local_setup_run(world, machine):
    machine.config["agents"] = {
        "crashes": sh("echo bad key $MY_TOKEN >&2; exit 1", env={"MY_TOKEN": "made-up-agent-key"}),
        "spent": sh("exit 75"),
        "babbles": sh("echo Hello"),
        "absent": {"command": "not-installed"},
    }
    machine.config["roles"] = cast("babbles", ["spent", "absent"], "crashes")
    world.settings(setup="echo no such package; false")

    ran = await run(machine, "doctor", "--repo", world.git.path)

    assert ran.status == 1
    assert "`[agents.crashes]`" in ran.line("FAIL crashes")
    assert ran.line("bad key") == "bad key [redacted]"
    assert "quota" in ran.line("FAIL spent")
    assert "no planner's answer" in ran.line("FAIL babbles")
    assert "`absent`, in `roles.coder`, is not installed" in ran.line("FAIL agents")
    assert "`setup` failed" in ran.line("FAIL repository")
    assert ran.line("no such package")
    assert [each.name for each in machine.home.iterdir()] == ["config.toml"]


async def test_an_old_git_and_ubuntus_restriction(machine):
    program(machine, "git", "echo git version 2.34.1")
    bwrap = program(machine, "bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")

    ran = await run(machine, "doctor")

    assert ran.status == 1
    assert "Install git 2.39 or newer" in ran.line("FAIL git")
    assert "AppArmor" in ran.line("FAIL sandbox")
    assert f"profile bwrap {bwrap} flags=(unconfined) {{\n  userns,\n}}\nEND\nsudo apparmor_parser" in ran.said
    assert "Not tried" in ran.line("note agents")


async def test_a_broken_configuration_is_a_failure_like_any_other(machine):
    machine.config["servre"] = {}
    ran = await run(machine, "doctor")
    assert ran.status == 1
    assert "Did you mean `server`?" in ran.line("FAIL configuration")


async def test_a_token_is_tried_on_each_repository(world):
    server = polling(world, app=False, token=personal_token(world), repos=[world.repo.name, "nobody/shop"])
    ran = await run(server, "doctor", "--no-agents")
    assert ran.status == 1
    assert f"write access to {world.repo.name}" in ran.line("ok token")
    assert "nobody/shop" in ran.line("FAIL token")
