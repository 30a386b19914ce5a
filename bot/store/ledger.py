"""Agents' calls, what they spent, and whose quota is spent."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, exists, func, select

from bot.domain.agents import Brief, Reply, Usage
from bot.domain.budget import Limit, Spent
from bot.domain.values import Json
from bot.store.tables import calls, quotas, spend

TOTALS = select(func.sum(spend.c.cost_usd), func.coalesce(func.sum(spend.c.input_tokens + spend.c.output_tokens), 0))


@dataclass(frozen=True)
class Payer:
    run_id: str
    repo: str
    task: str


@dataclass
class Ledger:
    connection: Connection

    def begin_call(self, path: str, brief: Brief, agent: str, subscription: bool) -> int:
        values = {"run_id": brief.run_id, "path": path, "task": brief.task_id, "role": brief.role, "agent": agent}
        more = {"model": brief.model, "subscription": subscription, "prompt": brief.prompt, "started_at": time.time()}
        return int(self.connection.execute(calls.insert().returning(calls.c.id), values | more).scalar_one())

    def end_call(self, call: int, reply: Reply | None) -> None:
        values = {"ended_at": time.time(), "reply": reply and reply.plain()}
        self.connection.execute(calls.update().where(calls.c.id == call), values)

    def note_session(self, call: int, session: Json) -> None:
        self.connection.execute(calls.update().where(calls.c.id == call), {"session": session})

    def session(self, run_id: str, task: str, agent: str) -> Json | None:
        """The conversation of the task's last coder, if that was this agent and it did not crash."""
        query = select(calls.c.agent, calls.c.session, calls.c.reply).order_by(calls.c.id.desc()).limit(1)
        last = self.connection.execute(query.filter_by(run_id=run_id, task=task, role="coder")).first()
        usable = last and last.agent == agent and (last.reply or {}).get("ending") != "crashed"
        return last.session if last and usable else None

    def add(self, payer: Payer, call: int, usage: Usage) -> None:
        self.connection.execute(spend.insert(), usage.plain() | vars(payer) | {"call_id": call, "at": time.time()})

    def against(self, limit: Limit, payer: Payer) -> Spent:
        of_run = spend.c.run_id == payer.run_id
        whose: dict[str, list[ColumnElement[bool]]] = {
            "task": [of_run, spend.c.task == payer.task],
            "run": [of_run],
            "month": [spend.c.repo == payer.repo],
            "day": [],
        }
        return Spent(*self.connection.execute(TOTALS.where(spend.c.at >= limit.since, *whose[limit.scope])).one())

    def of_run(self, run_id: str) -> Spent:
        priced = exists().where(spend.c.run_id == run_id, spend.c.call_id == calls.c.id, spend.c.cost_usd.is_not(None))
        # One that was stopped has no reply. One that still runs may yet report.
        free = func.coalesce(calls.c.reply["ending"].as_string(), "").in_(("quota", "login"))
        estimated = exists().where(calls.c.run_id == run_id, calls.c.subscription)
        incomplete = exists().where(calls.c.run_id == run_id, calls.c.ended_at.is_not(None), ~free, ~priced)
        usd, tokens = self.connection.execute(TOTALS.where(spend.c.run_id == run_id)).one()
        return Spent(usd, tokens, *map(bool, self.connection.execute(select(estimated, incomplete)).one()))

    def spent_quotas(self) -> dict[str, float]:
        """When each comes back."""
        found = self.connection.execute(quotas.select().where(quotas.c.until > time.time()))
        return {each.agent: each.until for each in found}

    def quota_spent(self, agent: str, until: float) -> None:
        self.connection.execute(quotas.delete().where(quotas.c.agent == agent))
        self.connection.execute(quotas.insert(), {"agent": agent, "until": until})

    def forget_quotas(self, agents: Sequence[str]) -> None:
        self.connection.execute(quotas.delete().where(quotas.c.agent.in_(agents)))
