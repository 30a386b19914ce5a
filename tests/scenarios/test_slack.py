import copy
import json
import subprocess

import pytest
from aiohttp.test_utils import TestServer

from tests.kit.agents import Act, asks, hangs, plans, task
from tests.kit.server import SHIPMATE, eventually
from tests.kit.slack import APP_TOKEN, SECRET, TOKEN, Workspace, read


@pytest.fixture
async def slack(world):
    """A workspace whose channel C1 is tied to the repository. The test starts the server."""
    workspace = Workspace(world.configure())
    async with TestServer(workspace.app, host="127.0.0.1") as server:
        workspace.url = f"http://127.0.0.1:{server.port}"
        people = {"UMAINTAINER": "maintainer", "UREADER": "reader"}
        tokens = {"bot_token": TOKEN, "signing_secret": SECRET, "api_url": f"{workspace.url}/api/"}
        world.configure(slack=tokens | {"users": people, "channels": {"C1": {"repo": world.repo.name}}})
        yield workspace
        print(*(read(each)[:500] for each in workspace.said()), sep="\n---\n")
        if workspace.socket:
            await workspace.socket.close()


async def whispered(slack, text):
    await eventually(lambda: f"{text!r} in {slack.private}", lambda: any(text in read(each) for each in slack.private))


async def test_a_thread_from_a_goal_to_feedback(world, slack):
    title = "Tell <!channel> *and* <@U1>"
    world.agents.script("planner", plans(task("t1", title=title)), plans(task("t1"), summary="Second thoughts."))
    await world.server.start()

    top = await slack.say("@shipmate plan --coder second Use a &lt;b&gt; &amp; see <https://example.com/a|this>")
    first = copy.deepcopy(await slack.hears("[build]"))
    assert title in read(first)
    assert "@UMAINTAINER, say @Shipmate build to build this" in read(first)
    assert "Use a <b> & see this (https://example.com/a)" in world.agents.calls("planner")[0].prompt

    await slack.say("Looks odd to me", top)
    await slack.say("Do not let @shipmate build this yet", top)
    await slack.hears("start the message with my name")
    await slack.say("@shipmate plan Make it plain", top)
    second = await slack.hears("Second thoughts.")
    await slack.press(first, "build")
    await whispered(slack, "Read the new revision")
    await slack.press(second, "build", by="UREADER")
    await whispered(slack, "write access")
    assert not world.agents.calls("coder")

    await slack.press(second, "build")
    run = await world.rests("awaiting_feedback")
    assert f"/pull/{run['pr']}" in read(await slack.hears("Ready for review", times=2))
    await slack.say("@shipmate feedback Darker, please", top)
    await slack.hears("Pushed")
    await world.quiet()

    assert [each.agent for each in world.agents.calls("coder")] == ["second", "second"]
    assert (len(await world.runs()), len(world.agents.calls("planner")), len(slack.reactions)) == (1, 2, 3)
    assert {each["thread_ts"] for each in slack.said()} == {top}
    assert (len(slack.said(run["id"])), slack.said("[build]"), slack.said("[stop]")) == (1, [], [])
    assert not any("<" in each["text"] for each in slack.said())
    assert "Co-authored-by: maintainer" in world.git("log", "-1", "--format=%B", run["branch"])
    assert not world.server.query("SELECT 1 FROM inbox WHERE delivery LIKE '%Looks odd%'")


async def test_socket_mode_through_a_refreshed_connection(world, slack):
    world.server.config["slack"]["app_token"] = APP_TOKEN
    del world.server.config["slack"]["signing_secret"]
    world.agents.script("coder", hangs(), asks("Which blue?"), Act({"t1.txt": "navy\n"}))
    await world.server.start()
    first = await eventually("a socket", lambda: slack.socket is not None and [slack.socket])

    assert "Started r_" in await slack.command(f"build {world.repo.name} Paint it")
    await world.called("coder")
    await slack.socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
    await eventually("another socket", lambda: slack.socket is not first[0])
    await slack.press(status := await slack.hears("[stop]"), "stop")
    await slack.press(await slack.hears("[resume]"), "resume")
    assert (await slack.hears("Which blue?"))["thread_ts"] == status["ts"]
    await slack.say("Pink!", status["ts"], by="UREADER")
    await slack.say("Navy", status["ts"])
    run = await world.rests("awaiting_feedback")

    assert "Navy" in world.agents.calls("coder")[2].prompt
    assert "Pink" not in world.agents.calls("coder")[2].prompt
    assert "+navy" in await slack.command(f"diff {run['id'][:8]}")
    async with world.server.session.post(f"{world.server.url}/webhooks/slack") as reply:
        assert reply.status == 404


