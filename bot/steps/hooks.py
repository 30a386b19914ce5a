"""The repository's pre-commit hook, run on a change in a clean checkout."""

import shlex

from bot.domain.fitting import fit_log
from bot.domain.rows import Failure
from bot.ports.workspaces import Workspaces
from bot.steps.job import Job

COMMITTED = (".githooks/pre-commit", ".husky/pre-commit")
SECONDS = 900
# A hook that mends files fails once for it. What it mended is staged, and it gets one more go.
# What it makes and does not stage, such as a cache, is not part of the change.
SCRIPT = f"""
work=$(git rev-parse HEAD)
trap 'git reset --quiet --soft "$work"; git clean --quiet -fd' EXIT
export PATH="$PWD/node_modules/.bin:$PATH" # As husky does.
git reset --quiet --soft "$start"
for hook in "$(git rev-parse --git-path hooks/pre-commit)" {" ".join(COMMITTED)}; do
    [ -f "$hook" ] || continue
    run() {{ if [ -x "$hook" ]; then "$hook"; else sh -e "$hook"; fi; }}
    run || {{ git add --update; run; }}
    exit
done
"""


async def through_the_hook(
    workspaces: Workspaces, job: Job, start: str, work: str, base: str
) -> tuple[str, Failure | None]:
    """The work with what the hook mended, and the hook's objection if it has one."""
    path = f"{job.path}/hook"
    try:
        workspace = await workspaces.open(job.run, path, work, base, "write")
        finished = await workspace.shell(f"start={shlex.quote(start)}\n{SCRIPT}", SECONDS)
        await job.log("hook", finished.output)
        how = "ran out of time" if finished.status is None else "refused the change"
        failure = Failure(summary=f"The pre-commit hook {how}.", detail=fit_log(finished.output, 8000))
        return await workspace.save(), None if finished.status == 0 else failure
    finally:
        workspaces.release(job.run.id, path)
