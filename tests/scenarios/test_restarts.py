"""The server is ended at the worst moments, and the run comes out as if it had not been."""

import asyncio
import re
import shutil
import signal
import time
from functools import partial
from types import SimpleNamespace

import pytest

from tests.kit.agents import Act, approves, asks, hangs, plans, rejects, task
from tests.kit.github import Fault
from tests.kit.server import eventually
from tests.kit.world import World

STEPS = (
    "revision-1/round-1/plan",
    "revision-1/approve-plan",
    "prepare",
    "build/t1/round-1/code",
    "build/t1/round-1/gates",
    "build/t1/round-1/review",
    "build/t2/join/merge",
    "build/t2/join/round-1/resolve",
    "verify-2/repair",
    "deliver-1/prove",
    "deliver-1/publish",
    "on/1/sync",
)
EFFECTS = {
    "repos/get-collaborator-permission-level": 1,  # The delivery is stored, and not yet handled.
    "reactions/create-for-issue": 1,
    "issues/create-comment": 4,  # The plan, the status, a question, and the news of a push.
    "issues/update-comment": 1,
    "git/push": 2,
    "pulls/create": 1,
    "pulls/update": 1,
    "checks/create": 1,
}


def ended(paths):
    return f"SELECT path FROM steps WHERE ended_at IS NOT NULL AND path IN ({', '.join(map(repr, paths))})"


async def no_agent_is_left(world):
    await eventually("the agents to end", lambda: not world.agents.alive(), seconds=10)


async def restart(world, how=signal.SIGKILL):
    await world.server.stop(how)
    await no_agent_is_left(world)
    await world.server.start()


class Saboteur:
    """Kills the server as each of these steps ends, and as each of these requests takes effect."""

    def __init__(self, world, steps=(), effects=()):
        self.world, self.server, self.steps = world, world.server, set(steps)
        self.faults = [Fault(name, after=True, then=self._kill, times=times) for name, times in dict(effects).items()]
        world.repo.faults += self.faults

    @property
    def unfired(self):
        return [*self.steps, *(each.operation for each in self.faults if each.times)]

    async def start(self):
        if not self.server.running:
            await self.server.start()
        if self.steps:
            self._arm()

    def _arm(self):
        """No step can begin between the end of one of these and the kill."""
        self.server.thaw()
        self.server.freeze("UPDATE OF claims ON steps", f"EXISTS ({ended(self.steps)})")

    async def _kill(self):
        self.server.process.kill()
        self.server.process.wait()

    async def _tend(self):
        if self.server.query(ended(self.steps)):
            await self._kill()
        if not self.server.running:
            assert self.server.process.returncode == -signal.SIGKILL
            await no_agent_is_left(self.world)
            self.steps -= {path for (path,) in self.server.query(ended(self.steps))}
            self._arm()
            await self.server.start()

    async def until(self, state):
        """Until the run is in this state, with nothing left to handle or to post."""
        resting = """
            SELECT 1 FROM runs WHERE repo = ?1 AND state = ?2 AND NOT unreported
            AND NOT EXISTS (SELECT 1 FROM outbox WHERE repo = ?1 AND due_at IS NOT NULL)
            AND NOT EXISTS (SELECT 1 FROM inbox WHERE handled_at IS NULL)
        """

        async def probe():
            rests = self.server.query(resting, self.world.repo.name, state)
            await self._tend()
            return rests

        await eventually(lambda: f"the run to be {state}, with {self.unfired} to come", probe, seconds=180)


def rows(world, columns, table, where="1"):
    run = "SELECT id FROM runs WHERE repo = ?"
    return sorted(
        world.server.query(f"SELECT {columns} FROM {table} WHERE {where} AND run_id IN ({run})", world.repo.name)
    )


