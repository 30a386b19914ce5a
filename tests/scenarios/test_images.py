"""Images that people attach, on their way to the agents."""

import re
import uuid
from types import SimpleNamespace

import pytest
from aiohttp import web

from bot.adapters.github.images import Images
from bot.domain.agents import MAX_IMAGE_BYTES
from bot.domain.requests import Post, Thread
from tests.kit.agents import Act, asks

PNG = b"\x89PNG"
LISTS_THEM = Act(sh='IFS=:; for each in $SHIPMATE_IMAGES; do tail -c +5 "$each"; echo; done | sort > t1.txt')


def attached(world, word):
    """The address of an image that holds this word."""
    world.services.github.downloads[key := uuid.uuid4().hex] = PNG + word.encode()
    return f"{world.services.github_url}/downloads/{key}"


def seen(world, pull):
    return world.git.read(pull.head, "t1.txt").decode().split()


async def test_an_agent_gets_the_images_that_the_approver_saw(world):
    world.repo.private = False
    world.agents.script("coder", LISTS_THEM)
    hidden = [
        f'<!-- <img src="{attached(world, "comment")}"> -->',
        f"`![]({attached(world, 'code')})`",
        f'<img width="1" src="{attached(world, "dot")}">',
        f'<picture><source srcset="{attached(world, "decoy")}"><img src="{attached(world, "fallback")}"></picture>',
    ]
    issue = world.repo.open_issue(body="\n\n".join([*hidden, f"![A screenshot]({attached(world, 'issue')})"]))
    issue.write(f'<img width="640" src="{attached(world, "colleague")}">', "owner")
    issue.write(f"![]({attached(world, 'outsider')})", "outsider")
    await issue.comment(f"/build Like this: ![]({attached(world, 'command')})")
    await world.rests("awaiting_feedback")
    pull = world.repo.pulls[0]
    assert seen(world, pull) == ["colleague", "command", "issue"]

    await world.iterate(pull, f"/feedback It still looks so: ![]({attached(world, 'feedback')})")
    assert seen(world, pull) == ["colleague", "command", "feedback", "issue"]


async def test_an_image_that_was_swapped_in_after_the_command_is_left_out(world):
    world.agents.script("coder", LISTS_THEM)
    issue = world.repo.open_issue(body=f"![]({attached(world, 'shown')})")
    delivery = issue.typed(f"/build ![]({attached(world, 'command')})")
    issue.body = f"![]({attached(world, 'swapped')})"
    await world.repo.deliver(delivery)
    await world.rests("awaiting_feedback")

    assert seen(world, world.repo.pulls[0]) == ["command"]


async def test_an_answer_may_be_an_image(world):
    world.agents.script("coder", asks("What should it look like?"), LISTS_THEM)
    issue = await world.begin()
    await world.rests("blocked")
    await issue.comment(f"/answer Like this: ![]({attached(world, 'answer')})")
    await world.rests("awaiting_feedback")

    assert seen(world, world.repo.pulls[0]) == ["answer"]


SPEAKS_AS_OPENCODE = """#!/bin/sh
echo "$@" >> {calls}
echo '{{"type": "step_start", "sessionID": "s1"}}'
while :; do echo '{{"type": "tool_use", "part": {{"tool": "read", "state": {{}}}}}}'; sleep 0.05; done
"""


async def test_a_conversation_that_goes_on_after_max_turns_is_shown_only_the_new_images(world):
    program, calls = world.scratch / "opencode", world.scratch / "calls"
    program.write_text(SPEAKS_AS_OPENCODE.format(calls=calls))
    program.chmod(0o755)
    server = world.configure()
    issue = await world.plan(body=f"![]({attached(world, 'issue')})")
    await server.stop()  # The scripted planner could not be held to a number of turns.
    roles = dict.fromkeys(("planner", "coder", "reviewer"), "opencode:own/model")
    await world.configure(agents={"opencode": {"command": str(program)}}, roles=roles, budget={"max_turns": 2}).start()

    await issue.comment("/build")
    await world.hears(issue, "`opencode` has used its 2 turns (`max_turns`).")
    await issue.comment(f"/feedback Also this: ![]({attached(world, 'later')})")
    for _ in range(2):
        await issue.comment("/resume")
        await world.rests("paused")

    first, second, third = (re.findall(r"--session|--file=\S+", line) for line in calls.read_text().splitlines())
    assert [len(first), second[0], len(second), third] == [1, "--session", 2, ["--session"]]
    assert first[0] != second[1]


@pytest.fixture
async def hosts(services, aiohttp_server):
    """GitHub's host and another, which note their requests, and what is downloaded for a rendered post."""
    asked = []

    async def serve(request):
        asked.append(request)
        if request.path == "/moved":
            raise web.HTTPFound(other.make_url("/image"))
        bodies = {"/large": PNG + bytes(MAX_IMAGE_BYTES), "/drawing": b"<svg/>", "/image": PNG + b"pixels"}
        return web.Response(body=bodies[request.path])

    def app():
        (made := web.Application()).router.add_get("/{name}", serve)
        return made

    github, other = await aiohttp_server(app()), await aiohttp_server(app())

    async def downloaded(source):
        async def get(*args, **names):
            return {"body": "![](unsigned)", "body_html": f'<img src="{source}">'}

        images = Images(SimpleNamespace(get=get), services.session, str(github.make_url("")))
        return await images.shown_in(Thread(repo="acme/shop", number=1), [(Post(kind="issue", id=1), "![](unsigned)")])

    return SimpleNamespace(github=github, other=other, asked=asked, downloaded=downloaded)


async def test_the_signed_address_is_asked_exactly_and_with_no_token(hosts):
    (image,) = await hosts.downloaded(f"{hosts.github.make_url('/image')}?jwt=a%2Fb%3D&amp;v=1")

    assert (image.media_type, image.data) == ("image/png", PNG + b"pixels")
    assert [each.raw_path for each in hosts.asked] == ["/image?jwt=a%2Fb%3D&v=1"]
    assert not {"Authorization", "Cookie"} & set(hosts.asked[0].headers)


async def test_other_hosts_are_never_asked_and_what_is_no_small_image_is_left_out(hosts):
    refused = [hosts.other.make_url("/image"), "/image", *map(hosts.github.make_url, ("/moved", "/large", "/drawing"))]
    for source in refused:
        assert await hosts.downloaded(source) == [], source
    assert [each.path for each in hosts.asked] == ["/moved", "/large", "/drawing"]
