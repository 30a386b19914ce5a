"""A scripted turn in each provider's format, with the tools of whichever agent is asking."""

import json
import re
import shlex
import time
from dataclasses import dataclass

INPUT, CACHED, OUTPUT = 1000, 400, 50
"""The tokens of every answer. The cached ones are part of the input."""
HOUR = 3600


@dataclass
class Says:
    what: str | dict
    """A dict is a structured answer."""

    @property
    def text(self):
        return self.what if isinstance(self.what, str) else json.dumps(self.what)


@dataclass
class Runs:
    command: str


@dataclass
class Reads:
    path: str


@dataclass
class Writes:
    path: str
    content: str


def tool_call(turn, tools):
    """The tool's name and input, or None for plain text. An agent is known by the tool with which it reads."""
    if isinstance(turn, Says):
        return ("StructuredOutput", turn.what) if "StructuredOutput" in tools and isinstance(turn.what, dict) else None
    dialects = {
        "Read": ("Bash", "Write", "file_path"),
        "read_file": ("run_shell_command", "write_file", "file_path"),
        "read": ("exec", "write", "path") if "exec" in tools else ("bash", "write", "filePath"),
        "view": ("bash", "write", "file_path"),
    }
    if not (read := next((each for each in dialects if each in tools), None)):
        return "exec_command", {"cmd": _as_command(turn), "login": False}
    shell, write, path = dialects[read]
    if isinstance(turn, Runs):
        return shell, {"command": turn.command, "description": "Run a command"}
    return (read, {path: turn.path}) if isinstance(turn, Reads) else (write, {path: turn.path, "content": turn.content})


def _as_command(turn):
    if isinstance(turn, Writes):
        added = "".join(f"+{line}\n" for line in turn.content.splitlines())
        return f"apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {turn.path}\n{added}*** End Patch\nEOF"
    return turn.command if isinstance(turn, Runs) else f"cat {shlex.quote(turn.path)}"


class Api:
    def __init__(self, path, body):
        self.path, self.body, self.streams = path, body, body.get("stream", False)

    def fault(self):
        """Why the provider would reject this request."""


