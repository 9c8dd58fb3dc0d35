"""The answer keys of `benchmarks/keys`: one JSON line for each public document."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jsonschema

_WORDS = {"type": "array", "items": {"type": "string", "minLength": 1}}
_SOME_WORDS = {**_WORDS, "minItems": 1}
_ORIGIN = {
    "type": "object",
    "required": ["repo", "commit", "path", "licence"],
    "properties": {
        "repo": {"type": "string", "pattern": r"^\w[\w-]*/[\w.-]+$"},
        "commit": {"type": "string", "pattern": "^[0-9a-f]{40}$"},
        "path": {"type": "string", "minLength": 1},
        "licence": {"type": "string", "minLength": 1},
    },
}
_DIGEST = {"type": "string", "pattern": "^[1-9][0-9]*:[0-9a-f]{8}$"}
_SAMPLE = {
    "type": "object",
    "required": ["name", "values"],
    "properties": {
        "name": {"type": "string"},
        "values": _WORDS,
        "parts": _WORDS,
        "opens": _DIGEST,
        "closes": _DIGEST,
    },
    "additionalProperties": False,
}
_ROW = {
    "type": "object",
    "required": ["file", "origin", "set", "held_out", "complete", "names", "records"],
    "properties": {
        "file": {"type": "string", "pattern": r"[^/]\.\w+$"},
        "origin": _ORIGIN,
        "set": {"enum": ["aid", "book"]},
        "held_out": {"type": "boolean"},
        "complete": {"type": "boolean"},
        "names": _SOME_WORDS,
        "records": {"type": "array", "items": _SAMPLE, "minItems": 1},
        "kinds": {"type": "object", "additionalProperties": _SOME_WORDS},
    },
}


class BadKeyError(Exception):
    """A line of a key file cannot be used."""


class Origin(NamedTuple):
    """Where a document is published."""

    repo: str
    commit: str
    path: str


class Sample(NamedTuple):
    """One rule of a document, with its values and the names of its sub-entries.

    `opens` and `closes` are digests of the first and last words of its prose, which is not ours.
    """

    name: str
    values: list[str]
    parts: list[str]
    opens: str = ""
    closes: str = ""


class Key(NamedTuple):
    """What a right reading of one document holds, at the least."""

    file: str
    origin: Origin
    set: str
    held_out: bool
    complete: bool
    names: list[str]
    samples: list[Sample]
    kinds: dict[str, list[str]]


def read_keys(folder: Path) -> Iterator[Key]:
    """The keys of each `*.jsonl` in `folder`. A bad one is an error that gives its line."""
    validator = jsonschema.Draft202012Validator(_ROW)
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                validator.validate(row)
            except ValueError as error:
                raise BadKeyError(f"{path}:{number}: not a line of JSON: {error}") from error
            except jsonschema.ValidationError as error:
                problem = f"{error.json_path}: {error.message}"
                raise BadKeyError(f"{path}:{number}: {problem}") from error
            yield _key(row)


def _key(row: dict[str, Any]) -> Key:
    return Key(
        file=row["file"],
        origin=Origin(*(row["origin"][name] for name in Origin._fields)),
        set=row["set"],
        held_out=row["held_out"],
        complete=row["complete"],
        names=row["names"],
        samples=[Sample(**{"parts": [], **record}) for record in row["records"]],
        kinds=row.get("kinds", {}),
    )
