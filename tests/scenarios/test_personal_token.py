"""A person's token in place of an App: the bot and its owner post under one name."""

import base64

import pytest

from tests.kit.agents import Act, approves, finding
from tests.kit.github import Fault, as_read
from tests.kit.github_polling import FINE_GRAINED, commands, personal_token, polling
from tests.kit.github_waits import pushed
from tests.kit.server import eventually


def with_a_token(world, *permissions):
    server = polling(world, app=False, token="${MINE}")
    server.env["MINE"] = personal_token(world, *permissions)
    return server


def install_gh(server, host, token):
    """A `gh` that is logged in to one host. The server's PATH holds nothing else."""
    (gh := server.user_home / "gh").write_text(
        f'#!/bin/sh\n[ "$*" = "auth token --hostname {host}" ] && echo {token}\n'
    )
    gh.chmod(0o755)
    server.env["PATH"] = str(server.user_home)


async def test_a_fine_grained_token_builds_and_repairs_with_no_check_run_and_is_never_shown(world):
    server = with_a_token(world, FINE_GRAINED)
    token = server.env["GITHUB_TOKEN"] = server.env["MINE"]
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    (gh := world.scratch / "gh").mkdir()
    (gh / "hosts.yml").write_text(f"oauth_token: {token}\n")
    server.env["GH_CONFIG_DIR"] = str(gh)
    world.settings(gates={"e2e": {"ci": "End to end"}})
    look = f"(env; cat .git/config {gh}/hosts.yml) > {world.scratch}/seen 2>&1"
    world.agents.script("coder", Act({"t1.txt": "one\n"}, sh=look), Act({"t1.txt": "two\n"}))
    await server.start()
    pull = await world.build()
    assert pull.author == "maintainer"

    await world.repo.end_job("End to end", pull.sha, "failure", f"Timed out, with {token} and {basic}".encode())
    await pushed(world, pull)
    assert "Timed out, with [redacted] and [redacted]" in world.agents.calls("coder")[1].prompt
    assert "passed in CI" not in as_read(pull.body)
    await world.repo.end_job("End to end", pull.sha, "success")
    await eventually("the gate to pass", lambda: "passed in CI" in as_read(pull.body))

    asked = {each.operation for each in world.repo.requests}
    assert not asked & {"checks/create", "checks/update"}
    assert not [each for each in asked if each.startswith("apps/")]
    assert [each.status for each in world.repo.sent("checks/list-for-ref")] in ([403], [403, 403])
    seen = (world.scratch / "seen").read_text()
    assert "SHIPMATE_ROLE=coder" in seen
    await server.stop()
    files = [each.read_bytes().decode("latin-1") for each in server.home.rglob("*") if each.is_file()]
    sent = [f"{each.path} {each.body}" for each in world.repo.requests]
    assert not [each for each in (seen, server.log, *files, *sent) if token in each or basic in each]


async def test_its_posts_are_told_from_its_owners_in_a_thread(world):
    await with_a_token(world).start()
    world.repo.faults.append(Fault("issues/create-comment", 502, after=True))
    issue = world.repo.open_issue()
    await issue.comment("/shipmate help")
    await world.hears(issue, "/feedback")
    quoted = f"Keep the logo blue.\n> {issue.posts[0].splitlines()[-1]}"
    await issue.comment(quoted)
    issue.comments.reverse()  # Looking for its lost post, the bot meets the quotation first.
    await world.quiet()
    issue.comments.reverse()
    assert [each["body"] for each in issue.comments] == ["/shipmate help", *issue.posts, quoted]

    await issue.comment("/build")
    pull = world.repo.threads[(await world.rests("awaiting_feedback"))["pr"]]
    prompt = world.agents.calls("planner")[0].prompt
    assert "Keep the logo blue." in prompt
    assert prompt.count("maintainer commented") == 1

    # Its own pull request closes the issue too, but only the owner's is a reason to wait.
    other = world.repo.open_issue()
    world.git.commit({"dark.css": "body {}\n"}, "by-hand")
    theirs = world.repo.open_pull("by-hand", body=f"Fixes #{other.number}.")
    pull.body, pull.updated_at = f"{pull.body}\nFixes #{other.number}.", "2099-01-01T00:00:00Z"
    issue.write("/stop\n\n<!-- shipmate:some/reply -->", "maintainer")
    await other.label("shipmate")
    await world.hears(other, f"#{theirs.number}")
    assert [each[1] for each in commands(world)] == ["help", "build", "plan"]


async def test_its_findings_are_told_from_its_owners_remarks_in_a_review(world):
    await with_a_token(world).start()
    tax = finding("The tax rate is hard-coded.", path="cart.py")
    count = finding("This counts one item too many.", path="cart.py", line=2)
    world.agents.script("reviewer:", approves(tax), approves(tax, count))
    world.git.commit({"cart.py": "total = price * 1.2\ncount = len(items) + 1\n"}, "cart")
    pull = world.repo.open_pull("cart")
    await pull.review("", [("cart.py", 2, f"Hm.\n\n{count['message']}")], state="commented")

    for inline in (2, 3):
        await pull.comment("/shipmate review")
        await eventually("a finding", lambda: len(pull.inline) >= inline)  # noqa: B023
        await world.rests("done")
    _, first, second = pull.inline
    assert tax["message"] in first["body"]
    assert count["message"] in second["body"]

    await pull.reply(first, "/feedback Do that.")
    assert tax["message"] in (await world.called("coder")).prompt


@pytest.mark.parametrize("source", ["GITHUB_TOKEN", "GH_TOKEN", "gh"])
async def test_a_token_is_found_and_used_for_the_named_repositories_alone(world, source):
    server, token, unnamed = polling(world, app=False), personal_token(world), world.sibling("diary")
    host = world.services.github_url.removeprefix("http://")
    install_gh(server, host, token if source == "gh" else "made-up-and-wrong")
    server.env |= {} if source == "gh" else {source: token}
    await server.start()
    await (issue := world.repo.open_issue()).comment("/shipmate help")
    await world.hears(issue, "/feedback")

    asked = {"goal": "Read it.", "repo": unnamed.name}
    headers = {"Authorization": f"Bearer {server.token}"}
    async with server.session.post(f"{server.url}/api/v1/runs", json=asked, headers=headers) as reply:
        assert "`github.repos`" in await reply.text()
    assert not unnamed.requests


async def test_a_login_for_another_host_is_not_used(world):
    server = polling(world, app=False)
    install_gh(server, "github.com", personal_token(world))
    assert "gh auth login --hostname 127.0.0.1:" in await server.refusal()
    assert not world.repo.requests


async def test_with_no_github_table_nothing_is_looked_for(world):
    server = world.configure()
    del server.config["github"]
    install_gh(server, "github.com", f"made-up-token > {(asked := world.folder / 'asked')}")
    await server.start()
    assert await server.stop() == 0
    assert not asked.exists()
