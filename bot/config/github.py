"""The `[github]` table: who Shipmate is there, and how it hears of what happens."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PositiveInt, SecretStr, model_validator

from bot.domain.values import Written

Url = Annotated[str, Field(pattern=r"^https?://[^/\s]+"), AfterValidator(lambda url: url.rstrip("/"))]
RepoName = Annotated[str, Field(pattern=r"^[\w.-]+/[\w.-]+$")]


class GitHub(Written):
    app_id: PositiveInt | None = Field(default=None, description="The App's id. With none, a personal token is used.")
    private_key_path: Path | None = Field(default=None, description="The App's key, relative to `SHIPMATE_HOME`.")
    private_key: SecretStr | None = Field(default=None, description="Or the key itself, as `${NAME}` of a secret.")
    webhook_secret: SecretStr | None = Field(
        default=None, description="Without it there is no webhook door, and GitHub is polled."
    )
    token: SecretStr | None = Field(
        default=None, description="In place of an App. By default `GITHUB_TOKEN`, `GH_TOKEN` or `gh`'s login."
    )
    repos: list[RepoName] = Field(
        default=[], description="What is polled. An App's default is wherever it is installed, and a token has none."
    )
    poll_seconds: float = Field(default=15, gt=0, le=3600, description="The shortest time between two polls.")
    api_url: Url = Field(default="https://api.github.com", description="The REST API.")
    graphql_url: Url = Field(default="https://api.github.com/graphql", description="The GraphQL API.")
    web_url: Url = Field(default="https://github.com", description="Where git fetches and pushes.")

    @property
    def polled(self) -> bool:
        return not self.webhook_secret

    @model_validator(mode="after")
    def _one_identity(self) -> Self:
        if self.app_id and self.token is not None:
            raise ValueError("set `app_id` or `token`, not both")
        if self.app_id and bool(self.private_key_path) == bool(self.private_key):
            raise ValueError("give either `private_key_path` or `private_key`")
        if not self.app_id and (self.private_key_path or self.private_key or self.webhook_secret):
            raise ValueError("a private key and `webhook_secret` belong to an App, so set `app_id` too")
        if self.token is not None and not self.token.get_secret_value().strip():
            raise ValueError("`token` is empty")
        return self

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if not self.polled and (idle := sorted({"repos", "poll_seconds"} & self.model_fields_set)):
            raise ValueError(f"with a `webhook_secret` nothing is polled, so remove that or `{idle[0]}`")
        return self

    @model_validator(mode="after")
    def _one_github(self) -> Self:
        """A default left beside an Enterprise address would send that server's tokens to github.com."""
        urls = {"api_url", "graphql_url", "web_url"}
        moved = any(getattr(self, key) != type(self).model_fields[key].default for key in urls)
        if moved and (missing := sorted(urls - self.model_fields_set)):
            raise ValueError(f"with a GitHub of your own, set {' and '.join(missing)} too")
        return self
