"""Repositories with no GitHub: the result is a branch, and what their owner has not committed is never touched."""

import asyncio

import pytest

from tests.kit import github_lfs as lfs
from tests.kit.agents import Act, asks, plans, task
from tests.kit.checkouts import Checkout

BRANCH = "shipmate/add-dark-mode"


def leave_work_about(checkout):
    checkout.write({"README.md": "stashed\n"})
    checkout("stash")
    checkout.write({"shared.txt": "staged\n"})
    checkout("add", "shared.txt")
    checkout.write({"shared.txt": "staged, then edited\n", "notes.txt": "untracked\n"})


async def test_a_run_leaves_a_branch_and_nothing_else(world, shipmate, shop):
    shop.commit({".github/shipmate.yml": "gates: {test: grep -qx 'value = 0' shared.txt && test -s t1.txt}"})
    leave_work_about(shop)
    before = shop.snapshot()

    run = await shipmate.builds(shop)

    assert (run["state"], run["repo"], run["branch"]) == ("awaiting_feedback", str(shop.path), BRANCH)
    assert (run["issue"], run["pr"]) == (None, None)
    assert shop.changed(BRANCH) == ["t1.txt"]
    assert shop.snapshot() == before
    assert shop("for-each-ref", "--format=%(refname:short)").split() == [BRANCH, "trunk", "stash"]
    assert all("notes.txt" not in each.files for each in world.agents.calls())
    assert not world.repo.requests


@pytest.mark.parametrize("name", ["my code/Café É", "-a $(b) 'c' 100%25 #1?: [x]*"])
async def test_a_path_may_hold_anything(world, shipmate, name):
    odd = Checkout.of(world, f"./{name}")
    (odd.path / "deep").mkdir()

    run = (await shipmate("run", "Ajouter le thème", "--yes", "--merge", "--json", cwd=odd.path / "deep")).json

    assert (run["state"], run["repo"], run["branch"]) == ("done", str(odd.path), "shipmate/ajouter-le-theme")
    assert (odd.path / "t1.txt").exists()
    for repo in (odd.path, odd.path.name, "."):
        assert (await shipmate("list", f"--repo={repo}", "--json", cwd=odd.path / "deep")).json == {"runs": [run]}


async def test_a_linked_worktree_builds_on_its_own_branch(world, shipmate, shop):
    shop("worktree", "add", "--quiet", "-b", "spring", world.folder / "spring")
    (linked := Checkout(world.folder / "spring")).commit({"spring.txt": "new\n"})
    before = shop.snapshot()

    await shipmate.builds(linked, "--merge")

    assert shop.changed("spring") == ["spring.txt", "t1.txt"]
    assert (linked.path / "t1.txt").exists()
    assert shop.snapshot() == before


@pytest.mark.parametrize("flags", [["--bare"], ["--no-local", "--depth=1"]], ids=["bare", "shallow"])
async def test_other_kinds_of_clone(world, shipmate, flags):
    world.git.commit({"second.txt": "so that one commit is not all\n"})
    clone = Checkout.of(world, "clone", *flags)

    await shipmate.builds(clone, "--merge")

    assert clone("rev-parse", "trunk") == clone("rev-parse", BRANCH)


async def test_a_repository_that_was_used_goes_by_its_bare_name(world, shipmate, admin):
    name = f"{world.repo.owner}-site"
    first, second = (Checkout.of(world, f"{folder}/{name}") for folder in ("here", "there"))
    assert "No known repository" in (await shipmate("run", "Go", "--repo", name, status=2)).err
    await admin.rests(await admin.start(first.path), "awaiting_approval")

    assert (await shipmate("run", "Go", "--repo", name.upper(), "--yes", "--json")).json["repo"] == str(first.path)
    assert str(first.path) in (await shipmate("repos")).out.splitlines()

    await admin.rests(await admin.start(second.path), "awaiting_approval")
    assert f"{first.path}, {second.path}" in (await shipmate("run", "Go", "--repo", name, status=2)).err


async def test_what_is_no_repository_to_build_on_is_refused(world, shipmate, shop):
    shop("init", "--quiet", world.folder / "empty")
    shop("switch", "--quiet", "--detach")
    cases = {"nowhere": "not a git repository", ".": "not a git repository", "empty": "Commit", shop.path: "no branch"}

    for name, said in cases.items():
        assert said in (await shipmate("run", "Go", "--repo", world.folder / name, status=2)).err
    assert not world.agents.calls()


