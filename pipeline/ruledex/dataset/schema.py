"""The JSON Schema of any dataset, and the stricter one that a dataset's definitions give."""

from collections.abc import Set
from typing import get_args

from ruledex.core.schemas import DRAFT, Schema, array, closed, mapping, ref, strings, typed
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.export_mappings import mappings_schema, module_schema
from ruledex.dataset.mechanic_kinds import mechanic_schema
from ruledex.dataset.model import (
    RESERVED_COLLECTIONS,
    RESERVED_KEYS,
    SECTION_KEYS,
    Definition,
    Field,
    FieldType,
    is_object,
    parts_of,
)

GENERIC = "generic"
# Keys become file and table names, so they hold no separator of any kind.
KEY_PATTERN = "^[^\\x00-\\x2f:-@\\x5b-\\x5e`{-~]{1,80}$"
_OPTIONAL_KEYS = ("aliases", "unparsed", "variants", "extra")
_SCALARS = {"text": "string", "prose": "string", "enum": "string"}
# The built-in parts that are never null; the others are the open ends of a range, and the unit.
_ALWAYS = {"cost": ("min", "options"), "dice": ("count", "sides", "bonus"), "quantity": ("value",)}


def any_dataset_schema() -> Schema:
    """What holds for every game: records may have any fields."""
    record = closed("A rule.", _record_keys({"type": "object"}), _OPTIONAL_KEYS)
    record["properties"]["category"] = typed(["string", "null"], "The rule's group.")
    section = _section({})
    record["additionalProperties"] = section["additionalProperties"] = True
    collections = mapping("The records of each kind.", array("In printed order.", record))
    profile = typed("string", "The profile that read the sheet, or 'generic'.", minLength=1)
    return _dataset("ruledex dataset", profile, collections, section)


def dataset_schema(profile: str, definitions: dict[str, Definition]) -> Schema:
    collections = {
        key: array(f"{definition['title']}, in printed order.", _record(key, definition, profile))
        for key, definition in definitions.items()
        if key != "sections"
    }
    section_fields = definitions["sections"]["fields"] if "sections" in definitions else {}
    return _dataset(
        f"ruledex dataset: {profile}",
        {"description": "The profile that read the sheet.", "const": profile},
        closed("The records of each kind.", collections),
        _section(section_fields),
    )


def field_schema(field: Field) -> Schema:
    """A field's value, null included."""
    if field["type"] == "entries":
        return typed(["array", "null"], field["label"], items=_named_entry(field))
    value = _value_schema(field)
    if field.get("list"):
        return typed(["array", "null"], field["label"], items=value)
    if "enum" in value:
        value["enum"] = [*value["enum"], None]
    return {"description": field["label"], **value, "type": [value["type"], "null"]}


def _named_entry(field: Field) -> Schema:
    own = {key: field_schema(inner) for key, inner in field.get("fields", {}).items()}
    keys = {key: ref(key) for key in ("name", "aliases", "text", "mechanics", "refs", "unparsed")}
    return closed(field["label"], keys | own, ["aliases", "unparsed", *own])


def _value_schema(field: Field) -> Schema:
    limits = {"minimum": field.get("min"), "maximum": field.get("max")}
    bounds = {keyword: limit for keyword, limit in limits.items() if limit is not None}
    if is_object(field):
        parts = {key: field_schema(part) for key, part in parts_of(field).items()}
        for key in (parts.keys() & {"min", "max", "value"}) - field.get("parts", {}).keys():
            parts[key] |= bounds
        for key in set(_ALWAYS.get(field["type"], ())) - field.get("parts", {}).keys():
            parts[key]["type"] = parts[key]["type"][0]
        text = typed("string", "The value as printed.")
        return closed(
            field["label"], {"text": text, **parts}, ["options"] * (field["type"] == "cost")
        )
    schema: Schema = {"type": _SCALARS.get(field["type"], field["type"]), **bounds}
    if field["type"] == "enum":
        schema["enum"] = list(field.get("values", {}))
    return schema


def _record(collection: str, definition: Definition, profile: str) -> Schema:
    fields = {key: field_schema(field) for key, field in definition["fields"].items()}
    readings = {key: ref(key) for key in ("name", "aliases", "text", "unparsed")} | fields
    variant = closed("What one copy reads otherwise.", readings, readings)
    optional = [*_OPTIONAL_KEYS, *(fields if profile == GENERIC else ())]
    record = closed(definition["title"], _record_keys(variant) | fields, optional)
    record["properties"]["unparsed"] |= {
        "propertyNames": {"enum": list(fields)} if fields else False
    }
    return {"title": collection, **record}


def _record_keys(variant: Schema) -> dict[str, Schema]:
    keys = ("id", "name", "aliases", "section", "text", "mechanics", "refs", "unparsed", "extra")
    variants = array("The readings of the copies that disagree with the first.", variant)
    return {**{key: ref(key) for key in keys}, "variants": variants}


