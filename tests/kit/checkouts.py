"""A person's own repository, with its working tree."""

import subprocess

from tests.kit.git import ENV


class Checkout:
    def __init__(self, path):
        self.path = path

    @classmethod
    def of(cls, world, name="code/shop", *flags):
        """A clone of the world's repository, which then forgets where it came from."""
        cls(world.folder)("clone", "--quiet", *flags, world.git.path, name)
        (self := cls(world.folder / name))("remote", "remove", "origin")
        return self

    def __call__(self, *args):
        done = subprocess.run(["git", "-C", self.path, *args], env=ENV, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip("\n")

    def write(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)

    def commit(self, files):
        self.write(files)
        self("add", "--", *files)
        self("commit", "--quiet", "-m", "My own change")
        return self("rev-parse", "HEAD")

    def changed(self, branch, base="trunk"):
        return self("diff", "--name-only", "-z", f"{base}...{branch}").split("\0")[:-1]

    def snapshot(self):
        """All that its owner could lose: the commit, the index, the stash and every file."""
        paths = (each.relative_to(self.path) for each in self.path.rglob("*") if each.is_file())
        files = {str(each): (self.path / each).read_bytes() for each in paths if each.parts[0] != ".git"}
        head = self("rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
        return head, self("ls-files", "--stage"), self("stash", "list"), files
