"""Downloading the images that people attached to an issue or a comment."""

import re
from collections.abc import Sequence
from contextlib import suppress
from html.parser import HTMLParser

import aiohttp
from yarl import URL

from bot.adapters.github.client import Client
from bot.domain.agents import MAX_IMAGE_BYTES, MAX_IMAGES, Image
from bot.domain.requests import Post, Thread

RENDERED = "application/vnd.github.full+json"
POSTS = {
    "issue": "/repos/{+repo}/issues/{number}",
    "comment": "/repos/{+repo}/issues/comments/{id}",
    "review": "/repos/{+repo}/pulls/{number}/reviews/{id}",
    "review_comment": "/repos/{+repo}/pulls/comments/{id}",
}
SIZE = re.compile(r"\s*\+?(\d+(?:\.\d+)?)")
SMALLEST = 10  # Pixels, or per cent.


class _Sources(HTMLParser):
    """The images that a reader sees. One that is shrunk to a dot, or that a `<source>` replaces, is not among them."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._replaced = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._replaced |= tag == "source"
        sizes = [SIZE.match(given.get(name, "")) for name in ("width", "height")]
        shrunk = any(size and float(size[1]) < SMALLEST for size in sizes)
        if tag == "img" and given.get("src") and not (shrunk or self._replaced):
            self.found.append(given["src"])

    def handle_endtag(self, tag: str) -> None:
        self._replaced &= tag not in ("picture", "video")


class Images:
    """An attachment's own address needs a browser's session. GitHub's rendering of the text has a signed one."""

    def __init__(self, client: Client, session: aiohttp.ClientSession, web_url: str) -> None:
        self._client, self._session, self._web = client, session, URL(web_url)

    async def shown_in(self, thread: Thread, posts: Sequence[tuple[Post, str]]) -> list[Image]:
        images: dict[str, Image] = {}
        for post, body in [each for each in posts if re.search(r"!\[|<img\b", each[1], re.IGNORECASE)][-MAX_IMAGES:]:
            url = POSTS[post.kind]
            rendered = await self._client.get(thread.repo, url, accept=RENDERED, number=thread.number, id=post.id)
            sources = _Sources()
            sources.feed(rendered.get("body_html") or "" if rendered["body"] == body else "")
            for source in sources.found[:MAX_IMAGES]:
                if image := await self._download(source):
                    images[image.name] = image
        return list(images.values())

    async def _download(self, source: str) -> Image | None:
        """With no token, and only from GitHub, which relays other sites' images itself."""
        with suppress(aiohttp.ClientError, TimeoutError, ValueError):
            url, own = URL(source, encoded=True), self._web
            hosted = url.scheme == "https" and (url.host or "").endswith((".githubusercontent.com", f".{own.host}"))
            if not hosted and url.origin() != own.origin():
                return None
            async with self._session.get(url, allow_redirects=False) as reply:
                data = b""
                while len(data) <= MAX_IMAGE_BYTES and (chunk := await reply.content.read(2**20)):
                    data += chunk
            return Image.of(data)
        return None
