"""GitHub's tokens, limits, outages and refusals delay the work at most."""

import asyncio

from tests.kit.agents import Act, plans, task
from tests.kit.github import BOT, Fault

TOKENS = "apps/create-installation-access-token"


async def test_tokens_are_cached_and_narrowed(world):
    await world.build()
    await world.quiet()

    asked = [each.body for each in world.repo.sent(TOKENS)]
    assert all(each["repositories"] == ["shop"] for each in asked)
    assert sum("issues" in each["permissions"] for each in asked) == 1
    writing = [each["permissions"] for each in asked if each["permissions"]["contents"] == "write"]
    assert writing == [{"contents": "write"}]
    assert not [each.path for each in world.repo.requests if "ghs_" in each.path]
    (mirror,) = world.server.home.glob(f"**/{world.repo.name}.git")
    assert "http" not in (mirror / "config").read_text()


async def test_tokens_that_expire_while_the_coder_works_are_replaced(world):
    world.agents.script("coder", Act({"t1.txt": "one\n"}, until=(finish := asyncio.Event())))
    issue = await world.begin()
    await world.called("coder")
    for token in world.services.github.tokens.values():
        if token.repo is world.repo:
            token.expires_at = 0

    finish.set()
    await world.hears(issue, "Ready for review")
    assert len(world.repo.pulls) == len(world.agents.calls("coder")) == 1


async def test_a_rate_limit_is_waited_out(world):
    world.repo.faults.append(
        Fault("pulls/create", 403, "You have exceeded a secondary rate limit", {"Retry-After": "1"})
    )
    await world.build()

    limited, retried = world.repo.sent("pulls/create")
    assert retried.at - limited.at >= 1
    # A request that was already under way may still land.
    assert not [each.operation for each in world.repo.requests if 0.5 < each.at - limited.at < 1]


async def test_what_was_created_before_a_502_is_adopted(world):
    for operation in ("pulls/create", "issues/create-comment", "git/push"):
        world.repo.faults.append(Fault(operation, 502, after=True))
    pull = await world.build()
    await world.quiet()

    assert [each.status for each in world.repo.sent("pulls/create")] == [502, 422]
    assert world.repo.pulls == [pull]
    assert world.git.branches().keys() == {"trunk", pull.head}
    plan, status = world.repo.threads[1].said
    assert plan.startswith("### Plan")
    assert "Ready for review" in status


async def test_where_there_are_no_drafts_the_description_tells_what_is_missing(world):
    world.repo.drafts = False
    world.settings(max_review_cycles=1)
    world.agents.script("planner", plans(task("t1"), task("t2")))
    world.agents.script("coder:t2", Act(exit=1), Act({"t2.txt": "two\n"}))

    pull = await world.build()
    assert not pull.draft
    assert "Not done" in pull.body
    assert "Pushed" in await world.iterate(pull, "/resume")


async def test_a_deleted_status_comment_comes_back_once(world):
    pull = await world.build()
    await world.quiet()
    issue = world.repo.threads[1]
    assert issue.comments.pop()["user"]["login"] == BOT

    await world.iterate(pull, "/feedback Use cents")
    await pull.merge()
    await world.rests("done")
    await world.quiet()
    _, status = issue.said
    assert "was merged" in status


async def test_an_outage_of_comments_delays_the_news_but_not_the_work(world):
    world.repo.faults.append(outage := Fault("issues/create-comment", 503, times=1000))
    await world.build()
    issue = world.repo.threads[1]
    assert not issue.said

    outage.times = 0
    await world.hears(issue, "Ready for review")
    assert len(issue.said) == 2


async def test_a_missing_permission_is_named_and_the_pushed_branch_is_used_after_resume(world):
    needs = {"X-Accepted-GitHub-Permissions": "pull_requests=write"}
    world.repo.faults.append(Fault("pulls/create", 403, "Resource not accessible by integration", needs))
    issue = await world.begin()
    assert "`pull_requests=write`" in await world.hears(issue, "the run is paused")

    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.branches().keys() == {"trunk", run["branch"]}


async def test_a_command_that_meets_a_refusal_says_so(world):
    world.repo.faults.append(Fault("issues/list-comments", 410, "Issues are disabled for this repo"))
    reply = await world.asks(world.repo.open_issue(), "/plan")
    assert f"`/repos/{world.repo.name}/issues/1/comments`: Issues are disabled" in reply
    assert not await world.runs()
