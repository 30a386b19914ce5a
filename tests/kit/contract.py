"""Holds requests and answers to GitHub's official descriptions of its REST and GraphQL APIs."""

import json
import re
import subprocess
from dataclasses import dataclass
from functools import cache

from jsonschema import Draft4Validator, validators

from tests.kit import npm

OPENAPI = "@octokit/openapi@24.0.0"
GRAPHQL = "@octokit/graphql-schema@16.0.0"
VALIDATE = """
    import { validate } from "@octokit/graphql-schema";
    let errors;
    try { errors = validate(process.argv[1]); } catch (error) { errors = [error]; }
    console.log(JSON.stringify(errors.map((each) => each.message)));
"""


@dataclass(frozen=True)
class Operation:
    method: str
    pattern: str
    query: dict
    described: dict


@cache
def description():
    return json.loads((npm.install(OPENAPI) / "@octokit/openapi/generated/api.github.com.json").read_bytes())


@cache
def operations():
    found = {}
    for template, methods in description()["paths"].items():
        for method, described in methods.items():
            parameters = [_resolved(each) for each in described.get("parameters", ())]
            pattern = re.escape(f"/api/v3{template}")
            for each in parameters:
                pattern = pattern.replace(re.escape(f"{{{each['name']}}}"), _segment(each))
            query = {each["name"]: each for each in parameters if each["in"] == "query"}
            found[described["operationId"]] = Operation(method.upper(), pattern, query, described)
    return found


def request_faults(sent):
    """Each way in which a request that the stand-in recorded departs from GitHub's description."""
    if sent.operation.startswith(("git/", "web/")) and not sent.path.startswith("/api/"):
        return []  # git's own protocol, spoken by git.
    faults = _graphql_faults(sent.body["query"]) if sent.operation == "graphql" else _rest_faults(sent)
    return [f"{sent.method} {sent.path}: {each}" for each in faults]


def answer_faults(operation, status, answer):
    """The stand-in may leave fields out, but those that it gives must be GitHub's."""
    if not (response := operations()[operation].described["responses"].get(str(status))):
        return [f"{operation} never answers {status}"]
    return _faults(answer, _json_schema(response), Partial)


def _rest_faults(sent):
    operation = operations().get(sent.operation)
    if not operation or not _fits(operation, sent):
        fitting = [name for name, each in operations().items() if _fits(each, sent)]
        return [f"this is {' or '.join(fitting)}, not {sent.operation}" if fitting else "GitHub has no such endpoint"]
    return [*_query_faults(operation, sent.query), *_body_faults(operation, sent.body)]


def _fits(operation, sent):
    return operation.method == sent.method and re.fullmatch(operation.pattern, sent.path.partition("?")[0])


def _segment(parameter):
    if parameter.get("x-multi-segment"):
        return ".+"
    return r"\d+" if parameter.get("schema", {}).get("type") == "integer" else "[^/]+"


def _query_faults(operation, query):
    for name, parameter in operation.query.items():
        if parameter.get("required") and name not in query:
            yield f"the parameter {name} is required"
    for name, text in query.items():
        if name not in operation.query:
            yield f"unknown parameter {name}"
            continue
        schema = _resolved(operation.query[name]["schema"])
        typed = schema.get("type") in ("integer", "boolean") and re.fullmatch(r"0|[1-9]\d*|true|false", text)
        yield from _faults(json.loads(text) if typed else text, schema, Whole, name)


def _body_faults(operation, body):
    expected = operation.described.get("requestBody")
    if body is None:
        return ["the body is missing"] if expected and expected.get("required") else []
    return _faults(body, _json_schema(expected), Whole) if expected else ["this takes no body"]


@cache
def _graphql_faults(query):
    command = ["node", "--input-type=module", "--eval", VALIDATE, query]
    return json.loads(subprocess.check_output(command, cwd=npm.install(GRAPHQL).parent, timeout=120))


def _faults(value, schema, validator, place="body"):
    errors = validator({"allOf": [schema], "components": description()["components"]}).iter_errors(value)
    invalid = [f"{place}{each.json_path[1:]}: {each.message}" for each in errors]
    return invalid + [f"unknown key {each}" for each in _unknown_keys(value, [schema], place)]


def _unknown_keys(value, schemas, place):
    """GitHub's schemas allow any key, and GitHub ignores a misspelt one in silence."""
    forms = [form for each in schemas for form in _forms(each)]
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from _unknown_keys(each, [form["items"] for form in forms if "items" in form], f"{place}[{index}]")
    elif isinstance(value, dict) and any(form.get("properties") for form in forms):
        for key, each in value.items():
            if known := [form["properties"][key] for form in forms if key in form.get("properties", ())]:
                yield from _unknown_keys(each, known, f"{place}.{key}")
            elif not any(form.get("additionalProperties") for form in forms):
                yield f"{place}.{key}"


def _forms(schema):
    yield (schema := _resolved(schema))
    for keyword in ("allOf", "anyOf", "oneOf"):
        for each in schema.get(keyword, ()):
            yield from _forms(each)


def _json_schema(message):
    return _resolved(message)["content"]["application/json"]["schema"]


def _resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return _resolved(description()["components"][kind][name])


def _nullable(keyword):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type."""

    def check(validator, expected, value, schema):
        if value is not None or not schema.get("nullable"):
            yield from Draft4Validator.VALIDATORS[keyword](validator, expected, value, schema)

    return check


Whole = validators.extend(Draft4Validator, {each: _nullable(each) for each in ("type", "enum", "oneOf", "anyOf")})
Partial = validators.extend(Whole, {"required": lambda *_: (), "oneOf": _nullable("anyOf")})
