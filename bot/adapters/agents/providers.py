"""The models' providers whose keys the gateway can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.adapters.network.gateway import ModelApi


@dataclass(frozen=True)
class Provider:
    keys: Sequence[str]
    """The variables that may hold its key. The first that is set counts."""
    address: str
    """The variable that may hold another address for it."""
    url: str

    def api(self, variables: Mapping[str, str]) -> ModelApi | None:
        key = next(filter(None, map(variables.get, self.keys)), None)
        return ModelApi(variables.get(self.address) or self.url, key) if key else None

    @property
    def variables(self) -> tuple[str, ...]:
        return (*self.keys, self.address)


ANTHROPIC = Provider(("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"), "ANTHROPIC_BASE_URL", "https://api.anthropic.com")
OPENAI = Provider(("CODEX_API_KEY", "OPENAI_API_KEY"), "OPENAI_BASE_URL", "https://api.openai.com/v1")
GOOGLE = Provider(
    ("GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"),
    "GOOGLE_GEMINI_BASE_URL",
    "https://generativelanguage.googleapis.com",
)
OPENROUTER = Provider(("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1")
PROVIDERS = {"anthropic": ANTHROPIC, "openai": OPENAI, "google": GOOGLE, "openrouter": OPENROUTER}
EVERY_VARIABLE = tuple(name for each in PROVIDERS.values() for name in each.variables)
