"""The client's side of one turn in the Agent Client Protocol."""

import asyncio
import base64
import json
from typing import Any, cast

import acp
from acp import schema
from acp.client.connection import ClientSideConnection
from pydantic import ValidationError

from bot.adapters.agents.base import Call, failure
from bot.adapters.agents.streams import Output
from bot.domain.agents import Image, Reply, Usage
from bot.domain.values import Json, Problem, faults, nearest

AUTH_REQUIRED = -32000
READING = ("read", "search", "think")


class Wire:
    """The SDK's transport, over streams that the listener hears."""

    def __init__(self, stdin: asyncio.StreamWriter, stdout: Output) -> None:
        self._stdin, self._events = stdin, stdout.events()

    async def send(self, message: Json) -> None:
        self._stdin.write(json.dumps(message).encode() + b"\n")
        await self._stdin.drain()

    async def receive(self) -> Json | None:
        return await anext(self._events, None)

    async def close(self) -> None:
        self._stdin.close()


class Conversation:
    """We offer no files and no terminal: the agent uses its own, in the sandbox."""

    def __init__(self, call: Call, stdin: asyncio.StreamWriter, stdout: Output, told_model: bool) -> None:
        self._told_model = told_model
        self._call, self._brief, self._listener = call, call.brief, call.listener
        self._agent = ClientSideConnection(cast(acp.Client, self), Wire(stdin, stdout))
        self._session: Json = dict(call.brief.session or {})
        self._answer, self._prompted, self._resumable = "", False, False

    async def hold(self) -> Reply:
        try:
            async with self._agent:
                stopped = await self._turn()
        except acp.RequestError as error:
            said = f"{error} {json.dumps(error.data) if error.data else ''}"
            reply = failure(said)
            signed_out = error.code == AUTH_REQUIRED and reply.ending == "crashed"
            return Reply(ending="login", detail=said) if signed_out else reply
        except ValidationError as error:
            return Reply(ending="crashed", detail=f"Its answer is not in the protocol: {faults(error)}")
        self._listener.said(self._answer)
        if stopped != "end_turn":
            return Reply(ending="crashed", detail=f"{self._answer}\nIt stopped with `{stopped}`.")
        return Reply(ending="answered", text=self._answer, detail=self._answer)

    async def _turn(self) -> str:
        can = (await self._agent.initialize(acp.PROTOCOL_VERSION)).agent_capabilities or schema.AgentCapabilities()
        cwd, self._resumable = self._call.workspace.where("workspace"), bool(can.load_session)
        opened: schema.LoadSessionResponse | schema.NewSessionResponse
        if self._session:
            opened = await self._agent.load_session(cwd, self._session["id"])
        else:
            opened = await self._agent.new_session(cwd)
            self._session["id"] = opened.session_id
        self._note()
        await self._choose_model(opened.config_options or [])

        prompt: list[Any] = [schema.TextContentBlock(type="text", text=self._call.prompt_naming_images)]
        if can.prompt_capabilities and can.prompt_capabilities.image:
            prompt = [schema.TextContentBlock(type="text", text=self._brief.prompt), *map(_image, self._brief.images)]
        self._prompted = True
        return (await self._agent.prompt(self._session["id"], prompt)).stop_reason

    async def _choose_model(self, options: list[Any]) -> None:
        """An agent that offers no choice here has to be told by `{model}` in its arguments."""
        option = next((each for each in options if each.category == "model"), None)
        if not (model := self._brief.model) or (option and option.current_value == model) or self._told_model:
            return
        if not option:
            raise Problem("This ACP agent offers no choice of model. Pass it with `{model}` in `args`, or name none.")
        offered = [each.value for group in option.options for each in getattr(group, "options", [group])]
        if model not in offered:
            raise Problem(f"This ACP agent has no model `{model}`. The nearest is `{nearest(model, offered, 0)}`.")
        await self._agent.set_config_option(option.id, self._session["id"], model)

    async def session_update(self, session_id: str, update: Any, **_: Any) -> None:
        if not self._prompted:  # A session that is loaded is first played back.
            return
        match update:
            case schema.AgentMessageChunk(content=schema.TextContentBlock(text=text)):
                self._answer += text
            case schema.ToolCallStart():
                self._listener.said(self._answer)
                self._answer = ""
                self._listener.turned(update.title, update.raw_input if isinstance(update.raw_input, dict) else {})
            case schema.UsageUpdate():
                await self._spent(update)

    async def _spent(self, update: schema.UsageUpdate) -> None:
        """Both reports run on over the session. A gateway has seen the same, and more of a call that was cut short."""
        totals: dict[str, float] = {}
        if update.cost and update.cost.currency == "USD":
            totals["cost_usd"] = update.cost.amount
        if used := update.cumulative_usage:
            totals |= {"input_tokens": used.input_tokens or 0, "output_tokens": used.output_tokens or 0}
            totals |= {"cache_read_tokens": used.cached_read_tokens or 0}
        new = {name: more for name, total in totals.items() if (more := total - self._session.get(name, 0)) > 0}
        self._session |= totals
        self._note()
        if new and not self._call.gateway:
            await self._listener.spent(Usage.model_validate(new))

    async def request_permission(
        self, session_id: str, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **_: Any
    ) -> schema.RequestPermissionResponse:
        wanted = "allow" if self._brief.writes or tool_call.kind in READING else "reject"
        for kind in (f"{wanted}_once", f"{wanted}_always"):
            if option := next((each for each in options if each.kind == kind), None):
                chosen = schema.AllowedOutcome(outcome="selected", option_id=option.option_id)
                return schema.RequestPermissionResponse(outcome=chosen)
        return schema.RequestPermissionResponse(outcome=schema.DeniedOutcome(outcome="cancelled"))

    def _note(self) -> None:
        if self._resumable:
            self._listener.resumable(dict(self._session))


def _image(image: Image) -> schema.ImageContentBlock:
    return schema.ImageContentBlock(
        type="image", data=base64.b64encode(image.data).decode(), mime_type=image.media_type
    )
