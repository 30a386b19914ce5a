"""The App against `app.yml`, its installations, and whether its webhooks arrive."""

from collections.abc import AsyncIterator

from bot.domain.values import Problem
from bot.ports.app import AppSettings, Attempt, Grant, Installation, Registered
from bot.setup.findings import Finding, failed
from bot.setup.manifest import WEBHOOK_PATH, template
from bot.setup.scratch import Scratch

LEVELS = ["none", "read", "write", "admin"]
MENDS = {
    401: "Its signature was refused: make `github.webhook_secret` and the App's secret the same.",
    404: "Check the address, and restart the server if `github.webhook_secret` is new.",
}
UNREACHED = "Start the server, and have that address forwarded to it."


async def check(trial: Scratch) -> AsyncIterator[Finding]:
    if not (config := trial.config.github):
        yield Finding("note", "GitHub", "It is not set up, so only local repositories work. `shipmate init` does that.")
        return
    if not (settings := trial.kit.app):
        for each in await _token(trial):
            yield each
        return
    app = await settings.registered()
    yield _app(app)
    if not (installations := await settings.installations()):
        yield Finding("FAIL", "installations", f"There are none. Install it: {app.html_url}/installations/new")
    for installation in installations:
        yield _installation(installation, app)
    if config.webhook_secret:
        yield await _webhook(settings)
    else:
        yield Finding("note", "webhook", "There is no `webhook_secret`, so GitHub is polled.")


def _lacks(grant: Grant) -> list[str]:
    wanted, has = template(), grant.permissions
    return [
        f"the permission `{name}: {level}`"
        for name, level in wanted["default_permissions"].items()
        if LEVELS.index(has.get(name, "none")) < LEVELS.index(level)
    ] + [f"the event `{name}`" for name in wanted["default_events"] if name not in grant.events]


def _app(app: Registered) -> Finding:
    if missing := _lacks(app):
        mend = f"Add that under App settings, Permissions & events: {app.html_url}"
        return Finding("FAIL", "App", f"`{app.slug}` lacks {', '.join(missing)}. {mend}")
    return Finding("ok", "App", f"`{app.slug}` has the permissions and events of `app.yml`.")


def _installation(installation: Installation, app: Registered) -> Finding:
    part, page = f"installation {installation.owner}", installation.html_url
    if installation.suspended_at:
        return Finding("FAIL", part, f"It is suspended. An owner can lift that: {page}")
    if missing := [each for each in _lacks(installation) if each not in _lacks(app)]:
        return Finding("FAIL", part, f"It has not accepted {', '.join(missing)}. An owner can accept that: {page}")
    return Finding("ok", part, "It has accepted all that the App asks of `app.yml`.")


async def _webhook(settings: AppSettings) -> Finding:
    url, attempts = await settings.webhook_url(), await settings.attempts()
    if attempts and not _arrived(last := attempts[0]):
        answer = f"{last.status_code} {last.status}".strip()
        text = f"The last delivery to {url} (`{last.event}`, at {last.delivered_at}) failed: {answer}."
        again = "Then redeliver it under App settings, Advanced."
        return Finding("FAIL", "webhook", f"{text} {MENDS.get(last.status_code, UNREACHED)} {again}")
    if not attempts and not url.endswith(WEBHOOK_PATH):
        return Finding(
            "FAIL", "webhook", f"Its address is `{url}`. End it with `{WEBHOOK_PATH}` in the App's settings."
        )
    if not attempts:
        return Finding("note", "webhook", f"Nothing has gone to {url} lately. Comment on an issue, and try again.")
    arrived = sum(map(_arrived, attempts))
    text = f"{arrived} of the last {len(attempts)} deliveries to {url} arrived, the latest among them."
    return Finding("ok" if arrived == len(attempts) else "note", "webhook", text)


def _arrived(attempt: Attempt) -> bool:
    return 200 <= attempt.status_code < 300


async def _token(trial: Scratch) -> list[Finding]:
    forge, found = trial.kit.forge, []
    for repo in await forge.reachable():
        try:
            login = (await forge.committer(repo)).name
            if not await forge.can_write(repo, login):
                raise Problem(f"{login}, whose token it is, needs write access to {repo}.")
            found.append(Finding("ok", "token", f"It is {login}'s, who has write access to {repo}."))
        except Problem as problem:
            found.append(failed("token", problem))
    return found or [Finding("FAIL", "token", "Name the repositories that it is for, as `repos` under `[github]`.")]
