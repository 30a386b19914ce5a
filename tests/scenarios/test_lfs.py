"""Git LFS: real contents in the sandbox, pointers in the commits, and objects on GitHub before the push."""

import asyncio
import base64
import shutil

import pytest

from tests.kit import github_lfs as lfs
from tests.kit.agents import Act, plans, task
from tests.kit.git import ENV
from tests.kit.github import Fault
from tests.kit.github_api import Token


async def clone(world, branch, folder):
    """As a person would, with the real git-lfs."""
    world.services.github.tokens["personal"] = Token(world.repo, {"contents": "read"}, float("inf"))
    url = f"{world.services.github_url}/{world.repo.name}.git"
    login = f"http.{url}/.extraHeader=Authorization: Basic {base64.b64encode(b'personal').decode()}"
    options = ["-c", login, "-c", "filter.lfs.process=git-lfs filter-process", "-c", "lfs.fetchexclude="]
    process = await asyncio.create_subprocess_exec("git", "clone", "-q", *options, "-b", branch, url, folder, env=ENV)
    assert await process.wait() == 0
    return folder


async def test_everyone_sees_contents_and_the_pull_request_holds_pointers(world, tmp_path):
    lfs.commit(world.repo, {"logo.bin": b"old logo", "art/kept one.bin": b"kept", "moved.bin": b"moved"})
    world.git.commit({"raw.bin": "from before LFS", ".lfsconfig": "[lfs]\nfetchexclude = *\n"})
    world.settings(
        setup="git lfs install && git lfs pull && grep -qx kept art/*.bin",
        gates={"test": "grep -qx 'new logo' logo.bin"},
    )
    world.agents.script("planner", plans(task("t1"), sh=f"cp logo.bin {world.scratch}/planned"))
    work = "git status --short -- art logo.bin > status; sed -i s/old/new/ logo.bin; mv moved.bin art; touch *.bin"
    world.agents.script("coder", Act({"né w.bin": "added"}, sh=work))
    at_the_push = []

    async def look():
        at_the_push.extend(world.repo.lfs.values())

    world.repo.faults.append(Fault("git/push", then=look))
    pull = await world.build()

    assert (world.scratch / "planned").read_text() == "old logo"
    assert world.git.read(pull.head, "status") == b""
    assert world.git.read(pull.head, "logo.bin") == lfs.pointer(b"new logo")
    assert world.git.read(pull.head, "raw.bin") == b"from before LFS"
    assert {b"new logo", b"added"} <= set(at_the_push)
    assert len(world.repo.sent("git/lfs-verify")) == 2
    theirs = await clone(world, pull.head, tmp_path / "clone")
    assert [(theirs / name).read_text() for name in ("né w.bin", "art/moved.bin")] == ["added", "moved"]


async def test_no_commit_holds_a_raw_blob_whatever_the_coder_does_to_git(world):
    habits = {
        "unfiltered": "git config --remove-section filter.lfs; git add -A; git commit -qm Raw",
        "loses": "git add -A; git commit -qm Mine; rm -rf .git/lfs",
        "deletes": "rm -rf .git",
    }
    world.git.commit({".gitattributes": lfs.ATTRIBUTES})
    world.settings(squash=False, max_review_cycles=1)
    world.agents.script("planner", plans(*map(task, habits)))
    for key, habit in habits.items():
        world.agents.script(f"coder:{key}", Act({f"{key}.bin": key}, sh=habit))

    pull = await world.build()
    assert set(world.repo.lfs.values()) == {key.encode() for key in habits}
    for commit in world.git.log(pull.head):
        (name,) = world.git.changed(commit, f"{commit}^")
        assert world.git.read(commit, name) == lfs.pointer(name.removesuffix(".bin").encode())


async def test_what_must_not_be_published_goes_back_to_the_coder(world):
    world.git.commit({".gitattributes": lfs.ATTRIBUTES})
    world.agents.script(
        "coder",
        Act({"a.bin": "raw", ".git/info/attributes": "*.bin -filter\n"}),
        Act({"a.bin": lfs.pointer(b"never written").decode()}),
        Act({"a.bin": world.services.key_path.read_text()}),
        Act({"a.bin": "fine"}),
    )
    issue = await world.begin()
    await world.rests("failed")
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    _, raw, dangling, secret = (each.prompt for each in world.agents.calls("coder"))
    assert "gives `a.bin` to LFS, but a commit holds the raw content" in raw
    assert "The LFS pointer in `a.bin` names no object" in dangling
    assert "the server's own secrets. Take it out of `a.bin`" in secret
    assert list(world.repo.lfs.values()) == [b"fine"]


async def test_a_refused_upload_pushes_nothing_and_the_object_outlives_the_cache(world):
    world.agents.script("coder", Act({"a.bin": "paid for"}, sh="git lfs track '*.bin'"))
    world.repo.faults.append(Fault("git/lfs-batch", 403, "This repository is over its data quota."))
    issue = await world.begin()
    assert "over its data quota" in await world.hears(issue, "the run is paused")
    assert world.git.branches().keys() == {"trunk"}

    await world.quiet()
    (mirror,) = world.server.home.glob(f"**/{world.repo.name}.git")
    shutil.rmtree(mirror)
    shutil.rmtree(world.server.home / "cache/runs" / (await world.runs())[0]["id"], ignore_errors=True)
    await issue.comment("/resume")
    await world.rests("awaiting_feedback")
    assert list(world.repo.lfs.values()) == [b"paid for"]
    assert len(world.agents.calls("coder")) == 1


@pytest.mark.parametrize("held", [{}, {lfs.oid(b"logo"): b"rot!"}], ids=["missing", "damaged"])
async def test_an_object_that_cannot_be_had_pauses_the_run_before_any_agent(world, held):
    lfs.commit(world.repo, {"logo.bin": b"logo"})
    world.repo.lfs = dict(held)
    assert "no sound LFS object for `logo.bin`" in await world.hears(await world.begin(), "the run is paused")
    assert not world.agents.calls()


async def test_an_lfsconfig_that_names_another_server_is_not_followed(world):
    other = world.sibling("other")
    lfs.commit(world.repo, {"logo.bin": b"logo"})
    world.git.commit({".lfsconfig": f"[lfs]\nurl = {world.services.github_url}/{other.name}.git/info/lfs\n"})
    assert "names another LFS server" in await world.hears(await world.begin(), "the run is paused")
    assert not other.requests
    assert not world.agents.calls()


async def test_nor_is_one_that_the_coder_wrote(world):
    other = world.sibling("other")
    lfs.commit(world.repo, {"logo.bin": b"logo"})
    config = f"[lfs]\nurl = {world.services.github_url}/{other.name}.git/info/lfs\n"
    world.agents.script("coder", Act({".lfsconfig": config, "logo.bin": "new"}))
    await world.build()
    assert not other.requests
    assert b"new" in world.repo.lfs.values()


async def test_without_git_lfs_the_run_says_what_to_install(world):
    (broken := world.scratch / "git-lfs").write_text("#!/bin/sh\nexit 127\n")
    broken.chmod(0o755)
    server = world.configure()
    server.env["PATH"] = f"{world.scratch}:{server.env['PATH']}"
    lfs.commit(world.repo, {"logo.bin": b"logo"})
    assert "Install the package `git-lfs`" in await world.hears(await world.begin(), "the run is paused")
    assert not world.agents.calls()
