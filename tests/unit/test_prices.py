"""What tokens cost."""

import pytest

from bot.adapters.prices import PriceList
from bot.config.budget import Price
from bot.domain.agents import Usage

OWN = {
    "own": Price(input=2, output=10, cache_read=0.5),
    "cheap/own": Price(input=0, output=0),
    "gpt-5": Price(input=1, output=1),
}
CASES = {
    "from the library": ("claude-sonnet-4-5", {}, 0.45),
    "with its provider": ("anthropic/claude-sonnet-4-5", {}, 0.45),
    "with a provider that the library lacks": ("our-proxy/claude-sonnet-4-5", {}, 0.45),
    "cached tokens are part of the input": ("claude-sonnet-4-5", {"cache_read_tokens": 50_000}, 0.315),
    "more cached than read": ("claude-sonnet-4-5", {"cache_read_tokens": 900_000, "cache_write_tokens": 5}, 0.18),
    "an override": ("own", {}, 0.3),
    "an override under any provider": ("ollama/own", {}, 0.3),
    "an override for one provider, which may be free": ("cheap/own", {}, 0),
    "an override's cache prices": ("own", {"cache_read_tokens": 40_000, "cache_write_tokens": 10_000}, 0.24),
    "an override beats the library": ("gpt-5", {}, 0.11),
    "an unknown model": ("my-model", {}, None),
    "an alias": ("opus", {}, None),
    "half a name": ("anthropic/", {}, None),
    "no model": (None, {}, None),
}


def price(model, **more):
    return PriceList(OWN)(Usage(model=model, input_tokens=100_000, output_tokens=10_000, **more))


@pytest.mark.parametrize(("model", "more", "dollars"), CASES.values(), ids=CASES)
def test_the_price_of_some_tokens(model, more, dollars):
    assert price(model, **more) == pytest.approx(dollars)


@pytest.mark.parametrize(
    "model", ["openrouter/qwen/qwen3-coder", "qwen/qwen3-coder", "us.anthropic.claude-sonnet-4-5-20250929-v1:0"]
)
def test_a_resellers_name_has_a_price(model):
    assert 0 < price(model) < 1
