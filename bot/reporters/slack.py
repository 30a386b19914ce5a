"""Keeps a run's Slack thread in line with its state."""

from dataclasses import dataclass

from bot.config.slack import Slack
from bot.domain.ecosystems import Inferred
from bot.domain.fitting import headline
from bot.domain.plan import Plan
from bot.domain.redaction import Redactor
from bot.domain.rows import Status
from bot.domain.run import Run, Standing, State
from bot.messages import plans, status
from bot.messages.blocks import Mention, Message, Strong
from bot.messages.slack import Writer, buttons
from bot.ports.chat import ChatPost
from bot.reporters.courier import Courier
from bot.reporters.thread import notices_by_name
from bot.store.database import Tx
from bot.store.mail import Letter

ROOT = "slack/root"
"""The letter that is the top of a run's thread: our status, or with no body the person's own message."""
RESUMABLE = (State.PAUSED, State.STOPPED, State.FAILED)
MAX_REPLY_PAGES = 4  # A slash command can be answered five times.


def plan_key(run: Run, path: str, page: int = 0) -> str:
    return run.post_key(f"slack/{path}/{page}")


@dataclass
class SlackReporter:
    config: Slack
    courier: Courier
    redact: Redactor

    def __call__(self, tx: Tx, standing: Standing) -> None:
        run, writer = standing.run, self._writer(tx, standing.run)
        shown = [(Strong(headline(run.title, 120)), f" in {run.repo}"), *status.status(standing)]
        own = {key: each for key, each in self.config.channels.items() if each.repo.lower() == run.repo.lower()}
        for key in (key for key, each in own.items() if each.webhook_url and not run.state.working):
            post = ChatPost(kind="notification", text=writer.summary(shown[:2]), blocks=writer.pages(shown[:2])[0])
            self._put(tx, run.post_key(f"slack/{key}#{run.turn}"), key, post)

        root = tx.outbox.get(run.post_key(ROOT))
        channel = root.repo if root else next((key for key, each in own.items() if not each.webhook_url), None)
        tied = self.config.channels.get(channel or "")
        if not channel or not (run.public or (tied and tied.shows(run.repo))) or (not root and run.state.ended):
            return
        names = ["stop"] if run.state.working else ["resume"] if run.state in RESUMABLE else []
        post = ChatPost(text=writer.summary(shown[:2]), blocks=writer.pages(shown)[0] + buttons(run.id, names))
        if root and not root.body:
            post = post.model_copy(update={"thread": root.remote_id})
        key = run.post_key("slack/status" if post.thread else ROOT)
        self._put(tx, key, channel, post, urgent=not run.state.working, run_id=None if post.thread else run.id)
        if root and root.remote_id:
            self._plans(tx, standing, writer, root)
            self._notices(tx, standing, writer, root)

    def begin(self, tx: Tx, run_id: str, channel: str, thread: int | None) -> None:
        """Ties a new run to the thread that asked for it, or has it start one in that channel."""
        root = Letter(f"{run_id}/{ROOT}", "slack", channel, 0, "" if thread else "{}", run_id, remote_id=thread)
        tx.outbox.add(root)

    def try_again(self, tx: Tx, run_id: str) -> None:
        """A thread that Slack refused may be possible by now."""
        if (root := tx.outbox.get(f"{run_id}/{ROOT}")) and root.tries and not root.remote_id and root.due_at is None:
            self.courier.again(tx, root.key)

    def reply(self, tx: Tx, key: str, channel: str, where: ChatPost, message: Message, run: Run | None = None) -> None:
        writer = self._writer(tx, run)
        if len(pages := writer.pages(message)) > MAX_REPLY_PAGES:
            pages = [*pages[: MAX_REPLY_PAGES - 1], *writer.pages(["The rest is too long for Slack."])]
        for number, blocks in enumerate(pages):
            post = where.model_copy(update={"text": writer.summary(message), "blocks": blocks})
            self._put(tx, f"{key}/{number}", channel, post)

    def react(self, tx: Tx, key: str, channel: str, message: int) -> None:
        self._put(tx, key, channel, ChatPost(kind="reaction", thread=message))

    def _plans(self, tx: Tx, standing: Standing, writer: Writer, root: Letter) -> None:
        """Only the last two can have changed: the latest, and the one whose buttons it took over."""
        run = standing.run
        for revision, (row, wait) in list(enumerate(standing.plans, 1))[-2:]:
            approved, waits = bool(row.outputs.get("approved")), row.status is Status.WAITING and not run.halt
            if not (approved or waits or tx.outbox.get(plan_key(run, row.path))):
                continue
            guessed = Inferred(**found) if (found := wait.data["guessed"]) else None
            *body, next_step = plans.plan(run, Plan(**wait.data["plan"]), guessed, revision, approved=approved)
            pages = writer.pages(body)
            if waits:
                pages[-1] += writer.pages([next_step])[0] + buttons(run.id, ["build", "reject"], revision)
            for number, blocks in enumerate(pages):
                post = ChatPost(text=writer.summary(body), blocks=blocks, thread=root.remote_id)
                self._put(tx, plan_key(run, row.path, number), root.repo, post)

    def _notices(self, tx: Tx, standing: Standing, writer: Writer, root: Letter) -> None:
        run, news = standing.run, list(notices_by_name(standing))
        if run.state is State.AWAITING_FEEDBACK:  # An edit notifies nobody.
            news.insert(0, (f"delivered/{run.pr}", [status.headline(standing), Mention(run.requester.login)]))
        for name, message in news:
            if not tx.outbox.get(f"{(key := run.post_key(f'slack/{name}'))}/0"):
                self.reply(tx, key, root.repo, ChatPost(thread=root.remote_id), message, run)

    def _writer(self, tx: Tx, run: Run | None) -> Writer:
        listed = {login.lower(): member for member, login in self.config.users.items()}
        web_url = run.web_url if run else None
        return Writer(self.redact, web_url, lambda name: listed.get(name.lower()) or tx.access.member(name))

    def _put(
        self, tx: Tx, key: str, channel: str, post: ChatPost, *, urgent: bool = True, run_id: str | None = None
    ) -> None:
        self.courier.put(tx, Letter(key, "slack", channel, 0, post.model_dump_json(), run_id, due_at=0), urgent)
