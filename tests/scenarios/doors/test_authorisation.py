"""Who may do what: every command at every door, and every route of the API. The terminal is a client of the API."""

import uuid

import pytest

from bot.commands.table import COMMANDS
from tests.kit.rest import Rest

# Written out, so that a change of the code is not also a change of what is expected.
ANYONE = {"help"}
LOOKING = {"status", "tasks", "diff"}
STEERING = {"plan", "build", "feedback", "review", "fix", "recheck", "approve", "reject", "answer", "stop", "resume"}
STEERING |= {"retry", "skip", "complete"}
ON_THE_HOST = {"land"}
EVERY = ANYONE | LOOKING | STEERING | ON_THE_HOST

TOKEN_MAY = {"viewer": ANYONE | LOOKING, "operator": ANYONE | LOOKING | STEERING, "admin": EVERY}
ACCOUNT_MAY = {"none": ANYONE, "read": ANYONE, "write": EVERY, "admin": EVERY}

ALL, OPERATORS, ADMINS = {"viewer", "operator", "admin"}, {"operator", "admin"}, {"admin"}
ROUTES = {  # Who may call it, a body that does no harm, and the answer that they get.
    "GET /runs": (ALL, None, 200),
    "GET /runs/{id}": (ALL, None, 200),
    "GET /runs/{id}/report": (ALL, None, 200),
    "GET /runs/{id}/events": (ALL, None, 200),
    "GET /repos": (ALL, None, 200),
    "GET /runs/{id}/calls": (OPERATORS, None, 200),
    "POST /runs": (OPERATORS, {"goal": ""}, 422),
    "GET /lessons": (ALL, None, 200),
    "POST /lessons": (OPERATORS, {"text": ""}, 422),
    "DELETE /lessons/{id}": (OPERATORS, None, 404),
    "DELETE /runs/{id}": (ADMINS, None, 409),
    "POST /cleanup": (ADMINS, {"dry_run": True}, 200),
    "POST /budget/reset": (ADMINS, None, 200),
    "GET /tokens": (ADMINS, None, 200),
    "POST /tokens": (ADMINS, {"name": ""}, 422),
    "DELETE /tokens/{name}": (ADMINS, None, 404),
    "GET /audit": (ADMINS, None, 200),
    "POST /server/stop": (ADMINS, {"if_idle": True}, 200),
}


async def holder(world, role):
    made_up = {"none": None, "unknown": f"smt_{uuid.uuid4().hex}"}
    return Rest(world.server, made_up[role]) if role in made_up else await Rest.of(world.server, role)


def trace(world, run_id):
    """What a command that took effect would change."""
    steps = world.server.query("SELECT path, status FROM steps WHERE run_id = ? ORDER BY path", run_id)
    return steps, world.server.query("SELECT id, state, halt FROM runs WHERE repo = ?", world.repo.name)


async def test_these_tables_leave_nothing_out(admin):
    paths = (await admin.ok("GET", "/openapi.json"))["paths"]
    served = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}

    assert set(COMMANDS) == EVERY
    assert served == set(ROUTES) | {f"POST /runs/{{id}}/{name}" for name in EVERY}


@pytest.mark.parametrize("access", ACCOUNT_MAY)
async def test_each_command_in_a_comment(world, access):
    issue = await world.plan()
    world.repo.access |= {"visitor": access} if access != "none" else {}
    (run,) = await world.runs()
    before = trace(world, run["id"])

    replies = {name: await world.asks(issue, f"/shipmate {name}", by="visitor") or "" for name in sorted(EVERY)}

    refused = {name for name, reply in replies.items() if f"`/{name}` needs write access" in reply}
    assert refused == EVERY - ACCOUNT_MAY[access]
    assert (trace(world, run["id"]) == before) == bool(refused)


@pytest.mark.parametrize("role", ["none", "unknown", *TOKEN_MAY])
async def test_each_command_over_the_api(world, role):
    await world.plan()
    caller, (run,) = await holder(world, role), await world.runs()
    before = trace(world, run["id"])

    answers = {name: await caller("POST", f"/runs/{run['id']}/{name}") for name in sorted(EVERY)}

    # 409 is for a caller who may ask, at a moment when the run cannot oblige.
    verdicts = {name: "heard" if each.status in (200, 409) else each.status for name, each in answers.items()}
    refusal = 403 if role in TOKEN_MAY else 401
    assert verdicts == {name: "heard" if name in TOKEN_MAY.get(role, ()) else refusal for name in EVERY}
    assert all("write access" in each.text for each in answers.values() if each.status == 403)
    assert (trace(world, run["id"]) != before) == (role in OPERATORS)


@pytest.mark.parametrize("role", ["none", "unknown", *TOKEN_MAY])
async def test_each_other_route(world, role):
    await world.plan()
    caller, (run,) = await holder(world, role), await world.runs()
    refusal, got, expected = 403 if role in TOKEN_MAY else 401, {}, {}

    for route, (roles, body, status) in ROUTES.items():
        method, path = route.format(id=run["id"], name="nobody").split()
        got[route], expected[route] = (await caller(method, path, body)).status, status if role in roles else refusal

    assert got == expected


async def test_only_an_admin_names_a_local_path(world, admin, shop):
    operator = await Rest.of(world.server, "operator")
    shop.path = shop.path.rename(shop.path.with_name(f"{world.repo.owner}-own"))
    await admin.rests(await admin.start(shop.path), "awaiting_approval")

    answers = [
        await operator("POST", "/runs", {"goal": "Go", "repo": repo})
        for repo in (str(shop.path), shop.path.name, str(shop.path / "absent"))
    ]

    assert {(each.status, each.json["error"]) for each in answers} == {(403, "Only an admin may name a local path.")}
    for repo in ("../code/shop", "./shop", f"file://{shop.path}", "~/shop"):
        assert (await operator("POST", "/runs", {"goal": "Go", "repo": repo})).status == 422
    assert len(world.agents.calls()) == 1


async def test_a_viewer_is_not_shown_what_agents_and_gates_print(world, admin):
    world.settings(gates={"test": "echo $((6 * 7))-printed"})
    await world.build()
    viewer, (run,) = await Rest.of(world.server, "viewer"), await world.runs()

    for_admin, for_viewer = [(await each("GET", f"/runs/{run['id']}/events")).text for each in (admin, viewer)]

    assert "42-printed" in for_admin
    assert "42-printed" not in for_viewer
    assert "awaiting_feedback" in for_viewer
