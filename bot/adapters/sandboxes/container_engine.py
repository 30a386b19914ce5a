"""Podman's or Docker's command line, for containers that have no privileges and never outlive the server."""

import asyncio
import json
import os
import re
import resource
import secrets
import shlex
import shutil
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.adapters.processes import spawn, text
from bot.domain.values import Problem

FOR_THE_ENGINE = re.compile(r"PATH|HOME|USER|TMPDIR|SSH_AUTH_SOCK|(XDG|DBUS|DOCKER|CONTAINERS?|PODMAN)_\w+")
# Both engines hand the host's proxies, passwords and all, to a container that has no value of its own for them.
PROXIES = [spell(f"{kind}_proxy") for kind in ("http", "https", "ftp", "all", "no") for spell in (str.lower, str.upper)]
CONFINED = [
    *("--rm", "--interactive", "--pull=never", "--label=shipmate", "--log-driver=none", "--no-healthcheck"),
    *("--cap-drop=ALL", "--security-opt=no-new-privileges", "--security-opt=label=disable", "--stop-signal=KILL"),
    *("--read-only", "--tmpfs=/tmp:exec,mode=1777", "--tmpfs=/var/tmp:exec,mode=1777", "--entrypoint=/bin/sh"),
    *(f"--env={name}=" for name in PROXIES),
]
IMAGES_PATH = "\0"
"""Stands for the image's own PATH in a job's variable."""

READY, LACKING = b"shipmate: ready\n", b"shipmate: lacking\n"
# The first process. What to run comes as one line of input, so that no value is in any process's arguments, and so
# that a container whose server has gone starts nothing. The shell stays, to reap orphans and to end them by exiting.
FIRST = f"""
command -v "$0" >/dev/null || {{ printf '{LACKING.decode()}' >&2; exit 127; }}
printf '{READY.decode()}' >&2
unset {" ".join(PROXIES)}
shipmate_newline='\n'
IFS= read -r shipmate_job && (eval "$shipmate_job")
exit
"""
# Only the server holds the other end of its input, so the read returns when the server dies, however it dies.
# Podman keeps a container while another one uses its network, hence the further tries.
JANITOR = 'trap "" HUP INT TERM; read -r _; for _ in 1 2 3 4 5 6 7 8 9; do "$@" && exit; sleep 1; done'
START_SECONDS = 300  # Podman may first copy the whole image, to map its files to the user.
END_SECONDS = 15
ORDINARY_ID = 1000
USUAL_PID_MAX = 2**15


@dataclass(frozen=True)
class Job:
    image: str
    argv: Sequence[str]
    program: str
    options: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict)
    stdin: bytes | None = b""
    network_of: str | None = None

    def line(self) -> bytes:
        def word(value: str) -> str:
            return shlex.quote(value).replace("\n", "'\"$shipmate_newline\"'").replace(IMAGES_PATH, "'\"$PATH\"'")

        exports = [f"export {word(f'{name}={value}')}; " for name, value in self.env.items()]
        return os.fsencode(f"{''.join(exports)}exec {' '.join(map(word, self.argv))}\n")


@dataclass(frozen=True)
class Running:
    name: str
    process: Process
    warnings: str
    """What the engine said before the program started."""


