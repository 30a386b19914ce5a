"""What the scripted agents will do, and what they were asked."""

import asyncio
import json
import shlex
import shutil
import sys
import uuid
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Act:
    """One call. In order: waits for `until`, writes files, runs `sh`, says something, and exits."""

    write: dict = field(default_factory=dict)
    sh: str = ""
    say: object = ""
    exit: int = 0
    until: asyncio.Event | None = None

    def script(self):
        lines = [
            f'mkdir -p -- "$(dirname -- {shlex.quote(name)})"; printf %s {shlex.quote(text)} > {shlex.quote(name)}'
            for name, text in self.write.items()
        ]
        said = self.say if isinstance(self.say, str) else f"Here you are.\n```json\n{json.dumps(self.say)}\n```"
        return "\n".join([*lines, self.sh, f"printf '%s\\n' {shlex.quote(said)}", f"exit {self.exit}"])


def task(key, *depends_on, **more):
    usual = {"id": key, "title": f"Write part {key}", "description": f"Create {key}.txt."}
    return usual | {"acceptance": [f"{key}.txt exists"], "depends_on": depends_on, "files": [f"{key}.txt"]} | more


def plans(*tasks, summary="A small change.", questions=(), **more):
    return Act(say={"summary": summary, "questions": questions, "tasks": tasks}, **more)


def finding(message, severity="blocking", path="t1.txt", line=1):
    return {"severity": severity, "path": path, "line": line, "message": message}


def approves(*findings, **more):
    return Act(say={"verdict": "approve", "summary": "It does what the task says.", "findings": findings}, **more)


def rejects(message, **more):
    return Act(say={"verdict": "request_changes", "summary": "Not yet.", "findings": [finding(message)]}, **more)


def asks(question, **more):
    return Act(say={"status": "blocked", "question": question}, **more)


def hangs(**more):
    return Act(sh="sleep 600", **more)


@dataclass
class Call:
    agent: str
    prompt: str
    env: dict
    files: list
    alive: bool = True
    """Whether the agent, or anything that it started, still runs."""

    @property
    def role(self):
        return self.env["SHIPMATE_ROLE"]

    @property
    def task(self):
        return self.env["SHIPMATE_TASK_ID"]


class Agents:
    """Unscripted, the planner plans one task, a coder writes TASK.txt, and a reviewer approves."""

    def __init__(self):
        self.scripts, self._calls = {}, []

    def script(self, who, *acts):
        """`who` is `role`, `role:task` or `agent/role`. A task's calls take the acts in turn; the last repeats."""
        self.scripts[who] = (acts, len(self._calls))

    def calls(self, role=None, task=None):
        return [each for each in self._calls if role in (None, each.role) and task in (None, each.task)]

    def alive(self):
        return [each for each in self._calls if each.alive]

    def next_act(self, call):
        number = len(self.calls(call.role, call.task)) + 1
        usual = {"planner": plans(task("t1")), "reviewer": approves()}
        usual["coder"] = Act({f"{call.task}.txt": f"{call.task}, call {number}\n"})
        keys = (f"{call.agent}/{call.role}", f"{call.role}:{call.task}", call.role)
        acts, since = next(
            (self.scripts[key] for key in keys if key in self.scripts), ([usual.get(call.role, Act())], 0)
        )
        played = sum(
            (each.agent, each.role, each.task) == (call.agent, call.role, call.task) for each in self._calls[since:]
        )
        self._calls.append(call)
        return acts[min(played, len(acts) - 1)]


class Stage:
    """A folder that the sandbox can write to, with the agent's program and the socket on which it calls."""

    def __init__(self, folder):
        self.folder, self.scenes = folder, {}
        self.program = Path(shutil.copy(Path(__file__).with_name("scripted_agent.py"), folder))

    def agent(self, name):
        """Its table in `config.toml`."""
        python = shutil.which("python3", path="/usr/bin") or str(Path(sys.executable).resolve())
        return {"command": python, "args": ["-IS", str(self.program), name, str(self.folder / "socket")]}

    async def open(self):
        return await asyncio.start_unix_server(self._play, self.folder / "socket", limit=2**26)

    async def _play(self, reader, writer):
        if line := await reader.readline():
            facts = json.loads(line)
            agents, call = self.scenes[facts.pop("scene")], Call(**facts)
            ended = asyncio.ensure_future(_hung_up(reader))
            act = agents.next_act(call)
            if act.until:
                released = asyncio.ensure_future(act.until.wait())
                await asyncio.wait([ended, released], return_when=asyncio.FIRST_COMPLETED)
                released.cancel()
            if not ended.done():
                (script := self.folder / f"{uuid.uuid4()}.sh").write_text(act.script())
                writer.write(json.dumps(str(script)).encode() + b"\n")
            await ended
            call.alive = False
        writer.close()


async def _hung_up(reader):
    try:
        await reader.read()
    except ConnectionError:
        return
