"""Write JSON Schemas, and check values against them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ruledex.core.words import shorten

Schema = dict[str, Any]
DRAFT = "https://json-schema.org/draft/2020-12/schema"
_MOST_PROBLEMS = 50


def typed(kind: str | list[str], description: str, **keywords: Any) -> Schema:
    return {"description": description, "type": kind, **keywords}


def array(description: str, items: Schema, **keywords: Any) -> Schema:
    return typed("array", description, items=items, **keywords)


def strings(description: str, **keywords: Any) -> Schema:
    return array(description, {"type": "string"}, **keywords)


def mapping(description: str, values: Schema, **keywords: Any) -> Schema:
    return typed("object", description, additionalProperties=values, **keywords)


def closed(description: str, keys: dict[str, Schema], optional: Iterable[str] = ()) -> Schema:
    """An object with these keys and no others, all required but the optional ones."""
    skipped = set(optional)
    required = [key for key in keys if key not in skipped]
    return typed(
        "object", description, additionalProperties=False, required=required, properties=keys
    )


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


class Problem(NamedTuple):
    path: tuple[str | int, ...]
    message: str

    @property
    def place(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).lstrip(".") or "the top level"


def is_valid(instance: object, schema: Schema) -> bool:
    import jsonschema_rs

    try:
        return jsonschema_rs.Draft202012Validator(schema).is_valid(instance)
    except ValueError:  # a value that JSON does not have, such as a TOML date
        return False


def schema_problems(instance: object, schema: Schema) -> list[Problem]:
    """jsonschema-rs decides, being 200 times faster; jsonschema explains, being clearer."""
    if is_valid(instance, schema):
        return []
    return explain(instance, schema) or [Problem((), "it holds a value that JSON cannot")]


def explain(instance: object, schema: Schema) -> list[Problem]:
    from itertools import islice

    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    errors = islice(Draft202012Validator(schema).iter_errors(instance), _MOST_PROBLEMS)
    return [_problem(best_match([error])) for error in errors]


def _problem(error: Any) -> Problem:
    from difflib import get_close_matches

    path = tuple(error.absolute_path)
    if error.validator == "additionalProperties" and error.validator_value is False:
        known = list(error.schema.get("properties", {}))
        key = next(key for key in error.instance if key not in known)
        close = get_close_matches(key, known, 1)
        advice = f"did you mean '{close[0]}'?" if close else f"the keys are {', '.join(known)}"
        return Problem((*path, key), f"unknown key ({shorten(advice, 200)})")
    value = repr(error.instance)
    return Problem(path, error.message.replace(value, shorten(value)))
