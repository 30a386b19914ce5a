"""One repository's turn at polling: what is new since its cursor goes the way of a webhook."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from gidgethub.sansio import Event

from bot.commands.dispatch import Dispatch
from bot.commands.parsing import find_commands
from bot.commands.table import LABELS
from bot.domain.polling import LEEWAY_SECONDS, POLLED
from bot.domain.requests import PullChanged, Request, Thread
from bot.ports.activity import Feed, Happening
from bot.store.database import Tx
from handlers.github.events import translate

OVERLAP_SECONDS = 120  # GitHub's lists may show a thing some time after it happened.
OLDEST_SECONDS = 3 * 86400  # As long as GitHub keeps a webhook that failed.
SAVE_SECONDS = 60
LABEL_KEY = "label-"


@dataclass
class Reader:
    feed: Feed
    dispatch: Dispatch
    unknown_at: float
    """The last time, on the monotonic clock, that this repository was not yet ours. Nothing before it is obeyed."""
    _seen: set[tuple[str, int]] = field(default_factory=set)
    _pulls: dict[int, Hashable] = field(default_factory=dict)

    async def read(self) -> None:
        store, (repo, now) = self.dispatch.store, await self.feed.begin()
        names = f"polling/{repo.lower()}/first", f"polling/{repo.lower()}/cursor"
        first, cursor = await store.read(lambda tx: [tx.records.checkpoint(each) for each in names])
        if not first:
            first = start = float(int(now - (time.monotonic() - self.unknown_at)))
            await store.write(lambda tx: tx.records.set_checkpoint(names[0], start))

        # The lists are read one after another, so what happens meanwhile waits for the next turn to keep its order.
        since = max(first, (cursor or 0) - OVERLAP_SECONDS, now - OLDEST_SECONDS)
        recent = [each for each in await self.feed.since(since) if each.at < now]
        new = [each for each in recent if (each.event, each.id) not in self._seen]
        for each in new:
            if _may_be_a_command(each):
                await self._pass_on(each)
            self._seen.add((each.event, each.id))
        self._seen &= {(each.event, each.id) for each in recent}

        def save(tx: Tx) -> None:
            for name in (names[1], POLLED):
                tx.records.set_checkpoint(name, now)

        if new or now - (cursor or 0) > SAVE_SECONDS:
            await store.write(save)
        await self._watch_pulls(repo)

    async def _pass_on(self, happening: Happening) -> None:
        if not (detail := await self.feed.detail(happening)):
            return
        if happening.event == "issues" and "pull_request" in detail.payload["issue"]:
            return  # A pull request's label is another webhook, which means nothing to us.
        found = translate(Event(detail.payload, event=happening.event, delivery_id=f"{LABEL_KEY}{happening.id}"), None)
        if not found or not isinstance(request := found[1], Request):
            return
        if happening.event == "issues" and await self._came_by_webhook(request, happening.at):
            return
        subject = request.subject.model_copy(update={"edited": detail.subject_edited})
        late = {"typed_at": happening.at, "edited": detail.edited, "subject": subject}
        await self.dispatch.receive(found[0], request.model_copy(update=late))

    async def _came_by_webhook(self, label: Request, at: float) -> bool:
        """A label's webhook does not name its event, so no key can be the same at both doors."""
        alike = await self.dispatch.store.read(lambda tx: tx.inbox.alike(label, at - LEEWAY_SECONDS))
        return any(not key.startswith(LABEL_KEY) for key in alike)

    async def _watch_pulls(self, repo: str) -> None:
        """A change is only a hint to look again, so one too many after a restart does no harm."""
        numbers = await self.dispatch.store.read(lambda tx: tx.runs.open_pull_numbers(repo))
        self._pulls = {number: state for number, state in self._pulls.items() if number in numbers}
        for number in numbers:
            if (state := await self.feed.pull_state(number)) != self._pulls.get(number):
                thread = Thread(repo=repo, number=number)
                await self.dispatch.receive(f"pull-{thread}-{time.time_ns()}", PullChanged(thread=thread))
                self._pulls[number] = state


def _may_be_a_command(happening: Happening) -> bool:
    """Spares the requests for its detail. What it means is for `translate` to say."""
    payload = happening.payload
    labelled = payload.get("label", {}).get("name", "").lower() in LABELS or payload["action"] == "closed"
    objects = payload.get("review", {}).get("state") == "changes_requested"
    return payload["sender"]["type"] != "Bot" and (labelled or objects or bool(find_commands(happening.text)))
