"""The credentials here are made up, and are put together so that no scanner finds them in this file."""

import base64
import random

import pytest

from bot.domain.secrets import secrets_in


def noise(length):
    return ("Zq7Lm2Vx9Rt4" * 10)[:length]


KEY_HEADER = "-----BEGIN RSA " + "PRIVATE KEY-----"
COMMIT = "3f9a1c" * 6 + "b7d2"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"id = 'AKIA{noise(16).upper()}'", "AWS Access Key"),
        (f'aws_secret_access_key = "{noise(40)}"', "AWS Access Key"),
        (f"ghp_{noise(36)}  # pragma: allowlist secret", "GitHub Token"),
        (f"github_pat_{noise(82)}", "GitHub Token"),
        (f"ghp_{'x' * 36}\nghp_{noise(36)}", "GitHub Token"),
        (f"xoxb-{'1234567890-' * 2}{noise(24)}", "Slack Token"),
        (f"sk_live_{noise(24)}", "Stripe Access Key"),
        (f"sk-ant-api03-{noise(90)}", "Model API Key"),
        (f"AIza{noise(35)}", "Google API Key"),
        (f"{KEY_HEADER}\n{noise(64)}", "Private Key"),
        (f'{{"private_key": "{KEY_HEADER}\\n{noise(64)}"}}', "Private Key"),
    ],
    ids=range(11),
)
def test_a_credential_is_known_by_its_shape(text, kind):
    assert secrets_in({"a": f"first\n{text}\nlast", "b": "nothing"}) == {"a": kind}


HONEST = {
    "code": 'password = request.form["password"]\nAPI_KEY = os.environ["API_KEY"]',
    "a test": 'login(password="hunter2", token="test-token")',
    "a key's reader": f'if line == "{KEY_HEADER}":\n    return read_key(lines)',
    "a lock file": f'"integrity": "sha512-{noise(86)}=="\nhash = "sha256:{COMMIT}{COMMIT[:24]}"',
    "a pinned dependency": f'"resolved": "git+https://example.com/aws/token-provider.git#{COMMIT}"',
    "a vendor's example": "aws_access_key_id = AKIA" + "IOSFODNN7EXAMPLE",
    "placeholders": f"GITHUB_TOKEN=ghp_{'x' * 36}\nSLACK=xoxb-0000-your-token\nGITLAB=glpat-{'X' * 20}",
    "a variable": "_authToken=${NPM_TOKEN}",
    "an embedded image": base64.b64encode(random.Random(1).randbytes(200_000)).decode(),
}


@pytest.mark.parametrize("name", HONEST)
def test_honest_work_passes(name):
    assert secrets_in({name: HONEST[name]}) == {}
