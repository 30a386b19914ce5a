"""GitHub's REST, GraphQL and git endpoints at Enterprise Server's addresses, with GitHub's refusals."""

import asyncio
import base64
import json
import secrets
import time
import uuid
import zlib
from dataclasses import dataclass

import jwt
from aiohttp import web
from markdown_it import MarkdownIt

from tests.kit.git import ENV
from tests.kit.github import APP_ID, BOT, EVENTS, GRANTED, IDS, MANIFEST, stamp, user

REPO = "/api/v3/repos/{owner}/{repo}"
ROUTES = []


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **more):
        self.response = web.json_response({"message": message, **more}, status=status, headers=headers)


def invalid(message):
    return Refusal(422, "Validation Failed", errors=[{"resource": "Request", "code": "custom", "message": message}])


@dataclass
class Sent:
    """A request as it came, and the status that it got."""

    operation: str
    method: str
    path: str
    query: dict
    headers: dict
    body: object
    at: float
    status: int = 0


@dataclass
class Token:
    repo: object
    permissions: dict
    expires_at: float


def route(method, path, operation, needs, status=200):
    """`needs` is `app` for the App's own token, or a permission such as `issues:write`."""

    def register(answer):
        ROUTES.append((method, path, operation, needs, status, answer))
        return answer

    return register


class Api:
    def __init__(self, public_key):
        self.public_key, self.repos, self.tokens, self.requests = public_key, {}, {}, []
        self.app = web.Application(client_max_size=2**28)
        self.downloads = {}
        self.permissions, self.events, self.hook = (
            dict(GRANTED),
            list(EVENTS),
            {"url": MANIFEST["hook_attributes"]["url"]},
        )
        self.signed_in = {}
        """Who has entered each code of the device flow, or None for one who declined."""
        self.app.router.add_get("/downloads/{key}", self._download)
        self.app.router.add_post("/login/{step:.+}", self._device_flow)
        for method, path, *rest in sorted(ROUTES, key=lambda each: each[0] == "*"):
            self.app.router.add_route(method, path, self._handler(*rest))

    async def _download(self, request):
        return web.Response(body=self.downloads[request.match_info["key"]])

    async def _device_flow(self, request):
        form = await request.post()
        assert form["client_id"] == "Iv1.made-up"
        if request.match_info["step"] == "device/code":
            codes = dict.fromkeys(("device_code", "user_code"), uuid.uuid4().hex)
            return web.json_response(codes | {"verification_uri": f"{request.url.origin()}/device", "interval": 0.05})
        if (login := self.signed_in.get(form["device_code"], "")) in ("", None):
            return web.json_response({"error": "access_denied" if login is None else "authorization_pending"})
        return web.json_response({"access_token": f"ghu_{login}"})

    def _handler(self, operation, needs, status, answer):
        async def handle(request):
            raw = await request.read()
            body = json.loads(raw) if raw and request.content_type == "application/json" else None
            sent = Sent(
                operation,
                request.method,
                request.raw_path,
                dict(request.query),
                dict(request.headers),
                body,
                time.time(),
            )
            repo = self._repo(request)
            for requests in (self.requests, *([repo.requests] if repo else [])):
                requests.append(sent)
            try:
                self._authorise(request, repo, needs(request) if callable(needs) else needs)
                fault = (
                    next((each for each in repo.faults if each.operation == operation and each.times), None)
                    if repo
                    else None
                )
                if fault:
                    fault.times -= 1
                await _suffer(fault, after=False)
                result = await answer(self, repo, request, body)
                await _suffer(fault, after=True)
                response = result if isinstance(result, web.Response) else _page(request, result, status)
                if repo and request.method == "GET" and response.content_type == "application/json":
                    response = _conditional(request, response, repo.headers)
            except Refusal as refusal:
                response = refusal.response
            sent.status = response.status
            return response

        return handle

    def _repo(self, request):
        if owner := request.match_info.get("owner"):
            name = request.match_info.get("repo", "shop")
            return self.repos.get(owner if name == "shop" else f"{owner}/{name}")
        if key := request.match_info.get("installation"):
            return next((each for each in self.repos.values() if each.id == int(key)), None)
        return token.repo if (token := self.token(request)) else None

    def token(self, request):
        scheme, _, value = request.headers.get("Authorization", "").partition(" ")
        return self.tokens.get(
            base64.b64decode(value).decode().removeprefix("x-access-token:") if scheme == "Basic" else value
        )

    def _authorise(self, request, repo, needs):
        if needs == "nothing":
            return
        if needs == "app":
            try:
                signed = request.headers.get("Authorization", " ").split(" ")[1]
                jwt.decode(signed, self.public_key, ["RS256"], issuer=str(APP_ID))
            except jwt.PyJWTError:
                raise Refusal(401, "A JSON web token could not be decoded") from None
            if request.match_info.keys() & {"owner", "installation"} and not (repo and repo.installed):
                raise Refusal(404, "Not Found")
            return
        if repo and not repo.private and needs == "contents:read" and "Authorization" not in request.headers:
            return
        if not (token := self.token(request)) or token.expires_at < time.time():
            raise Refusal(401, "Bad credentials", {"WWW-Authenticate": 'Basic realm="GitHub"'})
        if token.repo is not repo:
            raise Refusal(404, "Not Found")
        name, level = needs.split(":")
        if token.permissions.get(name) not in (level, "write"):
            raise Refusal(
                403, "Resource not accessible by integration", {"X-Accepted-GitHub-Permissions": f"{name}={level}"}
            )


