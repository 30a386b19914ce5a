"""The usage in each provider's responses, however they are cut into chunks."""

import json

import pytest

from bot.adapters.network.metering import Tally
from bot.domain.agents import Usage

USED = Usage(input_tokens=1000, cache_read_tokens=400, output_tokens=50, model="m")
WITH_WRITES = USED.model_copy(update={"cache_write_tokens": 100})
ANTHROPIC = {"input_tokens": 500, "cache_read_input_tokens": 400, "cache_creation_input_tokens": 100}
RESPONSES = {"input_tokens": 1000, "input_tokens_details": {"cached_tokens": 400}, "output_tokens": 50}
CHAT = {"prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 400}, "completion_tokens": 50}
GOOGLE = {"promptTokenCount": 1000, "cachedContentTokenCount": 400, "thoughtsTokenCount": 10}
STARTED = {"type": "message_start", "message": {"model": "m", "usage": ANTHROPIC | {"output_tokens": 1}}}


def stream(*events, end="\n\n"):
    return "".join(f"data: {each if isinstance(each, str) else json.dumps(each)}{end}" for each in events).encode()


def google(written):
    return {"modelVersion": "m", "usageMetadata": GOOGLE | {"candidatesTokenCount": written}}


CASES = {
    "anthropic": (stream(STARTED, {"usage": {"input_tokens": None, "output_tokens": 50}}), WITH_WRITES),
    "anthropic, cut short": (
        stream(STARTED) + b'data: {"usage": {"ou',
        WITH_WRITES.model_copy(update={"output_tokens": 1}),
    ),
    "anthropic, whole": ({"model": "m", "usage": ANTHROPIC | {"output_tokens": 50}}, WITH_WRITES),
    "responses": (stream({"response": {"usage": None}}, {"response": {"model": "m", "usage": RESPONSES}}), USED),
    "chat": (stream({"model": "m", "usage": None}, {"model": "m", "usage": CHAT}, "[DONE]"), USED),
    "google's running totals": (stream(google(5), google(40), end="\r\n\r\n"), USED),
    "google, as a list": ([google(5), google(40)], USED),
    "no last line break": (stream(google(40), end=""), USED),
    "text that looks like usage": (stream({"delta": {"text": json.dumps({"usage": RESPONSES})}}), None),
    "a tool's input that looks like usage": (stream({"content_block": {"input": {"usage": RESPONSES}}}), None),
    "a count of tokens": ({"input_tokens": 1000}, None),
    "not JSON": (b'data: <html>"usage"\n\n', None),
    "counts that are no numbers": ({"usage": {"input_tokens": "many", "output_tokens": -1}}, None),
}


@pytest.mark.parametrize("size", [1, 7, 10_000])
@pytest.mark.parametrize(("body", "usage"), CASES.values(), ids=CASES)
def test_the_usage_of_a_response(body, usage, size):
    tally = Tally(streamed=isinstance(body, bytes))
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    for start in range(0, len(body), size):
        tally.feed(body[start : start + size])
    assert tally.usage() == usage
