"""Keeps a run's pull request in line with its state: a check on each pushed commit, reviews, and replies."""

from dataclasses import dataclass

from bot.domain.evidence import Delivered
from bot.domain.findings import Raised
from bot.domain.fitting import clip
from bot.domain.interpreter import events
from bot.domain.redaction import Redactor
from bot.domain.rows import Row
from bot.domain.run import Run, Standing
from bot.domain.values import Json
from bot.messages import checks, notices, reviews
from bot.messages.markdown import markdown
from bot.ports.forge import CheckPost, InlinePost, ReviewPost
from bot.reporters.courier import Courier, Reply
from bot.store.database import Tx

AFRESH = ("recheck", "review")
MAX_SUMMARY = 16_000  # A check's limit is 65,535 bytes, and a character may take four.


@dataclass
class PullReporter:
    courier: Courier
    redact: Redactor
    with_checks: bool
    """Only an App can make check runs."""

    def __call__(self, tx: Tx, standing: Standing) -> None:
        run, rows = standing.run, standing.rows.values()
        for row in rows:
            if (review := row.outputs.get("review")) and not tx.outbox.get(key := run.post_key(row.path)):
                self.courier.send(tx, key, "review", run.thread(review["pr"]), self._review(run, review))
        published = [
            row for row in rows if row.uses == "publish" and row.outputs.get("pr") and "delivered" in row.outputs
        ]
        if self.with_checks:
            self._keep_checks(tx, standing, published)
        for event in events(standing.rows):
            self._answer_threads(tx, run, event, published)
            if event.uses == "recheck" and (red := _failure_of_gates(standing, event)):
                self.courier.post(tx, run.post_key(red.path), run.thread(run.pr), notices.recheck_failed(red))

    def _keep_checks(self, tx: Tx, standing: Standing, published: list[Row]) -> None:
        """A re-run or a review gets a check run of its own: GitHub neither reopens one nor replaces its annotations."""
        run, afresh = standing.run, tuple(f"{each.path}/" for each in events(standing.rows) if each.uses in AFRESH)
        editions: list[Row] = []
        for row in published:
            if not editions or row.outputs["pushed"] != editions[-1].outputs["pushed"] or row.path.startswith(afresh):
                editions.append(row)
        newest = {row.outputs["pushed"]: row.outputs["delivered"] for row in published}
        # Only the last two can have changed: the latest, and the one whose buttons it took over.
        for row in editions[-2:]:
            delivered = Delivered(**newest[row.outputs["pushed"]])
            key, pr = run.post_key(f"check/{row.path}"), row.outputs["pr"]
            post = self._check(standing, delivered, pr, latest=row is editions[-1])
            shown = tx.outbox.get(key)
            urgent = (
                not run.state.working or not shown or CheckPost.model_validate_json(shown.body).buttons != post.buttons
            )
            self.courier.send(tx, key, "check", run.thread(pr), post, urgent=urgent)

    def _answer_threads(self, tx: Tx, run: Run, event: Row, published: list[Row]) -> None:
        """With the first push that holds the review's task, which after a failure is a later round's."""
        for top in event.outputs.get("threads", ()):
            key, task = run.post_key(f"{event.path}/{top}"), event.outputs["tasks"][0]["id"]
            pushed = next((row.outputs["pushed"] for row in published if task in row.outputs["shipped"]), None)
            if pushed and not tx.outbox.get(key):
                reply = Reply(to=top, body=markdown(reviews.addressed(pushed), self.redact))
                self.courier.send(tx, key, "reply", run.thread(event.outputs["on"]), reply)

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


def _failure_of_gates(standing: Standing, event: Row) -> Row | None:
    own = (row for path, row in standing.rows.items() if path.startswith(f"{event.path}/"))
    return next((row for row in own if row.uses == "gates" and row.failure and "evidence" in row.outputs), None)
