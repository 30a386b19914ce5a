"""Renews Codex's login on the host, when Codex asks for that.

Codex saves a login by renaming a new file over the old, which a file shared into a sandbox does not allow. Left to
itself it would use up the refresh token and lose the new one. So its request comes here, we write the answer into the
file, and Codex finds it there.
"""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
from aiohttp import web

TOKEN_URL = "https://auth.openai.com/oauth/token"
TOKENS = ("id_token", "access_token", "refresh_token")


class Renewal:
    def __init__(self, path: Path, session: aiohttp.ClientSession) -> None:
        self._path, self._session, self._lock = path, session, asyncio.Lock()

    async def renew(self, request: web.Request) -> web.Response:
        # Once the token is sent the answer must be saved, even if the call is ended meanwhile.
        return await asyncio.shield(self._exchange(await request.read(), request.content_type))

    async def _exchange(self, asked: bytes, content_type: str) -> web.Response:
        try:
            async with self._lock:
                login = json.loads(self._path.read_bytes())
                if login["tokens"]["refresh_token"].encode() in asked:  # Otherwise another call has renewed it.
                    headers = {"Content-Type": content_type}
                    async with self._session.post(TOKEN_URL, data=asked, headers=headers) as reply:
                        if reply.status != 200:
                            return web.Response(status=reply.status, body=await reply.read())
                        given = await reply.json()
                    login["tokens"] |= {name: given[name] for name in TOKENS if given.get(name)}
                    login["last_refresh"] = datetime.now(UTC).isoformat()
                    self._path.write_text(json.dumps(login, indent=2))
                return web.json_response({name: login["tokens"][name] for name in TOKENS})
        except (aiohttp.ClientError, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            return web.Response(status=502, text=f"Shipmate could not renew the login: {type(error).__name__}")
