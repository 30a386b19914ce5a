"""The facts that work starts from: the repository's settings, and the request as the person saw it."""

import asyncio

from bot.commands.command import Call, Desk
from bot.commands.parsing import find_commands
from bot.commands.table import COMMANDS
from bot.config import repository
from bot.config.operator import Config
from bot.domain.agents import Image
from bot.domain.fitting import fit_thread
from bot.domain.requests import Post, Request
from bot.domain.settings import RepoSettings
from bot.domain.visible import printable, visible
from bot.ports.forge import Comment, Repositories

MAX_GOAL = 48_000
MAX_AUTHORS = 100
AT_ONCE = 8


async def settings(forge: Repositories, config: Config, repo: str) -> RepoSettings:
    found = await asyncio.gather(*(forge.file(repo, name) for name in repository.FILES))
    files = {name: content for name, content in zip(repository.FILES, found, strict=True) if content is not None}
    return repository.settings_for(config, repo, files)


async def goal(call: Call, desk: Desk) -> tuple[str, list[Image]]:
    """The issue, with what its author and people with write access had said by the time of the command."""
    request, forge = call.request, desk.forge
    if call.caller:  # Its text is the caller's own, and nobody hid anything in it.
        return f"{request.subject.title}\n\n{request.subject.body}".strip(), await desk.images(call, [])
    author, repo = request.subject.author, request.thread.repo
    comments = [each for each in await forge.comments(request.thread) if _came_before(each, request)]
    turns = asyncio.Semaphore(AT_ONCE)

    async def writes(login: str) -> str | None:
        async with turns:
            return login if login == request.sender.login or await forge.can_write(repo, login) else None

    latest_authors = list(dict.fromkeys(each.author for each in reversed(comments)))[:MAX_AUTHORS]
    writers = set(await asyncio.gather(*map(writes, latest_authors)))
    heard = [
        each
        for each in comments
        if each.author in writers or (each.author == author and each.edited_at <= request.typed_at)
    ]
    posts = [(Post(kind="comment", id=each.id), each.body) for each in heard]
    posts += [(Post(kind="issue", id=request.thread.number), request.subject.body), (request.post, request.body)]
    return await asyncio.to_thread(_written_out, request, heard), await desk.images(call, posts)


def _came_before(comment: Comment, request: Request) -> bool:
    earlier = comment.id < request.post.id if request.post.kind == "comment" else comment.created_at <= request.typed_at
    return earlier and not comment.by_bot


def is_a_command(comment: str) -> bool:
    """`/login returns 500` only looks like one."""
    return any(each.addressed or each.name in COMMANDS for each in find_commands(comment.strip().partition("\n")[0]))


def _written_out(request: Request, comments: list[Comment]) -> str:
    said = [
        f"{each.author} commented:\n{shown}"
        for each in comments
        if not is_a_command(each.body) and (shown := visible(each.body))
    ]
    opening = f"{printable(request.subject.title)}\n\n{visible(request.subject.body)}".strip()
    return fit_thread(opening, said, MAX_GOAL)
