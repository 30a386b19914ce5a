"""Programs of the operator's own: how the prompt gets in, how the answer gets out, and who holds the key."""

import json
import sqlite3
from contextlib import closing

import pytest
from aiohttp.test_utils import TestServer

from tests.kit.agents import Act, plans, task
from tests.kit.model import Model
from tests.kit.model_apis import INPUT, Says

ANSWER = json.dumps({"status": "done", "summary": "Kept the prompt."})
STRAY = json.dumps({"status": "blocked", "question": "Is this a log line?"})


def coder(world, script, *args, **keys):
    table = {"command": "sh", "args": ["-c", script, "sh", *args]} | keys
    return world.configure(agents={"own": table}, roles={"coder": "own"}, execution={"max_review_cycles": 1})


@pytest.mark.parametrize(
    ("prompt_via", "script", "args"),
    [
        ("stdin", "cat", []),
        ("arg", 'printf %s "$2"', ["--first"]),
        ("arg", 'printf %s "${1#--say=}"', ["--say={prompt}", "--last"]),
        ("file", 'cat "$1"', []),
        ("file", 'test $# = 2 && cmp "$1" "$SHIPMATE_PROMPT_FILE" && cat "$1"', ["{prompt_file}", "--last"]),
    ],
)
async def test_the_prompt_arrives_as_it_was_written(world, prompt_via, script, args):
    coder(world, f"{script} > t1.txt", *args, prompt_via=prompt_via)
    pull = await world.build(body="Keep {model}, $(this) and 'ünïcode' as they are.")
    ((prompt,),) = world.server.query("SELECT prompt FROM calls WHERE role = 'coder'")
    assert "Keep {model}, $(this) and 'ünïcode'" in prompt
    assert world.git.read(pull.head, "t1.txt").decode() == prompt


async def test_an_answer_in_a_file_is_not_looked_for_in_the_output(world):
    script = f"""echo "$2" > t1.txt; test "$1" = "$SHIPMATE_OUTPUT_FILE" && echo '{ANSWER}' > "$1"; echo '{STRAY}' """
    coder(world, script, "{output_file}", "{model}", output_from="file", model="large-2")
    pull = await world.build()
    assert world.git.changed(pull.head) == ["t1.txt"]
    assert world.git.read(pull.head, "t1.txt") == b"large-2\n"
    assert "Kept the prompt." in world.agents.calls("reviewer")[0].prompt


async def test_a_cost_counts_though_the_tokens_are_not_known(world):
    usage = json.dumps({"usage": {"input_tokens": None, "output_tokens": None, "cost_usd": 0.4}})
    world.agents.script("coder", Act({"t1.txt": "x\n"}, say=f'{{"usage": null}}\n{usage}'))
    await world.build()
    assert (await world.runs())[0]["cost_usd"] == 0.4


async def test_a_prompt_too_long_for_an_argument_names_the_way_out(world):
    coder(world, "touch t1.txt", prompt_via="arg")
    world.agents.script("planner", plans(task("t1", description="色" * 50_000)))
    issue = await world.begin()
    await world.rests("paused")
    await world.hears(issue, 'Set `prompt_via` to "stdin" or "file" under `[agents.own]`')


async def test_images_are_files_named_in_a_variable(world):
    coder(world, "IFS=:; cat $SHIPMATE_IMAGES > t1.txt")
    issue = await world.begin("/plan")
    run = await world.rests("awaiting_approval")
    with closing(sqlite3.connect(world.server.home / "shipmate.db", timeout=30)) as connection, connection:
        rows = [(run["id"], f"{name}.png", "image/png", name.encode()) for name in ("one", "two")]
        connection.executemany("INSERT INTO images (run_id, name, media_type, data) VALUES (?, ?, ?, ?)", rows)
    await issue.comment("/build")
    run = await world.rests("awaiting_feedback")
    assert world.git.changed(run["branch"]) == ["t1.txt"]
    assert world.git.read(run["branch"], "t1.txt") == b"onetwo"


ASKS_THE_MODEL = """
import json, os, urllib.error, urllib.request
key, url = os.environ["ANTHROPIC_API_KEY"], os.environ["ANTHROPIC_BASE_URL"]
def post(path):
    body = json.dumps({"model": "claude-sonnet-4-5", "tools": [{"name": "Read"}]}).encode()
    try:
        return json.load(urllib.request.urlopen(urllib.request.Request(url + path, body, {"x-api-key": key})))
    except urllib.error.HTTPError as error:
        return error.code
print(json.dumps([key, post("/v1/messages")["content"][0]["text"], post("/v1/files")]), file=open("t1.txt", "w"))
"""


