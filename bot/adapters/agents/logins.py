"""A subscription's login file, which all of an agent's calls share."""

import asyncio
import base64
import json
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

SECRET_NAME = re.compile("key|token|secret|passw|credential|access|refresh", re.IGNORECASE)
SHORTEST_TOKEN = 16
EARLY_SECONDS = 300
"""Agents renew a token this long before it expires."""
RENEWAL_SECONDS = 30
_renewing: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


def tokens(path: Path) -> list[str]:
    texts = ((name, value) for name, value in _leaves(_read(path)) if isinstance(value, str))
    return [value for name, value in texts if SECRET_NAME.search(name) and len(value) >= SHORTEST_TOKEN]


@asynccontextmanager
async def one_renewal(path: Path, provider: str) -> AsyncIterator[None]:
    """A refresh token works once, and the loser of a race is signed out.

    So while a login is stale, one call goes ahead and the others wait until it has been renewed.
    """
    lock = _renewing.setdefault(path, asyncio.Lock())

    async def renewed() -> None:
        deadline = time.monotonic() + RENEWAL_SECONDS
        while _stale(path, provider) and time.monotonic() < deadline:
            await asyncio.sleep(0.1)

    await lock.acquire()
    watching = asyncio.create_task(renewed())
    watching.add_done_callback(lambda _: lock.release())
    try:
        yield
    finally:
        watching.cancel()


def _stale(path: Path, provider: str) -> bool:
    """An empty file is being written. One with several providers' logins has each under its name."""
    if not (login := _read(path)):
        return path.is_file() and not path.stat().st_size
    expiries = (_expiry(name, value) for name, value in _leaves(login.get(provider, login)))
    return any(0 < each < time.time() + EARLY_SECONDS for each in expiries)


def _expiry(name: str, value: Any) -> float:
    if name in ("expiresAt", "expires", "expiry_date") and isinstance(value, int | float):
        return value / 1000
    if name == "access_token":
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            return float(json.loads(base64.urlsafe_b64decode(value.split(".")[1] + "=="))["exp"])
    return 0


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return found if isinstance(found := json.loads(path.read_bytes()), dict) else {}
    return {}


def _leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, key)
    else:
        yield name, value
