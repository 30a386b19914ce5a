"""Telling a spent quota or a failed login from an answer, and reading when the quota comes back."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from bot.domain.agents import Reply

SPENT = r"""
    (?:you(?:['\u2019]ve|\ have)?\ )?(?:hit|reached|exceeded|exhausted)\ your\ [\w -]{0,30}?(?:limit|quota|capacity)
    | (?:claude\ (?:ai\ )?|the\ )?(?:usage|session|weekly|daily|monthly|[\w-]+-hour|spend(?:ing)?)[ _]limit
      [ _](?:has\ been\ )?(?:reached|exceeded)
    | (?:your\ )?credit\ balance\ is\ too\ low | you(?:['\u2019]re|\ are)\ out\ of\ (?:extra\ usage|credits)
    | (?<!disk\ )quota\ (?:exceeded|exhausted) | insufficient[ _](?:quota|credits|balance)
"""
ANYWHERE = re.compile(SPENT, re.IGNORECASE | re.VERBOSE)
# In "Quota exceeded errors are now retried", the words are the subject of a sentence about the work.
NO_SUBJECT = r"(?!\ (?!(?:for|on|until|resets?|try|please|to)\b)(?-i:[a-z]))"
OPENING = re.compile(
    rf"\W*(?:(?:api\ )?error\W*(?:\d{{3}}\W*)?)?(?:(?=you)(?:{SPENT})|(?:{SPENT}){NO_SUBJECT})",
    re.IGNORECASE | re.VERBOSE,
)
SIGNED_OUT = re.compile(
    r"(?:invalid|incorrect)[ _]api[ _]key|api[ _]key[ _](?:not valid|invalid|expired)|not logged in"
    r"|authentication_error|token (?:has )?(?:expired|been revoked|revoked)"
    r"|could not be refreshed|token refresh failed: 40[013]|invalid_grant|authorization is required"
    r"|401 unauthorized|missing bearer|api key is missing",
    re.IGNORECASE,
)
ANSWER = re.compile(r'^\{\s*"(?!error"|type")', re.MULTILINE)
LONGEST_NOTICE = 600
LONGEST_BLIP_SECONDS = 120

WHEN = r"(?:resets?|try\ again|retry|available\ again|regain\ access)"
EPOCH = re.compile(r"""(?:\||resets?_?at["':\s]+)(1\d{9})\b""", re.IGNORECASE)
AFTER = re.compile(rf"""{WHEN}(?:\ in|\ after|_in_|delay)["':\s]*((?:[\d.]+\s*[a-z]+[\s,]*(?:and\s)?)+)""", re.I | re.X)
AT = re.compile(rf"{WHEN}\s+(?:at\s+|on\s+)?([\w ,:+-]{{3,40}})(?:\((\w+(?:/[\w+-]+)*)\))?", re.IGNORECASE | re.VERBOSE)
UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


def is_notice(output: str) -> bool:
    """Whether this is all that an agent said. An answer that speaks of limits is long, JSON, or starts otherwise."""
    return len(output := output.strip()) <= LONGEST_NOTICE and not ANSWER.search(output) and bool(OPENING.match(output))


def refusal(error: str, now: float, status: int | None = None, retry_after: float | None = None) -> Reply | None:
    """What an error means if trying again soon is no use. A brief rate limit or an overload is neither."""
    if status == 401 or (status in (None, 400, 403) and SIGNED_OUT.search(error)):
        return Reply(ending="login", detail=error)
    reset = now + retry_after if retry_after else resets_at(error, now)
    brief = status in (None, 429) and reset is not None and reset - now <= LONGEST_BLIP_SECONDS
    if status == 402 or (ANYWHERE.search(error) and not brief) or (status == 429 and reset and not brief):
        return Reply(ending="quota", detail=error, resets_at=reset)
    return None


def resets_at(text: str, now: float) -> float | None:
    """A time of day with no zone is in UTC, which is what the sandbox's clock shows."""
    text = text[-4000:]
    if found := EPOCH.search(text):
        return float(found[1])
    if found := AFTER.search(text):
        parts = re.findall(r"(\d+(?:\.\d+)?)\s*(ms|[smhd])", found[1].lower())
        return now + sum(float(number) * UNITS[unit] for number, unit in parts) if parts else None
    for found in AT.finditer(text):
        with suppress(ValueError, OverflowError, KeyError, OSError):
            zone: tzinfo = ZoneInfo(found[2]) if found[2] else UTC
            today = datetime.fromtimestamp(now, zone).replace(minute=0, second=0, microsecond=0)
            at = parser.parse(found[1], default=today)
            return (at if at.timestamp() > now - 60 else at + timedelta(days=1)).timestamp()
    return None
