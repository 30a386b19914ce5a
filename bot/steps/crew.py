"""Calls a role's agent: once, on the record, and under a deadline."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from bot.config.operator import Config
from bot.domain.agents import Brief, Reply, Role, Usage
from bot.domain.answers import storable
from bot.domain.fitting import fit_log
from bot.domain.redaction import Redactor
from bot.domain.rows import Failure
from bot.domain.run import Run
from bot.domain.values import Problem, Value
from bot.ports.agents import Agent
from bot.ports.workspaces import Workspace
from bot.steps.job import Job
from bot.store.database import Tx

FLUSH_SECONDS = 0.5
MAX_TRANSCRIPT = 32 * 2**20


@dataclass
class Crew:
    agents: Mapping[str, Agent]
    config: Config
    redact: Redactor

    def agent(self, run: Run, role: Role) -> Agent:
        played_by = "coder" if role == "resolver" else role
        return self._installed(played_by, run.roles.get(played_by) or getattr(self.config.roles, played_by))

    def missing(self) -> list[str]:
        found = []
        for role, name in self.config.roles:
            try:
                self._installed(role, name)
            except Problem as problem:
                found.append(problem.text)
        return list(dict.fromkeys(found))

    def _installed(self, role: str, name: str | None) -> Agent:
        candidates = [agent for agent in self.agents.values() if name in (None, agent.name)]
        if found := next((agent for agent in candidates if agent.installed), None):
            return found
        if name:
            raise Problem(f"The {role}, `{name}`, is not installed on the server. Check its `command` and PATH.")
        raise Problem("No coding agent is installed on the server. Install Claude Code, or add one under `[agents]`.")

    def finished(self, job: Job) -> Reply | None:
        """The reply that this step was already given, if it was cut short after paying for it."""
        return Reply.model_validate(found) if (found := job.memo.get("reply")) else None

    async def call(
        self, job: Job, role: Role, task_id: str, prompt: str, answer: type[Value], workspace: Workspace
    ) -> Reply:
        agent, limits = self.agent(job.run, role), self.config.execution
        brief = Brief(role, job.run.id, task_id, self.redact(prompt), answer.model_json_schema())
        call = await job.store.write(lambda tx: tx.records.begin_call(job.path, brief, agent.name, agent.model))
        reply, silence = None, asyncio.timeout(limits.stall_seconds)
        record = Record(job, call, self.redact, silence, limits.stall_seconds)
        try:
            async with asyncio.timeout(limits.agent_seconds), silence:
                reply = await agent.call(brief, workspace, record)
        except TimeoutError:
            reply = Reply(ending="stalled" if silence.expired() else "overran", detail=record.last)
        finally:
            if reply:
                texts = {"text": self.redact(reply.text), "detail": fit_log(self.redact(reply.detail), 4000)}
                reply = Reply.model_validate(storable(reply.plain() | texts))
            await record.close(reply)

        if reply.ending == "quota":
            raise Problem(f"`{agent.name}` has run out of quota.", reply.detail)
        if reply.ending == "login":
            raise Problem(f"`{agent.name}` is not signed in. {agent.login_help}", reply.detail)
        return reply

    def failure(self, role: Role, reply: Reply) -> Failure | None:
        limits = self.config.execution
        how = {
            "crashed": "crashed",
            "stalled": f"was ended after {limits.stall_seconds:g} s of silence (`stall_seconds`)",
            "overran": f"was ended after {limits.agent_seconds:g} s of work (`agent_seconds`)",
        }.get(reply.ending)
        return Failure(summary=f"The {role} {how}.", detail=reply.detail, fixable=role != "reviewer") if how else None


class Record:
    """Stores a call's output in batches as it comes, and its usage at once."""

    def __init__(self, job: Job, call: int, redact: Redactor, silence: asyncio.Timeout, patience: float) -> None:
        self._job, self._call, self._redact, self._silence, self._patience = job, call, redact, silence, patience
        self._unstored: list[tuple[str, str]] = []
        self._room = MAX_TRANSCRIPT
        self._flushing: asyncio.Task[None] | None = None
        self.last = ""

    def alive(self) -> None:
        if not self._silence.expired():
            self._silence.reschedule(asyncio.get_running_loop().time() + self._patience)

    def heard(self, stream: str, lines: str) -> None:
        self.last = f"{self.last}\n{lines}"[-4000:]
        if self._room > 0:
            self._room -= len(lines)
            self._unstored.append((stream, lines if self._room > 0 else "[The rest is too long to store.]"))
            self._flushing = self._flushing or asyncio.create_task(self._flush_soon())

    async def spent(self, usage: Usage) -> None:
        await self._job.store.write(lambda tx: tx.records.add_spend(self._job.run.id, self._call, usage))

    async def close(self, reply: Reply | None) -> None:
        if self._flushing:
            self._flushing.cancel()
        entries = self._take()

        def store(tx: Tx) -> None:
            self._log(tx, entries)
            tx.records.end_call(self._call, reply)
            if reply:
                tx.steps.remember(self._job.attempt, {"reply": reply.plain()})

        await self._job.store.write(store)

    async def _flush_soon(self) -> None:
        await asyncio.sleep(FLUSH_SECONDS)
        self._flushing, entries = None, self._take()
        await self._job.store.write(lambda tx: self._log(tx, entries))

    def _take(self) -> list[tuple[str, str]]:
        entries, self._unstored = self._unstored, []
        return entries

    def _log(self, tx: Tx, entries: list[tuple[str, str]]) -> None:
        tx.records.log(self._job.run.id, self._job.path, [(stream, self._redact(text)) for stream, text in entries])
