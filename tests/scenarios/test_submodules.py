"""Submodules: checked out where that is allowed, named where it is not, and never changed."""

import pytest

from tests.kit import github_lfs as lfs
from tests.kit.agents import Act, approves, plans, task


def declare(repo, branch=None, **submodules):
    """Each path has a URL and a commit."""
    listed = "".join(f'[submodule "{path}"]\npath = {path}\nurl = {url}\n' for path, (url, _) in submodules.items())
    links = {path: ("160000", commit) for path, (_, commit) in submodules.items()}
    return repo.git.commit({".gitmodules": listed} | links, branch)


def library(world, name="lib", **options):
    repo = world.sibling(name, **options)
    repo.git.commit({"old.txt": "history\n"})
    return repo, repo.git.commit({"old.txt": None, f"{name}.txt": f"{name}\n"})


def let_the_sandbox_reach_github(world):
    """On loopback, which a sandbox reaches only if the operator names it."""
    sandbox = {"allow_hosts": [world.services.github_url.removeprefix("http://")]}
    world.configure(sandbox=sandbox)


async def test_agents_setup_and_gates_get_submodules_at_every_depth(world):
    (lib, _), (deep, deep_commit) = library(world), library(world, "deep")
    lfs.commit(lib, {"model.bin": b"weights"})
    pinned = declare(lib, deep=(f"git@127.0.0.1:{deep.name}.git", deep_commit))
    unreleased = lib.git.commit({"lib.txt": "unreleased\n"})
    declare(world.repo, lib=("../lib.git", pinned))
    sees = "grep -qx lib lib/lib.txt && grep -qx deep lib/deep/deep.txt && grep -qx weights lib/model.bin"
    setup = f"git submodule update --init --recursive && {sees} && touch lib/built.o"
    world.settings(setup=setup, gates={"test": f"{sees} && test -f lib/built.o"})
    world.agents.script("planner", plans(task("t1"), sh=f"{sees} && touch {world.scratch}/planned"))
    work = f"{sees} && touch lib/lib.txt saw; git -C lib cat-file -e {unreleased} && touch leaked"
    world.agents.script("coder", Act(sh=work))

    pull = await world.build()
    assert (world.scratch / "planned").exists()
    assert world.git.changed(pull.head) == ["saw"]
    assert len(world.agents.calls("coder")) == 1
    (fetch,) = lib.sent("git/refs")
    token = world.services.github.token(fetch)
    assert (token.repo, token.permissions) == (lib, {"metadata": "read", "contents": "read"})


async def test_changes_inside_a_submodule_are_refused_and_the_rest_is_kept(world):
    habits = {
        "edits": "echo more >> lib/lib.txt",
        "adds": "echo new > lib/new.txt",
        "commits": "git -C lib commit -q --allow-empty -m Mine; git add -A; git commit -qm Bump",
        "absorbs": "rm -rf lib/.git; git rm -q --cached lib; git add lib",
    }
    declare(world.repo, lib=("../lib", library(world)[1]))
    world.settings(squash=False)
    world.agents.script("planner", plans(*map(task, habits)))
    for key, habit in habits.items():
        world.agents.script(f"coder:{key}", Act({f"{key}.txt": key}, sh=habit), Act())

    pull = await world.build()
    for key in habits:
        assert "changes that were dropped from `lib`" in world.agents.calls("coder", key)[1].prompt
    assert world.git.changed(pull.head) == sorted(f"{key}.txt" for key in habits)
    assert not world.git("log", "--full-history", f"trunk..{pull.head}", "--", "lib")


async def test_the_host_refuses_a_moved_pointer_that_the_sandbox_let_through(world):
    declare(world.repo, lib=("../lib", library(world)[1]))
    work = f"rm -rf .gitmodules lib; mkdir lib; git update-index --cacheinfo 160000,{'1' * 40},lib"
    world.agents.script("coder", Act(sh=work), Act({"t1.txt": "one\n"}))
    pull = await world.build()
    assert "It moves the submodule `lib`" in world.agents.calls("coder")[1].prompt
    assert world.git.changed(pull.head) == ["t1.txt"]


async def test_a_submodule_is_removed_only_on_purpose(world):
    _, commit = library(world)
    declare(world.repo, wiped=("../lib", commit), removed=("../lib", commit))
    world.settings(setup="true", gates={"test": "test -f wiped/lib.txt && test ! -e removed"})
    world.agents.script("coder", Act(sh="rm -rf wiped; git rm -q removed"))
    pull = await world.build()
    assert world.git.changed(pull.head) == [".gitmodules", "removed"]