async def _suffer(fault, after):
    if fault and fault.after == after:
        if fault.then:
            await fault.then()
        if fault.status:
            raise Refusal(fault.status, fault.message, fault.headers)


def _conditional(request, response, headers):
    response.headers.update(headers := headers | {"ETag": f'W/"{zlib.crc32(response.body):x}"'})
    return (
        web.Response(status=304, headers=headers)
        if request.headers.get("If-None-Match") == headers["ETag"]
        else response
    )


def _page(request, result, status):
    if not isinstance(result, list):
        return web.json_response(result, status=status)
    size, page = min(int(request.query.get("per_page", 30)), 100), int(request.query.get("page", 1))
    more = {"Link": f'<{request.url.update_query(page=page + 1)}>; rel="next"'} if len(result) > page * size else None
    return web.json_response(result[(page - 1) * size : page * size], headers=more)


def found(value):
    if value is None:
        raise Refusal(404, "Not Found")
    return value


def thread_of(repo, request):
    return found(repo.threads.get(int(request.match_info["number"])))


def holding(repo, request, kind):
    key = int(request.match_info["id"])
    every = ((thread, each) for thread in repo.threads.values() for each in getattr(thread, kind, ()))
    return found(next((pair for pair in every if pair[1]["id"] == key), None))


def fitting(body):
    if len(body) > 65_536:
        raise invalid("Body is too long (maximum is 65536 characters)")
    return body


@route("GET", "/api/v3/app", "apps/get-authenticated", "app")
async def get_app(api, repo, request, body):
    return {
        "id": APP_ID,
        "client_id": "Iv1.made-up",
        "slug": BOT.removesuffix("[bot]"),
        "permissions": api.permissions,
        "events": api.events,
        "html_url": f"{request.url.origin()}/github-apps/shipmate-test",
    }


@route("GET", REPO + "/installation", "apps/get-repo-installation", "app")
async def get_installation(api, repo, request, body):
    return {"id": repo.id, "permissions": repo.granted}