async def test_runs_with_one_goal_get_a_branch_each(world, admin, shop):
    world.agents.script("coder", Act(sh="echo $SHIPMATE_RUN_ID > t1.txt", until=(together := asyncio.Event())))
    started = [await admin.start(shop.path, build=True) for _ in range(3)]
    await world.called("coder", times=3)

    together.set()

    runs = [await admin.rests(each, "awaiting_feedback") for each in started]
    assert [shop("show", f"{run['branch']}:t1.txt") for run in runs] == started


async def test_feedback_builds_on_what_the_owner_added_to_the_branch(world, shipmate, shop):
    run = await shipmate.builds(shop)
    shop("switch", "--quiet", BRANCH)
    shop.commit({"mine.txt": "mine\n"})
    shop("switch", "--quiet", "trunk")

    await shipmate("feedback", run["id"], "Use", "grey")

    assert shop.changed(BRANCH) == ["feedback-1.txt", "mine.txt", "t1.txt"]


@pytest.mark.parametrize("setting", ["refuse", "updateInstead", "ignore"])
async def test_a_branch_that_is_checked_out_is_not_moved_under_its_owner(shipmate, shop, setting):
    run = await shipmate.builds(shop)
    shop("config", "receive.denyCurrentBranch", setting)
    shop("switch", "--quiet", BRANCH)
    before = shop.snapshot()

    said = (await shipmate("feedback", run["id"], "Use grey", status=1)).out

    assert f"`{BRANCH}` is checked out" in said
    assert f"`shipmate resume {run['id']}`" in said
    assert shop.snapshot() == before
    shop("switch", "--quiet", "trunk")
    await shipmate("resume", run["id"])
    assert shop.changed(BRANCH) == ["feedback-1.txt", "t1.txt"]


async def test_no_hook_of_the_repository_runs(world, shipmate, shop):
    """Hooks that are kept in the tree are an agent's to change."""
    for name in ("pre-receive", "post-receive", "reference-transaction", "post-merge"):
        shop.write({f".git/hooks/{name}": f"#!/bin/sh\ntouch {world.folder}/ran-{name}\n"})
        (shop.path / ".git/hooks" / name).chmod(0o755)

    await shipmate.builds(shop, "--merge")

    assert not list(world.folder.glob("ran-*"))


async def test_a_question_is_answered_with_no_github(world, terminal, shop):
    world.agents.script("coder", asks("Which grey?"), Act({"t1.txt": "slate\n"}))
    shipmate = terminal.alone()
    await shipmate("server", "start")
    blocked = await shipmate("run", "Go", "--repo", shop.path, "--yes", "--json", status=1)
    assert "Which grey?" in blocked.err
    assert f"`shipmate answer {blocked.json['id']} TEXT`" in blocked.err

    await shipmate("answer", blocked.json["id"], "Slate")

    assert "Slate" in world.agents.calls("coder")[1].prompt
    assert "`shipmate init`" in (await shipmate("run", "Go", "--repo", "acme/shop", status=2)).err


async def test_merge_keeps_uncommitted_work_that_is_not_in_its_way(shipmate, shop):
    leave_work_about(shop)
    status, (*_, stash, files) = shop("status", "--short"), shop.snapshot()

    run = await shipmate.builds(shop, "--merge")

    assert run["state"] == "done"
    assert shop("rev-parse", "trunk") == shop("rev-parse", BRANCH)
    assert shop("status", "--short") == status
    assert shop.snapshot()[2:] == (stash, files | {"t1.txt": b"t1, call 1\n"})


async def test_merge_moves_a_base_that_is_not_checked_out(shipmate, shop):
    shop("branch", "release")
    before = shop.snapshot()

    await shipmate.builds(shop, "--merge", "--base", "release")

    assert shop.changed("release") == ["t1.txt"]
    assert shop.snapshot() == before


