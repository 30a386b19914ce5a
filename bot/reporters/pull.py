"""Keeps a run's pull request in line with its state: a check on each pushed commit, reviews, and replies."""

from dataclasses import dataclass

from bot.domain.evidence import Delivered
from bot.domain.findings import Raised
from bot.domain.fitting import clip
from bot.domain.progress import Flow
from bot.domain.redaction import Redactor
from bot.domain.run import Run, Standing
from bot.domain.values import Json
from bot.messages import checks, reviews
from bot.messages.markdown import markdown
from bot.ports.forge import CheckPost, InlinePost, ReviewPost
from bot.reporters.courier import Courier, Reply
from bot.store.database import Tx

MAX_SUMMARY = 16_000  # A check's limit is 65,535 bytes, and a character may take four.


@dataclass
class PullReporter:
    courier: Courier
    redact: Redactor

    def __call__(self, tx: Tx, standing: Standing) -> None:
        run = standing.run
        published = {}
        for row in standing.rows.values():
            if row.uses == "publish" and (found := row.outputs.get("delivered")):
                published[found["evidence"]["commit"]] = found, row.outputs["pr"]
            if (review := row.outputs.get("review")) and not tx.outbox.get(key := run.post_key(row.path)):
                self.courier.send(tx, key, "review", run.thread(review["pr"]), self._review(run, review))
        # Only the last two can have changed: the latest, and the one whose buttons it took over.
        for commit, (found, pr) in list(published.items())[-2:]:
            post = self._check(standing, Delivered(**found), pr, latest=commit == list(published)[-1])
            self.courier.send(
                tx, run.post_key(f"check/{commit}"), "check", run.thread(pr), post, urgent=not run.state.working
            )
        for event, result in standing.progress.handled:
            for top in event.outputs.get("threads", ()) if result.flow is Flow.PASSED else ():
                reply = Reply(to=top, body=markdown(reviews.addressed(result.scope["pushed"]), self.redact))
                self.courier.send(
                    tx, run.post_key(f"{event.path}/{top}"), "reply", run.thread(event.outputs["on"]), reply
                )

    def _review(self, run: Run, review: Json) -> ReviewPost:
        inline = [
            InlinePost(path=each["path"], line=each["line"], body=markdown(reviews.inline(Raised(**each)), self.redact))
            for each in review["inline"]
        ]
        flat: Json = review | {"inline": [], "elsewhere": review["inline"] + review["elsewhere"]}
        body, whole = (
            markdown(reviews.summary(each, fixable=not run.from_fork), self.redact) for each in (review, flat)
        )
        return ReviewPost(commit=review["commit"], body=body, inline=inline, flat=whole)

    def _check(self, standing: Standing, delivered: Delivered, pr: int, *, latest: bool) -> CheckPost:
        view = checks.check(standing, delivered, latest=latest)
        annotations = [
            {"path": each.path, "start_line": max(each.line or 1, 1), "end_line": max(each.line or 1, 1)}
            | {"annotation_level": "failure" if each.severity == "blocking" else "notice"}
            | {"title": clip(", ".join(each.by), 200), "message": self.redact(each.message) or each.severity}
            for each in delivered.findings
            if each.path
        ]
        buttons = [
            {"identifier": name, "label": checks.BUTTONS[name][0], "description": checks.BUTTONS[name][1]}
            for name in view.buttons
        ]
        return CheckPost(
            commit=delivered.evidence.commit,
            pr=pr,
            conclusion=view.conclusion,
            title=view.title,
            summary=markdown(view.summary, self.redact, MAX_SUMMARY),
            buttons=buttons,
            annotations=annotations,
        )