@route(
    "POST",
    "/api/v3/app/installations/{installation}/access_tokens",
    "apps/create-installation-access-token",
    "app",
    201,
)
async def create_token(api, repo, request, body):
    asked = body.get("permissions", repo.granted)
    if any(repo.granted.get(name) not in (level, "write") for name, level in asked.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    if any(f"{repo.owner}/{name}" != repo.name for name in body.get("repositories", ())):
        raise Refusal(422, "There is at least one repository that does not exist or is not accessible.")
    value = f"ghs_{APP_ID}_{secrets.token_urlsafe(90)}"
    api.tokens[value] = token = Token(repo, {"metadata": "read"} | asked, int(time.time() + repo.token_seconds))
    return {"token": value, "expires_at": stamp(token.expires_at), "permissions": asked}


@route("GET", REPO, "repos/get", "metadata:read")
async def get_repo(api, repo, request, body):
    return repo.data() | {"visibility": "private" if repo.private else "public"}


@route("GET", "/api/v3/app/installations", "apps/list-installations", "app")
async def list_installations(api, repo, request, body):
    return [
        {"id": each.id, "suspended_at": None, "account": {"login": each.owner}, "permissions": each.granted}
        | {"events": api.events, "html_url": f"{request.url.origin()}/settings/installations/{each.id}"}
        for each in api.repos.values()
        if each.installed
    ]


@route("GET", "/api/v3/installation/repositories", "apps/list-repos-accessible-to-installation", "metadata:read")
async def list_installed(api, repo, request, body):
    return {"total_count": 1, "repositories": [repo.data()]}


@route("GET", "/api/v3/users/{login}", "users/get-by-username", "metadata:read")
async def get_user(api, repo, request, body):
    return user(request.match_info["login"])


@route("GET", REPO + "/collaborators/{login}/permission", "repos/get-collaborator-permission-level", "metadata:read")
async def get_permission(api, repo, request, body):
    login = request.match_info["login"]
    level = found(None if login == "ghost" else repo.access.get(login, "none" if repo.private else "read"))
    return {"permission": level, "role_name": level, "user": user(login)}


@route("GET", REPO + "/contents/{path:.+}", "repos/get-content", "contents:read")
async def get_content(api, repo, request, body):
    name = f"{request.query.get('ref', repo.git.default)}:{request.match_info['path']}"
    header, _, content = repo.git.raw("cat-file", "--batch", stdin=f"{name}\n".encode()).partition(b"\n")
    found(None if header.endswith(b"missing") else header)
    return {"type": "file", "encoding": "base64", "content": base64.encodebytes(content[:-1]).decode()}


@route("GET", REPO + "/branches/{name:.+}", "repos/get-branch", "contents:read")
async def get_branch(api, repo, request, body):
    name = request.match_info["name"]
    return {"name": name, "commit": {"sha": found(repo.git.branches().get(name))}}


def _rendered(request, post):
    wanted = request.headers.get("Accept", "").endswith("full+json")
    return post | {"body_html": MarkdownIt().render(post["body"] or "")} if wanted else post


@route("GET", REPO + "/issues/{number:[0-9]+}", "issues/get", "issues:read")
async def get_issue(api, repo, request, body):
    return _rendered(request, thread_of(repo, request).as_issue())


@route("GET", REPO + "/issues/comments/{id}", "issues/get-comment", "issues:read")
async def get_comment(api, repo, request, body):
    return _rendered(request, holding(repo, request, "comments")[1])


@route("GET", REPO + "/pulls/comments/{id}", "pulls/get-review-comment", "pull_requests:read")
async def get_inline(api, repo, request, body):
    return _rendered(request, holding(repo, request, "inline")[1])


@route("GET", REPO + "/issues/{number}/comments", "issues/list-comments", "issues:read")
async def list_comments(api, repo, request, body):
    return thread_of(repo, request).comments


@route("POST", REPO + "/issues/{number}/comments", "issues/create-comment", "issues:write", 201)
async def create_comment(api, repo, request, body):
    if (thread := thread_of(repo, request)).locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    comment = thread.write(fitting(body["body"]), repo.bot)
    repo.echo("issue_comment", "created", issue=thread.as_issue(), comment=comment)
    return comment


@route("PATCH", REPO + "/issues/comments/{id}", "issues/update-comment", "issues:write")
async def update_comment(api, repo, request, body):
    _, comment = holding(repo, request, "comments")
    comment.update(body=fitting(body["body"]), updated_at=stamp())
    return comment


def _react(thread, key, body):
    if body["content"] not in ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"):
        raise invalid("content is not included in the list")
    if (key, body["content"]) not in thread.reactions:
        thread.reactions.append((key, body["content"]))
    return {"id": next(IDS), "content": body["content"]}


@route("POST", REPO + "/issues/{number}/reactions", "reactions/create-for-issue", "issues:write", 201)
async def react_to_issue(api, repo, request, body):
    return _react(thread := thread_of(repo, request), thread.number, body)


@route("POST", REPO + "/issues/comments/{id}/reactions", "reactions/create-for-issue-comment", "issues:write", 201)
async def react_to_comment(api, repo, request, body):
    thread, comment = holding(repo, request, "comments")
    return _react(thread, comment["id"], body)


@route(
    "POST",
    REPO + "/pulls/comments/{id}/reactions",
    "reactions/create-for-pull-request-review-comment",
    "pull_requests:write",
    201,
)
async def react_to_inline(api, repo, request, body):
    thread, comment = holding(repo, request, "inline")
    return _react(thread, comment["id"], body)


@route("GET", REPO + "/pulls", "pulls/list", "pull_requests:read")
async def list_pulls(api, repo, request, body):
    state, head = request.query.get("state", "open"), request.query.get("head")
    pulls = [each for each in reversed(repo.pulls) if state in ("all", each.state)]
    if request.query.get("sort") == "updated":
        pulls.sort(key=lambda each: each.updated_at, reverse=True)
    shown = (each.data() for each in pulls if head in (None, f"{repo.owner}:{each.head}"))
    return [{key: value for key, value in each.items() if key != "mergeable"} for each in shown]


@route("POST", REPO + "/pulls", "pulls/create", "pull_requests:write", 201)
async def create_pull(api, repo, request, body):
    head, base = body["head"], body["base"]
    if not {head, base} <= repo.git.branches().keys():
        raise invalid("head or base is invalid")
    if not repo.git.log(f"refs/heads/{head}", f"refs/heads/{base}"):
        raise invalid(f"No commits between {base} and {head}")
    if any(each.head == head and each.state == "open" for each in repo.pulls):
        raise invalid(f"A pull request already exists for {repo.owner}:{head}.")
    if body.get("draft") and not repo.drafts:
        raise invalid("Draft pull requests are not supported in this repository.")
    if not 0 < len(body["title"]) <= 256:
        raise invalid("title is missing or too long (maximum is 256 characters)")
    pull = repo.open_pull(head, body["title"], fitting(body["body"]), repo.bot, base, body.get("draft", False))
    repo.echo("pull_request", "opened", pull_request=pull.data())
    return pull.data()


@route("GET", REPO + "/pulls/{number}", "pulls/get", "pull_requests:read")
async def get_pull(api, repo, request, body):
    pull = thread_of(repo, request)
    shown, pull.computing = pull.data() | ({"mergeable": None} if pull.computing else {}), False
    return shown


@route("PATCH", REPO + "/pulls/{number}", "pulls/update", "pull_requests:write")
async def update_pull(api, repo, request, body):
    pull = thread_of(repo, request)
    pull.title, pull.body = body.get("title", pull.title), fitting(body.get("body", pull.body))
    return pull.data()


@route("GET", REPO + "/pulls/{number}/reviews/{id}", "pulls/get-review", "pull_requests:read")
async def get_review(api, repo, request, body):
    return _rendered(request, holding(repo, request, "reviews")[1])


@route("GET", REPO + "/pulls/{number}/comments", "pulls/list-review-comments", "pull_requests:read")
async def list_inline(api, repo, request, body):
    return thread_of(repo, request).inline


@route("*", "/api/{tail:.*}", "unrouted", "metadata:read")
async def unrouted(api, repo, request, body):
    """On the record like any other, since the bot may take a 404 for an answer."""
    raise Refusal(404, "Not Found")


def _git_access(request):
    return "contents:write" if "git-receive-pack" in request.path_qs else "contents:read"


@route("GET", "/{owner}/{repo}.git/{tail:info/refs}", "git/refs", _git_access)
@route("POST", "/{owner}/{repo}.git/{tail:git-upload-pack}", "git/fetch", _git_access)
@route("POST", "/{owner}/{repo}.git/{tail:git-receive-pack}", "git/push", _git_access)
async def git_over_http(api, repo, request, body):
    raw = await request.read()
    env = ENV | {
        "GIT_PROJECT_ROOT": str(repo.git.path),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "REMOTE_USER": BOT,
        "REQUEST_METHOD": request.method,
        "PATH_INFO": f"/{request.match_info['tail']}",
        "QUERY_STRING": request.query_string,
        "CONTENT_TYPE": request.content_type,
        "CONTENT_LENGTH": str(len(raw)),
    }
    pipe = asyncio.subprocess.PIPE
    backend = await asyncio.create_subprocess_exec("git", "http-backend", env=env, stdin=pipe, stdout=pipe)
    head, _, content = (await backend.communicate(raw))[0].partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    return web.Response(status=int(headers.pop("Status", "200")[:3]), headers=headers, body=content)
