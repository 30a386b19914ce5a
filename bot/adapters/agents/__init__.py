"""The coding agents' command lines."""

from collections.abc import Callable, Mapping

from bot.adapters.agents.acp import Acp
from bot.adapters.agents.claude import ClaudeCode
from bot.adapters.agents.codex import Codex
from bot.adapters.agents.gemini import Gemini
from bot.adapters.agents.opencode import OpenCode
from bot.adapters.agents.presets import Crush, OpenClaw
from bot.adapters.agents.program import AnyProgram
from bot.adapters.network.gateway import Gateway
from bot.config.agents import AgentConfig
from bot.ports.agents import Agent

KINDS: dict[str, Callable[[str, AgentConfig, Mapping[str, str], Gateway, bool], Agent]] = {
    "claude-code": ClaudeCode,
    "codex": Codex,
    "opencode": OpenCode,
    "gemini": Gemini,
    "crush": Crush,
    "openclaw": OpenClaw,
    "acp": Acp,
    "program": AnyProgram,
}
