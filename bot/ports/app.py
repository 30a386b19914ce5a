"""The GitHub App itself, as its settings page shows it."""

from typing import Protocol

from bot.domain.values import Value


class Grant(Value):
    """What the App asks for, or what one installation has accepted."""

    permissions: dict[str, str] = {}
    events: list[str] = []
    html_url: str = ""


class Registered(Grant):
    slug: str


class Installation(Grant):
    owner: str
    suspended_at: str | None = None


class Attempt(Value):
    """One try at a webhook delivery."""

    event: str
    status_code: int
    status: str = ""
    delivered_at: str


class AppSettings(Protocol):
    async def registered(self) -> Registered: ...

    async def installations(self) -> list[Installation]: ...

    async def webhook_url(self) -> str: ...

    async def attempts(self) -> list[Attempt]:
        """The latest few, newest first."""
