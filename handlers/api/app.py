"""The whole API, with its OpenAPI description."""

import re
from functools import cache
from importlib.metadata import version

from aiohttp import web
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from bot.domain.values import Json
from handlers.api import admin, commands, lessons, runs
from handlers.api.routing import PREFIX, Error, Route, Services, serve, unrouted

TABLE = [*runs.ROUTES, *commands.ROUTES, *admin.ROUTES, *lessons.ROUTES]
REFUSALS = {
    401: "No valid token.",
    403: "The token's role is too low.",
    404: "No such thing.",
    409: "Refused as things stand; the error says why.",
    413: "Too large.",
    422: "Bad input; the error names the field.",
    429: "Too many requests.",
    503: "GitHub does not answer.",
}


def routes(services: Services) -> list[web.RouteDef]:
    async def described(request: web.Request) -> web.Response:
        return web.json_response(description())

    async def otherwise(request: web.Request) -> web.Response:
        return unrouted(TABLE, request)

    rest = [web.get(f"{PREFIX}/openapi.json", described), web.route("*", f"{PREFIX}/{{rest:.*}}", otherwise)]
    return [*serve(TABLE, services), *rest]


@cache
def description() -> Json:
    used: list[tuple[type[BaseModel], JsonSchemaMode]] = [(Error, "serialization")]
    used += [(each.gives, "serialization") for each in TABLE] + [
        (each.takes, "validation") for each in TABLE if each.takes
    ]
    refs, schemas = models_json_schema(used, ref_template="#/components/schemas/{model}")

    def content(model: type[BaseModel], mode: JsonSchemaMode) -> Json:
        return {"application/json": {"schema": refs[model, mode]}}

    def operation(route: Route) -> Json:
        parameters = [_parameter(name, "path", {"type": "string"}) for name in re.findall(r"\{(\w+)\}", route.path)]
        parameters += [_parameter("Idempotency-Key", "header", {"type": "string"})] * route.idempotent
        answers = {str(route.status): {"description": "Done.", "content": content(route.gives, "serialization")}}
        answers |= {
            str(code): {"description": text, "content": content(Error, "serialization")}
            for code, text in REFUSALS.items()
        }
        found = {"summary": route.summary, "description": f"Least role: {route.needs}.", "responses": answers}
        found["operationId"] = "-".join([route.method.lower(), *re.findall(r"\w+", route.path)])
        if route.takes and route.method == "GET":
            fields = schemas["$defs"][route.takes.__name__]["properties"]
            parameters += [_parameter(name, "query", schema) for name, schema in fields.items()]
        elif route.takes:
            found["requestBody"] = {"content": content(route.takes, "validation")}
        return found | {"parameters": parameters}

    paths: Json = {}
    for each in TABLE:
        paths.setdefault(PREFIX + each.path, {})[each.method.lower()] = operation(each)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Shipmate", "version": version("shipmate")},
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}],
    }


def _parameter(name: str, place: str, schema: Json) -> Json:
    """A query has no null: a parameter is there or not."""
    plain = {**schema["anyOf"][0], "description": schema.get("description", "")} if "anyOf" in schema else schema
    return {"name": name, "in": place, "required": place == "path", "schema": plain}