async def test_with_api_the_gateway_holds_the_key_and_meters(world):
    model, key = Model(), "made-up-key-of-a-program"
    model.script(Says("Navy."))
    async with TestServer(model.app, host="127.0.0.1") as provider:
        python = world.services.stage.agent("own")["command"]
        env = {"ANTHROPIC_API_KEY": key, "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{provider.port}"}
        coder(world, '"$1" -c "$2"', python, ASKS_THE_MODEL, api="anthropic", env=env)
        pull = await world.build()

    held, said, stored_a_file = json.loads(world.git.read(pull.head, "t1.txt"))
    assert held.startswith("shipmate-")
    assert (said, stored_a_file, model.strays) == ("Navy.", 404, [])
    assert [each.credential for each in model.requests] == [key]
    assert world.server.query("SELECT sum(input_tokens) FROM spend") == [(INPUT,)]
    assert (await world.runs())[0]["cost_usd"] > 0


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ({"command": "sh", "args": ["{prompt_file}"]}, '`{prompt_file}` in `agents.own` needs `prompt_via = "file"`'),
        ({"kind": "codex", "api": "openai"}, "codex would ignore it"),
        ({"kind": "codex", "allowed_tools": ["shell"]}, "no permission rules"),
    ],
)
async def test_a_setting_that_would_be_ignored_is_refused(world, table, fault):
    assert fault in await world.configure(agents={"own": table}).refusal()


SPEAKS_ACP = """
import json, os, sys
def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)
def update(kind, **more):
    send(method="session/update", params={"sessionId": "s", "update": {"sessionUpdate": kind, **more}})
def permitted():
    options = [{"optionId": each, "name": each, "kind": each} for each in ("allow_once", "reject_once")]
    asked = {"sessionId": "s", "toolCall": {"toolCallId": "1", "kind": "execute"}, "options": options}
    send(id="p", method="session/request_permission", params=asked)
    return json.loads(sys.stdin.readline())["result"]["outcome"]["optionId"]
print("A banner that is not JSON.", flush=True)
while asked := json.loads(sys.stdin.readline() or "null"):
    if asked["method"] == "session/new" and sys.argv[1] == "signed-out":
        send(id=asked["id"], error={"code": -32000, "message": "Authentication required"})
    elif asked["method"] != "session/prompt":
        send(id=asked["id"], result={"protocolVersion": 1, "sessionId": "s"})
    elif sys.argv[1] == "dies":
        sys.exit("Out of memory.")
    else:
        answer = {"status": "done", "verdict": "approve", "summary": permitted()}
        if answer["summary"] == "allow_once":
            print("black", file=open("t1.txt", "w"))
        for dollars in (0.25, 0.5):
            update("usage_update", used=1, size=9, cost={"amount": dollars, "currency": "USD"})
        for letter in json.dumps(answer):
            update("agent_message_chunk", content={"type": "text", "text": letter})
        send(id=asked["id"], result={"stopReason": "end_turn"})
"""


def over_acp(world, manner, **keys):
    table = {"kind": "acp", "command": world.services.stage.agent("own")["command"], "args": ["-c", SPEAKS_ACP, manner]}
    roles = {"coder": "own", "reviewer": "own"}
    world.configure(agents={"own": table | keys}, roles=roles, execution={"max_review_cycles": 1})


async def test_an_acp_agent_may_run_commands_only_as_a_coder_and_its_cost_counts_once(world):
    over_acp(world, "works")
    await world.build()
    found = world.server.query("SELECT reply ->> '$.text' ->> '$.summary' FROM calls WHERE agent = 'own' ORDER BY id")
    assert found == [("allow_once",), ("reject_once",)]
    assert (await world.runs())[0]["cost_usd"] == 1.0


@pytest.mark.parametrize(
    ("manner", "keys", "said"),
    [
        ("signed-out", {}, "`own` is not signed in"),
        ("dies", {}, "Out of memory."),
        ("works", {"model": "large-2"}, "offers no choice of model"),
    ],
)
async def test_an_acp_agent_that_cannot_work_says_why(world, manner, keys, said):
    over_acp(world, manner, **keys)
    await world.hears(await world.begin(), said)


async def test_a_built_in_agent_behind_a_wrapper(world):
    script = f'echo "$@" > {world.scratch}/argv'
    table = {"command": "sh", "args": ["-c", script, "sh", "first", "{args}", "last"], "model": "own/model"}
    world.configure(agents={"opencode": table}, roles={"coder": "opencode"}, execution={"max_review_cycles": 1})
    await world.rests("failed", await world.begin())

    argv = (world.scratch / "argv").read_text().split()
    assert (argv[:2], argv[-1], "{args}" in argv) == (["first", "run"], "last", False)
