"""A team's chat, and how its people show who they are on GitHub."""

from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

from bot.domain.requests import Person
from bot.domain.values import Json, Value


class ChatPost(Value):
    """The body of a letter whose `repo` is the channel."""

    kind: Literal["message", "whisper", "response", "reaction", "notification"] = "message"
    """A whisper is for one person in a thread, and a response for the one who typed a slash command."""
    text: str = ""
    blocks: list[Json] = []
    thread: int | None = None
    to: str = ""
    """The whisper's person, or the response's address."""


class Chat(Protocol):
    async def own_id(self) -> str: ...


SignIn = Callable[[Callable[[str, str], Awaitable[None]]], Awaitable[Person]]
"""Calls back with an address and the code to enter there, and returns whoever then does."""
