"""What every agent does with a subscription's login, which is made up here."""

import base64
import json
import subprocess
import time

import pytest

from tests.kit.agents import plans, task
from tests.kit.model import Refuses
from tests.kit.model_apis import CACHED, HOUR, INPUT, OUTPUT, Runs
from tests.real.agents.clis import CLAUDE, CODEX, DONE, GEMINI, OPENCODE, cast, replies, stored, tokens

every_agent = pytest.mark.parametrize("cli", [CLAUDE, CODEX, OPENCODE, GEMINI], ids=lambda cli: cli.name)
OLD_REFRESH, NEW_REFRESH = "made-up-refresh-token-old", "made-up-refresh-token-new"
# The scripted model reads no zstd.
TABLES = {
    "opencode": {"model": "openai/gpt-5.5"},
    "codex": {"model": "gpt-5.5", "args": ["--disable", "enable_request_compression"]},
}


def web_token(name, expires):
    """OpenAI's tokens say whose they are and when they expire."""
    account = {"chatgpt_account_id": "made-up", "chatgpt_plan_type": "plus", "chatgpt_user_id": "made-up"}
    claims = {"jti": name, "exp": int(expires), "email": "mira@example.com", "https://api.openai.com/auth": account}
    parts = (json.dumps(each).encode() for each in ({"alg": "none"}, claims, name))
    return ".".join(base64.urlsafe_b64encode(each).decode().rstrip("=") for each in parts)


def sign_in(world, model, cli):
    """Writes a login that has expired, and has the model's side renew it. Returns its file and its next token."""
    then = time.time() - HOUR
    old, new, ms = web_token("old", then), web_token("new", then + 240 * HOUR), int(then * 1000)
    scopes = ["user:inference", "user:profile"]
    name, login = {
        "claude-code": (
            ".claude/.credentials.json",
            {"claudeAiOauth": {"accessToken": old, "refreshToken": OLD_REFRESH, "expiresAt": ms, "scopes": scopes}},
        ),
        "codex": (
            ".codex/auth.json",
            {"auth_mode": "chatgpt", "last_refresh": "2025-01-01T00:00:00Z"}
            | {"tokens": {"id_token": old, "access_token": old, "refresh_token": OLD_REFRESH, "account_id": "made-up"}},
        ),
        "opencode": (
            ".local/share/opencode/auth.json",
            {"openai": {"type": "oauth", "access": old, "refresh": OLD_REFRESH, "expires": ms}},
        ),
        "gemini": (".gemini/oauth_creds.json", {"access_token": old, "refresh_token": OLD_REFRESH, "expiry_date": ms}),
    }[cli.name]
    (path := world.server.user_home / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(login))
    model.tokens = {"access_token": new, "id_token": new, "refresh_token": NEW_REFRESH, "expires_in": 240 * HOUR}
    model.tokens |= {"scope": " ".join(scopes), "token_type": "Bearer"}
    cast(world, key=None, coder=cli, table=TABLES.get(cli.name))
    return path, new


@every_agent
async def test_its_login_is_shared_renewed_and_kept_from_gates_and_logs(world, model, cli):
    path, token = sign_in(world, model, cli)
    search = f"grep -rl made-up-refresh-toke[n] /shipmate /tmp {world.server.user_home} > {world.scratch}/found"
    world.settings(gates={"test": f"{search}; grep -q navy t1.txt"})
    shown = Runs(f"echo black > t1.txt; find /shipmate/state -name {path.name} -exec cat {{}} +")
    model.script(shown, DONE, Runs("echo navy >> t1.txt"), DONE)

    await world.build()
    assert {each.credential for each in model.requests} == {token}
    assert token in path.read_text(), "the renewed token reached the host's file"
    assert len(model.refreshes) == 1, "and the second round used it"
    copies = ["find", world.server.home, "-name", path.name, "-size", "+0"]  # Workspaces vanish while it looks.
    assert not subprocess.run(copies, capture_output=True).stdout
    assert (world.scratch / "found").read_text() == ""
    assert token in model.conversation[1].text, "the agent did print it"
    assert not [each for each in (token, OLD_REFRESH, NEW_REFRESH) if each in stored(world)]

    answers = len(model.requests)
    assert tokens(world) == (answers * INPUT, answers * CACHED, answers * OUTPUT)
    assert world.server.query("SELECT DISTINCT subscription FROM calls WHERE role = 'coder'") == [(1,)]
    assert (await world.runs())[0]["cost_usd"] > 0


@every_agent
async def test_a_dead_login_and_a_spent_allowance_are_named_at_once(world, model, cli):
    sign_in(world, model, cli)
    model.tokens = None
    model.script(Refuses("key"))
    issue = await world.begin()
    await world.hears(issue, f"`{cli.name}` is not signed in")

    sign_in(world, model, cli)
    model.script(Refuses("allowance"))
    await issue.comment("/resume")
    await world.hears(issue, "quota")
    assert [each["ending"] for each in replies(world, "coder")] == ["login", "quota"]
    wait = 900 if cli is OPENCODE else HOUR  # Its log does not say when, so `quota_seconds` applies.
    assert world.server.query("SELECT until FROM quotas")[0][0] == pytest.approx(time.time() + wait, abs=120)


@pytest.mark.parametrize("cli", [CLAUDE, CODEX], ids=lambda cli: cli.name)
async def test_coders_that_start_together_renew_it_once(world, model, cli):
    sign_in(world, model, cli)
    model.refresh_seconds = 1
    world.agents.script("planner", plans(task("t1"), task("t2"), task("t3")))
    model.script(lambda request: DONE if "echo black" in request.text else Runs("echo black > $SHIPMATE_TASK_ID.txt"))

    pull = await world.build()
    assert world.git.changed(pull.head) == ["t1.txt", "t2.txt", "t3.txt"]
    assert len(model.refreshes) == 1


async def test_a_budget_ends_claude_code_in_mid_turn(world, model):
    sign_in(world, model, CLAUDE)
    world.configure(budget={"run_tokens": 3 * INPUT})
    model.script(Runs("sleep 0.3"))

    await world.rests("paused", await world.begin())
    assert [each["ending"] for each in replies(world, "coder")] == ["budget"]
    assert 3 <= len(model.conversation) <= 5
