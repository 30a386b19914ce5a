"""Starting a repository's services beside a program, on the sandbox's own loopback. They end when it does."""

import shlex
from collections.abc import Mapping, Sequence

from bot.domain.settings import Service

# $1 is the name, $2 the command, $3 the readiness check and $4 the seconds to wait.
FUNCTIONS = """
logs=$(mktemp -d)
start() { /bin/sh -ec "$2" </dev/null >"$logs/$1" 2>&1 || : >"$logs/$1.failed" & }
ready() {
    deadline=$(($(date +%s) + $4))
    # In the background, since the check itself may hang.
    { until /bin/sh -c "$3"; do : >"$logs/$1.asked"; sleep 0.1; done; : >"$logs/$1.up"; } \\
        </dev/null >"$logs/$1.ready" 2>&1 &
    until [ -e "$logs/$1.up" ]; do
        if { [ -e "$logs/$1.failed" ] && [ -e "$logs/$1.asked" ]; } || [ "$(date +%s)" -gt "$deadline" ]; then
            kill $! 2>/dev/null
            { echo "The service $1 did not become ready."; tail -n 40 "$logs/$1" "$logs/$1.ready" | uniq; } >&2
            return 1
        fi
        sleep 0.05
    done
}
"""


def beside(services: Mapping[str, Service], argv: Sequence[str], *, required: bool) -> Sequence[str]:
    """A coder starts even if a service does not, since it may be the one who has to mend that."""
    if not services:
        return argv
    described = [shlex.join([name, each.run, each.ready, str(each.ready_seconds)]) for name, each in services.items()]
    lines = [f"start {each}; ready {each}{' || exit 1' * required}" for each in described]
    return ["/bin/sh", "-c", "\n".join([FUNCTIONS, *lines, 'exec "$@"']), "services", *argv]
