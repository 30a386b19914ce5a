"""Whether this machine has a git and a sandbox that will do."""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from bot.domain.values import Problem
from bot.setup.findings import Finding, failed
from bot.setup.scratch import Scratch

OLDEST_GIT = (2, 39)
RESTRICTION = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
RESTRICTED = re.compile(r"uid map: Permission denied|RTM_NEWADDR")
PROFILE = """\
sudo tee /etc/apparmor.d/bwrap <<'END'
abi <abi/4.0>,
profile bwrap {bwrap} flags=(unconfined) {{
  userns,
}}
END
sudo apparmor_parser -r /etc/apparmor.d/bwrap"""


def git(environ: Mapping[str, str]) -> Finding:
    mend = f"Install git {'.'.join(map(str, OLDEST_GIT))} or newer."
    try:
        said = subprocess.run(["git", "--version"], env=environ, capture_output=True, text=True).stdout
    except OSError:
        return Finding("FAIL", "git", f"There is no git on PATH. {mend}")
    if not (found := re.search(r"(\d+)\.(\d+)\S*", said)):
        return Finding("FAIL", "git", f"`git --version` names no version. {mend}", said)
    if (int(found[1]), int(found[2])) < OLDEST_GIT:
        return Finding("FAIL", "git", f"Version {found[0]} cannot merge without a working tree. {mend}")
    return Finding("ok", "git", f"Version {found[0]}.")


async def sandbox(trial: Scratch, environ: Mapping[str, str]) -> Finding:
    if (backend := trial.config.sandbox.backend) == "none":
        return Finding("note", "sandbox", "There is none: agents and gates have all that this user has.")
    try:
        await trial.kit.sandbox.check()
    except Problem as problem:
        bwrap = shutil.which("bwrap", path=environ.get("PATH")) if backend == "bubblewrap" else None
        if not bwrap or not problem.detail or not _restricted(problem.detail):
            return failed("sandbox", problem)
        text = f"AppArmor keeps bubblewrap from user namespaces, as on Ubuntu since 24.04 ({problem.detail.strip()})."
        return Finding("FAIL", "sandbox", f"{text} To allow it, run:", PROFILE.format(bwrap=Path(bwrap).resolve()))
    return Finding("ok", "sandbox", f"The `{backend}` backend works.")


def _restricted(error: str) -> bool:
    try:
        return RESTRICTION.read_text().strip() == "1" or bool(RESTRICTED.search(error))
    except OSError:
        return bool(RESTRICTED.search(error))
