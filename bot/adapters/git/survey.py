"""Whether a commit uses LFS or submodules. This is all that a repository with neither pays for them."""

from dataclasses import dataclass

from bot.adapters.git.mirror import Mirror

REMEMBERED = 4096


@dataclass(frozen=True)
class Uses:
    lfs: bool
    submodules: bool


_known: dict[str, Uses] = {}  # A commit's id fixes the answer, in any repository.


async def uses(mirror: Mirror, commit: str) -> Uses:
    if commit not in _known:
        search = ("grep", "-lzE", r"^[^#]*filter=lfs|^\s*\[submodule", commit)
        found = await mirror.git(*search, "--", ".gitmodules", ":(glob)**/.gitattributes", allow=1, magic=True)
        if len(_known) >= REMEMBERED:
            del _known[next(iter(_known))]
        _known[commit] = Uses(b".gitattributes\0" in found.out, b":.gitmodules\0" in found.out)
    return _known[commit]
