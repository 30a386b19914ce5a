"""Routes for looking after a server: repositories, tokens, old runs, the budget and the audit log."""

import asyncio
import time

from bot.domain.run import Run, State
from bot.domain.values import Invalid, Problem
from bot.store.database import Tx
from handlers.api import shapes
from handlers.api.routing import TERMINAL, Asked, Missing, Route
from handlers.api.runs import line

DAY = 86400


def audit(tx: Tx, asked: Asked, action: str, place: str = "", run_id: str | None = None) -> None:
    tx.records.audit(asked.caller.login, action, place, run_id, "accepted")


async def _repos(asked: Asked) -> shapes.Repos:
    direct, store = asked.services.direct, asked.services.store
    return shapes.Repos(
        repos=await (direct.known_repos() if direct else store.read(lambda tx: sorted(tx.runs.repos())))
    )


def _in_hand(asked: Asked, run_id: str) -> bool:
    return bool(asked.services.direct and asked.services.direct.works_on(run_id))


async def _delete(asked: Asked) -> shapes.Deleted:
    run_id = await asked.run_id()

    def deletable(tx: Tx) -> Run:
        line(tx, run_id)  # Another request may have deleted it meanwhile.
        run = tx.runs.get(run_id)
        if not run.state.ended and not (run.state is State.AWAITING_FEEDBACK and run.local):
            raise Problem(f"The run is {run.state.replace('_', ' ')}. `/stop` ends it, and then it can go.")
        return run

    def delete(tx: Tx) -> None:
        audit(tx, asked, "delete", deletable(tx).repo, run_id)
        tx.runs.delete(run_id)

    while _in_hand(asked, run_id):
        await asked.services.store.read(deletable)
        await asyncio.sleep(0.05)
    await asked.services.store.write(delete)
    return shapes.Deleted(deleted=[run_id])


async def _cleanup(asked: Asked) -> shapes.Deleted:
    def delete(tx: Tx) -> list[str]:
        old = tx.runs.ended_before(time.time() - asked.given.days * DAY)
        old = [run_id for run_id in old if not _in_hand(asked, run_id)]
        for run_id in () if asked.given.dry_run else old:
            tx.runs.delete(run_id)
            audit(tx, asked, "cleanup", "", run_id)
        return old

    return shapes.Deleted(deleted=await asked.services.store.write(delete))


async def _reset_budget(asked: Asked) -> shapes.Done:
    def reset(tx: Tx) -> None:
        tx.records.set_checkpoint("budget", time.time())
        audit(tx, asked, "budget reset")
        conductor = asked.direct.desk.conductor
        for run in map(tx.runs.get, tx.runs.astir()):
            for row, wait in tx.runs.standing(run).waiting("pause"):
                if wait.until:
                    conductor.restart(tx, run, row)
            conductor.settle(tx, run)

    await asked.services.store.write(reset)
    return shapes.Done(done=True)


async def _tokens(asked: Asked) -> shapes.Tokens:
    return shapes.Tokens.model_validate({"tokens": await asked.services.store.read(lambda tx: tx.access.tokens())})


async def _new_token(asked: Asked) -> shapes.MadeToken:
    if (given := asked.given).name == TERMINAL.name:
        raise Invalid("name", "That is the name of the server's own token.")

    def add(tx: Tx) -> str:
        audit(tx, asked, f"token create ({given.role})", given.name)
        return tx.access.add_token(given.name, given.role, time.time() + given.days * DAY)

    return shapes.MadeToken(token=await asked.services.store.write(add))


async def _revoke(asked: Asked) -> shapes.Done:
    def revoke(tx: Tx) -> None:
        if not tx.access.revoke(name := asked.request.match_info["name"]):
            raise Missing("`name`: there is no such token.")
        audit(tx, asked, "token revoke", name)

    await asked.services.store.write(revoke)
    return shapes.Done(done=True)


async def _audit_log(asked: Asked) -> shapes.Audit:
    found = await asked.services.store.read(lambda tx: tx.records.audit_log(asked.given.before, asked.given.limit))
    return shapes.Audit.model_validate({"entries": found})


async def _stop(asked: Asked) -> shapes.Done:
    if not asked.given.if_idle:
        await asked.services.store.write(lambda tx: audit(tx, asked, "server stop"))
    return shapes.Done(done=bool(asked.services.stop and await asked.services.stop(asked.given.if_idle)))


ROUTES = [
    Route("GET", "/repos", "Lists the known repositories.", "viewer", _repos, None, shapes.Repos),
    Route(
        "DELETE",
        "/runs/{id}",
        "Forgets a run that has ended. Its branch stays.",
        "admin",
        _delete,
        None,
        shapes.Deleted,
    ),
    Route(
        "POST", "/cleanup", "Forgets the runs that ended long ago.", "admin", _cleanup, shapes.Cleanup, shapes.Deleted
    ),
    Route(
        "POST",
        "/budget/reset",
        "Starts the day's and the month's spend anew.",
        "admin",
        _reset_budget,
        None,
        shapes.Done,
    ),
    Route("GET", "/tokens", "Lists the tokens.", "admin", _tokens, None, shapes.Tokens),
    Route("POST", "/tokens", "Makes a token.", "admin", _new_token, shapes.NewToken, shapes.MadeToken, 201),
    Route("DELETE", "/tokens/{name}", "Revokes a token.", "admin", _revoke, None, shapes.Done),
    Route("GET", "/audit", "The audit log, newest first.", "admin", _audit_log, shapes.PageQuery, shapes.Audit),
    Route(
        "POST",
        "/server/stop",
        "Stops the server. Runs go on at its next start.",
        "admin",
        _stop,
        shapes.Stop,
        shapes.Done,
    ),
]
