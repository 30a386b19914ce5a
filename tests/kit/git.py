"""A bare repository as GitHub would hold it, and what a person with push access does to it."""

import os
import subprocess
import tempfile
from pathlib import Path

ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "maintainer"), ("EMAIL", "maintainer@example.com"))
}


class Bare:
    def __init__(self, path, default):
        self.path, self.default = path, default
        path.mkdir(parents=True)
        self.raw("init", "--quiet", "--bare", "--template=", f"--initial-branch={default}")

    def raw(self, *args, stdin=b"", env=None):
        env = ENV | {"GIT_DIR": str(self.path)} | (env or {})
        done = subprocess.run(["git", *args], input=stdin, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def __call__(self, *args, **options):
        return self.raw(*args, **options).decode(errors="surrogateescape").strip("\n")

    def branches(self):
        listed = self("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        return dict(line.split(" ") for line in listed.splitlines())

    def commit(self, files, branch=None, parent=None, message="A maintainer's change"):
        """A file is text, bytes, `(mode, content)`, or None to delete it. A `parent` of its own makes a force-push."""
        branch, tips = branch or self.default, self.branches()
        parent = parent or tips.get(branch) or tips.get(self.default)
        entries = b""
        for name, content in files.items():
            mode, content = content if isinstance(content, tuple) else ("100644", content)
            if content is None:
                mode, key = "0", "0" * 40
            elif mode == "160000":
                key = content
            else:
                key = self("hash-object", "-w", "--stdin", stdin=os.fsencode(content))
            entries += os.fsencode(f"{mode} {key}\t{name}\0")
        with tempfile.TemporaryDirectory() as spare:
            env = {"GIT_INDEX_FILE": str(Path(spare, "index")), "GIT_WORK_TREE": spare}
            self("read-tree", parent or "--empty", env=env)
            self("update-index", "-z", "--index-info", stdin=entries, env=env)
            tree = self("write-tree", env=env)
        made = self("commit-tree", tree, *(["-p", parent] if parent else []), "-m", message)
        self("update-ref", f"refs/heads/{branch}", made)
        return made

    def read(self, ref, name):
        return self.raw("cat-file", "blob", f"{ref}:{name}")

    def changed(self, head, base=None):
        return self("diff", "--name-only", "-z", f"{base or self.default}...{head}").split("\0")[:-1]

    def log(self, head, base=None, form="%H"):
        """Oldest first."""
        listed = self("log", "--reverse", "-z", f"--format={form}", f"{base or self.default}..{head}")
        return listed.split("\0")[:-1]
