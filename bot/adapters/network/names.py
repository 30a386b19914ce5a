"""Looking up hosts' addresses, once for many connections.

Through a proxy, pnpm opens a connection for each package. A resolver that is asked as often drops queries, and each
loss is a wait of seconds.
"""

import asyncio
import socket
import time
from weakref import WeakValueDictionary

KEEP_SECONDS = 60
MAX_KEPT = 200


class Names:
    def __init__(self) -> None:
        self._known: dict[str, tuple[float, list[str]]] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def addresses(self, host: str, *, numeric_only: bool) -> list[str]:
        """Raises `socket.gaierror` if it has none, which is not remembered."""
        async with self._turns.setdefault(host, asyncio.Lock()):
            if host not in self._known or self._known[host][0] < time.monotonic():
                flags = socket.AI_NUMERICHOST if numeric_only else 0
                found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=flags)
                if len(self._known) >= MAX_KEPT:
                    self._known.clear()
                self._known[host] = time.monotonic() + KEEP_SECONDS, [str(each[4][0]) for each in found]
            return self._known[host][1]
