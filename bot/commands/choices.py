"""The options that choose a run's agents and its budget."""

import re
import time
from dataclasses import dataclass

from bot.commands.command import Call
from bot.config.budget import Budget, Tier
from bot.config.operator import Config
from bot.domain.budget import Allowance
from bot.domain.run import Run
from bot.domain.values import Problem

ROLES = ("planner", "coder", "reviewer")
NUMBER = r"(\d{1,12}(?:\.\d+)?|\.\d+)"
SCALES = {"": 1, "k": 10**3, "m": 10**6}


@dataclass(frozen=True)
class Choices:
    roles: dict[str, str]
    standard: Tier
    usd: float | None
    tokens: int | None
    parallel: int | None

    @classmethod
    def of(cls, call: Call, config: Config) -> "Choices":
        roles = {role: call.options[role] for role in ROLES if role in call.options}
        for name in roles.values():
            if fault := config.unknown_agent(name):
                raise Problem(f"{fault}.")
        tier = _tier(call.options["budget"], config.budget) if "budget" in call.options else None
        tokens = _tokens(call.options["tokens"], config.budget) if "tokens" in call.options else None
        standard = config.budget.every_tier["standard"]
        return cls(
            roles,
            standard,
            tier.usd if tier else None,
            tokens or (tier.tokens if tier else None),
            _parallel(call, config),
        )

    def allowance(self, before: Allowance | None) -> Allowance:
        old = before or self.standard
        return Allowance(usd=self.usd or old.usd, tokens=self.tokens or old.tokens, granted_at=time.time())

    def apply(self, run: Run) -> None:
        run.roles |= self.roles
        run.parallel = self.parallel or run.parallel
        if self.usd or self.tokens:
            run.allowance = self.allowance(run.allowance)


def _parallel(call: Call, config: Config) -> int | None:
    if not (text := call.options.get("parallel")):
        return None
    if not re.fullmatch("[1-9][0-9]{0,2}", text):
        raise Problem("`--parallel` takes a whole number above zero.")
    most = config.repo(call.request.thread.repo).max_parallel or config.execution.max_parallel
    if int(text) > most and not (call.caller and call.caller.may("admin")):
        raise Problem(f"`--parallel` may be {most} at most, which is the operator's `max_parallel`.")
    return int(text)


def _tier(text: str, budget: Budget) -> Tier:
    if tier := {name.lower(): each for name, each in budget.every_tier.items()}.get(text.lower()):
        return tier
    if not (found := re.fullmatch(rf"\$?{NUMBER}", text)) or not (usd := float(found[1])):
        tiers = ", ".join(f"`{name}`" for name in budget.every_tier)
        raise Problem(f"`--budget` takes dollars above zero, such as `12.50`, or one of {tiers}.")
    if usd > budget.max_run_usd:
        raise Problem("That is more than a run may have. The operator sets the most in `max_run_usd`.")
    return Tier(usd=usd)


def _tokens(text: str, budget: Budget) -> int:
    found = re.fullmatch(rf"{NUMBER}([km]?)", text.lower())
    if not found or not (tokens := int(float(found[1]) * SCALES[found[2]])):
        raise Problem("`--tokens` takes a number above zero, such as `500k` or `5M`.")
    if budget.max_run_tokens and tokens > budget.max_run_tokens:
        raise Problem("That is more than a run may have. The operator sets the most in `max_run_tokens`.")
    return tokens
