"""`app.yml`, and the addresses at which an App is made from it."""

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from bot.config.library import LIBRARY
from bot.config.parsing import load_yaml
from bot.domain.values import Json

WEBHOOK_PATH = "/webhooks/github"


@cache
def template() -> Json:
    """A wheel has it in the library, and a checkout at its top."""
    path = next(each for each in (LIBRARY / "app.yml", LIBRARY.parents[1] / "app.yml") if each.exists())
    return dict(load_yaml(path.read_bytes(), path.name))


@dataclass(frozen=True)
class Wish:
    """The App that is to be made."""

    name: str
    web_url: str
    org: str | None
    public_url: str | None

    @property
    def form_url(self) -> str:
        return self.web_url + (f"/organizations/{self.org}" if self.org else "") + "/settings/apps/new"

    @property
    def urls(self) -> dict[str, str]:
        """As `[github]` has them."""
        host = urlsplit(self.web_url).netloc
        if host == "github.com" or host.endswith(".ghe.com"):
            rest, graphql = f"https://api.{host}", f"https://api.{host}/graphql"
        else:
            rest, graphql = f"{self.web_url}/api/v3", f"{self.web_url}/api/graphql"
        return {"api_url": rest, "graphql_url": graphql, "web_url": self.web_url}

    @property
    def webhook_url(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(WEBHOOK_PATH) + WEBHOOK_PATH

    def manifest(self, redirect_url: str) -> Json:
        """GitHub wants a webhook's address even if it is off, so the template's then stays."""
        hook = {"url": self.webhook_url or template()["hook_attributes"]["url"], "active": bool(self.public_url)}
        own = {"name": self.name, "url": self.public_url or self.web_url, "redirect_url": redirect_url}
        return template() | own | {"hook_attributes": hook}
