"""The labels that stand for commands."""

from collections.abc import Sequence

from bot.adapters.github.client import Client
from bot.ports.forge import Label


class GitHubLabels:
    _client: Client

    async def ensure_labels(self, repo: str, labels: Sequence[Label]) -> None:
        for label in labels:
            if not await self._client.find(repo, "/repos/{+repo}/labels/{name}", name=label.name):
                await self._client.write("post", repo, "/repos/{+repo}/labels", label.plain())
