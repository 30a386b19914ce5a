"""Any program that takes a prompt and gives an answer."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from bot.adapters.agents.base import Call, CommandLine
from bot.adapters.agents.providers import PROVIDERS
from bot.adapters.agents.streams import converse
from bot.config.agents import PLACEHOLDER
from bot.domain.agents import Reply, Usage
from bot.domain.values import Json, Problem
from bot.ports.workspaces import Program

OUT_OF_QUOTA = 75
LONGEST_ARGUMENT = 2**17 - 1
"""Linux's limit, in bytes."""
PROMPT, ANSWER = "state/prompt.md", "state/answer.txt"


class Custom(CommandLine):
    """An agent whose command line the operator wrote."""

    @property
    def login_help(self) -> str:
        return f"Check `env` under `[agents.{self.name}]`."

    def as_written(self, call: Call, more: Mapping[str, str]) -> Program:
        """With its placeholders filled in one pass, so that none is looked for in a prompt."""
        if self.config.api and not call.gateway:
            keys = " or ".join(f"`{each}`" for each in PROVIDERS[self.config.api].keys)
            raise Problem(f"`agents.{self.name}.api` needs {keys}, in that agent's `env` or the server's.")
        values = {"model": call.brief.model or "", "api_url": call.gateway.url if call.gateway else "", **more}

        def filled(text: str) -> str:
            return PLACEHOLDER.sub(lambda found: values[found[1]], text)

        env = {name: filled(value) for name, value in self.config.env.items() if PLACEHOLDER.search(value)}
        return Program([self.executable, *map(filled, self.config.args)], env)


class AnyProgram(Custom):
    def program(self, call: Call) -> Program:
        config, where, prompt = self.config, call.workspace.where, call.brief.prompt
        values = {"prompt": prompt.replace("\0", ""), "prompt_file": where(PROMPT), "output_file": where(ANSWER)}
        program = self.as_written(call, values)
        argv, files = list(program.argv), call.images
        env = {**program.env, "SHIPMATE_IMAGES": ":".join(map(where, call.images))}
        if config.prompt_via == "file":
            files[PROMPT], env["SHIPMATE_PROMPT_FILE"] = prompt.encode(), where(PROMPT)
        if config.output_from == "file":
            files[ANSWER], env["SHIPMATE_OUTPUT_FILE"] = b"", where(ANSWER)  # Emptied of the last round's.
        if (needed := {"arg": "prompt", "file": "prompt_file"}.get(config.prompt_via)) and (
            needed not in config.placeholders
        ):
            argv.append(values[needed])
        if (size := max(len(each.encode()) for each in [*argv, *env.values()])) > LONGEST_ARGUMENT:
            raise Problem(
                f"The prompt for `{self.name}` is {size:,} bytes, and an argument holds {LONGEST_ARGUMENT:,}. "
                f'Set `prompt_via` to "stdin" or "file" under `[agents.{self.name}]`.'
            )
        stdin = prompt.encode() if config.prompt_via == "stdin" else b""
        return replace(program, argv=argv, env=env, stdin=stdin, files=files)

    async def talk(self, call: Call) -> Reply:
        async def on_event(event: Json) -> None:
            if event.keys() == {"usage"} and isinstance(event["usage"], dict):
                known = {key: value for key, value in event["usage"].items() if value is not None}
                with suppress(ValidationError):
                    await call.listener.spent(Usage.model_validate(known))

        ended = await converse(call.workspace, self.completed(call, self.program(call)), call.listener, on_event)
        said = f"{ended.stdout[-20_000:]}\n{ended.stderr[-20_000:]}"
        if ended.status == 0:
            answer = await call.workspace.read(ANSWER) if self.config.output_from == "file" else ended.stdout
            return Reply(ending="answered", text=answer, detail=said)
        ending = "quota" if ended.status == OUT_OF_QUOTA else "crashed"
        return Reply(ending=ending, detail=f"{said.strip()}\nExit status {ended.status}.")
