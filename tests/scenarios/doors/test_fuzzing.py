"""schemathesis, from the API's own description, against a running server."""

import asyncio
import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Half of the requests name a run or a repository that exists, and so get past the look-up. None names a local path.
HOOKS = """
import os, zlib
import schemathesis

@schemathesis.hook
def before_call(context, case, **options):
    if zlib.crc32(repr((case.body, case.query, case.path_parameters)).encode()) % 2 or case.method == "DELETE":
        if isinstance(case.body, dict) and "repo" in case.body:
            case.body["repo"] = os.environ["ABSENT"]
        return
    if "id" in (case.path_parameters or {}):
        case.path_parameters["id"] = os.environ["RUN"]
    if isinstance(case.body, dict) and "repo" in case.body:
        case.body["repo"] = os.environ["REPO"]
"""


async def test_no_request_gets_a_server_error_or_an_answer_that_is_not_described(world):
    server = world.configure(execution={"max_runs": 1})
    await world.build()
    (run,) = await world.runs()
    (world.folder / "hooks.py").write_text(HOOKS)
    env = {"SCHEMATHESIS_HOOKS": "hooks", "RUN": run["id"], "REPO": world.repo.name, "ABSENT": "nobody/nothing"}
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
    # The server's own token, since it would revoke any other.
    command += ["--header", f"Authorization: Bearer {server.token}", "--checks", CHECKS, "--seed", "1"]
    command += ["--phases", "fuzzing", "--max-examples", "10", "--generation-database", "none", "--no-color"]
    command += ["--suppress-health-check", "all", "--exclude-path", "/api/v1/server/stop"]

    done = await asyncio.to_thread(
        subprocess.run, command, env=server.env | env, cwd=world.folder, capture_output=True, text=True, timeout=600
    )

    print(done.stdout, done.stderr)
    assert done.returncode == 0
    heard = server.query("SELECT DISTINCT action FROM audit WHERE run_id = ?", run["id"])
    assert {"feedback", "stop", "resume", "answer"} <= {action for (action,) in heard}
