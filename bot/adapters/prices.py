"""What tokens cost: the operator's prices, or else those that ship with genai-prices. Nothing is downloaded."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.config.budget import Price
from bot.domain.agents import Usage


@dataclass
class PriceList:
    overrides: Mapping[str, Price]

    def __call__(self, usage: Usage) -> float | None:
        if not usage.model:
            return None
        read = min(usage.cache_read_tokens, usage.input_tokens)
        written = min(usage.cache_write_tokens, usage.input_tokens - read)
        bare = usage.model.rpartition("/")[2]
        if price := self.overrides.get(usage.model) or self.overrides.get(bare):
            cached = ((read, price.cache_read), (written, price.cache_write))
            total = (usage.input_tokens - read - written) * price.input + usage.output_tokens * price.output
            return (total + sum(count * (price.input if each is None else each) for count, each in cached)) / 1e6

        import genai_prices  # It takes a third of a second, which most starts need not spend.

        counts = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            cache_read_tokens=read,
            cache_write_tokens=written,
            output_tokens=usage.output_tokens,
        )
        # A provider may have its own price for another's model. `maker/model` is how OpenRouter names them.
        provider, _, served = usage.model.partition("/")
        for model, seller in ((served, provider), (bare, None), (usage.model, "openrouter" if served else "aws")):
            with suppress(LookupError, ValueError):
                if model:
                    return float(genai_prices.calc_price(counts, model, provider_id=seller).total_price)
        return None
