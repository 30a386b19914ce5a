"""Slack's Web API, as the carrier of letters."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from tenacity import retry, retry_if_exception_type, wait_exponential

from bot.config.slack import Slack
from bot.domain.values import Json, Problem, Unavailable
from bot.ports.chat import ChatPost
from bot.store.mail import Letter

PASSING = ("ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout")
RECENT = 200


def _ts(moment: int | None) -> str | None:
    return f"{moment // 10**6}.{moment % 10**6:06}" if moment else None


class SlackApi:
    def __init__(self, config: Slack, session: aiohttp.ClientSession) -> None:
        self._config, self._session, self._own_id = config, session, ""
        token = config.bot_token.get_secret_value() if config.bot_token else None
        # Its usual handler would repeat a post whose answer was lost.
        handlers = [AsyncRateLimitErrorRetryHandler(max_retry_count=3)]
        self._api = AsyncWebClient(token, f"{config.api_url}/", session=session, retry_handlers=[*handlers])

    @retry(retry=retry_if_exception_type(Unavailable), wait=wait_exponential(max=60))
    async def own_id(self) -> str:
        if not self._own_id:
            with _asking():
                self._own_id = (await self._api.auth_test())["user_id"]
        return self._own_id

    async def carry(self, letter: Letter) -> int | None:
        post, channel = ChatPost.model_validate_json(letter.body), letter.repo
        content: Json = {"text": post.text, "blocks": post.blocks}
        with _asking():
            match post.kind:
                case "message":
                    return await self._put(letter, _ts(post.thread), content)
                case "reaction":
                    await self._api.reactions_add(channel=channel, timestamp=_ts(post.thread) or "", name="eyes")
                case "whisper":
                    await self._api.chat_postEphemeral(
                        channel=channel, user=post.to, thread_ts=_ts(post.thread), **content
                    )
                case "response":
                    await self._hook(post.to, content)
                case "notification" if (tied := self._config.channels.get(channel)) and tied.webhook_url:
                    await self._hook(tied.webhook_url.get_secret_value(), content)
        return None

    async def _put(self, letter: Letter, thread: str | None, content: Json) -> int:
        content |= {"metadata": {"event_type": "shipmate_post", "event_payload": {"key": letter.key}}}
        if ts := _ts(letter.remote_id) or (await self._find(letter, thread) if letter.tries else None):
            await self._api.chat_update(channel=letter.repo, ts=ts, **content)
        else:
            ts = (
                await self._api.chat_postMessage(channel=letter.repo, thread_ts=thread, unfurl_links=False, **content)
            )["ts"]
        return int(str(ts).replace(".", ""))

    async def _find(self, letter: Letter, thread: str | None) -> str | None:
        """Where Slack will not let us look, a post twice is better than none."""
        options: Json = {"channel": letter.repo, "include_all_metadata": True, "limit": RECENT}
        try:
            with _asking():
                if thread:
                    pages = await self._api.conversations_replies(ts=thread, **options)
                    messages = [each async for page in pages for each in page["messages"]]
                else:
                    messages = (await self._api.conversations_history(**options))["messages"]
        except Unavailable:
            raise
        except Problem:
            return None
        ours = (each for each in messages if each.get("metadata", {}).get("event_payload") == {"key": letter.key})
        return next((each["ts"] for each in ours), None)

    async def _hook(self, url: str, content: Json) -> None:
        async with self._session.post(url, json=content, allow_redirects=False) as reply:
            if reply.status != 200:
                kind = Unavailable if reply.status == 429 or reply.status >= 500 else Problem
                raise kind(f"Slack answered {reply.status}: {(await reply.text())[:200]}")


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unavailable(f"Slack did not answer ({type(error).__name__}).") from None
    except SlackApiError as error:
        data = getattr(error.response, "data", None)  # An outage's page is not JSON.
        said = (isinstance(data, dict) and data.get("error")) or "service_unavailable"
        if said != "already_reacted":
            raise (Unavailable if said in PASSING else Problem)(f"Slack said `{said}`.") from None