async def journey(world, saboteur):
    """Three tasks: the second conflicts with the first, and the third asks a question and then breaks the whole."""

    def first_is_merged():
        return rows(world, "path", "steps", "path = 'build/t1/join/merge' AND status = 'passed'")

    after_first = SimpleNamespace(wait=partial(eventually, "the first merge", first_is_merged, 180))
    world.settings(setup="echo ready > .installed", gates={"test": "test ! -e t1.txt -o ! -e t3.txt -o -e glue.txt"})
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3")))
    world.agents.script("coder:t1", Act({"t1.txt": "one\n", "shared.txt": "value = 1\n"}))
    world.agents.script("coder:t2", Act({"shared.txt": "value = 2\n"}, until=after_first))
    world.agents.script("resolver", Act({"shared.txt": "value = 3\n"}))
    world.agents.script("coder:t3", asks("Which colour?", write={"draft.txt": "half\n"}, until=after_first))
    world.agents.script("coder:repair", Act({"glue.txt": "glue\n"}))
    world.agents.script("coder:feedback-1", Act({"accent.txt": "teal\n"}))
    await saboteur.start()

    issue = world.repo.open_issue()
    deliveries = [await issue.label("shipmate")]
    await saboteur.until("awaiting_approval")
    deliveries.append(await issue.comment("/build"))
    await saboteur.until("blocked")
    world.agents.script("coder:t3", Act({"t3.txt": "blue\n"}))
    deliveries.append(await issue.comment("/answer Blue"))
    await saboteur.until("awaiting_feedback")
    (pull,) = world.repo.pulls
    world.git.commit({"README.md": "# Shop, by night\n"}, pull.head)
    deliveries.append(await pull.comment("/feedback Add an accent colour"))
    await saboteur.until("awaiting_feedback")
    for each in deliveries:
        await world.repo.deliver(each)
    await saboteur.until("awaiting_feedback")

    def general(text):
        return re.sub(r"\br_\w+|\b[0-9a-f]{7,40}\b|[\d.]+ s\b", "…", text)

    return {
        "files": {name: world.git.read(pull.head, name).decode() for name in world.git.changed(pull.head)},
        "commits": [
            world.git("show", "--format=%an%n%B", "--name-status", commit) for commit in world.git.log(pull.head)
        ],
        "branches": list(world.git.branches()),
        "pulls": [(each.title, general(each.body), each.draft) for each in world.repo.pulls],
        "comments": [[general(each) for each in thread.said] for thread in (issue, pull)],
        "checks": [(each["conclusion"], each["output"]["title"]) for each in world.repo.checks],
        "reactions": [len(thread.reactions) for thread in (issue, pull)],
        "steps": rows(world, "path, status, attempt", "steps"),
        "finished calls": rows(world, "path", "calls", "reply IS NOT NULL"),
    }


async def test_a_kill_after_every_kind_of_step_and_outside_effect_changes_nothing(world, services, tmp_path):
    calm = World(services, tmp_path / "calm")
    expected = await journey(calm, Saboteur(calm))
    assert expected["files"] == {
        "README.md": "# Shop, by night\n",
        "shared.txt": "value = 3\n",
        "t1.txt": "one\n",
        "draft.txt": "half\n",
        "t3.txt": "blue\n",
        "glue.txt": "glue\n",
        "accent.txt": "teal\n",
    }
    assert [len(each) for each in expected["comments"]] == [3, 1]

    world.configure()
    saboteur = Saboteur(world, STEPS, EFFECTS)
    assert await journey(world, saboteur) == expected
    assert saboteur.unfired == []
    await no_agent_is_left(world)


def works_then_hangs(world):
    """Leaves a commit, a loose file and a child of its own."""
    commit = "git add committed.txt; git commit -qm 'Half of it'"
    files = {"committed.txt": "first\n", "loose.txt": "second\n"}
    return Act(files, sh=f"{commit}; sleep 600 & touch {world.scratch}/begun; sleep 600")