async def test_who_is_refused_and_what_they_learn(world, slack):
    await world.server.start()
    event = {"type": "app_mention", "user": "UMAINTAINER", "channel": "C1", "ts": "1.000001", "text": "<@UBOT> build X"}
    assert await slack.send("events_api", {"type": "event_callback", "event": event}, secret="another") == 401
    await slack.say("@shipmate build Paint it", bot_id="BOTHER")
    for by in ("UREADER", "UNOBODY"):
        assert "write access" in await slack.command("build Paint it", by=by)
    assert "not tied this channel" in await slack.command(f"build {world.repo.name} Paint it", channel="C2")
    assert "and where" in await slack.command("build Paint it", channel="C2")
    assert "Did you mean @Shipmate build?" in await slack.command("biuld it")
    assert "feedback TEXT" in await slack.command("", by="UNOBODY")
    world.sibling("site", "partner")
    assert "not tied this channel" in await slack.command("build partner/site Paint it")
    assert await world.runs() == []

    await slack.say("@shipmate plan src/theme.py needs a grey")
    run = await world.rests("awaiting_approval")
    assert run["title"] == "src/theme.py needs a grey"
    for refusal in (
        await slack.command(f"tasks {run['id']}", channel="C2"),
        await slack.command(f"tasks {run['id']}", by="UREADER"),
    ):
        assert "Write part" not in refusal
        assert world.repo.name not in refusal
    assert "Write part t1" in await slack.command(f"tasks {run['id']}")


async def test_linking_by_signing_in_to_github(world, slack):
    await world.server.start()
    github = world.services.github

    code = (await slack.command("link", by="UNEW")).split("enter ")[1].split(".")[0]
    github.signed_in[code] = "maintainer"
    await whispered(slack, "You are linked to maintainer")
    assert "Started" in await slack.command("plan Paint it", by="UNEW")

    assert "unlinked" in await slack.command("unlink", by="UNEW")
    assert "do not know who you are" in await slack.command("plan Paint it", by="UNEW")
    github.signed_in[(await slack.command("link", by="UNEW")).split("enter ")[1].split(".")[0]] = None
    await whispered(slack, "access_denied")
    assert world.server.query("SELECT * FROM links") == []


async def test_a_github_run_reports_once_through_outages_and_a_kill(world, slack):
    hooked = {"repo": world.repo.name, "webhook_url": f"{slack.url}/hooked"}
    world.server.config["slack"]["channels"] |= {"C2": {"repo": "other/shop"}, "builds": hooked}
    long = [task(f"t{number}", description=f"Step {number}. " + "Words. " * 400) for number in (1, 2, 3)]
    world.agents.script("planner", plans(*long))
    slack.faults = {"chat.postMessage": ["lost", "limited", None, None, "lost", "down"], "auth.test": ["down"]}

    issue = await world.plan(title="Add a dark theme")
    await slack.hears("[build]")
    await world.quiet()
    await world.server.kill()
    await world.server.start()
    await slack.say("@shipmate build", (top := await slack.hears("Add a dark theme"))["ts"])
    await world.rests("awaiting_feedback", issue)
    await slack.hears("Ready for review", times=2)
    await eventually("a notification", lambda: "Ready for review" in read(slack.hooked[-1]))

    assert [len(slack.said(each)) for each in ("Add a dark theme", "Step 1.", "Step 2.", "Step 3.")] == [1, 1, 1, 1]
    assert {(each["channel"], each.get("thread_ts")) for each in slack.said()} == {("C1", None), ("C1", top["ts"])}
    assert "Slack said `None`" not in world.server.log
    assert (slack.faults, len(slack.hooked)) == ({"chat.postMessage": [], "auth.test": []}, 2)


async def test_a_thread_that_slack_refused_comes_once_the_bot_is_invited(world, slack):
    slack.invited = False
    await world.server.start()
    assert "invite me" in await slack.command("plan Paint it")
    run = await world.rests("awaiting_approval")
    await world.quiet()

    slack.invited = True
    await slack.command(f"status {run['id']}")
    await slack.hears("[build]")


async def test_a_run_with_no_thread_is_not_built_on_a_plan_that_is_being_replaced(world, slack):
    world.server.config["slack"]["channels"] = {"C1": {"repo": "other/shop", "repos": [world.repo.name]}}
    world.agents.script("planner", plans(task("t1")), hangs())
    issue = await world.plan()
    await issue.comment("/plan Drop the database too")
    run = await world.rests("planning")

    assert "being replaced" in await slack.command(f"build {run['id']}")


async def test_what_is_written_in_slack_stays_off_a_public_repository(world, slack):
    world.repo.private = False
    world.agents.script("planner", plans(task("t1"), task("t2")))
    await world.server.start()

    top = await slack.say(f"@shipmate build {world.repo.name} Zebra wants this by Friday", channel="C2")
    await world.rests("awaiting_feedback")
    await slack.say("@shipmate feedback Zebra hates the colour", top, channel="C2")
    await slack.hears("Pushed")
    (pull,) = world.repo.pulls
    assert "feedback-1" in await world.asks(pull, "/tasks")
    await world.quiet()

    assert "Zebra hates" in world.agents.calls("coder")[-1].prompt
    published = [pull.head, world.git("log", pull.head), *(each.body for each in world.repo.requests)]
    assert "zebra" not in json.dumps(published).lower()


def test_the_manifest_is_for_a_socket_or_for_an_address():
    def manifest(*args):
        return json.loads(subprocess.run([SHIPMATE, "slack-manifest", *args], capture_output=True, check=True).stdout)

    assert manifest()["settings"]["socket_mode_enabled"]
    hosted = manifest("--url", "https://bot.example.com/")
    assert not hosted["settings"]["socket_mode_enabled"]
    assert json.dumps(hosted).count('"https://bot.example.com/webhooks/slack"') == 3
