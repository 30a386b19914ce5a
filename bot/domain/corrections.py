"""What was corrected in a run, in the corrector's own words. No agent is asked to sum it up."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bot.domain.findings import Judged, among
from bot.domain.interpreter import events
from bot.domain.lessons import Source
from bot.domain.plan import COMMENTS_TITLE, CONFIDENTIAL_TITLE
from bot.domain.progress import Flow, TaskState
from bot.domain.rows import Row, Status
from bot.domain.run import Standing, State
from bot.domain.values import Json
from bot.domain.visible import MARKDOWN, visible

FEWEST_WORDS = 4


def corrections(standing: Standing) -> list[tuple[Source, str]]:
    """People's first. An agent may repeat what it read, so a run that began with an outsider's text has none."""
    run = standing.run
    if not run.trusted or run.from_fork or not _concluded(standing) or _confidential(standing):
        return []
    sources: dict[Source, Iterator[str]] = {
        "feedback": (point for task in _feedback(standing) for point in points(task["description"])),
        "review": _findings(standing),
        "ci": _repairs(standing),
    }
    return [(source, text) for source, texts in sources.items() for text in dict.fromkeys(texts)]


def points(markdown: str) -> Iterator[str]:
    """Each paragraph and list item that says something by itself. Quotes and code may be anybody's."""
    # A review's comment follows its place on one line, where a quote would not be read as one.
    tokens = MARKDOWN.parse(visible(re.sub(r": (?=>|```|~~~)", ":\n\n", markdown)))
    quoted = 0
    for token in tokens:
        quoted += token.nesting if token.tag == "blockquote" else 0
        text = token.content if token.type == "inline" and not quoted else ""
        if len(text.split()) >= FEWEST_WORDS and not text.endswith((":", "replied: Do this.", COMMENTS_TITLE)):
            yield text


def _concluded(standing: Standing) -> bool:
    """Whether its pull request was merged, or a loop gave up."""
    run, last = standing.run, standing.progress.last
    if run.state not in (State.FAILED, State.AWAITING_FEEDBACK):
        return run.halt == "merged"
    failed = last.flow is Flow.FAILED and not last.called_off
    return failed or any(each.state is TaskState.FAILED for each in standing.tasks)


def _confidential(standing: Standing) -> bool:
    """Whether it was told something that its public repository must not show, as a later plan might."""
    run = standing.run
    return run.public and (run.confidential or any(each["title"] == CONFIDENTIAL_TITLE for each in _feedback(standing)))


def _feedback(standing: Standing) -> list[Json]:
    return [task for event in events(standing.rows) if event.uses == "feedback" for task in event.outputs["tasks"]]


def _findings(standing: Standing) -> Iterator[str]:
    """Those that sent the work back, until reviewers were shown a log from CI. What people were left with is theirs."""
    rows = standing.rows.values()
    left = [each for row in rows if row.uses == "findings" and row.outputs for each in _judged(row).findings]
    for row in takewhile(lambda row: not _is_repair(row), rows):
        if row.uses == "panel" and row.status is Status.FAILED:
            found = _judged(row).findings
            yield from (str(each) for each in found if each.severity == "blocking" and not among(each, left))
        elif row.failure:
            yield from row.failure.findings


def _repairs(standing: Standing) -> Iterator[str]:
    """The title names the checks. The log, which anything that ran may have written to, stays out."""
    for row in filter(_is_repair, standing.rows.values()):
        yield f'"{standing.run.title}" passed the gates, yet needed this round: {row.outputs["tasks"][0]["title"]}.'


def _is_repair(row: Row) -> bool:
    return row.uses == "triage" and bool(row.outputs.get("tasks"))


def _judged(row: Row) -> Judged:
    return Judged(**row.outputs["judged"])
