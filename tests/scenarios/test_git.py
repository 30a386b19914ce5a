"""Git as it really is: odd names, odd files, and agents that do as they like."""

import asyncio
import shutil

import pytest

from tests.kit.agents import Act, plans, task

HABITS = {
    "commits": "git add -A; git commit -qm Mine",
    "amends": "git add -A; git commit -q --amend -m Rewritten",
    "switches": "git checkout -qb mine; git add -A; git commit -qm Mine",
    "detaches": "git checkout -q --detach",
    "orphans": "git checkout -q --orphan fresh; git add -A; git commit -qm Fresh",
    "deletes": "rm -rf .git",
    "reinits": "rm -rf .git; git init -q",
    "locks": "touch .git/index.lock",
    "forbids": "chmod 000 forbids.txt",
    "cleans": "git add -A; git stash -q; git stash pop -q; git gc -q",
}


@pytest.mark.parametrize("default", ["機能/検索", "fix/#41-$(cart)"])
async def test_the_default_branch_is_used_whatever_its_name(world, default):
    world.git.commit({"stale.txt": "old\n"}, "main")
    world.git.commit({"fresh.txt": "new\n"}, default)
    world.git("tag", default, "main")
    world.git.default = default

    pull = await world.build()
    assert pull.base == default
    assert all("fresh.txt" in each.files and "stale.txt" not in each.files for each in world.agents.calls())
    assert world.git.changed(pull.head, f"refs/heads/{default}") == ["t1.txt"]


@pytest.mark.parametrize("base", ["team@q3/#1", "feat(ui)+x"])
async def test_base_names_the_branch_to_build_on(world, base):
    tip = world.git.commit({"next.txt": "next\n"}, base)
    pull = await world.build(f"/build --base {base}")
    assert pull.base == base
    assert world.git("rev-parse", f"{pull.head}^") == tip
    assert "next.txt" in world.agents.calls("planner")[0].files


async def test_a_base_that_is_deleted_during_the_build_is_named(world):
    world.git.commit({"next.txt": "next\n"}, "next")
    world.agents.script("coder", Act({"t1.txt": "one\n"}, until=(finish := asyncio.Event())))
    issue = await world.begin("/build --base next")
    await world.called("coder")
    world.git("update-ref", "-d", "refs/heads/next")

    finish.set()
    assert "`next` was deleted" in await world.hears(issue, "the run is paused")


async def test_any_title_makes_a_branch_and_a_pull_request(world):
    titles = {"--force $(id) `x` 'a' ../b.lock": "1-force-id-x-a-b-lock", "検索 🔍": "3", "é" * 256: f"5-{'e' * 48}"}
    for title, name in titles.items():
        world.agents.script("planner", plans(task("t1", title=title)))
        pull = await world.build(title=title)
        assert pull.head == f"shipmate/{name}"
        assert title[:30] in pull.title


async def test_any_bytes_and_modes_arrive_as_the_agent_left_them(world):
    untouched = {"dos.txt": b"a\r\nb\r\n", "vendor/lib": ("160000", "1" * 40), "old-link": ("120000", "nowhere")}
    world.git.commit(untouched | {"run.sh": "exit\n", "gone.txt": "bye\n", "was-file": "x\n", "moved.txt": "move\n"})
    changes = r"""
        printf '\000\377\376' > blob.bin; printf 'caf\351\r\nno end' > latin.txt; : > empty
        chmod +x run.sh; rm gone.txt was-file; ln -s /etc/passwd was-file; mv moved.txt './-- "odd" näme'
        echo a > "$(printf 'two\nlines')"; echo b > "$(printf 'bad\377')"
    """
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", Act(sh=changes))

    pull = await world.build()
    listed = world.git("ls-tree", "-rz", pull.head).split("\0")[:-1]
    modes = {each.partition("\t")[2]: each[:6] for each in listed}
    assert (modes["run.sh"], modes["was-file"], modes["vendor/lib"]) == ("100755", "120000", "160000")
    assert {'-- "odd" näme', "two\nlines", "bad\udcff", "empty"} <= modes.keys()
    assert not {"gone.txt", "moved.txt"} & modes.keys()
    assert world.git.read(pull.head, "blob.bin") == b"\0\xff\xfe"
    assert world.git.read(pull.head, "latin.txt") == b"caf\xe9\r\nno end"
    assert world.git.read(pull.head, "was-file") == b"/etc/passwd"
    assert not untouched.keys() & set(world.git.changed(pull.head))
    assert "blob.bin" in await world.asks(pull, "/diff")


