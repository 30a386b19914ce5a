"""GitHub's endpoints for checks, statuses, Actions and webhook deliveries."""

from aiohttp import web

from tests.kit.github import IDS, OUR_APP
from tests.kit.github_api import REPO, Refusal, found, invalid, route

CONCLUSIONS = ("action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out")


def _by_id(items, request):
    return found(next((each for each in items if each["id"] == int(request.match_info["id"])), None))


def _commit(repo, request):
    ref = request.match_info["ref"]
    return repo.git.branches().get(ref, ref)


def _apply(check, body):
    output, actions = body.get("output", {}), body.get("actions", [])
    if len(output.get("summary", "").encode()) > 65_535 or len(output.get("annotations", ())) > 50:
        raise invalid("output is too large")
    if len(actions) > 3 or any(len(each["label"]) > 20 or len(each["description"]) > 40 for each in actions):
        raise invalid("actions are too many or too long")
    if body.get("status") == "completed" and body.get("conclusion") not in CONCLUSIONS:
        raise invalid("conclusion is missing")
    check.annotations += output.get("annotations", [])
    check.buttons = [each["identifier"] for each in actions] if "actions" in body else check.buttons
    check["output"] |= {key: output[key] for key in ("title", "summary") if key in output}
    check.update({"status": "completed", "conclusion": body["conclusion"]} if "conclusion" in body else {})
    check.update({key: body[key] for key in ("status", "external_id") if key in body})
    return check


@route("POST", REPO + "/check-runs", "checks/create", "checks:write", 201)
async def create_check(api, repo, request, body):
    if repo.git("cat-file", "--batch-check", stdin=body["head_sha"].encode()).endswith("missing"):
        raise invalid(f"No commit found for SHA: {body['head_sha']}")
    return _apply(repo.add_check(body["name"], body["head_sha"], OUR_APP), body)


@route("PATCH", REPO + "/check-runs/{id}", "checks/update", "checks:write")
async def update_check(api, repo, request, body):
    return _apply(_by_id(repo.checks, request), body)


@route("GET", REPO + "/commits/{ref}/check-runs", "checks/list-for-ref", "checks:read")
async def list_checks(api, repo, request, body):
    commit = _commit(repo, request)
    here = [each for each in repo.checks if each["head_sha"] == commit]
    named = [each for each in here if request.query.get("check_name") in (None, each["name"])]
    latest = {(each["name"], each.suite): each for each in named}
    return {"total_count": len(latest), "check_runs": list(latest.values())}


@route("GET", REPO + "/commits/{ref}/status", "repos/get-combined-status-for-ref", "statuses:read")
async def combined_status(api, repo, request, body):
    statuses = list(repo.statuses.get(_commit(repo, request), {}).values())
    return {"total_count": len(statuses), "statuses": statuses}


@route("GET", REPO + "/actions/jobs/{id}", "actions/get-job-for-workflow-run", "actions:read")
async def get_job(api, repo, request, body):
    job = _by_id(repo.checks, request)
    steps = [
        {"name": "Set up job", "conclusion": "success"},
        {"name": "Run the suite", "conclusion": job["conclusion"]},
    ]
    return {"id": job["id"], "run_id": job["id"], "run_attempt": job.attempt, "name": job["name"], "steps": steps}


@route("GET", REPO + "/actions/jobs/{id}/logs", "actions/download-job-logs-for-workflow-run", "actions:read")
async def job_log(api, repo, request, body):
    api.downloads[key := str(next(IDS))] = found(_by_id(repo.checks, request).log)
    return web.Response(status=302, headers={"Location": f"/downloads/{key}"})


@route(
    "POST", REPO + "/actions/runs/{id}/rerun-failed-jobs", "actions/re-run-workflow-failed-jobs", "actions:write", 201
)
async def rerun(api, repo, request, body):
    if (job := _by_id(repo.checks, request))["status"] != "completed":
        raise Refusal(403, "This workflow is already running")
    repo.add_check(job["name"], job["head_sha"], job["app"]).attempt = job.attempt + 1
    return {}


@route("GET", "/api/v3/app/hook/deliveries", "apps/list-webhook-deliveries", "app")
async def list_deliveries(api, repo, request, body):
    """Only those that were lost are listed, with their later attempts."""
    attempts = [each for known in api.repos.values() for each, _ in known.attempts]
    return sorted(attempts, key=lambda each: -each["id"])


@route("POST", "/api/v3/app/hook/deliveries/{id}/attempts", "apps/redeliver-webhook-delivery", "app", 202)
async def redeliver(api, repo, request, body):
    every = ((known, each, delivery) for known in api.repos.values() for each, delivery in known.attempts)
    known, _, delivery = found(next((each for each in every if each[1]["id"] == int(request.match_info["id"])), None))
    known.attempted(delivery, await known.post(delivery))
    return {}
