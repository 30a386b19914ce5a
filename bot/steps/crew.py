"""Picks a role's agent and calls it, going on to the next when a quota runs out."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.config.agents import choice
from bot.config.operator import Config
from bot.domain import quota
from bot.domain.agents import Brief, Reply, Role, Rule
from bot.domain.answers import storable
from bot.domain.fitting import fit_log
from bot.domain.redaction import Redactor
from bot.domain.rows import Failure, Wait
from bot.domain.run import Run
from bot.domain.values import Problem, Value
from bot.messages import budget as messages
from bot.ports.agents import Agent
from bot.ports.workspaces import Workspace
from bot.steps.job import Job, Parked
from bot.steps.supervision import SHOWN, Limits, Watch
from bot.store.ledger import Payer

USAGE_LINE = re.compile(r'^[ \t]*\{.*"(?:usage|\w*cost\w*)":.*\n?', re.MULTILINE)  # A failure may be shown in public.
ONLY_USAGE = re.compile(r'^[ \t]*\{\s*"usage"\s*:\s*\{[^{}\n]*\}\s*\}[ \t\r]*$', re.MULTILINE)
QUOTA_WAITS = 100
OVERDUE_QUOTA_SECONDS = 60
TAKING_OVER = "\nAnother agent began this and had to stop. `git status` shows what it left.\n"


class Casting(Value):
    """The options by which a step names its own agent or model."""

    agent: str | None = None
    model: str | None = None


@dataclass(frozen=True)
class Ask:
    role: Role
    task_id: str
    prompt: str
    answer: type[Value]
    casting: Casting
    follow_up: str | None = None
    """What to say instead to an agent that still has the task's conversation."""
    memo: str = "reply"
    """Where the step notes the answer. One that asks several agents needs a place for each."""


@dataclass(frozen=True)
class Member:
    agent: Agent
    model: str | None

    @property
    def name(self) -> str:
        return self.agent.name + (f":{self.model}" if self.model != self.agent.model else "")


