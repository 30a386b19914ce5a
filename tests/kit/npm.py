"""Third-party counterparts from npm, installed once and kept under `.tools/`."""

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

CACHE = Path(__file__).parents[2] / ".tools" / "npm"
PINNED = re.compile(r"(@?[^@]+)@(\d+\.\d+\.\d+\S*)")


def install(*specs, node=None):
    """The `node_modules` folder that holds these packages. Each spec is `name@1.2.3`.

    `node` is the folder of a Node to install with, for a package that refuses the machine's.
    """
    if loose := [each for each in specs if not PINNED.fullmatch(each)]:
        raise ValueError(f"give an exact version for {', '.join(loose)}")
    versions = dict(PINNED.fullmatch(each).groups() for each in sorted(specs))
    # npm 11 runs the install scripts of listed packages only.
    manifest = json.dumps({"private": True, "dependencies": versions, "allowScripts": dict.fromkeys(versions, True)})
    label = re.sub(r"\W+", "-", min(versions)).strip("-")
    folder = CACHE / f"{label}-{hashlib.sha256(manifest.encode()).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            _install(folder, manifest, node)
    return folder / "node_modules"


def _install(folder, manifest, node):
    assert shutil.which("npm"), "npm is missing: run `script/bootstrap --real`"
    shutil.rmtree(folder, ignore_errors=True)  # What an interrupted install left.
    folder.mkdir()
    (folder / "package.json").write_text(manifest)
    command = ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock", "--no-update-notifier"]
    env = os.environ | ({"PATH": f"{node}:{os.environ['PATH']}"} if node else {})
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 900}
    done = subprocess.run(command, cwd=folder, env=env, **options)
    assert done.returncode == 0, f"npm could not install {manifest}:\n{done.stderr}"
    (folder / "installed").touch()
