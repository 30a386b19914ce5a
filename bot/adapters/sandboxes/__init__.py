"""Where untrusted programs run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.adapters.sandboxes.base import Sandbox
from bot.adapters.sandboxes.bubblewrap import Bubblewrap
from bot.adapters.sandboxes.container import Containers
from bot.adapters.sandboxes.none import NoSandbox
from bot.config import sandbox


def choose(config: sandbox.Sandbox, environ: Mapping[str, str], private: Sequence[Path]) -> Sandbox:
    match config.backend:
        case "bubblewrap":
            return Bubblewrap(config, environ, private)
        case "container":
            return Containers(config, environ, private)
        case "none":
            return NoSandbox(environ)
