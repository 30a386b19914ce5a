"""Made-up hosts, played by a stand-in for the proxy that the server is told to use. It connects to nothing."""

import asyncio
import os
import shlex
import sys
from contextlib import asynccontextmanager, suppress

# Prints the address and the status. It asks the sandbox's proxy even for loopback, which most clients would not.
CLIENT = """
import http.client, os, sys
failed = False
for url in sys.argv[1:]:
    proxy = http.client.HTTPConnection(os.environ["HTTP_PROXY"].removeprefix("http://"))
    proxy.request(*(("CONNECT", url[8:] + ":443") if url.startswith("https") else ("GET", url)))
    status = proxy.getresponse().status
    print(url, status)
    failed |= status != 200
sys.exit(failed)
"""


class Internet:
    """Every host answers, but a tunnel to `closed.test` is refused on a connection that stays open."""

    def __init__(self):
        self.heads = []

    @property
    def asked(self):
        return [head.split(" ")[1] for head in self.heads]

    @classmethod
    @asynccontextmanager
    async def running(cls):
        self = cls()
        async with await asyncio.start_server(self._answer, "127.0.0.1", 0) as server:
            self.port = server.sockets[0].getsockname()[1]
            url = f"http://127.0.0.1:{self.port}"
            self.variables = {"HTTP_PROXY": url, "HTTPS_PROXY": url, "NO_PROXY": "127.0.0.1"}
            yield self

    async def _answer(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                self.heads.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
                if not head.startswith("CONNECT closed.test:"):
                    break
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            if head.startswith("CONNECT"):
                writer.write((await reader.readline()).upper())
        writer.close()


def fetch(world, *urls):
    """A shell command that fails unless all of them answer."""
    (client := world.scratch / "client.py").write_text(CLIENT)
    return shlex.join([python(), "-IS", str(client), *urls])


def python():
    """One that every sandbox shows."""
    return os.path.realpath(sys.executable)
