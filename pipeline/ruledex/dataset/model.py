"""The shape of dataset.json, and the views of it that writers and the diff share."""

from collections.abc import Iterator
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Json: TypeAlias = Any
# A record's and a section's keys depend on the game, so neither can be a TypedDict.
Record: TypeAlias = dict[str, Json]
Section: TypeAlias = dict[str, Json]

FieldType = Literal[
    "text", "prose", "integer", "number", "boolean", "enum",
    "cost", "roll", "dice", "quantity", "object", "entries",
]  # fmt: skip

RESERVED_KEYS = frozenset([
    "id", "name", "aliases", "category", "section", "text",
    "mechanics", "refs", "unparsed", "variants", "extra",
])  # fmt: skip
SECTION_KEYS = RESERVED_KEYS | {"title", "parent", "records"}
RESERVED_COLLECTIONS = frozenset(["sections", "mechanics", "refs", "glossary"])


class Field(TypedDict):
    label: str
    type: FieldType
    list: NotRequired[bool]
    required: NotRequired[bool]
    signed: NotRequired[bool]
    values: NotRequired[dict[str, str]]
    min: NotRequired[float]
    max: NotRequired[float]
    parts: NotRequired[dict[str, "Field"]]
    fields: NotRequired[dict[str, "Field"]]
    derived_from: NotRequired[str]
    role: NotRequired[Literal["notes", "aside"]]


class RollTable(TypedDict):
    field: str
    die: str


class Definition(TypedDict):
    title: str
    fields: dict[str, Field]
    name_label: NotRequired[str]
    text_label: NotRequired[str]
    columns: NotRequired[list[str]]
    role: NotRequired[Literal["notes"]]
    roll_table: NotRequired[RollTable]
    exports: NotRequired[dict[str, Json]]


class Meta(TypedDict):
    authors: list[str]
    edition: str | None
    licence: str | None


class Term(TypedDict):
    id: str
    term: str
    records: list[str]


class Data(TypedDict):
    """A whole dataset.json."""

    format_version: int
    profile: str
    title: str
    language: str
    meta: Meta
    definitions: dict[str, Definition]
    sections: list[Section]
    collections: dict[str, list[Record]]
    glossary: list[Term]
    foundry: NotRequired[dict[str, Json]]


_BOUNDS: dict[str, Field] = {
    "min": {"label": "min", "type": "integer"},
    "max": {"label": "max", "type": "integer"},
}
_BUILT_IN_PARTS: dict[str, dict[str, Field]] = {
    "cost": {**_BOUNDS, "options": {"label": "options", "type": "integer", "list": True}},
    "roll": _BOUNDS,
    "dice": {key: {"label": key, "type": "integer"} for key in ("count", "sides", "bonus")},
    "quantity": {
        "value": {"label": "value", "type": "number"},
        "unit": {"label": "unit", "type": "text"},
    },
    "object": {},
}


def is_object(field: Field) -> bool:
    """Whether the field's value is an object: its printed `text` and its parts."""
    return field["type"] in _BUILT_IN_PARTS


def parts_of(field: Field) -> dict[str, Field]:
    """The keys that an object has beside `text`: those of its type, then the declared ones."""
    return {**_BUILT_IN_PARTS.get(field["type"], {}), **field.get("parts", {})}


def all_records(data: Data) -> Iterator[tuple[str, Record]]:
    """Every record, with the name of its collection."""
    for collection, records in data["collections"].items():
        for record in records:
            yield collection, record


def named_entries(record: Record, fields: dict[str, Field]) -> Iterator[tuple[str, Record]]:
    """Every entry inside a record, such as a monster's actions, with the key of its field."""
    for key, field in fields.items():
        if field["type"] == "entries":
            for entry in record.get(key) or ():
                yield key, entry


def to_json_text(value: Json) -> str:
    """The one way that JSON is written, so that output is the same byte for byte."""
    return to_json_bytes(value).decode()


def to_json_bytes(value: Json) -> bytes:
    # The standard library indents in pure Python, five times slower.
    from msgspec import json

    return json.format(json.encode(value), indent=2) + b"\n"