async def test_a_file_that_disagrees_with_its_attributes_is_not_swept_into_the_commit(world):
    world.git.commit({".gitattributes": "*.bat text eol=lf\n", "öld one.bat": b"a\r\n", "edited.bat": b"a\r\n"})
    world.agents.script("coder", Act({"edited.bat": "b\r\n"}, sh="touch *.bat"))
    pull = await world.build()
    assert world.git.changed(pull.head) == ["edited.bat"]
    assert world.git.read(pull.head, "edited.bat") == b"b\n"


async def test_whatever_an_agent_does_to_git_its_files_become_one_commit(world):
    world.settings(setup="mkdir deps; touch deps/lib", max_review_cycles=1)
    world.agents.script("planner", plans(*map(task, HABITS)))
    for key, habit in HABITS.items():
        world.agents.script(f"coder:{key}", Act({f"{key}.txt": key}, sh=habit))
    trunk = world.git.branches()["trunk"]

    pull = await world.build()
    assert world.git.changed(pull.head) == sorted(f"{key}.txt" for key in HABITS)
    assert world.git("rev-parse", f"{pull.head}~{len(HABITS)}") == trunk
    assert world.git.branches().keys() == {"trunk", pull.head}


async def test_a_repository_made_inside_the_workspace_arrives_as_files_unless_it_is_a_submodule(world):
    nest = """
        for name in committed declared loose; do
            (git init -q $name; cd $name; touch main.py; git add .; git -c user.name=a -c user.email=a@b commit -qm 1)
        done
        git submodule add https://example.com/declared.git declared; git add committed; git commit -qm Mine
    """
    world.agents.script("coder", Act(sh=nest))
    pull = await world.build()
    assert world.git.changed(pull.head) == [".gitmodules", "committed/main.py", "declared", "loose/main.py"]


async def test_what_tools_leave_behind_is_left_out_and_its_namesakes_are_not(world):
    world.git.commit({".gitignore": "build/\n"})
    meant = [".aider.conf.yml", "fixtures/a b.orig", "fixtures/bad.rej"]
    left = [".aider.chat.history.md", "shared.txt.orig", "shared.txt.rej", "build/x.orig"]
    world.agents.script("coder", Act(dict.fromkeys(meant + left, "text\n")))
    assert world.git.changed((await world.build()).head) == meant


async def test_a_deleted_cache_loses_nothing(world):
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", Act({"kept.txt": "kept\n"}, exit=1), Act({"t2.txt": "two\n"}))
    pull = await world.build()
    await world.quiet()

    (mirror,) = world.server.home.glob(f"**/{world.repo.name}.git")
    shutil.rmtree(mirror.parent)
    assert "t1.txt" in await world.asks(pull, "/diff")
    shutil.rmtree(mirror.parent)
    await world.iterate(pull, "/resume")
    assert world.git.changed(pull.head) == ["kept.txt", "t1.txt", "t2.txt"]


async def test_a_second_run_on_an_issue_gets_a_branch_of_its_own(world):
    first = await world.build()
    tip = world.git.branches()[first.head]
    await first.close()
    await world.rests("stopped")

    await world.repo.threads[1].comment("/build")
    run = await world.rests("awaiting_feedback")
    assert (run["branch"], run["pr"]) == (f"{first.head}-2", 3)
    assert world.git.branches()[first.head] == tip

    await first.reopen()
    for command in ("/resume", "/feedback Go on here"):
        assert "A newer run" in await world.asks(first, command)


async def test_a_branch_named_shipmate_is_not_in_the_way(world):
    theirs = world.git.commit({"theirs.txt": "theirs\n"}, "shipmate")
    pull = await world.build()
    assert pull.head == "shipmate-1-add-dark-mode"
    assert world.git.branches()["shipmate"] == theirs
    assert world.git.changed(pull.head) == ["t1.txt"]


async def test_a_refused_push_is_explained_and_resume_repeats_only_the_push(world):
    hook = world.git.path / "hooks/pre-receive"
    hook.parent.mkdir()
    hook.write_text("#!/bin/sh\necho 'Commits must be signed.'\nexit 1\n")
    hook.chmod(0o755)
    issue = await world.begin()

    notice = await world.hears(issue, "the run is paused")
    assert "Commits must be signed." in notice
    assert "`/resume`" in notice

    hook.unlink()
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert run["branch"] == "shipmate/1-add-dark-mode"
    assert len(world.agents.calls()) == 3


async def test_an_empty_repository_is_explained(world):
    world.git("update-ref", "-d", "refs/heads/trunk")
    assert "has no commits" in await world.hears(await world.begin(), "the run is paused")
