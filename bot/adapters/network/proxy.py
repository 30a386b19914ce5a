"""An HTTP proxy for one program in the sandbox. It never looks inside TLS: the host's name is all that it judges."""

import asyncio
import socket
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from aiohttp import encode_basic_auth
from yarl import URL

from bot.adapters.network.names import Names
from bot.adapters.network.pipes import Streams, join
from bot.domain.hosts import PATTERN, Reach, Target, off_limits

PORT = 31280
VARIABLES = {
    spelling: value
    for name, value in {
        "http_proxy": f"http://127.0.0.1:{PORT}",
        "https_proxy": f"http://127.0.0.1:{PORT}",
        "no_proxy": "localhost,127.0.0.1,::1",
    }.items()
    for spelling in (name, name.upper())
} | {
    # These take no notice of the usual variables.
    "YARN_HTTPS_PROXY": f"http://127.0.0.1:{PORT}",
    "JAVA_TOOL_OPTIONS": " ".join(
        f"-D{each}.proxyHost=127.0.0.1 -D{each}.proxyPort={PORT}" for each in ("http", "https")
    ),
}
# Behind any proxy pnpm 10 drops some of its own connections. By default it then waits 10 s, then 60 s, then gives up.
VARIABLES |= {
    f"npm_config_fetch_{name}": value
    for name, value in {"retries": "6", "retry_mintimeout": "200", "retry_factor": "3"}.items()
}
# Node 22 warns of this in every process, which fails any test that expects a quiet standard error.
FOR_SETUP = {"NODE_USE_ENV_PROXY": "1"}
ESTABLISHED = b"HTTP/1.1 200 Connection established\r\n\r\n"
CONNECT_SECONDS = 30
MAX_NOTED = 200


class Forbidden(Exception):
    pass


@dataclass
class Proxy:
    reach: Reach
    environ: Mapping[str, str]
    """The server's own, which may name a proxy that everything has to go through."""
    allowed: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)
    _names: Names = field(default_factory=Names, init=False)

    async def __call__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
            if {"\r", "\n"} & set(head.replace("\r\n", "")):  # The next proxy might read a second request there.
                raise ValueError(head)
            request, _, headers = head.partition("\r\n")
            method, address, version = request.split(" ")
            url = urlsplit(f"//{address}" if (tunnel := method == "CONNECT") else address)
            target = Target((url.hostname or "").rstrip("."), url.port or 80)
            if not PATTERN.fullmatch(str(target)) or "*" in target.host or url.scheme not in ("", "http"):
                raise ValueError(address)
        except (ValueError, asyncio.LimitOverrunError, asyncio.IncompleteReadError):
            return _answer(writer, "400 Bad Request", "This is the sandbox's HTTP proxy.")

        onward = self._onward(target, "https" if tunnel else "http")
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                far = await self._connect(target, onward)
        except Forbidden:
            _note(self.refused, target)
            return _answer(writer, "403 Forbidden", f"The sandbox may not reach {target}. See `sandbox.allow_hosts`.")
        except (OSError, TimeoutError, UnicodeError) as error:
            return _answer(writer, "502 Bad Gateway", f"Cannot reach {target}: {error!r}")
        _note(self.allowed, target)

        if tunnel and not onward:
            writer.write(ESTABLISHED)
        else:
            # One request a connection, and its address written out by us, so that what was judged is what is asked.
            authority = str(Target(target.host, 80)) + (f":{target.port}" if tunnel or target.port != 80 else "")
            path = (url.path or "/") + (f"?{url.query}" if url.query else "")
            asked = authority if tunnel else f"http://{authority}{path}" if onward else path
            ours = ("proxy-", "connection:", "host:")
            lines = [f"{method} {asked} {version}", f"Host: {authority}", *([] if tunnel else ["Connection: close"])]
            lines += [each for each in headers.split("\r\n") if each and not each.lower().startswith(ours)]
            if onward and onward.user:
                lines.append(f"Proxy-Authorization: {encode_basic_auth(onward.user, onward.password or '')}")
            far[1].write("\r\n".join([*lines, "", ""]).encode("latin-1"))
        with closing(far[1]):
            if not (tunnel and onward) or await _tunnelled(far[0], writer, target):
                await join((reader, writer), far)
        return None

    def _onward(self, target: Target, scheme: str) -> URL | None:
        named = {name.lower(): value for name, value in self.environ.items() if name.lower().endswith("_proxy")}
        proxy = named.get(f"{scheme}_proxy")
        if not proxy or proxy_bypass_environment(target.host, {"no": named.get("no_proxy", "")}):
            return None
        return URL(proxy if "://" in proxy else f"http://{proxy}")

    async def _connect(self, target: Target, onward: URL | None) -> Streams:
        """It connects to the very addresses that it checked, so a name cannot change its mind in between."""
        named = target.matches(self.reach.named)
        if not (named or self.reach.anywhere or target.matches(self.reach.learnt)):
            raise Forbidden
        addresses: list[str] = []
        with suppress(*([socket.gaierror] if onward else [])):  # Behind a proxy, names may be for it to look up.
            host = "localhost" if target.host.endswith(".localhost") else target.host
            addresses = await self._names.addresses(host, numeric_only=bool(onward) and host != "localhost")
        if not named and any(map(off_limits, addresses)):
            raise Forbidden
        if onward:
            return await asyncio.open_connection(onward.host, onward.port, ssl=onward.scheme == "https" or None)
        for address in addresses[:-1]:
            with suppress(OSError, TimeoutError):
                return await asyncio.wait_for(asyncio.open_connection(address, target.port), 5)
        return await asyncio.open_connection(addresses[-1], target.port)


async def _tunnelled(onward: asyncio.StreamReader, writer: asyncio.StreamWriter, target: Target) -> bool:
    """A proxy that says no may keep listening, and would then take a request that nobody has judged."""
    status = "nothing"
    with suppress(asyncio.LimitOverrunError, asyncio.IncompleteReadError):
        status = (await onward.readuntil(b"\r\n\r\n")).decode("latin-1").partition("\r\n")[0].partition(" ")[2]
    if opened := status.startswith("2"):
        writer.write(ESTABLISHED)
    else:
        _answer(writer, "502 Bad Gateway", f"Cannot reach {target}: the server's own proxy answered {status}.")
    return opened


def _note(seen: set[str], target: Target) -> None:
    if len(seen) < MAX_NOTED:
        seen.add(str(target))


def _answer(writer: asyncio.StreamWriter, status: str, text: str) -> None:
    body = f"{text}\n".encode()
    writer.write(f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode() + body)
