"""Asking GitHub again for the deliveries that failed, which it never retries by itself."""

import time
from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from bot.adapters.github.app import App
from bot.adapters.github.transport import Refused
from bot.domain.polling import LEEWAY_SECONDS
from bot.domain.values import Json

KEPT_SECONDS = 3 * 86400
OVERLAP_SECONDS = 600
MOST_TRIES = 4
HOPELESS = (400, 413)  # The server read it, and would refuse it again.
# The others only say "look again", which the server does anyway.
COMMANDS = {
    ("installation", "created"),
    ("installation_repositories", "added"),
    ("issues", "labeled"),
    ("issue_comment", "created"),
    ("pull_request_review", "submitted"),
    ("pull_request_review_comment", "created"),
    ("check_run", "requested_action"),
    ("check_run", "rerequested"),
    ("check_suite", "rerequested"),
}


class Redelivery:
    def __init__(self, app: App) -> None:
        self._app = app

    async def __call__(self, since: float, polled: float) -> None:
        """Oldest first, so that commands keep their order. `since` is when this last ran to its end."""
        horizon = max(since - OVERLAP_SECONDS, time.time() - KEPT_SECONDS)
        tries: defaultdict[str, list[Json]] = defaultdict(list)
        listed = await self._app.deliveries(
            lambda each: datetime.fromisoformat(each["delivered_at"]).timestamp() >= horizon
        )
        for each in reversed(listed):
            # Polling has obeyed the labels of its time, under keys that their webhooks do not have.
            heard = (
                each["action"] == "labeled"
                and datetime.fromisoformat(each["delivered_at"]).timestamp() < polled + LEEWAY_SECONDS
            )
            if (each["event"], each["action"]) in COMMANDS and not heard:
                tries[each["guid"]].append(each)
        for made in tries.values():
            answered = any(200 <= each["status_code"] < 300 or each["status_code"] in HOPELESS for each in made)
            if len(made) < MOST_TRIES and not answered:
                with suppress(Refused):
                    await self._app.redeliver(made[-1]["id"])
