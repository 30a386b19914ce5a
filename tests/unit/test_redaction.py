"""No secret gets out, whole or in part."""

import json
import subprocess
import sys

import pytest
from hypothesis import given

from bot.domain.redaction import Redactor
from tests.unit.properties import seeded, texts

SECRET = "made-up.secret+(value)"
# Put together here, so that no scanner takes this file for a leak.
SHAPED = [
    *(prefix + "a1B2" * 9 for prefix in ("ghp_", "ghs_1234_a.b-", "github_pat_", "sk-ant-", "xoxb-")),
    "AKIA" + "A1" * 8,
    "AIza" + "a" * 35,
]
PEM = "\n".join([f"-----BEGIN RSA {'PRIVATE'} KEY-----", "A1b2" * 16, "C3d4" * 16, "-----END RSA PRIVATE KEY-----"])


@pytest.mark.parametrize("secret", SHAPED, ids=lambda secret: secret[:4])
@pytest.mark.parametrize("around", ["{}", "KEY={} next", "https://x:{}@host", '"line\\n{}"', "token%3D{}&a"])
def test_a_well_known_shape_is_redacted_untold(secret, around):
    assert Redactor()(around.format(secret)) == around.format("[redacted]")


def test_a_private_key_is_redacted_whole_in_json_and_line_by_line():
    assert Redactor()(f"a {PEM} b") == "a [redacted] b"
    assert Redactor()(json.dumps(PEM)) == '"[redacted]"'
    assert [Redactor([PEM])(line) for line in PEM.splitlines()[1:3]] == ["[redacted]"] * 2


@pytest.mark.parametrize(
    ("known", "text"),
    [
        ([SECRET, f"{SECRET}-and-more"], f"{SECRET}-and-more"),
        (["first-overlap", "overlap-second"], "first-overlap-second"),
        ([f"{SHAPED[3]}.its-own-tail"], f"{SHAPED[3]}.its-own-tail"),
        (["a1B2a1B2"], SHAPED[0]),
    ],
    ids=["one starts another", "two overlap", "one starts like a shape", "a shape holds one"],
)
def test_secrets_that_overlap_leave_no_part_behind(known, text):
    assert Redactor(known)(f"<{text}>") == "<[redacted]>"


def test_ordinary_text_and_values_too_short_to_be_secrets_are_left_alone():
    text = "true: the task-runner-for-the-whole-repository has 1 ghp_ prefix"
    assert Redactor(["", "1", "true"])(text) == text


def test_only_a_known_secret_counts_as_held():
    assert Redactor([SECRET]).holds_secret(f"key = {SECRET!r}")
    assert not Redactor([SECRET]).holds_secret(SHAPED[0])


@seeded
@given(texts(SECRET, SECRET[:9], SECRET[9:], SHAPED[0], "\n", " "))
def test_a_known_secret_survives_in_no_text(text):
    assert SECRET not in Redactor([SECRET])(text)


def test_logs_are_json_with_no_secret_at_any_depth_or_from_any_library():
    program = """if True:
        import logging, sys, warnings, structlog
        from bot import logs
        from bot.domain.redaction import Redactor
        secret = sys.argv[1]
        logs.configure(Redactor([secret]))
        error = ValueError(secret)
        structlog.get_logger().error(secret, deep={"a": [secret, 1]}, error=error, exc_info=error)
        logging.getLogger("aiohttp").error("refused %s", secret)
        warnings.warn(secret)
    """
    log = subprocess.run([sys.executable, "-c", program, SECRET], capture_output=True, text=True, check=True).stderr
    ours, theirs, warned = map(json.loads, log.splitlines())
    assert SECRET not in log
    assert (ours["deep"], ours["exception"]) == ({"a": ["[redacted]", 1]}, "ValueError: [redacted]")
    assert theirs["event"] == "refused [redacted]"
    assert warned["level"] == "warning"