@dataclass(frozen=True)
class Engine:
    path: str
    env: Mapping[str, str]
    podman: bool
    rootless: bool
    cpus: int
    images: set[str] = field(default_factory=set)
    """Those that it was found to have."""

    @classmethod
    async def find(cls, named: str | None, environ: Mapping[str, str]) -> "Engine":
        names = [named] if named else ["podman", "docker"]
        found = [path for name in names if (path := shutil.which(name, path=environ.get("PATH", os.defpath)))]
        if not found:
            raise Problem(
                f"There is no sandbox, so I run nothing: found no `{'` or `'.join(names)}`. Install Podman or Docker, "
                "or give its path as `engine` under `[sandbox]`."
            )
        env, complaints = {name: environ[name] for name in environ if FOR_THE_ENGINE.fullmatch(name)}, []
        for path in found:
            with suppress(TimeoutError, ValueError, KeyError):
                async with asyncio.timeout(30), spawn([path, "info", "--format", "{{json .}}"], env) as process:
                    out, error = await process.communicate()
                complaints.append(text(error))
                if host := (info := json.loads(out)).get("host"):
                    return cls(path, env, True, host["security"]["rootless"], host["cpus"])
                if info["NCPU"]:
                    return cls(path, env, False, "name=rootless" in (info["SecurityOptions"] or []), info["NCPU"])
        raise Problem(
            f"`{Path(found[0]).name} info` fails for the server's user, so I run nothing. Start the engine: on macOS, "
            "with `podman machine start` or Docker Desktop.",
            "".join(complaints),
        )

    @asynccontextmanager
    async def run(self, job: Job) -> AsyncIterator[Running]:
        await self._need(job.image)
        name = f"shipmate-{secrets.token_hex(8)}"
        options = [*CONFINED, *self._namespaces(job.network_of), *job.options]
        options += ["--read-only-tmpfs=false", "--stop-timeout=0"] * self.podman
        options += _own_ulimits() if self.podman and os.getuid() == 0 else []
        argv = [self.path, "run", f"--name={name}", *options, job.image, "-c", FIRST, job.program]
        removal = ["/bin/sh", "-c", JANITOR, "janitor", self.path, "rm", "--force", "--volumes", name]
        janitor = await asyncio.create_subprocess_exec(
            *removal, env=self.env, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )
        assert janitor.stdin
        process = None
        try:
            # Podman leaves a file named `oom` in its working folder when a container runs out of memory.
            async with spawn(argv, self.env, cwd=Path(tempfile.gettempdir()), stdin=None) as process:
                assert process.stdin
                warnings = await self._started(job, process)
                process.stdin.write(job.line() + (job.stdin or b""))
                if job.stdin is not None:
                    process.stdin.close()
                yield Running(name, process, warnings)
        finally:
            if process and process.returncode == 0:  # The engine saw it end, and has removed it.
                janitor.kill()
            janitor.stdin.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(janitor.wait(), END_SECONDS)

    async def _need(self, image: str) -> None:
        """Asked apart from `run`, to which Podman lets a name such as `dir:/path` mean a file of the server."""
        if image in self.images:
            return
        async with spawn([self.path, "image", "inspect", "--format={{.Id}}", image], self.env) as process:
            _, error = await process.communicate()
        if process.returncode:
            pull = f"{Path(self.path).name} pull {image}"
            raise Problem(f"The server has no image `{image}`. Build it there, or run `{pull}`.", text(error))
        self.images.add(image)

    async def _started(self, job: Job, process: Process) -> str:
        assert process.stdin
        assert process.stderr
        said, line = b"", b""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(START_SECONDS):
                    while (line := await process.stderr.readline()) not in (READY, LACKING, b""):
                        said += line
        finally:
            if line != READY:  # An engine that is killed halfway leaves half a container, so let it finish.
                process.stdin.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), END_SECONDS)
        engine = Path(self.path).name
        if line == LACKING:
            raise Problem(f"The image `{job.image}` has no `{job.program}`. Add it to the image, or use another.")
        if line != READY:
            raise Problem(
                f"`{engine}` cannot start a container of `{job.image}`. See `docs/containers.md`.", text(said)
            )
        return text(said)

    def _namespaces(self, network_of: str | None) -> list[str]:
        """In every case, what the program writes belongs to the server's user."""
        uid, gid = os.getuid(), os.getgid()
        network = f"--network=container:{network_of}" if network_of else "--network=none"
        if not self.podman:
            if uid == 0 and not self.rootless:
                raise Problem("Docker would run agents as root. Run the server as an ordinary user, or use Podman.")
            # Rootless Docker maps its root, and no other user, to the one who started it.
            return [network, "--user=0:0" if self.rootless else f"--user={uid}:{gid}"]
        mapping = ["--userns=keep-id"] * self.rootless
        if uid == 0:
            uid = gid = ORDINARY_ID
            ranges = (f"0:1:{uid}", f"{uid}:0:1", f"{uid + 1}:{uid + 1}:{2**16}")  # What `keep-id` does for others.
            mapping = [f"--{kind}map={each}" for kind in ("uid", "gid") for each in ranges]
        if mapping and network_of:
            mapping = [f"--userns=container:{network_of}"]
        return [network, f"--user={uid}:{gid}", *mapping]


def _own_ulimits() -> list[str]:
    """As root, Podman asks for higher ones than the server has, and fails where root may not raise them."""
    files, processes = (resource.getrlimit(kind)[1] for kind in (resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC))
    processes = processes if 0 < processes < USUAL_PID_MAX else USUAL_PID_MAX  # Podman lowers its own to `pid_max`.
    return [f"--ulimit=nofile={files}", f"--ulimit=nproc={processes}"]
