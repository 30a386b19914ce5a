"""One server for each home. A second would take the first one's steps for interrupted, and run them again."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def home_folder() -> Path:
    return Path(os.environ.get("SHIPMATE_HOME") or "~/.shipmate").expanduser().resolve()


@contextmanager
def held(home: Path) -> Iterator[bool]:
    """Whether we got the lock. A few tries, because a client that is only looking holds it for an instant."""
    with (home / "server.lock").open("w") as lock:
        for _ in range(10):
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.02)
        else:
            yield False
            return
        (home / "server.json").unlink(missing_ok=True)  # A server that was killed leaves its own.
        yield True


@contextmanager
def turn_to_start(home: Path) -> Iterator[None]:
    """Commands take turns at starting or replacing the server, so that each finds what the one before has left."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (home / "starting.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def is_held(home: Path) -> bool:
    try:
        with (home / "server.lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False
