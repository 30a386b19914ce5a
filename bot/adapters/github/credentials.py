"""Who Shipmate is on GitHub: an App, or a person with a token."""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import load_pem_private_key

from bot.adapters.github import personal
from bot.adapters.github.app import App
from bot.adapters.github.transport import Transport
from bot.config.github import GitHub
from bot.domain.redaction import Redactor
from bot.domain.values import Problem


class Credentials(Protocol):
    app_id: int | None
    """None for a person, who has no check runs, and who also posts by hand."""

    async def login(self) -> str: ...

    def quota(self, repo: str) -> str:
        """The name of the rate limit that requests about this repository count against."""

    async def installed(self) -> list[str]:
        """The repositories that were handed over to Shipmate."""

    async def is_installed(self, repo: str) -> bool: ...

    async def may_write(self, repo: str, permission: str) -> bool: ...

    async def token(self, repo: str, needs: str = "") -> str:
        """For the API. `needs` is a permission that we seldom use."""

    async def git_token(self, repo: str, *, write: bool) -> str: ...

    def forget(self, repo: str) -> bool:
        """Drops a token that GitHub refused. Whether there is another to be had."""


async def configured(
    transport: Transport, config: GitHub, home: Path, environ: Mapping[str, str], redact: Redactor
) -> Credentials:
    if config.app_id:
        key = _private_key(config, home)
        redact.add([key, config.webhook_secret.get_secret_value() if config.webhook_secret else ""])
        return App(transport, config.app_id, key)
    given = config.token.get_secret_value() if config.token else None
    token = await personal.find_token(given, urlsplit(config.web_url).netloc, environ)
    redact.add([token, basic(token)])
    return personal.Personal(transport, token, config.repos)


def files(config: GitHub, home: Path, environ: Mapping[str, str]) -> list[Path]:
    """Where credentials lie on disk, for the sandbox to hide."""
    return [
        personal.gh_folder(environ),
        *([home / config.private_key_path.expanduser()] if config.private_key_path else []),
    ]


def basic(token: str) -> str:
    """A token as git sends it."""
    return base64.b64encode(f"x-access-token:{token}".encode()).decode()


def _private_key(config: GitHub, home: Path) -> str:
    path = home / (config.private_key_path or Path()).expanduser()
    name = "`github.private_key`" if config.private_key else f"`github.private_key_path`, `{path}`,"
    try:
        key = config.private_key.get_secret_value() if config.private_key else path.read_text()
        load_pem_private_key(key.encode(), None, unsafe_skip_rsa_key_validation=True)
    except OSError as error:
        raise Problem(f"Cannot read {name.rstrip(',')}: {error.strerror}.") from None
    except (ValueError, TypeError):
        raise Problem(f"{name} is not the .pem file that GitHub gave you.") from None
    return key
