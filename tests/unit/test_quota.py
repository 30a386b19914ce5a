"""Each agent's and provider's own wording, and the answers and blips that must not be taken for it."""

import json
from datetime import UTC, datetime

import pytest

from bot.domain import quota

NOW = datetime(2027, 1, 2, 15, 0, tzinfo=UTC).timestamp()
MINUTE, HOUR, DAY = 60, 3600, 86400

NOTICES = {
    "You've hit your session limit · resets 4pm (UTC)": HOUR,
    "You've hit your limit · resets 11:30am (America/New_York)": 90 * MINUTE,
    "You've hit your weekly limit · resets Jan 5, 3pm (UTC)": 3 * DAY,
    "5-hour limit reached ∙ resets 2am": 11 * HOUR,
    f"Claude AI usage limit reached|{NOW + HOUR:.0f}": HOUR,
    "You've hit your monthly spend limit.": None,
    "Credit balance is too low": None,
    "You\u2019ve hit your usage limit. Upgrade to Pro, or try again at 4:05 PM.": 65 * MINUTE,
    "You\u2019ve hit your usage limit. Try again at Jan 4th, 2027 3:00 PM.": 2 * DAY,
    "You've hit your usage limit. Try again in 2 days 3 hours 5 minutes.": 2 * DAY + 3 * HOUR + 5 * MINUTE,
    "The usage limit has been reached": None,
    "[API Error: You have exhausted your capacity on this model. Your quota will reset after 1h2m3s.]": 3723,
    "You have exhausted your daily quota on this model.": None,
    "Quota exceeded for quota metric 'Requests per day'": None,
    "Usage limit reached try again in 2 hours": 2 * HOUR,
    "Your credit balance is too low to access the Anthropic API.": None,
    "Quota exceeded. Check your plan and billing details.": None,
}


@pytest.mark.parametrize(("notice", "seconds"), NOTICES.items())
def test_a_notice_is_a_spent_quota_with_its_reset(notice, seconds):
    reply = quota.refusal(notice, NOW)
    assert (reply.ending, reply.resets_at) == ("quota", seconds and NOW + seconds)
    assert quota.is_notice(notice)


@pytest.mark.parametrize(
    "answer",
    [
        json.dumps({"verdict": "approve", "summary": "Says 'You've hit your usage limit' on a 429.", "findings": []}),
        json.dumps({"quota exceeded": "is now handled"}),
        "The change handles rate limiting well: once the usage limit has been reached, it backs off.",
        "Quota exceeded errors are now retried. " + "The client waits, and then tries once more. " * 20,
        'Quota exceeded errors are now retried.\n{"status": "done", "summary": "Added a retry."}',
        "Quota exceeded errors are now retried.",
        "Insufficient balance now raises a PaymentError.",
        "Daily limit reached banner added to the cart.",
        "",
    ],
)
def test_an_answer_about_limits_is_no_notice(answer):
    assert not quota.is_notice(answer)


@pytest.mark.parametrize(
    ("error", "status"),
    [
        ("invalid x-api-key", 401),
        ("Invalid API key · Please run /login", None),
        ("Not logged in · Please run /login", None),
        ("Failed to authenticate: OAuth session expired and could not be refreshed", None),
        ("Your access token could not be refreshed. Please log out and sign in again.", None),
        ("unexpected status 401 Unauthorized: Missing bearer or basic authentication in header", None),
        ("Token refresh failed: 400", None),
        ("API key not valid. Please pass a valid API key.", 400),
        ("Manual authorization is required but the current session is non-interactive.", None),
    ],
)
def test_a_failed_login(error, status):
    assert quota.refusal(error, NOW, status).ending == "login"


@pytest.mark.parametrize(
    ("error", "status", "retry_after", "seconds"),
    [
        ("Your credit balance is too low to access the Anthropic API.", 400, None, None),
        ('{"code": "insufficient_quota"}', 429, None, None),
        (f'{{"type": "usage_limit_reached", "resets_at": {NOW + DAY:.0f}}}', 429, None, DAY),
        ("This request would exceed your account's rate limit.", 429, HOUR, HOUR),
        ("Payment required", 402, None, None),
        (
            "You have reached your specified API usage limits. You will regain access on 2027-01-03 at 00:00 UTC.",
            400,
            None,
            9 * HOUR,
        ),
    ],
)
def test_a_provider_that_will_go_on_refusing(error, status, retry_after, seconds):
    reply = quota.refusal(error, NOW, status, retry_after)
    assert (reply.ending, reply.resets_at) == ("quota", seconds and NOW + seconds)


@pytest.mark.parametrize(
    ("error", "status", "retry_after"),
    [
        ("Overloaded", 529, None),
        ("The model is overloaded. Please try again later.", 503, None),
        ("Rate limit reached for gpt-5 on tokens per min. Please try again in 1.2s.", 429, None),
        ("This request would exceed the rate limit of 50 requests per minute.", 429, 20),
        ("You exceeded your current quota, please check your plan. Please retry in 34.5s.", 429, None),
        ("AI_APICallError: You exceeded your current quota. Please retry in 34.5s.", None, None),
        ("prompt is too long: 210000 tokens > 200000 maximum", 400, None),
        ("Reconnecting... 2/5 (stream disconnected before completion)", None, None),
        ("EDQUOT: disk quota exceeded, write", None, None),
        ("Token refresh failed: 503", None, None),
    ],
)
def test_what_may_pass_is_neither(error, status, retry_after):
    assert quota.refusal(error, NOW, status, retry_after) is None


@pytest.mark.parametrize(
    "text", ["try again later", "resets 4pm (Nowhere/Land)", "resets 99:99", "try again in 5 ...."]
)
def test_a_reset_that_cannot_be_read_is_unknown(text):
    assert quota.resets_at(text, NOW) is None
