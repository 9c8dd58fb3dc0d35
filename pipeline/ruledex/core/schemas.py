"""Write JSON Schemas, and check values against them."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from ruledex.core.words import shorten

Schema = dict[str, Any]
DRAFT = "https://json-schema.org/draft/2020-12/schema"
_MOST_PROBLEMS = 50
_TYPE_NAMES = {
    "string": "text in quotes",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a table of keys",
    "null": "null",
}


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
    try:
        found = explain(instance, schema) or foreign_values(instance)
    except RecursionError:
        return [Problem((), "it is nested too deeply")]
    # Python's `$` also matches before a last line break, so jsonschema may see no fault.
    return found or [Problem((), "a key or an id holds a character that it may not")]


def foreign_values(instance: object) -> list[Problem]:
    """The values that JSON does not have, such as a TOML date or `inf`."""
    found = []
    waiting: list[tuple[tuple[str | int, ...], object]] = [((), instance)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += (((*path, key), item) for key, item in items)
        elif isinstance(value, float) and not math.isfinite(value):
            found.append(Problem(path, f"{value} is not a finite number"))
        elif not isinstance(value, str | int | float | None):
            found.append(Problem(path, f"{value} is not text or a number; put it in quotes"))
    return found[::-1]


def explain(instance: object, schema: Schema) -> list[Problem]:
    from itertools import islice

    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    errors = islice(Draft202012Validator(schema).iter_errors(instance), _MOST_PROBLEMS)
    return [_problem(best_match([error])) for error in errors]


def _problem(error: Any) -> Problem:
    path = tuple(error.absolute_path)
    if error.validator == "additionalProperties" and error.validator_value is False:
        known = list(error.schema.get("properties", {}))
        key = next(key for key in error.instance if key not in known)
        return Problem((*path, key), f"unknown key ({_advice(key, known, 'keys')})")
    if "propertyNames" in error.absolute_schema_path:
        return Problem((*path, error.instance), _bad_key(error))
    return Problem(path, _bad_value(error))


def _advice(wrong: object, known: list[str], what: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(str(wrong)[:80], known, 1)
    return (
        f"did you mean '{close[0]}'?"
        if close
        else shorten(f"the {what} are {', '.join(known)}", 200)
    )


def _bad_key(error: Any) -> str:
    if error.validator == "pattern":
        return "not a valid key; use small letters, digits and _"
    return "this key is reserved" if error.validator == "not" else "no field has this key"


def _bad_value(error: Any) -> str:
    value, rule = repr(error.instance), error.validator_value
    if error.validator == "type":
        kinds = [rule] if isinstance(rule, str) else rule
        return f"{shorten(value)} is not {' or '.join(_TYPE_NAMES[kind] for kind in kinds)}"
    if error.validator == "enum":
        known = [str(item) for item in rule if item is not None]
        return f"unknown value {shorten(value)} ({_advice(error.instance, known, 'values')})"
    if error.validator == "pattern" and "examples" in error.schema:
        return f"{shorten(value)} is not written like {error.schema['examples'][0]!r}"
    message: str = error.message.replace(" is a required property", " is missing")
    return message.replace(value, shorten(value))
