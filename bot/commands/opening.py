"""What it takes to begin a run: the facts, the reasons not to, and the run itself."""

import asyncio
import secrets
import time
from dataclasses import dataclass, replace

from bot.commands import gathering
from bot.commands.choices import Choices
from bot.commands.command import Call, Desk
from bot.config import library
from bot.domain.agents import Image
from bot.domain.requests import Request
from bot.domain.run import Run
from bot.domain.settings import RepoSettings
from bot.domain.values import Invalid, Json, Problem
from bot.domain.visible import printable
from bot.messages import replies
from bot.messages.blocks import Message
from bot.ports.forge import Pull
from bot.store.database import Tx
from bot.store.mail import Letter


@dataclass(frozen=True)
class Facts:
    settings: RepoSettings
    goal: str
    images: list[Image]
    trusted: bool
    choices: Choices
    base_branch: str
    pull: Pull | None


async def facts_for(call: Call, desk: Desk) -> Facts:
    request, repo = call.request, call.request.thread.repo
    if (workflow := call.options.get("workflow", "feature")) != "feature":
        raise Invalid("workflow", f"There is no workflow `{workflow}`. There is `feature`.")
    if call.caller and call.seen:
        facts = await facts_again(call, desk, call.seen.run)
        base = await existing(desk, repo, call.options.get("base")) or facts.base_branch
        return replace(facts, goal=call.seen.progress.last.scope["goal"], images=list(call.images), base_branch=base)
    if not request.subject.is_open:
        raise Problem(f"This {'pull request' if request.subject.is_pull else 'issue'} is closed. Reopen it first.")
    if request.subject.is_pull and "base" in call.options:
        raise Problem("A pull request has its base already, so `--base` is for issues.")
    choices, author = Choices.of(call, desk.config), request.subject.author

    async def trusted() -> bool:
        return author == request.sender.login or await desk.forge.can_write(repo, author)

    async def pull() -> Pull | None:
        return await desk.forge.pull(request.thread) if request.subject.is_pull else None

    settings, (goal, images), trust, found = await asyncio.gather(
        gathering.settings(desk.forge, desk.config, repo),
        gathering.goal(call, desk),
        trusted(),
        pull(),
    )
    if request.subject.edited and not trust:
        raise Problem("Its author has no write access, and it was edited after you asked. Read it, then ask again.")
    named = None if found else call.options.get("base") or settings.base_branch
    base = found.base_branch if found else await existing(desk, repo, named) or request.default_branch
    return Facts(settings, goal, images, trust, choices, base, found)


async def existing(desk: Desk, repo: str, branch: str | None) -> str | None:
    if branch and not await desk.forge.has_branch(repo, branch):
        raise Problem(f"There is no branch `{branch}` to build on.")
    return branch


async def facts_again(call: Call, desk: Desk, run: Run) -> Facts:
    """The pull request is asked for afresh, since the news of its closing or reopening may never have come."""

    async def pull() -> Pull | None:
        return await desk.forge.pull(run.thread(run.pr)) if run.pr else None

    settings, found = await asyncio.gather(gathering.settings(desk.forge, desk.config, run.repo), pull())
    return Facts(settings, "", [], run.trusted, Choices.of(call, desk.config), run.base_branch, found)


def require_newest(tx: Tx, run: Run) -> None:
    if (newest := tx.runs.on_thread(run.thread())) and newest.id != run.id:
        raise Problem("A newer run has taken over this pull request's issue, so this one stays stopped.")
    require_only_run_of_its_ticket(tx, run)


def require_only_run_of_its_ticket(tx: Tx, run: Run) -> None:
    if run.ticket and (other := tx.runs.of_ticket(run.ticket)) and other.id != run.id and not other.state.ended:
        raise Problem(f"That ticket has a run already, `{other.id}`. Stop it before you start another.")


def require_ours_to_change(request: Request, pull: Pull) -> None:
    if pull.from_fork:
        raise Problem(
            "This pull request comes from a fork, which I can read but not change. `/shipmate review` works on it."
        )
    if pull.branch == request.default_branch:
        raise Problem(f"This pull request comes from `{pull.branch}`, and I never push to the default branch.")


async def doubts_about(call: Call, desk: Desk, facts: Facts) -> dict[str, Message]:
    """Reasons not to start on an issue, by key. Whoever has read one can overrule it by asking again."""
    request, thread = call.request, call.request.thread
    closing = desk.forge.closing(thread) if thread.number else asyncio.sleep(0, [])
    pulls, signed = await asyncio.gather(closing, desk.forge.requires_signatures(thread.repo, facts.base_branch))
    doubts = {f"{thread}/closed-by-{number}": replies.already_closed(request, number) for number in pulls[:1]}
    return doubts | ({f"{thread}/signatures": replies.needs_signatures(request, facts.base_branch)} if signed else {})


def begin(tx: Tx, desk: Desk, call: Call, run: Run, facts: Facts, doubts: dict[str, Message]) -> Message | None:
    require_only_run_of_its_ticket(tx, run)
    unread = {key: message for key, message in doubts.items() if not was_shown(tx.outbox.get(key), call.request)}
    for key, message in unread.items():
        desk.courier.post(tx, key, call.request.thread, message)
    if not unread:
        desk.conductor.begin(tx, run, facts.images)
    return [block for message in unread.values() for block in message] if call.caller else None


def new_run(call: Call, desk: Desk, facts: Facts, workflow: str, **inputs: object) -> Run:
    request, pull, review = call.request, facts.pull, desk.config.review
    first: Json = {"goal": facts.goal, "notes": [], "max_review_cycles": facts.settings.max_review_cycles}
    # The panel holds our own work to account. On a person's it sits only when it is asked to.
    first |= {"panel": review.members, "convene": bool(review.panel) and not pull}
    run = Run(
        id=f"r_{secrets.token_hex(5)}",
        repo=request.thread.repo,
        issue=request.thread.number,
        title=printable(request.subject.title),
        requester=request.sender,
        public=request.public,
        confidential=bool(call.caller and call.caller.confidential) or bool(call.seen and call.seen.run.confidential),
        web_url=f"{github.web_url}/{request.thread.repo}" if (github := desk.config.github) else None,
        trusted=facts.trusted,
        from_fork=bool(pull and pull.from_fork),
        workflow=library.workflow(workflow),
        inputs=first | ({"approved": True, "adopted": True} if pull else {}) | inputs,
        settings=facts.settings,
        base_branch=facts.base_branch,
        roles=facts.choices.roles,
        parallel=facts.choices.parallel,
        allowance=facts.choices.allowance(None),
        reply_to=request.thread.number,
        created_at=time.time(),
    )
    if ticket := call.ticket:
        run.ticket, run.priority, run.test_command = ticket.key, ticket.priority, ticket.test_command or None
        run.confidential = run.confidential or bool(call.caller)  # On an issue, the title is the issue's.
    return run


def was_shown(letter: Letter | None, request: Request) -> bool:
    """Comments' ids give their exact order, however late a delivery is. A label has only a time."""
    if not letter or not letter.remote_id or not letter.sent_at:
        return False
    return letter.remote_id < request.post.id if request.post.kind == "comment" else letter.sent_at <= request.typed_at
