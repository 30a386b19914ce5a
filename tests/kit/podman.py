"""Images for real Podman, made of this machine's own programs, so that no registry is needed."""

import fcntl
import hashlib
import re
import shutil
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

SYSTEM_PATH = "/usr/bin:/bin"
TOOLS = "sh cat chmod cp cut date dirname env grep head id ls mkdir mktemp mv rm sed setsid sleep tail touch tr xargs"
LINKS = ("/bin", "/lib", "/lib64")


def podman(*args):
    assert shutil.which("podman"), "Podman is missing: run `script/bootstrap --real`"
    return _output("podman", *args)


@cache
def image(kind):
    """`bare` has a shell, its usual tools and git. Any other kind has python3 too. `/etc/image` holds the kind."""
    name = f"localhost/shipmate-test-{kind}:{hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]}"
    (folder := Path(__file__).parents[2] / ".tools").mkdir(exist_ok=True)
    with (folder / "podman.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not podman("images", "--quiet", name):
            with tempfile.TemporaryDirectory() as spare:
                _pack(kind, Path(spare))
                variables = ["--change", f"ENV PATH={SYSTEM_PATH}:/of-the-image", "--change", "ENV OF_THE_IMAGE=yes"]
                podman("import", *variables, f"{spare}/root.tar", name)
    return name


def _pack(kind, spare):
    names = [*TOOLS.split(), "git", "git-upload-pack", *["python3"] * (kind != "bare")]
    programs = [Path(shutil.which(name, path=SYSTEM_PATH)) for name in names]
    files = set(programs)
    if kind != "bare":
        library = Path(_output(programs[-1], "-Ic", "import os; print(os.__file__)").strip()).parent
        files |= {each for each in library.rglob("*") if each.is_file() and each.suffix != ".a"}
        programs += library.glob("lib-dynload/*.so")
    files |= {Path(each) for each in re.findall(r"\s(/\S+) \(0x", _output("ldd", *programs))}
    settings = {"image": kind, "passwd": "root:x:0:0::/root:/bin/sh\n", "group": "root:x:0:\n"}
    with tarfile.open(spare / "root.tar", "w") as archive:
        for link in filter(Path.is_symlink, map(Path, LINKS)):
            archive.add(link)
        if kind == "project":  # A program that the host does not have.
            (spare / "agent").symlink_to(shutil.which("python3", path=SYSTEM_PATH))
            archive.add(spare / "agent", "of-the-image/agent")
        archive.dereference = True
        for path in sorted({each.parent.resolve() / each.name for each in files}):
            archive.add(path)
        for name, content in settings.items():
            (spare / name).write_text(content)
            archive.add(spare / name, f"etc/{name}")


def _output(*argv):
    done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout
