"""The terminal's way to the API: a remote server, the home's own, or one that it starts."""

import json
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO, Any
from urllib.parse import quote, urlencode

import click

from handlers.terminal import hosting
from handlers.terminal.hosting import BadInput, Contact, NoServer

Json = dict[str, Any]


class Refused(click.ClickException):
    pass


class Client:
    def __init__(self, *, works: bool, commands: bool = False) -> None:
        """A client that `works` needs the engine. Others do without, so that a mere look starts no agent.

        Of those, one that will send `commands` of the table, such as `diff`, has to say so.
        """
        self._works, self._commands, self._contact = works, commands, hosting.find()
        self.remote = bool(os.environ.get("SHIPMATE_URL"))

    def get(self, path: str, **query: Any) -> Any:
        return self.send("GET", _address(path, query))

    def post(self, path: str, **body: Any) -> Any:
        return self.send("POST", path, {name: value for name, value in body.items() if value not in (None, [])})

    def send(self, method: str, path: str, body: Json | None = None) -> Any:
        require_text(json.dumps(body, ensure_ascii=False))
        with self._open(method, path, body, {"Idempotency-Key": secrets.token_hex(16)}) as answer:
            try:
                return json.load(answer)
            except ValueError:
                raise Refused(_said(200, b"", self._contact)) from None

    def events(self, run_id: str, after: int = 0, step: str | None = None) -> Iterator[Json]:
        """For ever. A connection that breaks is made again, from the last event, but no server is started for that."""
        from http.client import HTTPException

        for again in count():
            path, headers = _address(at(run_id, "events"), {"step": step}), {"Accept": "text/event-stream"}
            with self._open("GET", path, None, headers | {"Last-Event-ID": str(after)}, revives=not again) as stream:
                try:
                    for line in stream:
                        if line.startswith(b"data:") and line.endswith(b"\n"):
                            after = (event := json.loads(line[5:]))["id"]
                            yield event
                except (OSError, HTTPException):
                    continue

    def release(self) -> None:
        """Lets a server that was started for the command line go, if no run needs it."""
        if self._contact and self._contact.passing:
            hosting.stop(self._contact, if_idle=True)

    def _open(
        self, method: str, path: str, body: Json | None, headers: dict[str, str], *, revives: bool = True
    ) -> IO[bytes]:
        for last in (False, True):
            self._contact = contact = self._contact or (
                hosting.start(passing=True) if self._works else hosting.inside(commands=self._commands)
            )
            try:
                status, answer = contact.request(method, path, body, headers)
            except NoServer:
                if last or self.remote:
                    raise
                self._contact = hosting.successor(contact)
                if not self._contact and self._works and not (contact.passing and revives):
                    raise NoServer("The server has stopped.") from None
                continue  # It fell idle and went, or another took its place. The key makes a repeat safe.
            if status < 300:
                return answer
            with answer:
                raise (BadInput if status == 422 else Refused)(_said(status, answer.read(), contact))
        raise AssertionError


@contextmanager
def connected(*, works: bool, commands: bool = False) -> Iterator[Client]:
    client = Client(works=works, commands=commands)
    try:
        yield client
    finally:
        if works:
            client.release()


def at(run_id: str, name: str = "") -> str:
    if not run_id:
        raise BadInput("The ID is empty.")
    return f"/runs/{quote(run_id, safe='', errors='replace')}" + (f"/{name}" if name else "")


def require_text(text: str) -> None:
    """Python keeps the bytes of an argument that are not UTF-8 as lone surrogates."""
    if re.search("[\ud800-\udfff]", text):
        raise BadInput("What you gave is not UTF-8 text.")


def standard_input() -> str:
    require_text(text := sys.stdin.buffer.read().decode(errors="surrogateescape"))
    return text


def _address(path: str, query: Json) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None}, errors="replace")
    return f"{path}?{given}" if given else path


def _said(status: int, body: bytes, contact: Contact | None) -> str:
    try:
        found = json.loads(body)
        return f"{found['error']}\n{found['detail']}".strip()
    except (ValueError, KeyError, TypeError):
        return f"{contact.url if contact else 'The server'} answered {status}, and not as Shipmate does."
