"""Routes that show runs."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from aiohttp import web

from bot.domain.ecosystems import Inferred
from bot.domain.plan import Plan
from bot.domain.redaction import Redactor
from bot.domain.run import Standing, State
from bot.messages import budget, plans, status
from bot.messages.text import harmless, plain_text
from bot.reporters.thread import current_notices
from bot.store.database import Tx
from handlers.api import shapes
from handlers.api.routing import Asked, Missing, Route

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 10
# What agents, setup and gates print is for those who could have started them.
FOR_VIEWERS = ("state", "started", "ended", "medic", "quota")


def line(tx: Tx, run_id: str) -> shapes.RunLine:
    if not (found := tx.runs.summaries(run_id)):
        raise Missing("`id`: there is no such run.")
    return shapes.RunLine(**found[0])


async def _list(asked: Asked) -> shapes.Runs:
    query = asked.given
    run_id, _, moment = (query.before or "").partition("@")

    def read(tx: Tx) -> shapes.Runs:
        found = tx.runs.page(query.state, query.repo, (float(moment), run_id) if moment else None, query.limit + 1)
        after = "{id}@{created_at!r}".format_map(found[-2]) if len(found) > query.limit else None
        return shapes.Runs(runs=[shapes.RunLine(**each) for each in found[: query.limit]], next=after)

    return await asked.services.store.read(read)


async def _one(asked: Asked) -> shapes.RunLine:
    run_id = await asked.run_id()
    return await asked.services.store.read(lambda tx: line(tx, run_id))


async def _report(asked: Asked) -> shapes.Report:
    run_id, redact = await asked.run_id(), asked.services.redact

    def read(tx: Tx) -> shapes.Report:
        standing = tx.runs.standing(run := tx.runs.get(run_id))
        delivered = run.state in (State.AWAITING_FEEDBACK, State.DONE)
        questions = [] if run.halt else [wait for _, wait in standing.waiting("question")]
        return shapes.Report(
            status=plain_text([status.headline(standing)], redact),
            notices=[plain_text(each, redact) for each in current_notices(standing)],
            complete=delivered and not standing.partial and not standing.undelivered,
            plan=_plan(standing, redact),
            questions=[shapes.Question(task=each.data["task"], text=harmless(each.text)) for each in questions],
            activity=_activity(tx, standing),
            cost=budget.cost(run.model_copy(update={"public": False}), standing.spent),
            pr_url=f"{run.web_url}/pull/{run.pr}" if run.pr and run.web_url else None,
            base_branch=run.base_branch,
            last_event=tx.records.last_event(run_id),
        )

    return await asked.services.store.read(read)


def _plan(standing: Standing, redact: Redactor) -> shapes.PlanShown | None:
    if not standing.plans:
        return None
    row, wait = standing.plans[-1]
    plan, guessed = Plan(**wait.data["plan"]), wait.data["guessed"]
    text = plain_text([*plans.contents(plan, {}), *plans.inferred(guessed and Inferred(**guessed))], redact)
    return shapes.PlanShown(
        revision=len(standing.plans), approved=bool(row.outputs.get("approved")), text=text, **dict(plan)
    )


def _activity(tx: Tx, standing: Standing) -> dict[str, shapes.Activity]:
    times, costs, found = tx.steps.times(standing.run.id), tx.records.costs_by_task(standing.run.id), {}
    for each in standing.tasks:
        own = [span for path, span in times.items() if each.path and path.startswith(f"{each.path}/")]
        doing, began = status.doing(standing, each), min((start for start, _ in own), default=None)
        ended = time.time() if doing else max((end or start for start, end in own), default=0)
        seconds = None if began is None else round(ended - began, 1)
        found[each.task.id] = shapes.Activity(
            doing=doing, started_at=began, seconds=seconds, cost_usd=costs.get(each.task.id)
        )
    return found


def _events(asked: Asked, run_id: str, after: int, tx: Tx) -> list[shapes.Event]:
    kinds = None if asked.caller.may("operator") else FOR_VIEWERS
    found = tx.records.events(run_id, after, asked.given.step, kinds, asked.given.limit)
    return [shapes.Event(**each | {"text": harmless(each["text"])}) for each in found]


async def _log(asked: Asked) -> shapes.Events | web.StreamResponse:
    run_id, request, store = await asked.run_id(), asked.request, asked.services.store
    after = asked.header("Last-Event-ID", shapes.Serial) or asked.given.after
    if "text/event-stream" not in request.headers.get("Accept", ""):
        return shapes.Events(events=await store.read(partial(_events, asked, run_id, after)))

    headers = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    stream = web.StreamResponse(headers=headers)
    with asked.services.throttle.streaming(asked.caller.name), suppress(ConnectionError):
        await stream.prepare(request)
        beat = time.monotonic()
        while request.transport and not request.transport.is_closing():
            found = await store.read(partial(_events, asked, run_id, after))
            silent = time.monotonic() > beat + HEARTBEAT_SECONDS
            if (found or silent) and not await asked.still_valid():
                break
            for each in found:
                await stream.write(f"id: {each.id}\nevent: {each.kind}\ndata: {each.model_dump_json()}\n\n".encode())
                after = each.id
            if silent:
                if not await store.read(lambda tx: tx.runs.summaries(run_id)):
                    break
                await stream.write(b":\n\n")
                beat = time.monotonic()
            await asyncio.sleep(0 if found else POLL_SECONDS)
    return stream


async def _calls(asked: Asked) -> shapes.AgentCalls:
    run_id, query = await asked.run_id(), asked.given
    found = await asked.services.store.read(
        lambda tx: tx.records.calls(run_id, query.after, query.step, min(query.limit, 50))
    )
    return shapes.AgentCalls.model_validate({"calls": found})


ROUTES = [
    Route("GET", "/runs", "Lists runs, newest first.", "viewer", _list, shapes.RunsQuery, shapes.Runs),
    Route("GET", "/runs/{id}", "Shows a run.", "viewer", _one, None, shapes.RunLine),
    Route(
        "GET",
        "/runs/{id}/report",
        "Shows its plan, its progress and what it needs.",
        "viewer",
        _report,
        None,
        shapes.Report,
    ),
    Route(
        "GET",
        "/runs/{id}/events",
        "Its log, oldest first. With `Accept: text/event-stream` it goes on as server-sent events.",
        "viewer",
        _log,
        shapes.EventsQuery,
        shapes.Events,
    ),
    Route(
        "GET",
        "/runs/{id}/calls",
        "Its agents' prompts and answers.",
        "operator",
        _calls,
        shapes.EventsQuery,
        shapes.AgentCalls,
    ),
]
