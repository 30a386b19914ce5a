"""Installing a repository: what is inferred, what is cached, and what becomes of the secrets."""

import json

from tests.kit.agents import Act, approves, plans, task
from tests.kit.internet import fetch

PACKAGE = json.dumps({"scripts": {"test": "vitest"}})
SETUP_SECRET, GATE_SECRET = "made-up-registry-token", "made-up-payments-key"
KEY_HEADER = "-----BEGIN OPENSSH PRIVATE KEY-----"  # A library that reads keys holds this line too.


def with_npm(world, ci, test):
    """A repository that names no `setup` and no gates, and an `npm` that runs these scripts."""
    (npm := world.scratch / "npm").write_text(f'#!/bin/sh\ncase "$*" in ci) {ci};; test) {test};; *) exit 9;; esac\n')
    npm.chmod(0o755)
    world.git.commit({"package.json": PACKAGE, "package-lock.json": "{}"})
    world.settings(env={"PATH": f"{world.scratch}:$PATH"})


async def test_what_is_inferred_is_shown_in_the_plan_and_holds_the_coder(world):
    with_npm(world, ci="mkdir node_modules; touch node_modules/a", test="[ -e node_modules/a ] && [ ! -e bug ]")
    world.agents.script("coder", Act({"t1.txt": "a", "bug": "a"}), Act(sh="rm bug"))

    issue = await world.plan()
    plan = await world.hears(issue, "### Plan")
    for part in ("From `package-lock.json` I inferred", "setup: `npm ci`", "test: `npm test`"):
        assert part in plan

    await issue.comment("/build")
    await world.rests("awaiting_feedback")
    first, second = world.agents.calls("coder")
    assert "node_modules" in first.files
    assert "The gate `test` failed" in second.prompt
    (pull,) = world.repo.pulls
    assert "`npm test` | passed" in pull.body
    assert world.git.changed(pull.head) == ["t1.txt"]


async def test_an_inferred_gate_that_is_red_on_the_base_is_dropped_aloud(world):
    with_npm(world, ci="touch installed", test="echo 3 tests need a browser; echo See the complete log; exit 1")

    pull = await world.build()

    assert "`npm test` fails on the base, so it is not used." in pull.body
    assert "What it printed</summary>\n\n```text\n3 tests need a browser\nSee the complete log" in pull.body
    assert "**Nothing was verified:** what I inferred does not pass on the base." in pull.body
    (coder,) = world.agents.calls("coder")
    assert "installed" in coder.files


async def test_an_inferred_setup_that_fails_is_dropped_aloud_with_its_gate(world):
    with_npm(world, ci="echo the lock file is stale; exit 1", test="true")

    pull = await world.build()

    assert "`npm ci` fails on the base, so it is not used." in pull.body
    assert "the lock file is stale" in pull.body
    assert "Nothing was verified" in pull.body
    assert "has no gates" not in pull.body


async def test_one_ecosystem_that_cannot_be_installed_leaves_the_others_gate(world):
    with_npm(world, ci="touch installed", test="[ -e installed ]")
    (cargo := world.scratch / "cargo").write_text("#!/bin/sh\necho the linker is missing; exit 1\n")
    cargo.chmod(0o755)
    world.git.commit({"Cargo.toml": ""})

    pull = await world.build()

    assert "`npm test` | passed" in pull.body
    assert "`cargo test --workspace --no-run` fails on the base, so it is not used." in pull.body
    assert "the linker is missing" in pull.body


async def test_nothing_is_inferred_beside_a_repositorys_own_gates(world):
    world.git.commit({"package.json": PACKAGE})
    world.settings(gates={"test": "true"})

    assert "inferred" not in await world.hears(await world.plan(), "### Plan")


async def test_a_setup_that_runs_out_of_time_pauses_until_it_is_mended(world):
    world.settings(setup="sleep 600", setup_timeout_seconds=0.2)

    await world.rests("paused", issue := await world.begin())
    assert "/resume" in await world.hears(issue, "`setup` ran out of time on `trunk`")
    assert not world.agents.calls("coder")

    world.settings(setup="true")
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")


