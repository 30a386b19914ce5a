"""Any program that takes a prompt and prints an answer."""

from contextlib import suppress

from pydantic import ValidationError

from bot.adapters.agents.base import Call, CommandLine
from bot.adapters.agents.streams import converse
from bot.domain.agents import Reply, Usage
from bot.domain.values import Json
from bot.ports.workspaces import Program

OUT_OF_QUOTA = 75


class AnyProgram(CommandLine):
    @property
    def login_help(self) -> str:
        return f"Check `env` under `[agents.{self.name}]`."

    async def talk(self, call: Call) -> Reply:
        async def on_event(event: Json) -> None:
            if event.keys() == {"usage"}:
                with suppress(ValidationError):
                    await call.listener.spent(Usage.model_validate(event["usage"]))

        program = Program([self.executable, *self.config.args], stdin=call.brief.prompt.encode())
        ended = await converse(call.workspace, self.completed(call, program), call.listener, on_event)
        said = f"{ended.stdout[-20_000:]}\n{ended.stderr[-20_000:]}"
        if ended.status == 0:
            return Reply(ending="answered", text=ended.stdout, detail=said)
        ending = "quota" if ended.status == OUT_OF_QUOTA else "crashed"
        return Reply(ending=ending, detail=f"{said.strip()}\nExit status {ended.status}.")
