"""The operator's limits on spend."""

import re
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, model_validator

from bot.domain.budget import Allowance
from bot.domain.values import Written

Dollars = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Rate = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Tier(Written):
    usd: Dollars = Field(description="The run's total in dollars.")
    tokens: PositiveInt | None = Field(default=None, description="The run's total in tokens.")


class Price(Written):
    input: Rate = Field(description="Dollars for a million tokens read.")
    output: Rate = Field(description="Dollars for a million tokens written.")
    cache_read: Rate | None = Field(default=None, description="For a million read from the cache. Default: `input`.")
    cache_write: Rate | None = Field(default=None, description="For a million put in the cache. Default: `input`.")


class Budget(Written):
    run_usd: Dollars = Field(default=25.0, description="A run's total, unless `--budget` names another.")
    task_usd: Dollars | None = Field(default=None, description="One task's share. Default: the run's total.")
    max_run_usd: Dollars = Field(default=200.0, description="The most that `--budget` may ask for.")
    repo_month_usd: Dollars | None = Field(default=None, description="One repository's calendar month, in UTC.")
    day_usd: Dollars = Field(default=500.0, description="The whole server's day, in UTC.")
    run_tokens: PositiveInt | None = Field(
        default=None, description="A run's total, unless `--tokens` names another. Default: `max_run_tokens`."
    )
    task_tokens: PositiveInt | None = Field(default=None, description="One task's share.")
    max_run_tokens: PositiveInt | None = Field(default=None, description="The most that `--tokens` may ask for.")
    repo_month_tokens: PositiveInt | None = Field(default=None, description="One repository's calendar month.")
    day_tokens: PositiveInt | None = Field(default=None, description="The whole server's day.")
    max_turns: PositiveInt | None = Field(default=None, description="Tool calls in one call of an agent.")
    tiers: dict[str, Tier] = Field(default={}, description="Names for `--budget`, beside the three built in.")

    @property
    def most(self) -> Allowance:
        return Allowance(usd=self.max_run_usd, tokens=self.max_run_tokens)

    @property
    def every_tier(self) -> dict[str, Tier]:
        """`large` is three times `standard` and `epic` eight times, within the maximum."""

        def times(factor: int) -> Tier:
            tokens = self.run_tokens and min(self.run_tokens * factor, self.max_run_tokens or self.run_tokens * factor)
            return Tier(usd=min(self.run_usd * factor, self.max_run_usd), tokens=tokens or self.max_run_tokens)

        return {"standard": times(1), "large": times(3), "epic": times(8)} | self.tiers

    @model_validator(mode="before")
    @classmethod
    def _default_within_the_maximum(cls, given: Any) -> Any:
        """Every key is optional, so a low maximum lowers the default total."""
        most = given.get("max_run_usd") if isinstance(given, dict) else None
        low = isinstance(most, int | float) and 0 < most < cls.model_fields["run_usd"].default
        return {"run_usd": most} | given if low else given

    @model_validator(mode="after")
    def _within_the_maximum(self) -> Self:
        for name, tier in {"run_usd": Tier(usd=self.run_usd, tokens=self.run_tokens), **self.tiers}.items():
            if not re.fullmatch(r"[A-Za-z][\w-]*", name):
                raise ValueError(f"the tier `{name}` needs a name of one word, which starts with a letter")
            if tier.usd > self.max_run_usd:
                raise ValueError(f"`{name}` is above `max_run_usd`, which is {self.max_run_usd:g}")
            if tier.tokens and self.max_run_tokens and tier.tokens > self.max_run_tokens:
                raise ValueError(f"`{name.replace('_usd', '_tokens')}` is above `max_run_tokens`")
        return self