@pytest.mark.parametrize(
    ("how", "backend", "cache"),
    [
        (signal.SIGKILL, "bubblewrap", "kept"),
        (signal.SIGKILL, "none", "kept"),
        (signal.SIGTERM, "bubblewrap", "kept"),
        (signal.SIGTERM, "bubblewrap", "deleted"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
async def test_an_interrupted_coder_ends_with_the_server_and_its_work_is_kept(world, how, backend, cache):
    server = world.configure(sandbox={"backend": backend})
    world.agents.script("coder", works_then_hangs(world), Act({"t1.txt": "the rest\n"}))
    await world.begin()
    await eventually("the coder to be half way", (world.scratch / "begun").exists)

    began = time.monotonic()
    status = await server.stop(how)
    await no_agent_is_left(world)
    if how is signal.SIGTERM:
        assert status == 0
        assert time.monotonic() - began < 8, "it waited out its own deadline"
        assert not (server.home / "server.json").exists()
        assert '"stopping"' in server.log.splitlines()[-1]
    if cache == "deleted":
        shutil.rmtree(server.home / "cache")
    await server.start()

    run = await world.rests("awaiting_feedback")
    assert {"committed.txt", "loose.txt"} <= set(world.agents.calls("coder")[1].files)
    assert world.git.changed(run["branch"]) == ["committed.txt", "loose.txt", "t1.txt"]
    assert len(world.git.log(run["branch"])) == 1
    assert [each.role for each in world.agents.calls()] == ["planner", "coder", "coder", "reviewer"]


async def test_a_reply_is_not_paid_for_again_when_its_step_was_cut_short(world):
    server = world.configure()
    paid = """echo '{"usage": {"cost_usd": 0.25}}'"""
    world.agents.script("planner", plans(task("t1"), sh=paid))
    world.agents.script("coder", Act({"t1.txt": "done\n"}, sh=paid))
    world.agents.script("reviewer", approves(sh=paid))
    await server.start()
    # The first write that each step makes once it has stored the reply.
    cuts = {
        "planner": ("UPDATE OF status ON steps", "NEW.uses = 'plan'"),
        "coder": ("INSERT ON bundles", "1"),
        "reviewer": ("UPDATE OF status ON steps", "NEW.uses = 'review'"),
    }
    for role, cut in cuts.items():
        server.freeze(*cut)
        await (server.start() if role != "planner" else world.begin())
        replied = partial(server.query, "SELECT path FROM calls WHERE role = ? AND reply IS NOT NULL", role)
        [(path,)] = await eventually(f"the {role}'s reply", replied)
        await server.kill()
        server.thaw()
        assert server.query("SELECT status FROM steps WHERE path = ?", path) == [("running",)]
    await server.start()

    run = await world.rests("awaiting_feedback")
    assert [each.role for each in world.agents.calls()] == ["planner", "coder", "reviewer"]
    assert run["cost_usd"] == 0.75
    assert world.git.read(run["branch"], "t1.txt") == b"done\n"


async def test_attempts_stay_counted_and_a_restart_is_not_one(world):
    world.configure(execution={"max_review_cycles": 2})
    world.agents.script("coder", Act({"t1.txt": "first\n"}), hangs(), Act({"t1.txt": "second\n"}))
    world.agents.script("reviewer", rejects("The contrast is too low."))
    issue = await world.begin()
    await world.called("coder", times=2)

    await restart(world)

    await world.rests("failed")
    assert "`/resume`" in await world.hears(issue, "the run failed")
    assert "The contrast is too low." in world.agents.calls("coder")[2].prompt
    assert (len(world.agents.calls("coder")), len(world.agents.calls("reviewer"))) == (3, 2)


async def test_a_question_is_answered_while_its_siblings_run_and_another_after_a_restart(world):
    world.configure()
    release = asyncio.Event()
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3", "t1")))
    world.agents.script(
        "coder:t1",
        asks("Which colour?", write={"colour.txt": "?\n"}),
        Act({"colour.txt": "blue\n"}),
        asks("Which font?", write={"font.txt": "?\n"}),
        Act({"t1.txt": "serif\n"}),
    )
    world.agents.script("reviewer:t1", rejects("The font is missing."), approves())
    world.agents.script("coder:t2", Act({"t2.txt": "two\n"}, until=release))
    issue = await world.begin()

    await world.hears(issue, "Which colour?")
    sibling = await world.called("coder", "t2")
    run = await world.rests("building")
    assert [each["state"] for each in run["tasks"]] == ["blocked", "running", "pending"]
    await issue.comment("/answer Blue, like the sea")
    await world.hears(issue, "Which font?")
    assert "Blue, like the sea" in world.agents.calls("coder", "t1")[1].prompt
    assert sibling.alive

    await restart(world)
    release.set()
    run = await world.rests("blocked")
    assert [each["state"] for each in run["tasks"]] == ["blocked", "done", "pending"]
    await issue.comment("/answer Something with serifs")

    run = await world.rests("awaiting_feedback")
    await world.quiet()
    *_, last = calls = world.agents.calls("coder", "t1")
    assert len(calls) == 4
    for part in ("Blue, like the sea", "Something with serifs", "The font is missing."):
        assert part in last.prompt
    assert world.git.changed(run["branch"]) == ["colour.txt", "font.txt", "t1.txt", "t2.txt", "t3.txt"]
    assert sum("needs a decision" in each for each in issue.said) == 2


async def test_a_stopped_run_stays_stopped_over_a_restart(world):
    world.configure()
    world.agents.script("coder", works_then_hangs(world), Act({"t1.txt": "the rest\n"}))
    issue = await world.begin()
    await eventually("the coder to be half way", (world.scratch / "begun").exists)
    await issue.comment("/stop")
    await world.rests("stopped")

    await restart(world)

    assert "topped" in await world.asks(issue, "/status")
    await world.quiet()
    assert len(world.agents.calls("coder")) == 1
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["committed.txt", "loose.txt", "t1.txt"]


async def test_a_command_that_is_being_handled_at_sigterm_is_obeyed_at_the_next_start(world):
    server = world.configure()
    stopping = partial(eventually, "the server to stop", lambda: '"stopping"' in server.log)
    world.repo.faults.append(slow := Fault("issues/list-comments", then=stopping))
    issue = await world.begin("/plan")
    await eventually("the command to be under way", lambda: not slow.times)

    assert await server.stop() == 0
    assert "Traceback" not in server.log
    await server.start()

    await world.rests("awaiting_approval")
    assert [each.partition("\n")[0] for each in issue.said] == ["### Plan"]
