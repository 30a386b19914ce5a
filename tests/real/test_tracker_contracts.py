"""What the server sends to Linear and Jira, against the schemas that their makers publish."""

import json
import re
import subprocess

import jsonschema

from bot.adapters.trackers import linear
from tests.kit import npm
from tests.kit.issue_trackers import Jira, Linear
from tests.unit.test_trackers import RICH

LINEAR = ("@linear/sdk@104.2.0", "graphql@16.11.0")
ADF = "@atlaskit/adf-schema@57.7.22"
VALIDATE = """
    const { buildSchema, getVariableValues, parse, validate } = require("graphql");
    const { sdl, requests } = JSON.parse(require("fs").readFileSync(0));
    const schema = buildSchema(sdl);
    console.log(JSON.stringify(requests.map(({ query, variables }) => {
      const document = parse(query);
      const { errors = [] } = getVariableValues(schema, document.definitions[0].variableDefinitions, variables);
      return [...validate(schema, document), ...errors].map((each) => each.message).join(" ");
    })));
"""


def linear_schema():
    """The SDK ships the schema as generated TypeScript, which is turned back. Enums and unions become scalars."""
    (declarations,) = (npm.install(*LINEAR) / "@linear/sdk/dist").glob("index-*.d.mts")
    blocks = re.findall(r"(?m)^type (\w+) = (?:\w+ & )*\{\n((?:  .*\n)*)\};", declarations.read_text())
    types = {name: dict(re.findall(r"(?m)^  (\w+)\??: (.*);$", body)) for name, body in blocks}
    wanted = [("Query", "type"), ("Mutation", "type")]
    defined = dict.fromkeys(("ID", "String", "Boolean", "Int", "Float"), "")

    def spelt(typescript, keyword):
        if wrapped := re.fullmatch(r"(Maybe|InputMaybe|Array)<(.*)>", typescript):
            inner = spelt(wrapped[2], keyword)
            return f"[{inner}]!" if wrapped[1] == "Array" else inner.removesuffix("!")
        wanted.append((name := re.findall(r"\w+", typescript.partition("$")[0])[-1], keyword))
        return f"{name}!"

    def fields(name, keyword):
        for field, kind in types.get(name, {}).items():
            arguments = ", ".join(fields(f"{name}{field[0].upper()}{field[1:]}Args", "input"))
            if field != "__typename":
                yield f"{field}{arguments and f'({arguments})'}: {spelt(kind, keyword)}"

    for name, keyword in wanted:
        if name not in defined:
            body = " ".join(fields(name, keyword))
            defined[name] = f"{keyword} {name} {{ {body} }}" if body else f"scalar {name}"
    return "\n".join(defined.values())


async def sent(world, kind):
    async with kind(world).serving() as tracker:
        ticket = tracker.add()
        ticket.comments += ["One.", "Two.", "Three."]
        await world.server.start()
        await tracker.shows(ticket, "In Review")
        return tracker.requests


async def test_linears_schema_takes_every_query_with_its_variables(world):
    requests = list({json.dumps(body): body for _, body in await sent(world, Linear)}.values())
    written = {each for each in map(str, vars(linear).values()) if re.match("query |mutation ", each)}
    assert {each["query"] for each in requests} == written
    wrong = [
        {"query": linear.ISSUE.replace("title", "titel"), "variables": {"id": "ENG-1"}},
        {"query": linear.MOVE.replace("stateId", "statusId"), "variables": {"id": "ENG-1", "state": "a"}},
        {"query": linear.SEARCH, "variables": {"filter": {"lables": {}}}},
    ]

    given = json.dumps({"sdl": linear_schema(), "requests": wrong + requests})
    said = subprocess.check_output(["node", "-e", VALIDATE], input=given, text=True, cwd=npm.install(*LINEAR).parent)
    faults = json.loads(said)
    assert all(word in fault for word, fault in zip(("titel", "statusId", "lables"), faults, strict=False))
    assert faults[len(wrong) :] == [""] * len(requests)


async def test_jiras_comments_are_valid_documents(world):
    schema = json.loads((npm.install(ADF) / "@atlaskit/adf-schema/dist/json-schema/v1/full.json").read_text())
    validator = jsonschema.Draft4Validator(schema)
    (comment,) = [body["body"] for operation, body in await sent(world, Jira) if operation == "comment"]

    validator.validate(comment)
    validator.validate(RICH)
    comment["content"][0]["content"][0]["text"] = ""
    assert not validator.is_valid(comment)
