"""Crush and OpenClaw: programs like any other, whose command lines are written here."""

import json
from abc import abstractmethod
from dataclasses import replace

from bot.adapters.agents.base import Call
from bot.adapters.agents.program import AnyProgram
from bot.adapters.agents.providers import EVERY_VARIABLE, PROVIDERS, Provider
from bot.ports.workspaces import Program


class Preset(AnyProgram):
    """Its model is `PROVIDER/MODEL`, and the provider says which key goes behind the gateway."""

    inherits = EVERY_VARIABLE

    @property
    def login_help(self) -> str:
        return f"Set the key of its model's provider in `env` under `[agents.{self.name}]`."

    def provider(self, model: str | None) -> Provider | None:
        return PROVIDERS.get((model or "").partition("/")[0])

    def program(self, call: Call) -> Program:
        program = self.usual(call, model := self.model_with_provider(call), model.partition("/")[0])
        argv = [self.executable, *program.argv, *self.config.trailing]
        return replace(program, argv=argv, stdin=call.brief.prompt.encode())

    @abstractmethod
    def usual(self, call: Call, model: str, provider: str) -> Program: ...


class Crush(Preset):
    def provider(self, model: str | None) -> Provider | None:
        return super().provider(model and model.replace("gemini/", "google/", 1))

    def usual(self, call: Call, model: str, provider: str) -> Program:
        state, way = call.workspace.where("state"), call.gateway
        settings = {"providers": {provider: {"base_url": way.url, "api_key": way.key}}} if way else {}
        return Program(
            ["run", "--quiet", "--data-dir", f"{state}/data", "--model", model, "--small-model", model],
            {"CRUSH_GLOBAL_CONFIG": state, "CRUSH_DISABLE_METRICS": "1", "CRUSH_DISABLE_PROVIDER_AUTO_UPDATE": "1"},
            files={"state/crush.json": json.dumps(settings).encode()},
            hidden=("crush.json", ".crush.json", "crushrc", ".crushrc", ".crush"),
        )


class OpenClaw(Preset):
    APIS = {
        "anthropic": ("anthropic-messages", ""),
        "openai": ("openai-responses", ""),
        "google": ("google-generative-ai", "/v1beta"),
        "openrouter": ("openai-completions", ""),
    }

    def usual(self, call: Call, model: str, provider: str) -> Program:
        providers = {}
        if way := call.gateway:
            api, version = self.APIS[provider]
            providers[provider] = {"baseUrl": way.url + version, "apiKey": way.key, "api": api, "models": []}
        config = call.workspace.where("state/openclaw.json")
        return Program(
            # Its own deadline is ten minutes. Ours is the one that counts.
            ["agent", "exec", "--message-file", "-", "--model", model, "--config", config, "--timeout", "86400"],
            files={"state/openclaw.json": json.dumps({"models": {"providers": providers}}).encode()},
            hidden=(".openclaw",),
        )
