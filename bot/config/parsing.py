"""From the text of a file that a person wrote to a valid value, or to an error that names the place and the mend."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from bot.domain.values import Problem, nearest

Model = TypeVar("Model", bound=BaseModel)


class Loader(yaml.SafeLoader):
    """YAML as people mean it: `on` and `no` are words, and a key that stands twice is a mistake."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        wordy = tag.endswith(":timestamp") or (tag.endswith(":bool") and not re.fullmatch("(?i)true|false", value))
        return self.DEFAULT_SCALAR_TAG if wordy else tag

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, KeyError, AttributeError):
            problem = f"this is not a valid {node.tag.rpartition(':')[2]}. Put it in quotes"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        keys = [key for key, _ in pairs if isinstance(key, yaml.ScalarNode)]
        seen = set()
        for key in keys:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` stands twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def load_yaml(content: bytes, name: str) -> Any:
    try:
        data = yaml.load(content, Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Problem(f"`{name}`{line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise Problem(f"`{name}` is not UTF-8 text, or holds a control character. Save it as plain UTF-8.") from None
    except RecursionError:
        raise Problem(f"`{name}` is nested too deeply.") from None
    return {} if data is None else data


def validate(model: type[Model], data: Any, name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = []
        for each in error.errors()[:5]:
            place, fault = ".".join(map(str, each["loc"])), each["msg"].removeprefix("Value error, ")
            if each["type"] == "extra_forbidden":
                known = _keys_beside(model, each["loc"])
                guess = nearest(str(each["loc"][-1]), known)
                mend = f"Did you mean `{guess}`?" if guess else f"The keys here are {', '.join(known)}."
                found.append(f"`{place}` is not a setting. {mend}")
            else:
                fault = "Input should be keys with values" if each["type"] == "model_type" else fault
                fault = "It must not be empty" if each["input"] in ("", None) else fault
                found.append(f"`{place}`: {fault}." if place else f"{fault}.")
        raise Problem(f"In `{name}`: {' '.join(found)}") from None


def _keys_beside(model: type[BaseModel], place: tuple[int | str, ...]) -> list[str]:
    for part in place[:-1]:
        if field := model.model_fields.get(str(part)):
            model = next(_models(field.annotation), model)
    return list(model.model_fields)


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for each in get_args(annotation):
        yield from _models(each)
