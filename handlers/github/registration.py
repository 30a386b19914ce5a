"""The page on loopback that sends a browser to GitHub with the manifest, and takes the code that comes back."""

import asyncio
import base64
import hmac
import html
import json
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web

from bot.domain.values import Problem
from bot.setup.beginning import Created
from bot.setup.manifest import Wish

PAGE = (
    '<!doctype html><meta charset="utf-8"><title>Shipmate</title><form method="post" action="{action}">'
    '<input type="hidden" name="manifest" value=\'{manifest}\'><button>Go on to GitHub</button></form>'
    "<script>document.forms[0].submit()</script>"
)
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


class Registration:
    """The first code that GitHub takes ends it, whether the browser brings it or a person pastes it."""

    def __init__(self, wish: Wish, create: Callable[[str], Awaitable[Created]]) -> None:
        self._wish, self._create = wish, create
        self._state, self._origin, self._turn = secrets.token_urlsafe(24), "", asyncio.Lock()
        self.created: asyncio.Future[Created] = asyncio.get_running_loop().create_future()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        """The page's address, which nobody else on the machine can guess."""
        app, path = web.Application(), f"/{secrets.token_urlsafe(16)}"
        app.add_routes([web.get(path, self._begin), web.get("/created", self._back, allow_head=False)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self._origin = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield self._origin + path
        finally:
            await runner.cleanup()

    @property
    def portable_link(self) -> str:
        """The whole page as an address, for a browser that cannot reach this machine."""
        return f"data:text/html;base64,{base64.b64encode(self._page().encode()).decode()}"

    async def pasted(self, text: str) -> None:
        if "?" not in text:
            await self._take(text)
        else:
            query = dict(parse_qsl(urlsplit(f"?{text.partition('?')[2]}").query))
            await self._take(self._checked(query.get("code", ""), query.get("state", "")))

    def _page(self) -> str:
        manifest = json.dumps(self._wish.manifest(f"{self._origin}/created"), separators=(",", ":"))
        action = html.escape(f"{self._wish.form_url}?state={self._state}")
        return PAGE.format(action=action, manifest=html.escape(manifest, quote=False).replace("'", "&#39;"))

    async def _begin(self, request: web.Request) -> web.Response:
        return web.Response(text=self._page(), content_type="text/html", headers=PRIVATE)

    async def _back(self, request: web.Request) -> web.Response:
        try:
            created = await self._take(self._checked(request.query.get("code", ""), request.query.get("state", "")))
        except Problem as problem:
            return web.Response(status=400, text=f"{problem.text}\n{problem.detail}", headers=PRIVATE)
        return web.Response(status=303, headers=PRIVATE | {"Location": created.install_url})

    def _checked(self, code: str, state: str) -> str:
        if not state.isascii() or not hmac.compare_digest(state, self._state):
            raise Problem("That address is not from this `shipmate init`: its `state` differs.")
        return code

    async def _take(self, code: str) -> Created:
        if not re.fullmatch(r"[\w-]+", code, re.ASCII):
            raise Problem("That is neither GitHub's code nor an address that holds it.")
        async with self._turn:
            if not self.created.done():
                self.created.set_result(await self._create(code))
        return self.created.result()
