"""A Slack workspace, which reaches the server by signed requests, or over a WebSocket if the server has opened one."""

import hmac
import itertools
import json
import time
from urllib.parse import urlencode

from aiohttp import web

from tests.kit.server import eventually

SECRET, TOKEN, APP_TOKEN = "signing-secret", "xoxb-made-up-token", "xapp-made-up-token"
PAGE = 2


def read(message):
    """As a person reads it."""

    def text(part):
        if "elements" in part:
            return ("\n" if part["type"] == "rich_text" else "").join(map(text, part["elements"]))
        shown = {"user": "@{user_id}", "link": "{text} ({url})", "button": "[{action_id}]"}
        assert part["type"] != "text" or part["text"], "Slack refuses an empty text"
        return shown.get(part["type"], "{text}").format_map(part)

    return "\n".join(map(text, message.get("blocks", ())))


class Workspace:
    def __init__(self, server):
        self.server, self.url, self.socket = server, None, None
        self.messages, self.private, self.hooked, self.reactions, self.acknowledged = [], [], [], [], set()
        self.invited, self.faults = True, {}
        """By method, what its next calls meet: `down`, `limited`, or `lost`, for an answer after the deed."""
        self._clock, self.app = itertools.count(), web.Application()
        self.app.router.add_route("*", "/api/{method}", self._api)
        self.app.router.add_post("/{list:private|hooked}", self._hook)
        self.app.router.add_get("/socket", self._socket)

    async def _api(self, request):
        method = request.match_info["method"]
        body = await request.json() if request.content_type == "application/json" else await request.post()
        fault = self.faults[method].pop(0) if self.faults.get(method) else None
        if fault == "limited":
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": "0"})
        if method == "chat.postMessage" and not self.invited:
            return web.json_response({"ok": False, "error": "not_in_channel"})
        wanted = APP_TOKEN if method == "apps.connections.open" else TOKEN
        assert request.headers["Authorization"] == f"Bearer {wanted}"
        answer = fault == "down" or {"ok": True} | self._answer(method, {**request.query, **body})
        down = web.Response(status=503, text="<html>Down</html>", content_type="text/html")
        return down if fault else web.json_response(answer)

    def _answer(self, method, given):
        if method.startswith("chat.") and (len(read(given)) > 4000 or not given["blocks"]):
            return {"ok": False, "error": "msg_too_long"}
        match method:
            case "auth.test":
                return {"user_id": "UBOT"}
            case "apps.connections.open":
                return {"url": f"{self.url}/socket"}
            case "chat.postMessage":
                return {"ts": self._add(given | {"bot_id": "BBOT"})["ts"]}
            case "chat.update":
                next(each for each in self.messages if each["ts"] == given["ts"]).update(given)
            case "chat.postEphemeral":
                self.private.append(given)
            case "reactions.add":
                self.reactions.append(given["timestamp"])
            case "conversations.history":
                return {"messages": [each for each in reversed(self.messages) if not each.get("thread_ts")]}
            case "conversations.replies":
                found = [each for each in self.messages if given["ts"] in (each["ts"], each.get("thread_ts"))]
                end = int(given.get("cursor", 0)) + PAGE
                more = {"next_cursor": str(end) if end < len(found) else ""}
                return {"messages": found[end - PAGE : end], "response_metadata": more}
            case _:
                return {"ok": False, "error": "unknown_method"}
        return {}

    async def _hook(self, request):
        getattr(self, request.match_info["list"]).append(await request.json())
        return web.Response(text="ok")

    async def _socket(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"type": "hello"})
        self.socket = socket
        async for message in socket:
            self.acknowledged.add(message.json()["envelope_id"])
        return socket

    def _add(self, message):
        self.messages.append(message | {"ts": f"{time.time():.6f}"})
        return self.messages[-1]

    async def send(self, kind, payload, secret=SECRET):
        """The status of the server's answer."""
        if self.socket:
            await self.socket.send_json(
                {"type": kind, "envelope_id": (key := str(next(self._clock))), "payload": payload}
            )
            await eventually("an acknowledgement", lambda: key in self.acknowledged)
            return 200
        form = {"slash_commands": payload, "interactive": {"payload": json.dumps(payload)}}.get(kind)
        raw, now = urlencode(form) if form else json.dumps(payload), str(int(time.time()))
        headers = {
            "Content-Type": "application/x-www-form-urlencoded" if form else "application/json",
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": "v0=" + hmac.new(secret.encode(), f"v0:{now}:{raw}".encode(), "sha256").hexdigest(),
        }
        async with self.server.session.post(f"{self.server.url}/webhooks/slack", data=raw, headers=headers) as reply:
            return reply.status

    async def say(self, text, thread=None, by="UMAINTAINER", channel="C1", **more):
        """A mention comes as two events, and each of them comes twice."""
        text = text.replace("@shipmate", "<@UBOT>")
        message = self._add({"user": by, "channel": channel, "text": text} | ({"thread_ts": thread} if thread else {}))
        for kind in 2 * (["message"] + ["app_mention"] * ("<@UBOT>" in text)):
            event = {"type": "event_callback", "team_id": "T1", "event": message | {"type": kind} | more}
            assert await self.send("events_api", event) == 200
        return message["ts"]

    async def command(self, text, by="UMAINTAINER", channel="C1"):
        """What its sender alone is then shown."""
        before, form = len(self.private), {"command": "/shipmate", "text": text, "user_id": by, "channel_id": channel}
        form |= {"team_id": "T1", "trigger_id": str(next(self._clock)), "response_url": f"{self.url}/private"}
        assert await self.send("slash_commands", form) == 200
        return read((await eventually(f"an answer to {text}", lambda: self.private[before:]))[0])

    async def press(self, message, name, by="UMAINTAINER"):
        button = next(each for each in message["blocks"][-1]["elements"] if each["action_id"] == name)
        payload = {
            "type": "block_actions",
            "trigger_id": str(next(self._clock)),
            "user": {"id": by},
            "team": {"id": "T1"},
        }
        payload |= {"channel": {"id": message["channel"]}, "message": message, "actions": [button | {"block_id": "b"}]}
        assert await self.send("interactive", payload) == 200

    def said(self, text=""):
        return [each for each in self.messages if "bot_id" in each and text in read(each)]

    async def hears(self, text, times=1):
        """The bot's latest message that holds it."""
        await eventually(lambda: f"{text!r} in {[*map(read, self.said())]}", lambda: len(self.said(text)) >= times)
        return self.said(text)[-1]
