"""The end of the manifest flow, where a code becomes an App."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import gidgethub
from gidgethub.aiohttp import GitHubAPI
from pydantic import Field

from bot.domain.values import Problem, Unavailable, Value


class NewApp(Value):
    id: int
    html_url: str = Field(pattern=r"^https?://\S+$")
    pem: str = Field(repr=False)
    webhook_secret: str | None = Field(default=None, repr=False)


@dataclass
class Registrar:
    session: aiohttp.ClientSession
    api_url: str

    async def convert(self, code: str) -> NewApp:
        api = GitHubAPI(self.session, "shipmate", base_url=self.api_url)
        with _asking(api, "that code, which works once and for an hour"):
            return NewApp.model_validate(await api.post("/app-manifests/{code}/conversions", {"code": code}, data=b""))

    async def set_webhook_secret(self, app: NewApp, secret: str) -> None:
        api = GitHubAPI(self.session, "shipmate", app_id=str(app.id), private_key=app.pem, base_url=self.api_url)
        with _asking(api, "the webhook's secret"):
            await api.patch("/app/hook/config", data={"secret": secret})


@contextmanager
def _asking(api: GitHubAPI, what: str) -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, TimeoutError, ValueError, gidgethub.GitHubBroken) as error:
        said = f"{api.base_url} did not answer as GitHub does ({type(error).__name__})."
        raise Unavailable(f"{said} Check that address, and this machine's way to it.") from None
    except gidgethub.HTTPException as error:
        raise Problem(f"GitHub refused {what}. It said: {str(error).rstrip('.')}.") from None
