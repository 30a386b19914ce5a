"""An answer's JSON Schema in the form that OpenAI's strict mode takes."""

from bot.domain.values import Json

KEPT = ("type", "description", "enum", "pattern", "minItems", "maxItems")


def strict(schema: Json) -> Json:
    """Every key is required and no other allowed. What is dropped is still checked when the answer is read."""
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    result = {key: schema[key] for key in KEPT if key in schema}
    for key in schema.keys() & {"properties", "$defs"}:
        result[key] = {name: strict(each) for name, each in schema[key].items()}
    if "properties" in schema:
        result |= {"required": list(schema["properties"]), "additionalProperties": False}
    if "items" in schema:
        result["items"] = strict(schema["items"])
    if "anyOf" in schema:
        result["anyOf"] = [strict(each) for each in schema["anyOf"]]
    return result
