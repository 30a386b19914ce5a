"""What the host refuses to push, and the repository's pre-commit hook."""

import pytest

from tests.kit.agents import Act
from tests.kit.github import WEBHOOK_SECRET

TOKEN = "ghp_" + "Zq7" * 12
CONFLICT = "<<<<<<< Updated upstream\na\n=======\nb\n>>>>>>> Stashed changes\n"
REPORT = '<testsuite><testcase name="a"/></testsuite>'
WORKFLOW = ".github/workflows/lint.yml"
REFUSED = {
    "config.py": (f"token = '{TOKEN}'  # pragma: allowlist secret\n", "seems to hold a secret (GitHub Token)"),
    "notes.txt": (WEBHOOK_SECRET, "one of the server's own secrets"),
    "LICENSE": ("Mine.\n", "protected paths"),
    "cart.py": (CONFLICT, "Conflict markers are left in"),
    "junit.xml": (REPORT, "a gate's report"),
    ".aider.chat.history.md": ("Hello.\n", "scratch files"),
}


def all_that_was_pushed(world):
    return world.git("log", "--all", "--patch")


@pytest.mark.parametrize("name", REFUSED)
async def test_what_is_refused_goes_back_to_the_coder_and_is_in_no_commit(world, name):
    content, reason = REFUSED[name]
    world.settings(protected_paths=["LICENSE"], squash=False)
    commit = "git add --force .; git commit -qm Mine"
    world.agents.script("coder", Act({"t1.txt": "a", name: content}, commit), Act(sh=f"rm {name}; {commit}"))

    pull = await world.build()

    _, second = world.agents.calls("coder")
    assert reason in second.prompt
    assert f"`{name}`" in second.prompt
    assert world.git.changed(pull.head) == ["t1.txt"]
    assert f"b/{name}" not in all_that_was_pushed(world)


async def test_honest_files_that_look_alike_pass(world):
    world.git.commit({"old.py": f"token = '{TOKEN}'\n"})
    world.settings(allow_secrets_in=["tests/keys/"])
    files = {
        "old.py": f"token = '{TOKEN}'\nretries = 3\n",
        "tests/keys/revoked": TOKEN,
        "tests/merge.txt": CONFLICT,
        "tests/fixtures/report.xml": REPORT,
        "docs/git.md": CONFLICT,
        ".github/ISSUE_TEMPLATE/bug.md": "What happened?\n",
    }
    world.agents.script("coder", Act(files))

    assert world.git.changed((await world.build()).head) == sorted(files)


async def test_a_secret_that_stays_goes_to_a_person_with_the_work_kept(world):
    world.settings(max_review_cycles=1)
    world.agents.script("coder", Act({"t1.txt": "a", "config.py": TOKEN}), Act(sh="rm config.py"))

    await world.rests("failed", issue := await world.begin())
    notice = await world.hears(issue, "the run failed")
    assert "`config.py`" in notice
    assert "`/resume`" in notice
    assert TOKEN not in "".join(issue.said)
    assert list(world.git.branches()) == ["trunk"]

    await issue.comment("/resume")
    assert world.git.changed((await world.rests("awaiting_feedback"))["branch"]) == ["t1.txt"]
    assert TOKEN not in all_that_was_pushed(world)


async def test_the_apps_permission_alone_lets_no_workflow_change(world):
    world.repo.granted["workflows"] = "write"
    world.settings(max_review_cycles=1, protected_paths=[f"!/{WORKFLOW}"])
    world.agents.script("coder", Act({WORKFLOW: "on: push\n"}))
    issue = await world.begin()

    assert "only people may change" in await world.hears(issue, f"`{WORKFLOW}`")


async def test_a_workflow_that_the_operator_allows_waits_for_the_apps_permission(world):
    world.configure(repos={world.repo.name: {"unprotected_paths": [f"/{WORKFLOW}"]}})
    world.settings(max_review_cycles=1)
    world.agents.script("coder", Act({WORKFLOW: "on: push\n"}), Act())
    issue = await world.begin()
    assert f"`{WORKFLOW}`" in await world.hears(issue, "lacks the `workflows` permission")
    assert list(world.git.branches()) == ["trunk"]

    world.repo.granted["workflows"] = "write"
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback", issue)
    assert (world.git.changed(run["branch"]), run["risk"]) == ([WORKFLOW], "high")


@pytest.mark.parametrize("source", ["installed by setup", "committed"])
async def test_what_a_hook_mends_is_committed_and_its_litter_is_not(world, source):
    hook = f"""#!/bin/sh
        echo ran | tee .hook-cache >>{world.scratch}/runs
        git diff --cached --check || {{ sed -i 's/ *$//' t1.txt; exit 1; }}
    """
    if source == "committed":
        world.git.commit({".husky/pre-commit": hook})
    else:
        world.git.commit({"tools/hook": ("100755", hook)})
        world.settings(setup="cp tools/hook .git/hooks/pre-commit")
    world.agents.script("coder", Act({"t1.txt": "trailing  \n"}))

    pull = await world.build()

    assert world.git.read(pull.head, "t1.txt") == b"trailing\n"
    assert world.git.changed(pull.head) == ["t1.txt"]
    assert (world.scratch / "runs").read_text() == "ran\nran\n"
    assert len(world.agents.calls("coder")) == 1


async def test_a_hook_that_always_fails_goes_to_the_coder_and_then_to_a_person(world):
    world.git.commit({".githooks/pre-commit": ("100755", "#!/bin/sh\necho 'A licence header is missing.'; exit 1\n")})
    world.settings(max_review_cycles=2)

    await world.rests("failed", issue := await world.begin())

    _, second = world.agents.calls("coder")
    assert "t1.txt" in second.files
    for text in (second.prompt, await world.hears(issue, "`/resume`")):
        assert "The pre-commit hook refused the change." in text
        assert "A licence header is missing." in text
    assert list(world.git.branches()) == ["trunk"]


@pytest.mark.parametrize("rule", ["ruleset", "protection"])
async def test_a_branch_that_requires_signatures_is_named_before_any_spend(world, rule):
    world.repo.signatures = rule

    await world.hears(issue := await world.begin(), "`trunk` requires signed commits")
    await world.quiet()
    assert not world.agents.calls()

    await issue.comment("/plan")
    await world.rests("awaiting_approval")


async def test_agents_are_told_which_protected_paths_the_operator_has_lifted(world):
    world.configure(repos={world.repo.name: {"unprotected_paths": ["/.circleci"]}})
    await world.build()
    for role in ("planner", "coder"):
        assert "Jenkinsfile (except /.circleci)." in world.agents.calls(role)[0].prompt
