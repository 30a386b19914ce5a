"""The scripted agent's program. It tells the test what it was asked, and does what the test answers.

The connection stays open in it and in all its children, so the test knows when the last of them has ended.
"""

import json
import os
import socket
import sys

name, address = sys.argv[1:3]
connection = socket.socket(socket.AF_UNIX)
connection.connect(address)
os.dup2(connection.fileno(), 9)
with open(".scene") as scene:  # noqa: PTH123
    call = {"scene": scene.read(), "agent": name, "prompt": sys.stdin.read(), "env": dict(os.environ)}
connection.sendall(json.dumps(call | {"files": sorted(os.listdir())}).encode() + b"\n")  # noqa: PTH208
script = json.loads(connection.makefile().readline())
os.execve("/bin/sh", ["sh", script], os.environ)
