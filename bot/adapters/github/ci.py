"""Check runs and commit statuses on GitHub: the repository's, and our own."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any
from zlib import crc32

from bot.adapters.github.client import Client
from bot.adapters.github.transport import Refused, patiently
from bot.domain.ci import Check
from bot.domain.values import Json, Problem
from bot.ports.forge import CheckPost

NAME = "Shipmate"
CHECK_RUNS = "/repos/{+repo}/commits/{ref}/check-runs{?check_name,per_page}"
STATUSES = "/repos/{+repo}/commits/{ref}/status{?per_page}"
WORKFLOW_RUNS = "/repos/{+repo}/actions/runs{?head_sha,per_page}"
JOBS = "/repos/{+repo}/actions/runs/{id}/jobs{?per_page}"
DENIED_SECONDS = 600
JOB = "/repos/{+repo}/actions/jobs/{id}"
VERDICTS = {
    **dict.fromkeys(["success", "neutral"], "passed"),
    **dict.fromkeys(["failure", "timed_out", "startup_failure", "error"], "failed"),
    **dict.fromkeys(["cancelled", "stale"], "cancelled"),
    "skipped": "skipped",
}


class GitHubCi:
    _client: Client

    async def checks(self, repo: str, commit: str) -> list[Check]:
        runs, statuses = await asyncio.gather(
            self._runs(repo, commit), self._if_allowed(repo, STATUSES, "statuses", ref=commit)
        )
        own = self._client.credentials.app_id
        found = [_of_run(each) for each in _current(runs) if not own or (each["app"] or {}).get("id") != own]
        return [Check.model_validate(each) for each in (*found, *map(_of_status, statuses or ()))]

    async def _runs(self, repo: str, commit: str) -> list[Json]:
        """A fine-grained token cannot read check runs. The jobs of Actions are the same thing under another name."""
        if (found := await self._if_allowed(repo, CHECK_RUNS, "check_runs", ref=commit)) is not None:
            return found
        runs = await self._if_allowed(repo, WORKFLOW_RUNS, "workflow_runs", head_sha=commit) or []
        latest = {(each["workflow_id"], each["event"]): each["id"] for each in sorted(runs, key=itemgetter("id"))}
        jobs = [job for key in latest.values() for job in await self._client.pages(repo, JOBS, within="jobs", id=key)]
        return [each | {"app": {"slug": "github-actions"}} for each in jobs]

    async def _if_allowed(self, repo: str, url: str, within: str, **names: Any) -> list[Json] | None:
        """None if a person's token may not read it. A refusal costs quota, so it is remembered for a while."""
        if self._client.denied.get((repo, url), 0) > time.time():
            return None
        try:
            return await self._client.pages(repo, url, within=within, **names)
        except Refused as refusal:
            if refusal.status != 403 or self._client.credentials.app_id:
                raise
        self._client.denied[repo, url] = time.time() + DENIED_SECONDS
        return None

    async def job(self, repo: str, check: Check) -> tuple[list[str], str]:
        """A log expires, and a repair can do without one."""
        steps, log = [], ""
        with suppress(Problem):
            job = await self._client.get(repo, JOB, id=check.id)
            steps = [each["name"] for each in job.get("steps", ()) if each["conclusion"] == "failure"]
            log = await self._client.download(repo, JOB + "/logs", id=check.id)
        return steps, log

    async def rerun(self, repo: str, failed: Sequence[Check]) -> bool:
        if not await self._client.credentials.may_write(repo, "actions"):
            return False
        jobs = [await self._client.find(repo, JOB, id=each.id) for each in failed if each.is_job]
        asked = False
        for run in {each["run_id"] for each in jobs if each and each.get("run_attempt", 1) == 1}:
            with suppress(Refused):
                url = "/repos/{+repo}/actions/runs/{id}/rerun-failed-jobs"
                await patiently(lambda: self._client.write("post", repo, url, {}, "actions", id=run))  # noqa: B023
                asked = True
        return asked

    async def find_check(self, repo: str, check: CheckPost) -> int | None:
        found = await self._client.pages(repo, CHECK_RUNS, within="check_runs", ref=check.commit, check_name=NAME)
        ours = (each for each in found if each["app"]["id"] == self._client.credentials.app_id)
        return max((each["id"] for each in ours if each["external_id"] == _external_id(check)), default=None)

    async def put_check(self, repo: str, check: CheckPost, existing: int | None) -> int:
        output: Json = {"title": check.title, "summary": check.summary}
        data: Json = {"output": output, "actions": [] if self._client.config.polled else check.buttons}
        data |= {"conclusion": check.conclusion} if check.conclusion else {"status": "in_progress"}
        if existing:
            await self._client.write("patch", repo, "/repos/{+repo}/check-runs/{id}", data, id=existing)
            return existing
        output["annotations"] = check.annotations[:50]  # An update would add them a second time.
        data |= {"name": NAME, "head_sha": check.commit, "external_id": _external_id(check)}
        return int((await self._client.write("post", repo, "/repos/{+repo}/check-runs", data))["id"])


def _external_id(check: CheckPost) -> str:
    """Its pull request, for the buttons, and its annotations, since an update cannot replace those."""
    return f"{check.pr}/{crc32(json.dumps(check.annotations, sort_keys=True).encode()):08x}"


def _current(runs: list[Json]) -> list[Json]:
    """A workflow that is triggered again on one commit, as by a schedule or a new title, leaves its old runs listed.

    Namesakes that ran at the same time are different jobs, and both count.
    """

    def name(run: Json) -> tuple[str, str | None]:
        return run["name"], (run["app"] or {}).get("slug")

    newest = {name(each): each for each in sorted(runs, key=itemgetter("id")) if each["conclusion"] != "skipped"}

    def replaced(run: Json) -> bool:
        later, ended = newest.get(name(run), run), run.get("completed_at")
        return bool(later is not run and ended and (later.get("started_at") or "") >= ended)

    return [each for each in runs if not replaced(each)]


def _of_run(run: Json) -> Json:
    output = run.get("output") or {}
    return {
        "id": run["id"],
        "name": run["name"],
        "verdict": VERDICTS.get(run["conclusion"], "pending"),
        "summary": "\n".join(filter(None, map(output.get, ("title", "summary", "text"))))[:8000],
        "is_job": (run["app"] or {}).get("slug") == "github-actions",
    }


def _of_status(status: Json) -> Json:
    verdict = VERDICTS.get(status["state"], "pending")
    return {"id": status["id"], "name": status["context"], "verdict": verdict, "summary": status["description"] or ""}