IN_THE_WAY = {
    "an edit": lambda shop: shop.write({"shared.txt": "mine\n"}),
    "an edit, with autostash on": lambda shop: (shop("config", "merge.autoStash", "1"), shop.write({"shared.txt": ""})),
    "an untracked file": lambda shop: shop.write({"t1.txt": "mine\n"}),
    "an ignored file": lambda shop: shop.write({".git/info/exclude": "t1.txt\n", "t1.txt": "mine\n"}),
    "another worktree": lambda shop: (shop("switch", "-qc", "aside"), shop("worktree", "add", "../other", "trunk")),
    "a new commit": lambda shop: shop.commit({"later.txt": "later\n"}),
}


@pytest.mark.parametrize("obstacle", IN_THE_WAY)
async def test_merge_is_refused_when_it_is_not_safe(world, shipmate, shop, obstacle):
    world.agents.script("coder", Act({"t1.txt": "new\n", "shared.txt": "value = 1\n"}))
    run = await shipmate.builds(shop)
    IN_THE_WAY[obstacle](shop)
    before, base = shop.snapshot(), shop("rev-parse", "trunk")

    refusal = await shipmate("land", run["id"], status=1)

    assert ("has moved on" if obstacle == "a new commit" else "uncommitted work") in refusal.err
    assert (shop.snapshot(), shop("rev-parse", "trunk")) == (before, base)


async def test_a_refused_merge_fails_the_command_and_can_be_tried_again(shipmate, shop):
    shop.write({"t1.txt": "mine\n"})

    ended = await shipmate("run", "Add dark mode", "--repo", shop.path, "--yes", "--merge", "--json", status=1)

    assert (ended.json["state"], ended.json["branch"]) == ("awaiting_feedback", BRANCH)
    assert "Not merged" in ended.err
    (shop.path / "t1.txt").unlink()
    assert "`trunk` is now at" in (await shipmate("land", ended.json["id"])).out


async def test_half_done_work_is_left_on_its_branch_and_not_merged(world, shipmate, shop):
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", Act(exit=1))
    before = shop.snapshot()

    run = await shipmate.builds(shop, "--merge", status=1)

    assert [each["state"] for each in run["tasks"]] == ["done", "failed"]
    assert shop.changed(BRANCH) == ["t1.txt"]
    assert "Only finished work" in (await shipmate("land", run["id"], status=1)).err
    assert shop.snapshot() == before


def with_lfs(world, shop):
    """As `git lfs install` leaves a person's settings."""
    for name, value in {"clean": "git-lfs clean -- %f", "smudge": "git-lfs smudge -- %f", "required": "true"}.items():
        shop("config", f"filter.lfs.{name}", value)
    shop.commit({".gitattributes": lfs.ATTRIBUTES, "logo.bin": "old logo"})
    world.agents.script("coder", Act({"né w.bin": "added"}, sh="sed -i s/old/new/ logo.bin"))


@pytest.mark.parametrize("linked", [False, True], ids=["main worktree", "linked worktree"])
async def test_lfs_objects_come_from_the_repository_and_go_back_to_it(world, shipmate, shop, linked):
    with_lfs(world, shop)
    if linked:
        shop("worktree", "add", "--quiet", "-b", "spring", world.folder / "spring")
        shop = Checkout(world.folder / "spring")

    await shipmate.builds(shop, "--merge")

    assert shop("cat-file", "blob", "HEAD:logo.bin") == lfs.pointer(b"new logo").decode().strip()
    assert [(shop.path / name).read_text() for name in ("logo.bin", "né w.bin")] == ["new logo", "added"]
    assert not shop("status", "--short")


@pytest.mark.parametrize("harm", ["absent", "damaged"])
async def test_an_lfs_object_that_is_not_sound_is_named_and_can_be_brought(world, shipmate, shop, harm):
    with_lfs(world, shop)
    (stored,) = (shop.path / ".git/lfs/objects").glob("*/*/*")
    stored.unlink()
    if harm == "damaged":
        stored.write_text("old lego")

    paused = await shipmate("run", "Add dark mode", "--repo", shop.path, "--yes", "--json", status=1)

    assert "logo.bin" in paused.err
    assert "`git lfs fetch`" in paused.err
    stored.write_text("old logo")
    await shipmate("resume", paused.json["id"])
    assert shop("cat-file", "blob", f"{BRANCH}:logo.bin") == lfs.pointer(b"new logo").decode().strip()
