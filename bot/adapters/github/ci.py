"""Check runs and commit statuses on GitHub: the repository's, and our own."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

from bot.adapters.github.client import Client, Refused, patiently
from bot.domain.ci import Check
from bot.domain.values import Json, Problem
from bot.ports.forge import CheckPost

NAME = "Shipmate"
CHECK_RUNS = "/repos/{+repo}/commits/{ref}/check-runs{?check_name,per_page}"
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
            self._client.pages(repo, CHECK_RUNS, within="check_runs", ref=commit),
            self._client.pages(repo, "/repos/{+repo}/commits/{ref}/status{?per_page}", within="statuses", ref=commit),
        )
        found = [_of_run(each) for each in runs if (each["app"] or {}).get("id") != self._client.app_id]
        return [Check.model_validate(each) for each in (*found, *map(_of_status, statuses))]

    async def job(self, repo: str, check: Check) -> tuple[list[str], str]:
        """A log expires, and a repair can do without one."""
        steps, log = [], ""
        with suppress(Problem):
            job = await self._client.get(repo, JOB, id=check.id)
            steps = [each["name"] for each in job.get("steps", ()) if each["conclusion"] == "failure"]
            log = await self._client.download(repo, JOB + "/logs", id=check.id)
        return steps, log

    async def rerun(self, repo: str, failed: Sequence[Check]) -> bool:
        if not await self._client.may_write(repo, "actions"):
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
        ours = (each for each in found if each["app"]["id"] == self._client.app_id)
        return max((each["id"] for each in ours if each["external_id"] == _external_id(check)), default=None)

    async def put_check(self, repo: str, check: CheckPost, existing: int | None) -> int:
        output: Json = {"title": check.title, "summary": check.summary}
        data: Json = {"output": output, "actions": check.buttons}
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