async def test_a_url_that_the_coder_wrote_is_never_fetched(world):
    (_, commit), (vault, secret) = library(world), library(world, "vault")
    declare(world.repo, lib=("../lib", commit))
    world.settings(gates={"test": "test -f lib/lib.txt && test ! -e loot/vault.txt"})
    work = f"""
        sed -i s,../lib,../vault, .gitmodules
        printf '[submodule "loot"]\\npath = loot\\nurl = ../vault\\n' >> .gitmodules
        mkdir loot; git update-index --add --cacheinfo 160000,{secret},loot
    """
    world.agents.script("coder", Act(sh=work))
    pull = await world.build()
    assert world.git.changed(pull.head) == [".gitmodules", "loot"]

    stacked = await world.begin(f"/build --base {pull.head}")
    assert "An agent may have written its URL" in await world.hears(stacked, "the run is paused")
    assert not vault.requests


async def test_a_fork_chooses_neither_the_url_nor_the_commit(world):
    (lib, commit), (vault, _) = library(world), library(world, "vault")
    declare(world.repo, lib=("../lib", commit))
    files = {".gitmodules": '[submodule "lib"]\npath = lib\nurl = ../vault\n'}
    pull = world.repo.open_fork_pull("theirs", files | {"lib": ("160000", lib.git.commit({"next.txt": "next\n"}))})
    world.agents.script("reviewer", approves(sh=f"ls -A lib > {world.scratch}/seen"))
    await pull.comment("/shipmate review")
    await world.quiet()
    assert (world.scratch / "seen").read_text() == ""
    assert not vault.requests


async def test_a_person_may_move_a_pointer_and_setup_runs_on_it(world):
    lib, commit = library(world)
    declare(world.repo, lib=("../lib", commit))
    world.settings(setup="cp lib/lib.txt lib/built", gates={"test": "grep -qx newer lib/built"})
    declare(world.repo, "bump", lib=("../lib", newer := lib.git.commit({"lib.txt": "newer\n"})))
    world.agents.script("coder", Act({"t1.txt": "one\n"}))
    await world.iterate(world.repo.open_pull("bump"), "/feedback Adapt to it")
    assert world.git.changed("bump") == ["lib", "t1.txt"]
    assert world.git("rev-parse", "bump:lib") == newer


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ("public", "It is private, and its content must not reach a run in a repository that is public."),
        ("foreign", "It is private, and has another owner."),
        ("unreadable", "`maintainer`, who started this run, may not read"),
        ("lost", "does not have that commit"),
        ("local", "Its URL is neither a web address nor an ssh one."),
    ],
)
async def test_a_submodule_that_cannot_be_had_is_named_before_any_agent(world, case, why):
    lib, commit = library(world, owner=f"not-{world.repo.owner}" if case == "foreign" else None)
    world.repo.private = case != "public"
    if case == "unreadable":
        lib.access.clear()
    url = str(lib.git.path) if case == "local" else f"../../{lib.name}"
    declare(world.repo, vendored=(url, "1" * 40 if case == "lost" else commit))

    notice = await world.hears(await world.begin(), "the run is paused")
    assert "The submodule `vendored` cannot be checked out" in notice
    assert why in notice
    assert not world.agents.calls()
    assert case == "lost" or not lib.sent("git/refs")


async def test_the_sandbox_fetches_the_rest_without_a_login(world):
    let_the_sandbox_reach_github(world)
    (far, far_commit), (closed, closed_commit) = library(world, "far"), library(world, "closed")
    far.private = closed.installed = False
    elsewhere = world.services.github_url.replace("127.0.0.1", "localhost")
    declare(world.repo, far=(f"{elsewhere}/{far.name}.git", far_commit), closed=("../closed", closed_commit))
    world.settings(gates={"test": "test -f far/far.txt && test -f closed/closed.txt"})
    issue = await world.begin()
    notice = await world.hears(issue, "the run is paused")
    assert "The submodule `closed`" in notice
    assert f"install the App on {closed.name}" in notice

    closed.private = False
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert far.requests
    assert not any("Authorization" in each.headers for each in [*far.requests, *closed.sent("git/refs")])
