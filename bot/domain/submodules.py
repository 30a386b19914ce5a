"""Where a submodule comes from, and whether the App's access may be used to fetch it."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

WEB = re.compile(r"(?P<scheme>https?)://(?:[^/]*@)?(?P<host>[\w.:\[\]-]+)/(?P<path>\S+)")
SSH = re.compile(r"(?:ssh|git|git\+ssh)://(?:[^/]*@)?(?P<host>[\w.-]+)(?::\d+)?/(?P<path>\S+)")
SCP = re.compile(r"(?:[\w.-]+@)?(?P<host>\w[\w.-]*):(?!:|//)/?(?P<path>\S+)")
REPO = re.compile(r"(\w[\w-]*/(?!\.+(?:\.git)?$)[\w.-]+?)(?:\.git)?", re.ASCII)
OPENNESS = ("private", "internal", "public")


@dataclass(frozen=True)
class Source:
    url: str
    """Over HTTP, and without credentials."""
    repo: str | None = None
    """Its name, if it is on our GitHub."""


def source(url: str, parent: str, web_url: str) -> Source | None:
    """`parent` is the address of the repository that declares it. None for a local path or a remote helper."""
    if url.startswith(("./", "../")):
        above = urlsplit(parent)
        url = f"{above.scheme}://{above.netloc}{posixpath.normpath(f'{above.path}/{url}')}"
    if not (found := WEB.fullmatch(url) or SSH.fullmatch(url) or SCP.fullmatch(url)):
        return None
    ours, host, path = urlsplit(web_url.lower()), found["host"].lower(), found["path"].rstrip("/")
    scheme = found.groupdict().get("scheme")
    if host == (ours.netloc if scheme else ours.hostname) and (name := REPO.fullmatch(path)):
        return Source(f"{web_url}/{name[1]}.git", name[1])
    return Source(f"{scheme or 'https'}://{host}/{path}")


def refusal(repo: str, visibility: str, sibling: str, its_visibility: str) -> str | None:
    """Why a run in `repo` must not see `sibling`, whoever asks."""
    if OPENNESS.index(its_visibility) < OPENNESS.index(visibility):
        return f"It is {its_visibility}, and its content must not reach a run in a repository that is {visibility}."
    if its_visibility != "public" and repo.lower().partition("/")[0] != sibling.lower().partition("/")[0]:
        return f"It is {its_visibility}, and has another owner."
    return None