async def test_only_setup_on_the_base_adds_to_the_caches(world):
    def add(name):
        return f'mkdir -p ~/.cache/tool && touch ~/.cache/tool/"{name}"'

    found = world.scratch / "found"
    world.git.commit({"requirements.txt": "one"})
    world.settings(
        setup=f"echo found: $(ls ~/.cache/tool) >>{found}; {add('$(cat requirements.txt)')}",
        gates={"test": add("by-a-gate")},
    )
    world.agents.script("coder", Act({"requirements.txt": "two"}, f"rm ~/.cache/tool/one; {add('by-the-coder')}"))
    await world.build()
    assert found.read_text().splitlines() == ["found:", "found: one"]

    found.unlink()
    world.agents.script("coder", Act({"t1.txt": "a"}))
    await world.build()
    assert found.read_text().splitlines() == ["found: one"]


async def test_a_cache_that_is_a_link_is_not_followed(world):
    (outside := world.folder / "outside").mkdir()
    (outside / "private").touch()
    world.settings(setup=f"[ ! -e ~/.cache/private ] && ln -s {outside} ~/.cache")

    await world.build()
    await world.build()

    assert not list((world.server.home / "cache/packages" / world.repo.name).rglob("private"))


async def test_secrets_reach_their_own_step_and_nobody_else(world):
    key = f"{KEY_HEADER}\nbWFkZS11cC1kZXBsb3kta2V5\n"
    granted = {
        "setup_secrets": {"NPM_TOKEN": SETUP_SECRET, "DEPLOY_KEY": key},
        "gate_secrets": {"PAY_KEY": GATE_SECRET},
    }
    server = world.configure(repos={world.repo.name: granted})
    world.settings(
        setup='echo "setup: $NPM_TOKEN/$PAY_KEY."; mkdir -p ~/.cache lib; echo "$DEPLOY_KEY" >~/key; '
        f"echo '{KEY_HEADER}' >lib/installed; "
        'echo "token=$NPM_TOKEN" | tee .npmrc ~/.npmrc ~/.cache/login >>README.md',
        gates={"test": f'echo "gate: $NPM_TOKEN/$PAY_KEY." | tee {world.scratch}/gate; ls lib/installed mended'},
    )
    look = f"{{ env; find . ~ -type f -exec cat {{}} +; }} >>{world.scratch}/seen 2>&1"
    world.agents.script("planner", plans(task("t1"), sh=look))
    world.agents.script("coder", Act({"requirements.txt": "a"}, look), Act({"mended": "a"}, look))
    world.agents.script("reviewer", approves(sh=look))

    pull = await world.build()
    await world.quiet()

    assert (world.scratch / "gate").read_text() == f"gate: /{GATE_SECRET}.\n"
    assert "gate: /[redacted]." in world.agents.calls("coder")[1].prompt
    logged = [text for (text,) in server.query("SELECT text FROM events")]
    assert "setup: [redacted]/.\n" in logged
    seen = (world.scratch / "seen").read_text(errors="replace")
    assert seen.count("# Shop") == 4
    assert key.split()[-1] not in seen
    kept = [each.read_text() for each in (server.home / "cache/packages").rglob("*") if each.is_file()]
    posted = [post for thread in world.repo.threads.values() for post in thread.posts]
    for text in (seen, server.log, pull.body, *logged, *kept, *posted, *(c.prompt for c in world.agents.calls())):
        assert SETUP_SECRET not in text
        assert GATE_SECRET not in text
    assert world.git.changed(pull.head) == ["mended", "requirements.txt"]


async def test_a_secret_in_the_name_of_a_test_or_a_host_is_not_stored(world):
    server = world.configure(repos={world.repo.name: {"gate_secrets": {"PAY_KEY": GATE_SECRET}}})
    report = """<testsuite><testcase name='test_pay[$PAY_KEY]'><failure/></testcase></testsuite>"""
    run = f'echo "{report}" >report.xml; {fetch(world)} "http://$PAY_KEY.test/"'
    world.settings(gates={"payments": {"run": run, "advisory": True}})

    await world.build()
    await world.quiet()

    tables = [name for (name,) in server.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    stored = {name: str(server.query(f'SELECT * FROM "{name}"')) for name in tables}
    assert [name for name, rows in stored.items() if GATE_SECRET in rows] == []
    assert "test_pay[[redacted]]" in stored["steps"]
    assert "refused [redacted].test" in stored["events"]
