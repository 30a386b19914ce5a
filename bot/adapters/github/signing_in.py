"""GitHub's device flow, which needs no public address. The person's token is used once, to learn who they are."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp

from bot.adapters.github.app import App
from bot.adapters.github.transport import Transport
from bot.domain.requests import Person
from bot.domain.values import Json, Problem, Unavailable

GRANT = "urn:ietf:params:oauth:grant-type:device_code"
WAITING = ("authorization_pending", "slow_down")


@dataclass
class DeviceFlow:
    transport: Transport
    app: App
    web_url: str

    async def __call__(self, show: Callable[[str, str], Awaitable[None]]) -> Person:
        client = {"client_id": (await self.app.own("/app"))["client_id"]}
        begun = answer = await self._post("device/code", client)
        if "user_code" not in begun:
            raise Problem(f"GitHub said `{begun.get('error')}`. The App's owner has to tick “Enable Device Flow”.")
        await show(begun["verification_uri"], begun["user_code"])
        interval: float = begun["interval"]
        while answer is begun or answer.get("error") in WAITING:  # GitHub ends it, with `expired_token`.
            await asyncio.sleep(interval := answer.get("interval") or interval)
            asked = client | {"device_code": begun["device_code"], "grant_type": GRANT}
            answer = await self._post("oauth/access_token", asked)
        if "access_token" not in answer:
            raise Problem(f"GitHub said `{answer.get('error')}`, so nothing is linked.")
        api = self.transport.api(oauth_token=answer["access_token"])
        return Person.model_validate(
            await self.transport.send("people", "signing you in", lambda: api.getitem("/user"))
        )

    async def _post(self, path: str, form: Json) -> Json:
        url, headers = f"{self.web_url}/login/{path}", {"Accept": "application/json"}
        try:
            async with self.transport.session.post(url, data=form, headers=headers) as reply:
                return dict(await reply.json())
        except (aiohttp.ClientError, TimeoutError):
            raise Unavailable("GitHub did not answer, so nothing is linked. Try again.") from None
