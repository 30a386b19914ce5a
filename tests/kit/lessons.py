"""Lessons, as people and agents meet them."""

import re

from tests.kit.rest import Rest


async def teach(world, *texts, repo=None):
    admin = await Rest.of(world.server)
    for text in texts:
        await admin.ok("POST", "/lessons", {"repo": repo or world.repo.name, "text": text})


async def kept(world):
    await world.quiet()
    return (await world.server.get(f"/api/v1/lessons?repo={world.repo.name}"))["lessons"]


def told(call):
    found = re.search(r"(?s)<lessons>\n(.*)\n</lessons>", call.prompt)
    return [line.removeprefix("- ") for line in found[1].splitlines()] if found else []
