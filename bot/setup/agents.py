"""One tiny call of each role's agent, in the sandbox, on an empty repository."""

import asyncio
import json
import subprocess
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from bot.config.agents import choice
from bot.domain import answers, quota
from bot.domain.agents import Brief, Reply, Role, Usage
from bot.domain.fitting import fit_log
from bot.domain.plan import Plan
from bot.domain.run import Run
from bot.domain.values import Json, Problem, Value
from bot.setup.findings import Finding, failed
from bot.setup.scratch import Scratch
from bot.setup.trial_runs import trial_run
from bot.steps.briefing import latest_base
from bot.steps.crew import Member

SECONDS = 120
MOST_USD = 1.0
TASK = {"id": "t1", "title": "Nothing", "description": "Nothing.", "acceptance": ["Nothing changes."]}
ANSWERS: dict[Role, tuple[type[Value], Json]] = {
    "reviewer": (answers.Review, {"verdict": "approve", "summary": "Ready.", "findings": []}),
    "planner": (Plan, {"summary": "Ready.", "questions": [], "tasks": [TASK | {"depends_on": [], "files": []}]}),
    "coder": (answers.Report, {"status": "done", "summary": "Ready."}),
}
"""An agent with several roles is tried once, in the first of these."""


class Till:
    """A listener that only counts what is spent."""

    def __init__(self) -> None:
        self._meters: defaultdict[str, float] = defaultdict(float)

    @property
    def usd(self) -> float:
        return max(self._meters.values(), default=0)

    @property
    def may_spend(self) -> bool:
        return self.usd < MOST_USD

    async def spent(self, usage: Usage, meter: str = "agent") -> None:
        self._meters[meter] += usage.cost_usd or 0

    def alive(self) -> None: ...

    def heard(self, stream: str, lines: str) -> None: ...

    def said(self, message: str) -> None: ...

    def turned(self, tool: str, arguments: Json) -> None: ...

    def resumable(self, session: Json) -> None: ...


async def check(trial: Scratch, environ: Mapping[str, str]) -> AsyncIterator[Finding]:
    crew = trial.kit.crew
    run = await trial_run(trial, _empty_repository(trial.folder / "empty", environ))
    cast: dict[str, tuple[Member, list[Role]]] = {}
    faults = dict.fromkeys(crew.check())
    for role in ANSWERS:
        try:
            members = crew.members(run, role)
        except Problem as problem:
            faults[problem.text] = None
            continue
        for member in members:
            cast.setdefault(member.name, (member, []))[1].append(role)
        for name, _ in map(choice, getattr(trial.config.roles, role)):
            if not crew.agents[name].installed:
                faults[f"`{name}`, in `roles.{role}`, is not installed. Check its `command` and PATH."] = None
    for fault in faults:
        yield Finding("FAIL", "agents", fault)
    if cast:
        yield Finding("note", "agents", "Calling each one, which costs a little. `--no-agents` skips this.")
    for member, roles in cast.values():
        try:
            yield Finding(
                "ok", member.name, f"Answers as {', '.join(roles)}.{await _call(trial, run, member, roles[0])}"
            )
        except Problem as problem:
            yield failed(member.name, problem)


def _empty_repository(folder: Path, environ: Mapping[str, str]) -> str:
    env = {"PATH": environ.get("PATH", ""), "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
    git = ["git", "-C", str(folder), "-c", "user.name=Shipmate", "-c", "user.email=shipmate@localhost"]
    folder.mkdir()
    for words in (["init", "-b", "main"], ["commit", "--allow-empty", "-m", "Begin"]):
        if (done := subprocess.run([*git, *words], env=env, capture_output=True, text=True)).returncode:
            raise Problem(f"git cannot make a repository in `{folder}`.", done.stderr)
    return str(folder)


async def _call(trial: Scratch, run: Run, member: Member, role: Role) -> str:
    """What it cost, as a sentence, if the agent says."""
    (kind, example), till = ANSWERS[role], Till()
    prompt = f"This only checks that you can be reached. Read and change nothing. Answer:\n{json.dumps(example)}\n"
    schema, blocked = kind.model_json_schema(), run.settings.blocked_commands
    brief = Brief(role, run.id, "", prompt, schema, member.model, blocked_commands=blocked)
    base = await latest_base(run, trial.kit.histories(run))
    workspace = await trial.kit.workspaces.open(run, member.name, base, base, "write" if brief.writes else "read")
    seconds = min(SECONDS, trial.config.execution.agent_seconds)
    try:
        reply = await asyncio.wait_for(member.agent.call(brief, workspace, till), seconds)
    except TimeoutError:
        raise Problem(f"No answer in {seconds:g} s. Check that its model's host is in its `allow_hosts`.") from None
    finally:
        trial.redact.add(member.agent.secrets())
    _require_answer(member, reply)
    try:
        if not brief.writes:  # A coder's answer is optional.
            answers.read(kind, reply.text)
    except answers.Unreadable as why:
        text = f"It ran, but gave no {role}'s answer: {why}. Check its `args` and `output_from`, and its login."
        raise Problem(text, fit_log(reply.text or reply.detail, 2000)) from None
    return f" That cost ${till.usd:.4f}." if till.usd else ""


def _require_answer(member: Member, reply: Reply) -> None:
    detail = fit_log(reply.detail or reply.text, 2000)
    if reply.ending == "login":
        raise Problem(f"It is not signed in. {member.agent.login_help}", detail)
    if reply.ending == "quota" or quota.is_notice(reply.text.strip() or reply.detail):
        raise Problem("Its quota has run out. Wait for it, or list a second agent for its roles.", detail)
    if reply.ending != "answered":
        raise Problem(f"It failed in the sandbox. {member.agent.login_help}", detail)
