"""Any program that takes a prompt and prints an answer."""

from contextlib import suppress

from pydantic import ValidationError

from bot.adapters.agents.base import CommandLine, converse
from bot.domain.agents import Brief, Reply, Usage
from bot.domain.values import Json
from bot.ports.agents import Listener
from bot.ports.workspaces import Program, Workspace

OUT_OF_QUOTA = 75


class AnyProgram(CommandLine):
    @property
    def login_help(self) -> str:
        return f"Check `env` under `[agents.{self.name}]`."

    async def call(self, brief: Brief, workspace: Workspace, listener: Listener) -> Reply:
        async def on_event(event: Json) -> None:
            if event.keys() == {"usage"}:
                with suppress(ValidationError):
                    await listener.spent(Usage.model_validate(event["usage"]))

        program = Program([self.executable, *self.config.args], self.environment(brief), brief.prompt.encode())
        ended = await converse(workspace, program, listener, on_event)
        said = f"{ended.stdout[-20_000:]}\n{ended.stderr[-20_000:]}"
        if ended.status == 0:
            return Reply(ending="answered", text=ended.stdout, detail=said)
        ending = "quota" if ended.status == OUT_OF_QUOTA else "crashed"
        return Reply(ending=ending, detail=f"{said.strip()}\nExit status {ended.status}.")
