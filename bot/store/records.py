"""What only grows: bundles, agents' calls, spend, the event log and the audit log."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from bot.domain.agents import Brief, Reply, Usage
from bot.store.tables import audit, bundles, calls, events, spend


@dataclass
class Records:
    connection: Connection

    def add_bundle(self, run_id: str, commit: str, data: bytes) -> None:
        self.connection.execute(bundles.insert(), {"run_id": run_id, "commit": commit, "data": data})

    def bundle_ids(self, run_id: str) -> list[int]:
        """Oldest first, which is an order in which they can be applied."""
        query = select(bundles.c.id).where(bundles.c.run_id == run_id).order_by(bundles.c.id)
        return list(self.connection.scalars(query))

    def bundle(self, key: int) -> bytes:
        return bytes(self.connection.execute(select(bundles.c.data).where(bundles.c.id == key)).scalar_one())

    def begin_call(self, path: str, brief: Brief, agent: str, model: str | None) -> int:
        values = {"run_id": brief.run_id, "path": path, "task": brief.task_id, "role": brief.role}
        values |= {"agent": agent, "prompt": brief.prompt}
        insert = calls.insert().values(**values, model=model, started_at=time.time()).returning(calls.c.id)
        return int(self.connection.execute(insert).scalar_one())

    def end_call(self, call: int, reply: Reply | None) -> None:
        values = {"ended_at": time.time(), "reply": reply and reply.plain()}
        self.connection.execute(calls.update().where(calls.c.id == call), values)

    def add_spend(self, run_id: str, call: int, usage: Usage) -> None:
        self.connection.execute(spend.insert(), usage.plain() | {"run_id": run_id, "call_id": call, "at": time.time()})

    def cost(self, run_id: str) -> float | None:
        total = self.connection.scalar(select(func.sum(spend.c.cost_usd)).where(spend.c.run_id == run_id))
        return None if total is None else float(total)

    def log(self, run_id: str, path: str, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a kind and a text."""
        shared = {"run_id": run_id, "path": path, "at": time.time()}
        if rows := [shared | {"kind": kind, "text": text} for kind, text in entries]:
            self.connection.execute(events.insert(), rows)

    def audit(self, actor: str, action: str, place: str, run_id: str | None, outcome: str) -> None:
        values = {"actor": actor, "action": action, "place": place, "run_id": run_id, "outcome": outcome}
        self.connection.execute(audit.insert(), values | {"at": time.time()})
