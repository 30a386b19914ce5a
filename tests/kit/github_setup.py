"""What GitHub does when an App is made and installed, and a command line to do it from."""

import asyncio
import html
import json
import re
import secrets
import subprocess
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from tests.kit.github import APP_ID, IDS, OUR_APP, WEBHOOK_SECRET, Delivery, user
from tests.kit.github_api import REPO, Api, Refusal, found, invalid, route
from tests.kit.server import PATIENCE, SHIPMATE


@dataclass
class Ran:
    status: int
    said: str

    def line(self, start):
        """The one line that starts so."""
        lines = [each for each in self.said.splitlines() if " ".join(each.split()).startswith(start)]
        assert len(lines) == 1, f"{start!r} in:\n{self.said}"
        return lines[0]


@asynccontextmanager
async def started(server, *words):
    """A command in this server's home and clean environment."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(SHIPMATE, *words, env=server.env, cwd=server.user_home, **streams)
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def finished(process):
    said = (await process.stdout.read()).decode()
    assert "Traceback" not in said, said
    return Ran(await process.wait(), said)


async def shipmate(server, *words):
    async with started(server, *map(str, words)) as process:
        process.stdin.close()
        return await finished(process)


def program(server, name, script="exit 0"):
    """Puts a program of the test's own at the front of PATH."""
    (folder := server.user_home.with_name("bin")).mkdir(exist_ok=True)
    (path := folder / name).write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    if str(folder) not in server.env["PATH"].split(":"):
        server.env["PATH"] = f"{folder}:{server.env['PATH']}"
    return path


@asynccontextmanager
async def own_github(world):
    """A GitHub that has this world's repository alone, for tests of the App as a whole."""
    pem = world.services.key_path.read_text()
    api = Api(load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True).public_key())
    api.repos[world.repo.owner], api.pem = world.repo, pem
    async with TestServer(api.app, host="127.0.0.1") as listening:
        api.url = f"http://127.0.0.1:{listening.port}"
        urls = {"api_url": f"{api.url}/api/v3", "graphql_url": f"{api.url}/api/graphql", "web_url": api.url}
        world.configure(github=urls)
        yield api
    world.services.github.requests += api.requests


async def submit(session, page):
    """Sends a page's form as a browser would. The address to which GitHub sends that browser back."""
    action, manifest = map(html.unescape, re.search(r"""action="(.*?)".*value='(.*?)'""", page).groups())
    async with session.post(action, data={"manifest": manifest}, allow_redirects=False) as reply:
        assert reply.status == 302, await reply.text()
        return reply.headers["Location"]


def installation(repo, event="installation"):
    action, key = ("created", "repositories") if event == "installation" else ("added", "repositories_added")
    listed = [{name: repo.data()[name] for name in ("id", "name", "full_name", "private")}]
    return Delivery(event, {"action": action, key: listed, "installation": {"id": repo.id}, "sender": user("owner")})


@route("POST", "/settings/apps/new", "web/new-app", "nothing")
@route("POST", "/organizations/{org}/settings/apps/new", "web/new-app", "nothing")
async def new_app(api, repo, request, body):
    manifest = json.loads((await request.post())["manifest"])
    if not manifest.get("url") or not manifest["hook_attributes"].get("url") or len(manifest["name"]) > 34:
        raise invalid("The manifest is not valid")
    api.manifest, api.org, api.code = manifest, request.match_info.get("org"), secrets.token_hex(20)
    api.hook["url"] = manifest["hook_attributes"]["url"]
    back = f"{manifest['redirect_url']}?code={api.code}&state={request.query['state']}"
    return web.Response(status=302, headers={"Location": back})


@route("POST", "/api/v3/app-manifests/{code}/conversions", "apps/create-from-manifest", "nothing", 201)
async def convert(api, repo, request, body):
    if request.match_info["code"] != getattr(api, "code", None):
        raise Refusal(404, "Not Found")
    api.code, page = None, f"{request.url.origin()}/github-apps/{OUR_APP['slug']}"
    return {"id": APP_ID, "html_url": page, "pem": api.pem, "webhook_secret": api.hook.get("secret", WEBHOOK_SECRET)}


@route("GET", "/api/v3/app/hook/config", "apps/get-webhook-config-for-app", "app")
async def get_hook(api, repo, request, body):
    return {"url": api.hook["url"], "content_type": "json"}


@route("PATCH", "/api/v3/app/hook/config", "apps/update-webhook-config-for-app", "app")
async def update_hook(api, repo, request, body):
    api.hook |= body
    return await get_hook(api, repo, request, body)


@route("GET", REPO + "/labels/{name}", "issues/get-label", "issues:read")
async def get_label(api, repo, request, body):
    return found(repo.labels.get(request.match_info["name"].lower()))


@route("POST", REPO + "/labels", "issues/create-label", "issues:write", 201)
async def create_label(api, repo, request, body):
    if body["name"].lower() in repo.labels or len(body["description"]) > 100:
        raise invalid("The name is taken, or the description is too long")
    return repo.labels.setdefault(body["name"].lower(), body | {"id": next(IDS)})