def _section(fields: dict[str, Field]) -> Schema:
    keys = {
        "id": ref("id"),
        "title": typed(["string", "null"], "The heading, or null where none is printed."),
        "parent": typed(["string", "null"], "The id of the section around this one."),
        "text": ref("text"),
        "records": strings("The ids of its records, in printed order."),
        **{key: ref(key) for key in ("mechanics", "refs", "unparsed", "extra")},
        **{key: field_schema(field) for key, field in fields.items()},
    }
    return closed("A heading with its own text.", keys, ["unparsed", "extra", *fields])


def _dataset(title: str, profile: Schema, collections: Schema, section: Schema) -> Schema:
    meta = {
        "authors": strings("Who wrote the sheet."),
        "edition": typed(["string", "null"], "Which edition of the sheet this is."),
        "licence": typed(["string", "null"], "The licence of the sheet's text."),
    }
    term = {
        "id": ref("id"),
        "term": typed("string", "The term."),
        "records": strings("The ids of the rules that use it."),
    }
    keys = {
        "format_version": {"description": "The version of this format.", "const": FORMAT_VERSION},
        "profile": profile,
        "title": typed("string", "The sheet's title; empty if it has none."),
        "language": typed("string", "The sheet's language.", pattern="^[a-z]{2,3}$"),
        "meta": closed("What the settings file says of the sheet.", meta),
        "definitions": _collection_definitions(),
        "sections": array("The outline, in printed order.", section),
        "collections": collections,
        "glossary": array("The game's terms.", closed("A term.", term)),
        "foundry": module_schema(),
    }
    dataset = closed("The rules of one sheet.", keys, ["foundry"])
    return {"$schema": DRAFT, "title": title, **dataset, "$defs": _shared() | _definitions()}


def _collection_definitions() -> Schema:
    reserved = RESERVED_COLLECTIONS - {"sections"}
    # Written out, because type generators mishandle a reference that has keywords beside it.
    keys = {
        "title": typed("string", "A name for people."),
        "fields": _by_key("Their fields.", ref("field"), SECTION_KEYS),
    }
    of_sections = closed("The fields that sections may have.", keys)
    definitions = _by_key("What each collection holds.", ref("definition"), reserved)
    return definitions | {"properties": {"sections": of_sections}}


def _by_key(description: str, value: Schema, reserved: Set[str]) -> Schema:
    names = {"pattern": KEY_PATTERN, "not": {"enum": sorted(reserved)}}
    return mapping(description, value, propertyNames=names)


def _shared() -> dict[str, Schema]:
    first = {
        "folder": typed("string", "The title of its collection; empty for a section."),
        "name": typed("string", "Its name, numbered if another had it."),
    }
    kept = closed("With kept ids, where it was first filed, if that has changed.", first)
    reference = {"id": ref("id"), "text": typed("string", "The words that name it.")}
    return {
        "id": typed("string", "Unique in the dataset.", pattern="^[^/ ]+(/[^/ ]+)+$"),
        "name": typed("string", "The name as printed.", minLength=1),
        "aliases": strings("Other names, printed after a dash."),
        "section": typed("string", "The id of the section that lists the record."),
        "text": typed("string", "The wording, in Markdown."),
        "mechanics": array("What the text says, typed.", mechanic_schema()),
        "refs": array("The rules that the text names.", closed("A reference.", reference)),
        "unparsed": mapping("The printed text of values that did not parse.", {"type": "string"}),
        "extra": typed("object", "Data that later releases may add.", properties={"kept": kept}),
    }


def _definitions() -> dict[str, Schema]:
    field = {
        "label": typed("string", "The field's name for people."),
        "type": {"description": "The kind of value.", "enum": list(get_args(FieldType))},
        "list": typed("boolean", "Whether the value is a list of such values."),
        "required": typed("boolean", "Whether a record without it gets a warning."),
        "signed": typed("boolean", "Whether a positive number is shown with its plus sign."),
        "values": mapping("The label of each known value.", {"type": "string"}),
        "min": typed("number", "The least value."),
        "max": typed("number", "The greatest value."),
        "parts": _by_key("More keys of an object.", ref("field"), {"text"}),
        "fields": _by_key("The fields of named entries.", ref("field"), RESERVED_KEYS),
        "derived_from": typed("string", "The field, or `sections`, that prints this value."),
        "role": {"description": "Note marks, or text that is no rule.", "enum": ["notes", "aside"]},
    }
    roll_table = {
        "field": typed("string", "The field that holds each row's range."),
        "die": typed("string", "What to roll.", pattern="^[0-9]*d[0-9]+$"),
    }
    definition = {
        "title": typed("string", "The collection's name for people."),
        "fields": _by_key(
            "Its fields, in display order.", ref("field"), RESERVED_KEYS - {"category"}
        ),
        "name_label": typed("string", "The header of the column of names."),
        "text_label": typed("string", "The header of the column of text."),
        "columns": strings("The keys of its table in printed order, `name` and `text` included."),
        "role": {"description": "Set on the collection of notes.", "enum": ["notes"]},
        "roll_table": closed("How to roll on the records of one section.", roll_table),
        "exports": mappings_schema(),
    }
    return {
        "field": closed("A field.", field, list(field)[2:]),
        "definition": closed("A collection.", definition, list(definition)[2:]),
    }
