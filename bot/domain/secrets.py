"""Finding credentials in the lines that a change adds, with detect-secrets. Nothing is verified over the network."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module

# Those that know a credential by its shape. Guessing by entropy or by a variable's name would block honest work.
DETECTORS = {
    "aws": "AWSKeyDetector",
    "discord": "DiscordBotTokenDetector",
    "github_token": "GitHubTokenDetector",
    "mailchimp": "MailchimpDetector",
    "npm": "NpmDetector",
    "sendgrid": "SendGridDetector",
    "slack": "SlackDetector",
    "square_oauth": "SquareOAuthDetector",
    "stripe": "StripeDetector",
}
# What it lacks, or would report for a mere header.
MORE = {
    "Private Key": r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.{0,200}?)[A-Za-z0-9+/]{40}",
    "GitHub Token": r"\bgithub_pat_\w{60,}|\bghs_\d+_[\w.-]{60,}",
    "GitLab Token": r"\bglpat-[\w-]{20,}",
    "Google API Key": r"\bAIza[\w-]{35}\b",
    "Model API Key": r"\bsk-(?:ant|proj|or|svcacct)-[\w-]{60,}",
    "PyPI Token": r"\bpypi-AgE[\w-]{70,}",
}
# A manual's placeholder, or a commit that is pinned beside the words "aws" and "token".
HARMLESS = re.compile(r"EXAMPLE(KEY)?$|[xX]{12}$|^xox.-[\d-]+(x+|your|token|example)$|^(?i:aws).*[@#/][0-9a-f]{40}$")


@cache
def _shapes() -> list[tuple[str, re.Pattern[str]]]:
    """Loaded at first use: it takes a quarter of a second."""
    found = [getattr(import_module(f"detect_secrets.plugins.{module}"), name)() for module, name in DETECTORS.items()]
    theirs = [(each.secret_type, pattern) for each in found for pattern in each.denylist]
    return theirs + [(kind, re.compile(pattern)) for kind, pattern in MORE.items()]


def secrets_in(added: Mapping[str, str]) -> dict[str, str]:
    """The kind of credential in each file that holds one. A comment cannot excuse one, as an agent could write it."""
    kinds = {name: _kind(text) for name, text in added.items()}
    return {name: kind for name, kind in kinds.items() if kind}


def _kind(text: str) -> str:
    real = (kind for kind, shape in _shapes() for each in shape.finditer(text) if not HARMLESS.search(each[0]))
    return next(real, "")
