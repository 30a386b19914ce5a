"""Expressions and templates in workflows, in Jinja's sandbox. A value is never read as a template."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import AfterValidator

# In a condition, what was never set is false. In a text, it is a mistake.
CONDITIONS = ImmutableSandboxedEnvironment()
TEXTS = ImmutableSandboxedEnvironment(undefined=StrictUndefined)


@lru_cache(maxsize=1024)
def _expression(source: str) -> Callable[..., Any]:
    return CONDITIONS.compile_expression(source)


@lru_cache(maxsize=1024)
def _template(source: str) -> Template:
    return TEXTS.from_string(source)


def _compiles(source: str) -> str:
    try:
        _expression(source)
    except TemplateSyntaxError as error:
        raise ValueError(f"not an expression: {error.message}") from None
    return source


Expression = Annotated[str, AfterValidator(_compiles)]


def evaluate(source: str, scope: Mapping[str, Any]) -> Any:
    return _expression(source)(scope)


def render(value: Any, scope: Mapping[str, Any]) -> Any:
    return _template(value).render(scope) if isinstance(value, str) else value
