"""GitHub's state, and what people do there. `github_api` answers the bot from the same state."""

import asyncio
import hashlib
import hmac
import itertools
import json
import re
import time
import uuid
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import yaml

from tests.kit.git import Bare

BOT = "shipmate-test[bot]"
APP_ID = 1234
OUR_APP, ACTIONS = {"id": APP_ID, "slug": "shipmate-test"}, {"id": 15368, "slug": "github-actions"}
MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "app.yml").read_text())
GRANTED, EVENTS = MANIFEST["default_permissions"], MANIFEST["default_events"]
WEBHOOK_SECRET = "made-up-webhook-secret"
IDS = itertools.count(5_000_000_000)  # Past 32 bits, as GitHub's are.


def stamp(at=None):
    return datetime.fromtimestamp(at or time.time(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def user(login):
    return {"login": login, "id": zlib.crc32(login.encode()), "type": "Bot" if login.endswith("[bot]") else "User"}


def with_node(post):
    post["node_id"] = f"N_{post['id']}"
    return post


def as_read(markdown):
    """A comment as a person reads it: no escapes, markers or invisible joiners."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", re.sub(r"<!-- shipmate:.*? -->|\u2060", "", markdown)).strip()


@dataclass
class Fault:
    """What happens to the next `times` requests of an operation, such as `pulls/create` or `git/push`."""

    operation: str
    status: int | None = None
    message: str = "Server Error"
    headers: dict = field(default_factory=dict)
    after: bool = False
    """Whether the request takes effect first."""
    then: object = None
    """A coroutine function to wait for before answering."""
    times: int = 1


@dataclass
class Delivery:
    event: str
    payload: dict
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def key(self):
        """What the server stores a comment or a label under."""
        return f"comment:{self.payload['comment']['id']}" if self.event == "issue_comment" else self.id


class CheckRun(dict):
    """As the API shows it, with what the API does not show as attributes."""

    def __init__(self, **shown):
        super().__init__(shown)
        self.annotations, self.buttons, self.log, self.attempt = [], [], None, 1
        self.suite = 1


class Repo:
    """Each has an owner of its own, and so its own installation and rate limit."""

    def __init__(self, folder, session, owner="acme", default="trunk", name="shop"):
        self.owner, self.name, self.id = owner, f"{owner}/{name}", next(IDS)
        self.git = Bare(folder / f"{name}.git", default)
        self.session, self.hook_url = session, None
        self.private, self.drafts, self.token_seconds = True, True, 3600
        self.access = {"maintainer": "write", "owner": "admin", "triager": "read", "other[bot]": "write"}
        self.threads, self.faults, self.requests = {}, [], []
        self.granted, self.auto_merges = dict(GRANTED), True
        self.signatures = None
        """What requires signed commits: `ruleset` or `protection`."""
        self.checks, self.statuses, self.attempts = [], {}, []
        self.installed, self.lfs = True, {}
        self._echoes, self.labels = set(), {}
        self.bot, self.hooked = BOT, True
        """Who the server posts as, and whether webhooks are sent."""
        self.edits, self.headers = {}, {}
        """What GraphQL tells of edits, by node id, and headers for every answer."""

    def data(self):
        facts = {"id": self.id, "name": self.name.partition("/")[2], "full_name": self.name, "private": self.private}
        return facts | {"owner": user(self.owner), "default_branch": self.git.default}

    def open_issue(self, title="Add dark mode", body="Follow the system setting.", by="maintainer"):
        return Issue(self, title, body, by)

    def open_pull(self, head, title="A maintainer's change", body="", by="maintainer", base=None, draft=False):
        return Pull(self, title, body, by, head, base or self.git.default, draft)

    def open_fork_pull(self, head, files):
        made = self.git.commit(files, "in-a-fork")
        self.git("update-ref", "-d", "refs/heads/in-a-fork")
        pull = self.open_pull(head, "From a fork", by="outsider")
        pull.fork = True
        self.git("update-ref", f"refs/pull/{pull.number}/head", made)
        return pull

    @property
    def pulls(self):
        return [each for each in self.threads.values() if isinstance(each, Pull)]

    def sent(self, operation):
        return [each for each in self.requests if each.operation == operation]

    def add_check(self, name, sha, app=ACTIONS):
        state = {"status": "in_progress", "conclusion": None, "external_id": "", "pull_requests": [], "output": {}}
        self.checks.append(check := CheckRun(id=next(IDS), name=name, head_sha=sha, app=app, **state))
        return check

    def our_check(self, sha):
        """The latest, which is the one that people see."""
        return next((each for each in self.checks[::-1] if each["app"] == OUR_APP and each["head_sha"] == sha), None)

    async def end_job(self, name, sha, conclusion, log=b""):
        """A job of GitHub Actions ends: the one of this name that is running, or a new one."""
        running = (
            each for each in self.checks if (each["name"], each["head_sha"], each["conclusion"]) == (name, sha, None)
        )
        check = next(running, None) or self.add_check(name, sha)
        check.update(status="completed", conclusion=conclusion)
        check.log = log
        await self.deliver(self.event("check_run", "completed", "github-actions[bot]", check_run=check))

    async def set_status(self, context, sha, state, description=""):
        status = {"id": next(IDS), "context": context, "state": state, "description": description}
        self.statuses.setdefault(sha, {})[context] = status
        await self.deliver(self.event("status", None, "other[bot]", sha=sha, **status))

    async def click(self, check, button=None, by="maintainer"):
        """One of the check's buttons, or else its re-run."""
        assert button in (None, *check.buttons)
        asked = {"requested_action": {"identifier": button}} if button else {}
        action = "requested_action" if button else "rerequested"
        await self.deliver(self.event("check_run", action, by, check_run=check, **asked))

    def attempted(self, delivery, status=502):
        """Puts a delivery on the App's list, as one that was answered with this status."""
        facts = {"id": next(IDS), "guid": delivery.id, "delivered_at": stamp(), "status_code": status}
        self.attempts.append((facts | {"event": delivery.event, "action": delivery.payload["action"]}, delivery))

    def event(self, name, action, by, **parts):
        shared = {"action": action, "repository": self.data(), "sender": user(by), "installation": {"id": self.id}}
        return Delivery(name, json.loads(json.dumps(shared | parts)))

    async def post(self, delivery, secret=WEBHOOK_SECRET):
        """The status that the server answers with."""
        body = json.dumps(delivery.payload).encode()
        headers = {
            "Content-Type": "application/json",
            "X-GitHub-Event": delivery.event,
            "X-GitHub-Delivery": delivery.id,
        }
        headers["X-Hub-Signature-256"] = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        async with self.session.post(await self.hook_url(), data=body, headers=headers) as reply:
            return reply.status

    async def deliver(self, delivery):
        assert not self.hooked or await self.post(delivery) in (200, 202)
        return delivery

    def echo(self, name, action, **parts):
        """The App's own doings come back to it. GitHub does not care whether they arrive."""
        if not self.hooked:
            return
        task = asyncio.ensure_future(self.post(self.event(name, action, BOT, **parts)))
        self._echoes.add(task)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())


class Issue:
    def __init__(self, repo, title, body, by):
        self.repo, self.title, self.body, self.author = repo, title, body, by
        self.number, self.state, self.locked = len(repo.threads) + 1, "open", False
        self.comments, self.reactions, self.events, self.by_hand = [], [], [], set()
        self.node_id = f"I_{repo.id}_{self.number}"
        repo.threads[self.number] = self

    def as_issue(self):
        facts = {"number": self.number, "title": self.title, "body": self.body, "state": self.state}
        return facts | {"user": user(self.author), "author_association": "MEMBER", "node_id": self.node_id}

    def write(self, body, by):
        facts = {"id": next(IDS), "body": body, "user": user(by), "created_at": stamp(), "updated_at": stamp()}
        self.comments.append(with_node(facts))
        return facts

    def typed(self, body, by="maintainer"):
        """Writes a comment, and returns its delivery unsent."""
        comment = self.write(body, by)
        self.by_hand |= {comment["id"]} if by != BOT else set()
        return self.repo.event("issue_comment", "created", by, issue=self.as_issue(), comment=comment)

    async def comment(self, body, by="maintainer"):
        return await self.repo.deliver(self.typed(body, by))

    async def label(self, name, by="maintainer"):
        facts = {"id": next(IDS), "event": "labeled", "actor": user(by), "created_at": stamp()}
        self.events.append(facts | {"label": {"name": name}})
        return await self.repo.deliver(
            self.repo.event("issues", "labeled", by, issue=self.as_issue(), label={"name": name})
        )

    async def close_issue(self, by="maintainer"):
        self.state = "closed"
        self.events.append({"id": next(IDS), "event": "closed", "actor": user(by), "created_at": stamp()})
        return await self.repo.deliver(self.repo.event("issues", "closed", by, issue=self.as_issue()))

    @property
    def posts(self):
        """The bot's comments, as it sent them."""
        own = (each for each in self.comments if each["user"]["login"] == self.repo.bot)
        return [each["body"] for each in own if each["id"] not in self.by_hand]

    @property
    def said(self):
        return [as_read(each) for each in self.posts]


class Pull(Issue):
    def __init__(self, repo, title, body, by, head, base, draft):
        super().__init__(repo, title, body, by)
        self.head, self.base, self.draft, self.merged_at = head, base, draft, None
        self.reviews, self.inline, self.resolved = [], [], {}
        self.auto_merge, self.mergeable, self.fork, self.updated_at = None, True, False, stamp()
        self.computing = False
        """Whether `mergeable` is unknown until somebody has asked for it, as after a push to the base."""

    @property
    def sha(self):
        return (
            self.repo.git("rev-parse", f"refs/pull/{self.number}/head")
            if self.fork
            else self.repo.git.branches().get(self.head)
        )

    def as_issue(self):
        return super().as_issue() | {"pull_request": {"merged_at": self.merged_at}}

    def data(self):
        tips, repo = self.repo.git.branches(), self.repo.data()
        sides = {
            side: {"ref": ref, "sha": tips.get(ref), "label": f"{self.repo.owner}:{ref}", "repo": repo}
            for side, ref in (("head", self.head), ("base", self.base))
        }
        facts = {"node_id": f"PR_{self.repo.id}_{self.number}", "draft": self.draft, "merged_at": self.merged_at}
        if self.fork:
            sides["head"] |= {"sha": self.sha, "repo": repo | {"id": next(IDS), "full_name": "outsider/shop"}}
        facts |= {"auto_merge": self.auto_merge, "mergeable": self.mergeable, "updated_at": self.updated_at}
        return super().as_issue() | sides | facts

    def add_review(self, body, inline, state, by):
        review = {"id": next(IDS), "body": body, "user": user(by), "state": state.upper(), "submitted_at": stamp()}
        comments = [
            {"id": next(IDS), "pull_request_review_id": review["id"], "user": user(by), "body": text}
            | {"path": path, "line": line, "original_line": line, "created_at": stamp(), "updated_at": stamp()}
            for path, line, text in inline
        ]
        self.reviews.append(with_node(review))
        self.inline += map(with_node, comments)
        self.updated_at = stamp()
        return review, comments

    def add_reply(self, top, body, by):
        review, (comment,) = self.add_review("", [(top["path"], top["line"], body)], "commented", by)
        comment["in_reply_to_id"] = top["id"]
        return review, comment

    def resolve(self, top, by="maintainer"):
        self.resolved[top["id"]] = by

    async def reply(self, top, body, by="maintainer"):
        await self._tell("pull_request_review_comment", "created", by, comment=self.add_reply(top, body, by)[1])

    async def push(self, files, by="maintainer", **options):
        made = self.repo.git.commit(files, self.head, **options)
        await self._tell("pull_request", "synchronize", by)
        return made

    async def review(self, body, inline=(), state="changes_requested", by="maintainer"):
        """`inline` holds `(path, line, body)`. Each is a delivery of its own, as on GitHub."""
        review, comments = self.add_review(body, inline, state, by)
        for each in comments:
            await self._tell("pull_request_review_comment", "created", by, comment=each)
        await self._tell("pull_request_review", "submitted", by, review=review | {"state": state})

    async def merge(self, by="maintainer"):
        self.repo.git("update-ref", f"refs/heads/{self.base}", f"refs/heads/{self.head}")
        self.merged_at = stamp()
        await self.close(by)
        self.repo.git("update-ref", "-d", f"refs/heads/{self.head}")

    async def close(self, by="maintainer"):
        self.state = "closed"
        return await self._tell("pull_request", "closed", by)

    async def reopen(self, by="maintainer"):
        self.state = "open"
        return await self._tell("pull_request", "reopened", by)

    async def _tell(self, name, action, by, **parts):
        return await self.repo.deliver(self.repo.event(name, action, by, pull_request=self.data(), **parts))
