"""GitHub's LFS batch API, and the storage that it sends clients to. `repo.lfs` holds the objects by their ids."""

import hashlib
import json

from aiohttp import web

from tests.kit.github_api import Refusal, found, route

MEDIA = "application/vnd.git-lfs+json"
SIGNED = {"Authorization": "RemoteAuth made-up-signature"}
STORAGE = "/storage/{owner}/{repo}/{oid}"
ATTRIBUTES = "*.bin filter=lfs diff=lfs merge=lfs -text\n"


def oid(content):
    return hashlib.sha256(content).hexdigest()


def pointer(content):
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid(content)}\nsize {len(content)}\n".encode()


def commit(repo, files, **options):
    """As a person with git-lfs would push these files."""
    repo.lfs |= {oid(each): each for each in files.values()}
    pointers = {name: pointer(each) for name, each in files.items()}
    return repo.git.commit({".gitattributes": ATTRIBUTES} | pointers, **options)


@route("POST", "/{owner}/{repo}.git/info/lfs/objects/batch", "git/lfs-batch", "contents:read")
async def batch(api, repo, request, body):
    if request.content_type != MEDIA or MEDIA not in request.headers["Accept"]:
        raise Refusal(406, "Not Acceptable")
    asked = json.loads(await request.read())
    if len(asked["objects"]) > 100:
        raise Refusal(413, "More than 100 objects specified.")
    if (uploading := asked["operation"] == "upload") and api.token(request).permissions["contents"] != "write":
        raise Refusal(403, "Write access to repository not granted.")

    def answer(each):
        action = {"href": f"{request.url.origin()}/storage/{repo.name}/{each['oid']}", "header": SIGNED}
        if uploading:
            return {} if each["oid"] in repo.lfs else {"actions": {"upload": action, "verify": action}}
        missing = {"error": {"code": 404, "message": "Object does not exist on the server"}}
        return {"actions": {"download": action}} if each["oid"] in repo.lfs else missing

    return web.json_response({"objects": [each | answer(each) for each in asked["objects"]]}, content_type=MEDIA)


def _signed(request):
    if request.headers.getall("Authorization", []) != [SIGNED["Authorization"]]:
        raise Refusal(403, "The signature does not match.")
    return "nothing"


@route("GET", STORAGE, "git/lfs-download", _signed)
async def download(api, repo, request, body):
    return web.Response(body=found(repo.lfs.get(request.match_info["oid"])))


@route("PUT", STORAGE, "git/lfs-upload", _signed)
async def upload(api, repo, request, body):
    if request.content_length is None or oid(content := await request.read()) != request.match_info["oid"]:
        raise Refusal(400, "The length is missing, or the content does not match.")
    repo.lfs[oid(content)] = content
    return web.Response()


@route("POST", STORAGE, "git/lfs-verify", _signed)
async def verify(api, repo, request, body):
    asked = json.loads(await request.read())
    if len(found(repo.lfs.get(asked["oid"]))) != asked["size"]:
        raise Refusal(422, "The size does not match.")
    return {}
