"""The `[slack]` table."""

from typing import Annotated, Self

from pydantic import Field, SecretStr, model_validator

from bot.config.github import RepoName, Url
from bot.domain.values import Written

Token = Annotated[SecretStr, Field(min_length=8)]


class Channel(Written):
    repo: RepoName = Field(description="Its runs report here, and a command that names no repository means it.")
    repos: list[RepoName] = Field(default=[], description="More repositories that may be named and shown here.")
    webhook_url: Token | None = Field(
        default=None, description="An incoming webhook. The channel then gets notifications, and nothing else."
    )

    def shows(self, repo: str) -> bool:
        return repo.lower() in map(str.lower, [self.repo, *self.repos])


class Slack(Written):
    bot_token: Token | None = Field(default=None, description="The `xoxb-` token. Incoming webhooks need none.")
    signing_secret: Token | None = Field(default=None, description="Opens `/webhooks/slack`.")
    app_token: Token | None = Field(default=None, description="Or the `xapp-` token, for Socket Mode.")
    api_url: Url = Field(default="https://slack.com/api", description="The Web API.")
    users: dict[str, Annotated[str, Field(pattern=r"^[\w-]+$")]] = Field(
        default={}, description="Slack ids and their GitHub logins. It wins over `/shipmate link`."
    )
    channels: dict[str, Channel] = Field(default={}, description="By the channel's id, such as `C0AF0LZEE`.")

    @property
    def secrets(self) -> list[str]:
        hooks = (each.webhook_url for each in self.channels.values())
        return [
            each.get_secret_value() for each in (self.bot_token, self.signing_secret, self.app_token, *hooks) if each
        ]

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if self.bot_token and bool(self.signing_secret) == bool(self.app_token):
            raise ValueError("give either `signing_secret`, for HTTP, or `app_token`, for Socket Mode")
        hooked = all(each.webhook_url for each in self.channels.values())
        if not self.bot_token and (self.signing_secret or self.app_token or self.users or not hooked):
            raise ValueError("set `bot_token`. Without it there are only channels that have a `webhook_url`")
        return self
