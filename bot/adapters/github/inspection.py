"""Reading the App's own settings."""

from dataclasses import dataclass

from bot.adapters.github.app import App
from bot.adapters.github.transport import Refused
from bot.domain.values import Problem
from bot.ports.app import Attempt, Installation, Registered


@dataclass
class Inspector:
    app: App

    async def registered(self) -> Registered:
        try:
            return Registered.model_validate(await self.app.own("/app"))
        except Refused as refusal:
            mend = "Check that the key belongs to `github.app_id`, and that this machine's clock is right."
            raise Problem(f"{refusal.text} {mend}") from None

    async def installations(self) -> list[Installation]:
        return [
            Installation.model_validate(each | {"owner": (each.get("account") or {}).get("login", str(each["id"]))})
            for each in await self.app.own_list("/app/installations?per_page=100")
        ]

    async def webhook_url(self) -> str:
        try:
            return str((await self.app.own("/app/hook/config")).get("url", ""))
        except Refused as refusal:
            mend = "Make the webhook active in the App's settings, or remove `github.webhook_secret` to poll."
            raise Problem(f"{refusal.text} {mend}") from None

    async def attempts(self) -> list[Attempt]:
        return [Attempt.model_validate(each) for each in await self.app.own("/app/hook/deliveries?per_page=30")]
