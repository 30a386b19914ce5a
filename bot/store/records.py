"""What is kept beside a run: bundles, images, results on its base, hosts, the event log and the audit log."""

import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, func, select

from bot.domain.agents import MAX_IMAGES, Image
from bot.domain.evidence import GateRun
from bot.domain.values import Json
from bot.store.tables import audit, bundles, calls, checkpoints, events, gate_runs, hosts, images, lfs_objects, spend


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

    def add_lfs_objects(self, run_id: str, contents: Mapping[str, bytes]) -> None:
        for oid in contents.keys() - self.lfs_oids(run_id):
            self.connection.execute(lfs_objects.insert(), {"run_id": run_id, "oid": oid, "data": contents[oid]})

    def lfs_oids(self, run_id: str) -> set[str]:
        return set(self.connection.scalars(select(lfs_objects.c.oid).where(lfs_objects.c.run_id == run_id)))

    def lfs_object(self, run_id: str, oid: str) -> bytes | None:
        query = select(lfs_objects.c.data).where(lfs_objects.c.run_id == run_id, lfs_objects.c.oid == oid)
        found = self.connection.scalar(query.limit(1))
        return None if found is None else bytes(found)

    def add_images(self, run_id: str, found: Iterable[Image]) -> None:
        """An image is named for its content, so one that is there already is passed over."""
        known = set(self.connection.scalars(select(images.c.name).where(images.c.run_id == run_id)))
        if rows := [vars(each) | {"run_id": run_id} for each in found if each.name not in known]:
            self.connection.execute(images.insert(), rows)

    def images(self, run_id: str) -> list[Image]:
        """The latest, oldest first."""
        query = select(images.c.name, images.c.media_type, images.c.data).where(images.c.run_id == run_id)
        return [Image(*each) for each in self.connection.execute(query.order_by(images.c.id.desc()).limit(MAX_IMAGES))][
            ::-1
        ]

    def gate_run(self, run_id: str, key: str) -> GateRun | None:
        found = self.connection.scalar(select(gate_runs.c.result).filter_by(run_id=run_id, key=key).limit(1))
        return GateRun(**found) if found else None

    def add_gate_run(self, run_id: str, key: str, result: GateRun) -> None:
        self.connection.execute(gate_runs.insert(), {"run_id": run_id, "key": key, "result": result.plain()})

    def checkpoint(self, name: str) -> float | None:
        found = self.connection.scalar(select(checkpoints.c.at).where(checkpoints.c.name == name))
        return float(found) if found else None

    def set_checkpoint(self, name: str, at: float) -> None:
        self.connection.execute(checkpoints.delete().where(checkpoints.c.name == name))
        self.connection.execute(checkpoints.insert(), {"name": name, "at": at})

    def hosts(self, repo: str) -> list[str]:
        return list(self.connection.scalars(select(hosts.c.host).where(hosts.c.repo == repo)))

    def learn_hosts(self, repo: str, used: Iterable[str]) -> None:
        if rows := [{"repo": repo, "host": each} for each in set(used) - set(self.hosts(repo))]:
            self.connection.execute(hosts.insert(), rows)

    def audited(self, actor: str, place: str, since: float) -> list[str]:
        """The outcomes of what this person asked for there."""
        query = select(audit.c.outcome).where(audit.c.actor == actor, audit.c.place == place, audit.c.at >= since)
        return list(self.connection.scalars(query))

    def log(self, run_id: str, path: str, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a kind and a text."""
        shared = {"run_id": run_id, "path": path, "at": time.time()}
        if rows := [shared | {"kind": kind, "text": text} for kind, text in entries]:
            self.connection.execute(events.insert(), rows)

    def events(
        self, run_id: str, after: int, step: str | None, kinds: Collection[str] | None, limit: int
    ) -> list[Json]:
        return self._page(events, run_id, after, step, limit, *([events.c.kind.in_(kinds)] if kinds else []))

    def calls(self, run_id: str, after: int, step: str | None, limit: int) -> list[Json]:
        return self._page(calls, run_id, after, step, limit)

    def last_event(self, run_id: str) -> int:
        return int(self.connection.scalar(select(func.max(events.c.id)).where(events.c.run_id == run_id)) or 0)

    def costs_by_task(self, run_id: str) -> dict[str, float | None]:
        query = select(spend.c.task, func.sum(spend.c.cost_usd)).where(spend.c.run_id == run_id).group_by(spend.c.task)
        return {each[0]: each[1] for each in self.connection.execute(query)}

    def _page(
        self, table: Table, run_id: str, after: int, step: str | None, limit: int, *where: ColumnElement[bool]
    ) -> list[Json]:
        query = table.select().where(table.c.run_id == run_id, table.c.id > after, *where).order_by(table.c.id)
        if step:
            query = query.where(("/" + table.c.path + "/").contains(f"/{step.strip('/')}/", autoescape=True))
        return [dict(each) for each in self.connection.execute(query.limit(limit)).mappings()]

    def audit_log(self, before: int | None, limit: int) -> list[Json]:
        query = audit.select().where(*([audit.c.id < before] if before else [])).order_by(audit.c.id.desc())
        return [dict(each) for each in self.connection.execute(query.limit(limit)).mappings()]

    def audit(self, actor: str, action: str, place: str, run_id: str | None, outcome: str) -> None:
        values = {"actor": actor, "action": action, "place": place, "run_id": run_id, "outcome": outcome}
        self.connection.execute(audit.insert(), values | {"at": time.time()})