class Anthropic(Api):
    PATH = re.compile("/messages$")

    @property
    def tools(self):
        return [each["name"] for each in self.body.get("tools", ())]

    def events(self, turn, key):
        if call := tool_call(turn, self.tools):
            block = {"type": "tool_use", "id": f"toolu_{key}", "name": call[0], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn.text}
        usage = {"input_tokens": INPUT - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": 1}
        message = {"id": f"msg_{key}", "type": "message", "role": "assistant", "model": self.body["model"]}
        stop = {"stop_reason": "tool_use" if call else "end_turn", "stop_sequence": None}
        return [
            {"type": "message_start", "message": message | {"content": [], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": {"output_tokens": OUTPUT}},
            {"type": "message_stop"},
        ]

    def whole(self, events):
        start, block, delta, _, end, _ = events
        said = delta["delta"]
        filled = {"text": said["text"]} if "text" in said else {"input": json.loads(said["partial_json"])}
        usage = start["message"]["usage"] | end["usage"]
        return start["message"] | end["delta"] | {"content": [block["content_block"] | filled], "usage": usage}

    def refusal(self, why):
        status, kind, message = {
            "key": (401, "authentication_error", "invalid x-api-key"),
            "credit": (400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
            "allowance": (429, "rate_limit_error", "This request would exceed your account's rate limit."),
            "overload": (529, "overloaded_error", "Overloaded"),
        }[why]
        limit = {"status": "rejected", "reset": str(int(time.time()) + HOUR), "representative-claim": "five_hour"}
        headers = {f"anthropic-ratelimit-unified-{name}": value for name, value in limit.items()}
        headers = headers | {"retry-after": str(HOUR)} if why == "allowance" else {}
        return status, {"type": "error", "error": {"type": kind, "message": message}}, headers


class OpenAI(Api):
    PATH = re.compile("/responses$")

    @property
    def tools(self):
        """Codex's newer models get theirs as an item of the input."""
        holders = [self.body, *(each for each in self.body["input"] if each.get("type") == "additional_tools")]
        listed = [tool for holder in holders for tool in holder.get("tools") or ()]
        return [each.get("name") for tool in listed for each in tool.get("tools", [tool])]

    def fault(self):
        form = self.body.get("text", {}).get("format", {})
        return next(_not_strict(form["schema"]), None) if form.get("strict") else None

    def events(self, turn, key):
        item, deltas = {"id": f"item_{key}", "status": "completed"}, []
        if not (call := tool_call(turn, self.tools)):
            content = [{"type": "output_text", "text": turn.text, "annotations": []}]
            item |= {"type": "message", "role": "assistant", "content": content}
            deltas = [{"type": "response.output_text.delta", "item_id": item["id"], "delta": turn.text}]
        elif call[0] not in self.tools and "exec" in self.tools:  # Tools are then called from JavaScript.
            code = f"text(await tools.{call[0]}({json.dumps(call[1])}))"
            item |= {"type": "custom_tool_call", "call_id": f"call_{key}", "name": "exec", "input": code}
        else:
            item |= {"type": "function_call", "call_id": f"call_{key}", "name": call[0]}
            item |= {"arguments": json.dumps(call[1])}
        response = {"id": f"resp_{key}", "model": self.body["model"], "created_at": int(time.time())}
        usage = {"input_tokens": INPUT, "input_tokens_details": {"cached_tokens": CACHED}, "output_tokens": OUTPUT}
        usage |= {"output_tokens_details": {"reasoning_tokens": 10}, "total_tokens": INPUT + OUTPUT}
        return [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.added", "output_index": 0, "item": item | {"content": []}},
            *deltas,
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": response | {"output": [item], "usage": usage}},
        ]

    def whole(self, events):
        return events[-1]["response"]

    def refusal(self, why):
        status, kind, message = {
            "key": (401, "invalid_api_key", "Incorrect API key provided."),
            "credit": (429, "insufficient_quota", "You exceeded your current quota, please check your plan."),
            "allowance": (429, "usage_limit_reached", "The usage limit has been reached"),
            "overload": (503, "server_error", "The engine is currently overloaded, please try again later."),
        }[why]
        more = {"plan_type": "plus", "resets_at": int(time.time()) + HOUR} if why == "allowance" else {}
        return status, {"error": {"type": kind, "code": kind, "message": message} | more}, {}


def _not_strict(schema):
    """What OpenAI's structured outputs do not take."""
    if schema.get("type") == "object":
        if schema.get("additionalProperties") is not False:
            yield "'additionalProperties' is required to be supplied and to be false."
        if set(schema.get("required", ())) != set(schema["properties"]):
            yield "'required' is required to include every key in properties."
    if "default" in schema or ("$ref" in schema and len(schema) > 1):
        yield "'default' is not permitted, and $ref cannot have keywords."
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    for each in [*inner, *([schema["items"]] if "items" in schema else [])]:
        yield from _not_strict(each)


class Google(Api):
    """With a login, requests and responses come wrapped, at `/v1internal`."""

    PATH = re.compile(":(streamG|g)enerateContent$")

    def __init__(self, path, body):
        super().__init__(path, body.get("request", body))
        self.streams, self.model = "stream" in path, body.get("model") or re.search(r"([^/]+):", path)[1]

    @property
    def tools(self):
        return [each["name"] for tool in self.body.get("tools", ()) for each in tool.get("functionDeclarations", ())]

    def events(self, turn, key):
        call = tool_call(turn, self.tools)
        part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": turn.text}
        usage = {"promptTokenCount": INPUT, "cachedContentTokenCount": CACHED, "totalTokenCount": INPUT + OUTPUT}
        usage |= {"candidatesTokenCount": OUTPUT - 10, "thoughtsTokenCount": 10}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        event = {"candidates": [candidate], "usageMetadata": usage, "modelVersion": self.model, "responseId": key}
        return [{"response": event} if "v1internal" in self.path else event]

    def whole(self, events):
        return events[0]

    def refusal(self, why):
        status, kind, message = {
            "key": (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
            "credit": (429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan."),
            "allowance": (
                429,
                "RESOURCE_EXHAUSTED",
                "You have exhausted your capacity on this model. Your quota will reset after 1h0m0s.",
            ),
            "overload": (503, "UNAVAILABLE", "The model is overloaded. Please try again later."),
        }[why]
        info = {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "domain": "cloudcode-pa.googleapis.com"}
        details = [info | {"reason": "QUOTA_EXHAUSTED"}] if why == "allowance" else []
        return status, {"error": {"code": status, "status": kind, "message": message, "details": details}}, {}
