"""Folders of made-up toolchains."""


def lay_out(root, files):
    """A file in `bin` or `shims` is a shell script, and `-> TARGET` is a link."""
    for name, content in files.items():
        (path := root / name).parent.mkdir(parents=True, exist_ok=True)
        if content.startswith("-> "):
            path.symlink_to(content[3:])
        elif path.parent.name in ("bin", "shims"):
            path.write_text(f"#!/bin/sh\n{content}\n")
            path.chmod(0o755)
        else:
            path.write_text(content)
    return root
