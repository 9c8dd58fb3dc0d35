"""The JSON Schema of a profile file."""

from typing import get_args

from ruledex.core.schemas import DRAFT, Schema, array, closed, mapping, ref, strings, typed
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.export_mappings import mappings_schema
from ruledex.dataset.model import FieldType
from ruledex.dataset.schema import KEY_PATTERN
from ruledex.entries.model import Shape
from ruledex.mechanics.vocabulary import vocabulary_schema
from ruledex.profiles.model import SourceKind

DIE_PATTERN = "^([1-9][0-9]{0,2})?d[1-9][0-9]{0,3}$"


def profile_schema() -> Schema:
    recognise = {
        "phrases": strings("Phrases that this game's sheets hold, and others' do not.", minItems=1),
        "minimum": typed("integer", "How many of them a sheet must hold.", minimum=1),
    }
    keys = {
        "format_version": {"description": "The version of this format.", "const": FORMAT_VERSION},
        "name": typed(
            "string",
            "The profile's name in datasets.",
            pattern="^[a-z0-9][a-z0-9_-]*$",
            examples=["my-game"],
        ),
        "title": typed("string", "The title of a sheet whose settings give none."),
        "language": typed(
            "string", "The sheets' language.", pattern="^[a-z]{2,3}$", examples=["fr"]
        ),
        "recognise": closed("How a built-in profile is chosen.", recognise),
        "collections": _by_key(
            "The kinds of rule; the first to take an entry has it.", "collection"
        ),
        "ignore": _one_or_more("Entries that stay section text, unreported.", ref("selector")),
        "sections": closed("What sections state.", {"fields": _by_key("Their fields.", "field")}),
        "vocabulary": vocabulary_schema(),
    }
    keys["collections"]["minProperties"] = 1
    optional = ["title", "language", "recognise", "ignore", "sections", "vocabulary"]
    return {
        "$schema": DRAFT,
        "title": "ruledex profile",
        **closed("Which entries form which collection, and each field's type.", keys, optional),
        "$defs": {"collection": _collection(), "selector": _selector(), **_fields()},
    }


def _by_key(description: str, name: str) -> Schema:
    return mapping(description, ref(name), propertyNames={"pattern": KEY_PATTERN})


def _one_or_more(description: str, item: Schema) -> Schema:
    return {
        "description": description,
        "if": {"type": "array"},
        "then": array(description, item, minItems=1),
        "else": item,
    }


def _collection() -> Schema:
    keys = {
        "title": typed("string", "The collection's name for people."),
        "select": _one_or_more("The entries that it takes.", ref("selector")),
        "fields": _by_key("Its fields, in display order.", "field"),
        "die": typed(
            "string", "For a roll table, what to roll.", pattern=DIE_PATTERN, examples=["2d6"]
        ),
        "inherit": strings("Fields of the sections around a record that it takes too."),
        "joins": typed("boolean", "A record takes in the row or the paragraph of the same name."),
        "exports": mappings_schema(),
    }
    return closed("One kind of rule.", keys, list(keys)[2:])


def _selector() -> Schema:
    keys = {
        "shape": _one_or_more("How the entry is printed.", {"enum": list(get_args(Shape))}),
        "labels": strings("Labels or column headers that the entry must all have."),
        "name_column": typed("string", "For a row, the header of the column that names it."),
        "name": typed("string", "A pattern for its name."),
        "section": typed("string", "A pattern for the title of any section around the entry."),
    }
    return closed("Conditions that an entry must all meet.", keys, keys)


def _fields() -> dict[str, Schema]:
    spellings = _one_or_more("How it is printed, its label first.", {"type": "string"})
    part = {
        "label": typed("string", "The field's name for people, and the label that it reads."),
        "type": {"description": "The kind of value.", "enum": list(get_args(FieldType))},
        "pattern": typed("string", "What to read: the group `value`, or else the whole match."),
        "list": typed("boolean", "Read every match or, without a pattern, split at , ; and /."),
        "values": mapping("The known values.", spellings, minProperties=1),
        "default": {"description": "The value where nothing, or a dash, is printed."},
        "min": typed("number", "The least value."),
        "max": typed("number", "The greatest value."),
        "signed": typed("boolean", "Show a positive number with its plus sign, as a bonus."),
    }
    field = {
        **part,
        "source": {"description": "Where the text is.", "enum": list(get_args(SourceKind))},
        "column": _one_or_more("The printed label, if not `label`.", {"type": "string"}),
        "from": typed("string", "The key of an earlier field, whose printed text this one reads."),
        "opening": typed("string", "For the source `opening`, a pattern for the first words."),
        "required": typed("boolean", "Warn about a record that lacks the value."),
        "aside": typed("boolean", "The text states no rule: flavour, or an example."),
        "parts": _by_key("More keys of an object.", "part"),
        "fields": _by_key("For the type `entries`, the fields of each.", "field"),
    }
    part["source"] = {"description": "Also look in the record's text.", "const": "text"}
    return {
        "field": closed("A field.", field, list(field)[2:]),
        "part": closed("One key of an object.", part, list(part)[2:]),
    }