@dataclass
class Crew:
    agents: Mapping[str, Agent]
    config: Config
    limits: Limits
    redact: Redactor

    def members(self, run: Run, role: Role, casting: Casting | None = None) -> list[Member]:
        """Those that can play the role, in the order in which they are tried."""
        played_by = _played_by(role)
        named = (casting and casting.agent) or run.roles.get(played_by)
        found = self._installed(played_by, [named] if named else getattr(self.config.roles, played_by))
        for member in found:
            self._check(member.agent, run.settings.blocked_commands)
        first, *others = found  # A step's model is one agent's, and would mean nothing to those that take over.
        return [replace(first, model=(casting and casting.model) or first.model), *others]

    def check(self) -> list[str]:
        """Raises a Problem for a setting that an agent would ignore, and lists what is not installed yet."""
        missing = []
        of_repos = (each for repo in self.config.repos.values() for each in repo.blocked_commands)
        blocked = [*self.config.execution.blocked_commands, *of_repos]
        for name, agent in self.config.agents.items():
            if agent.allowed_tools and "allowed_tools" not in self.agents[name].enforces:
                raise Problem(f"`{name}` has no permission rules to which `allowed_tools` could add.")
        for role, names in self.config.roles:
            found = []
            try:
                found = [each.agent for each in self._installed(role, names)]
            except Problem as problem:
                missing.append(problem.text)
            for each in [self.agents[choice(name)[0]] for name in names] or found:
                self._check(each, blocked)
        return list(dict.fromkeys(missing))

    def _installed(self, role: str, names: Sequence[str]) -> list[Member]:
        chosen = [(self.agents.get(name), model) for name, model in map(choice, names or self.agents)]
        if found := [Member(agent, model or agent.model) for agent, model in chosen if agent and agent.installed]:
            return found if names else found[:1]
        if names:
            raise Problem(f"The {role}, `{names[0]}`, is not installed on the server. Check its `command` and PATH.")
        raise Problem("No coding agent is installed on the server. Install Claude Code, or add one under `[agents]`.")

    def _check(self, agent: Agent, blocked_commands: Sequence[str]) -> None:
        rules: dict[Rule, object] = {"blocked_commands": blocked_commands, "max_turns": self.config.budget.max_turns}
        if lacking := [rule for rule, value in rules.items() if value and rule not in agent.enforces]:
            raise Problem(f"`{agent.name}` cannot enforce `{lacking[0]}`. Remove that setting, or use another agent.")

    def finished(self, job: Job, memo: str = "reply") -> Reply | None:
        """The reply that this step was already given, if it was cut short after paying for it."""
        return Reply.model_validate(found) if (found := job.memo.get(memo)) else None

    async def call(self, job: Job, ask: Ask, workspace: Workspace) -> Reply:
        """Parks the step at a budget, a failed login, or the last agent's quota. None of those is an attempt."""
        members, detail = self.members(job.run, ask.role, ask.casting), ""
        for member in members:
            if member.name in await job.store.read(lambda tx: tx.ledger.spent_quotas()):
                continue
            reply = await self._converse(job, ask, member, workspace)
            if reply.ending == "login":
                raise Parked(messages.signed_out(member.agent.name, member.agent.login_help, reply.detail))
            if reply.ending != "quota":
                return reply
            await self._rest(job, member, reply)
            detail = reply.detail
            if _played_by(ask.role) == "coder" and not ask.prompt.endswith(TAKING_OVER):
                ask = replace(ask, prompt=ask.prompt + TAKING_OVER)

        resting = await job.store.read(lambda tx: tx.ledger.spent_quotas())
        until = min(resting.get(each.name, time.time()) for each in members)
        names, patient = [each.name for each in members], job.attempt.number < QUOTA_WAITS
        raise Parked(messages.out_of_quota(_played_by(ask.role), names, detail, until if patient else None))

    async def _rest(self, job: Job, member: Member, reply: Reply) -> None:
        now, usual = time.time(), self.config.execution.quota_seconds
        until = reply.resets_at or quota.resets_at(reply.detail, now) or now + usual
        if until <= now:  # The reset is late, or the clocks differ. Asking again at once would use up the waits.
            until = now + min(usual, OVERDUE_QUOTA_SECONDS)
        await job.store.write(lambda tx: tx.ledger.quota_spent(member.name, until))
        await job.log("quota", f"{member.name} has run out of quota.")

    async def _converse(self, job: Job, ask: Ask, member: Member, workspace: Workspace) -> Reply:
        run, name = job.run, member.agent.name
        images = await job.store.read(lambda tx: tx.records.images(run.id))
        schema, blocked = ask.answer.model_json_schema(), run.settings.blocked_commands
        brief = Brief(ask.role, run.id, ask.task_id, ask.prompt, schema, member.model, None, images, blocked)
        if ask.follow_up is not None:
            workspace = workspace.remembering(f"{ask.task_id} {name}")
            if session := await job.store.read(lambda tx: tx.ledger.session(run.id, ask.task_id, name)):
                unseen = [each for each in images if each.name not in session.get(SHOWN, ())]
                resumed = replace(brief, prompt=ask.follow_up, session=session, images=unseen)
                reply, began = await self._watched(job, resumed, member.agent, workspace, ask.memo)
                if reply.ending != "crashed" or began:  # Otherwise the conversation is gone, which is nobody's fault.
                    return reply
        return (await self._watched(job, brief, member.agent, workspace, ask.memo))[0]

    async def _watched(
        self, job: Job, brief: Brief, agent: Agent, workspace: Workspace, memo: str
    ) -> tuple[Reply, bool]:
        payer = Payer(job.run.id, job.run.repo, brief.task_id)
        self.redact.add(agent.secrets())
        brief = replace(brief, prompt=self.redact(brief.prompt))
        subscription = agent.subscription(brief.model)
        call = await job.store.write(
            lambda tx: self.limits.reached(tx, payer) or tx.ledger.begin_call(job.path, brief, agent.name, subscription)
        )
        if isinstance(call, Wait):
            raise Parked(call)

        watch, reply = Watch(job, payer, call, agent, brief, self.limits, self.redact), None
        try:
            reply = self._cleaned(await watch.over(agent.call(brief, workspace, watch)), agent)
        finally:
            await watch.close(reply, memo)
        if watch.pause and reply.ending != "answered":
            raise Parked(watch.pause)
        return reply, watch.began_work

    def _cleaned(self, reply: Reply, agent: Agent) -> Reply:
        self.redact.add(agent.secrets())
        detail = USAGE_LINE.sub("", reply.detail)
        changes = {"text": self.redact(reply.text), "detail": fit_log(self.redact(detail), 4000)}
        # With no answer at all, a notice may be on standard error.
        if reply.ending in ("answered", "crashed") and quota.is_notice(
            ONLY_USAGE.sub("", reply.text).strip() or detail
        ):
            changes["ending"] = "quota"
        return Reply.model_validate(storable(reply.plain() | changes))

    def failure(self, role: Role, reply: Reply) -> Failure | None:
        limits = self.config.execution
        how = {
            "crashed": "crashed",
            "stalled": f"was ended after {limits.stall_seconds:g} s of silence (`stall_seconds`)",
            "overran": f"was ended after {limits.agent_seconds:g} s of work (`agent_seconds`)",
        }.get(reply.ending)
        return Failure(summary=f"The {role} {how}.", detail=reply.detail, fixable=role != "reviewer") if how else None


def _played_by(role: Role) -> str:
    return "coder" if role == "resolver" else role
