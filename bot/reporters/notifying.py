"""Tells the operator's `notify_command` of each state that a run is seen in."""

from dataclasses import dataclass

from pydantic import RootModel

from bot.domain.fitting import headline
from bot.domain.redaction import Redactor
from bot.domain.run import Standing
from bot.messages import status
from bot.messages.text import plain_text
from bot.reporters.courier import Courier
from bot.store.database import Tx

Facts = RootModel[dict[str, str]]


@dataclass
class NotifyReporter:
    courier: Courier
    redact: Redactor

    def __call__(self, tx: Tx, standing: Standing) -> None:
        run = standing.run
        title, said = (
            plain_text([each], self.redact) for each in (headline(run.title, 120), status.headline(standing))
        )
        facts = {"run_id": run.id, "state": run.state.value, "repo": run.repo, "title": title}
        # It starts with the id, so that no program takes it for an option.
        facts["message"] = f"{run.id} ({title}): {said}"
        self.courier.send(tx, run.post_key(f"notify#{run.turn}"), "notify", run.thread(), Facts(facts))
