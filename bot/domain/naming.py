"""Names for branches, commits and pull requests, from any title."""

import hashlib
import re
import unicodedata
from collections.abc import Collection
from itertools import count

from bot.domain.fitting import headline
from bot.domain.requests import is_local

CONVENTIONAL = re.compile(r"(feat|fix|docs|test|refactor|perf|build|chore|style|ci|revert)(\([^)]*\))?!?: (?=\S)")
KINDS = {
    "fix": r"fix|repair|correct|prevent|handle|stop|avoid",
    "docs": r"document|explain|describe",
    "test": r"test|cover|add (\w+ )?tests?",
    "refactor": r"refactor|rename|extract|move|simplify|split|inline",
    "perf": r"speed up|optimi[sz]e",
    "chore": r"bump|upgrade",
}


def branch_name(prefix: str, issue: int, title: str, taken: Collection[str]) -> str:
    """A name that git can create beside the branches in `taken`: it cannot have both `a` and `a/b`."""
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower())
    name = prefix + ("-".join([str(issue)] * bool(issue) + words)[: 49 + len(str(issue))].rstrip("-") or "change")
    if any(name.startswith(f"{each}/") for each in taken):
        name = name.replace("/", "-")
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in candidates if not any(f"{other}/".startswith(f"{each}/") for other in taken))


def folder_for(repo: str) -> str:
    """Where a repository's things go, below a folder of ours."""
    return f"_local/{hashlib.sha256(repo.encode()).hexdigest()[:16]}" if is_local(repo) else repo.lower()


def subject(title: str, style: str) -> str:
    title = " ".join(title.split()).rstrip(".") or "Update"
    typed = CONVENTIONAL.match(title)
    if style == "simple":
        title = title[typed.end() :][:1].upper() + title[typed.end() + 1 :] if typed else title
    elif not typed:
        kind = next((kind for kind, verbs in KINDS.items() if re.match(rf"({verbs})\b", title, re.IGNORECASE)), "feat")
        title = f"{kind}: {title[0].lower() + title[1:] if title[1:2].islower() else title}"
    return headline(title, 100)
