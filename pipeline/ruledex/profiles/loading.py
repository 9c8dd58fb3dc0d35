"""Load a profile file, and refuse one that is wrong, naming the place."""

from collections.abc import Iterator
from functools import partial

from ruledex.core.schemas import schema_problems
from ruledex.core.source import Source
from ruledex.core.toml_files import TomlFile
from ruledex.core.toml_lines import Place
from ruledex.dataset.model import (
    RESERVED_COLLECTIONS,
    RESERVED_KEYS,
    SECTION_KEYS,
    Json,
    is_object,
    parts_of,
)
from ruledex.dataset.schema import GENERIC, field_schema
from ruledex.mechanics.vocabulary import Vocabulary
from ruledex.profiles.model import CollectionSpec, FieldSpec, Profile, Selector
from ruledex.profiles.parsers import PARSERS
from ruledex.profiles.patterns import Pattern
from ruledex.profiles.schema import profile_schema
from ruledex.text.numerals import Notation

_BOUNDED = ("integer", "number", "cost", "roll", "quantity")


def open_profile(source: Source) -> TomlFile:
    return TomlFile(
        source, "invalid-profile", "Correct the profile; see docs/profile-reference.md."
    )


def load_profile(file: TomlFile) -> Profile:
    file.check(profile_schema())
    table = file.table
    if table["name"] == GENERIC:
        raise file.error(("name",), f"'{GENERIC}' is the name for no profile; choose another")
    return Profile(
        table["name"],
        table.get("title", ""),
        table.get("language"),
        tuple(_collection(file, key, value) for key, value in table["collections"].items()),
        _section_fields(file, table.get("sections", {})),
        Vocabulary.from_table(table.get("vocabulary", {})),
    )


def _several(value: Json) -> tuple[Json, ...]:
    return tuple(value) if isinstance(value, list) else (value,)


def _pattern(file: TomlFile, place: Place, table: Json, key: str) -> Pattern | None:
    return Pattern(table[key], partial(file.error, (*place, key))) if key in table else None


def _collection(file: TomlFile, key: str, table: Json) -> CollectionSpec:
    place = ("collections", key)
    if key in RESERVED_COLLECTIONS:
        raise file.error(place, "this name is reserved; choose another")
    selectors = _selectors(file, (*place, "select"), table["select"])
    fields = _fields(
        file, (*place, "fields"), table.get("fields", {}), RESERVED_KEYS - {"category"}
    )
    for spec in fields:
        if spec.key == "category" and (spec.is_list or spec.type not in ("text", "enum")):
            raise file.error((*place, "fields", "category"), "a category is one text or enum")
    rolls = [spec for spec in fields if spec.type == "roll"]
    if "die" in table and (not rolls or rolls[0].is_list):
        raise file.error((*place, "die"), "a roll table needs a field of type 'roll'")
    exports = table.get("exports", {})
    return CollectionSpec(key, table["title"], selectors, fields, table.get("die"), exports)


def _selectors(file: TomlFile, place: Place, select: Json) -> tuple[Selector, ...]:
    return tuple(
        Selector(
            _several(table.get("shape", [])),
            tuple(table.get("labels", ())),
            _pattern(
                file, (*place, index) if isinstance(select, list) else place, table, "section"
            ),
            table.get("name_column"),
        )
        for index, table in enumerate(_several(select))
    )


def _section_fields(file: TomlFile, table: Json) -> tuple[FieldSpec, ...]:
    fields = _fields(file, ("sections", "fields"), table.get("fields", {}), SECTION_KEYS)
    for spec in fields:
        if spec.source not in ("text", "section") or spec.pattern is None:
            message = "a section's field needs a pattern, and the source 'text' or 'section'"
            raise file.error(("sections", "fields", spec.key), message)
    return fields


def _fields(
    file: TomlFile, place: Place, tables: Json, taken: frozenset[str]
) -> tuple[FieldSpec, ...]:
    for key in tables:
        if key in taken:
            raise file.error((*place, key), "this key is reserved; choose another")
    return tuple(_field(file, (*place, key), key, table) for key, table in tables.items())


def _field(file: TomlFile, place: Place, key: str, table: Json) -> FieldSpec:
    built_in = parts_of({"label": "", "type": table["type"]})
    spec = FieldSpec(
        key,
        table["label"],
        table["type"],
        table.get("source", "opening" if "opening" in table else "label"),
        _several(table.get("column", [])),
        _pattern(file, place, table, "opening"),
        _pattern(file, place, table, "pattern"),
        table.get("list", False),
        {value: _several(spellings) for value, spellings in table.get("values", {}).items()},
        table.get("default"),
        table.get("min"),
        table.get("max"),
        table.get("required", False),
        table.get("aside", False),
        _fields(file, (*place, "parts"), table.get("parts", {}), frozenset({"text", *built_in})),
        table.get("signed", False),
    )
    for keys, message in (*_source_faults(spec), *_value_faults(spec), *_type_faults(spec)):
        raise file.error((*place, *keys), message)
    return spec


# What a schema cannot see: keys that do not go together, or that would have no effect.
Faults = Iterator[tuple[Place, str]]


def _source_faults(spec: FieldSpec) -> Faults:
    if (spec.source == "opening") != (spec.opening is not None):
        yield ("source",), "the source 'opening' and the key `opening` go together"
    if spec.columns and spec.source != "label":
        yield ("column",), f"`column` is for the source 'label', not '{spec.source}'"
    if spec.source == "marks" and not (spec.is_list and spec.type == "text"):
        yield ("source",), "marks are a list of text: set type = 'text' and list = true"
    if spec.source == "marks" and (spec.pattern or spec.values or spec.default):
        yield ("source",), "marks are kept as printed, with no pattern, values or default"


def _value_faults(spec: FieldSpec) -> Faults:
    if spec.type == "enum" and not spec.values:
        yield ("type",), "an enum needs `values`"
    if spec.values and spec.type in ("prose", "object"):
        yield ("values",), f"the type '{spec.type}' has no `values`"
    for key, spellings in spec.values.items():
        if spec.type == "boolean":
            if key not in ("true", "false"):
                yield ("values", key), "a boolean's values are true and false"
        elif spec.type in PARSERS and PARSERS[spec.type](key, Notation("en")) is None:
            yield ("values", key), f"this key is not a valid {spec.type}"
        for spelling in spellings:
            if (other := spec.value_for(spelling)) != key:
                yield ("values", key), f"«{spelling}» also reads as the value '{other}'"


def _type_faults(spec: FieldSpec) -> Faults:
    definition = spec.definition()
    groups = spec.pattern.group_names if spec.pattern else frozenset()
    for key in ("min", "max"):
        if key in definition and spec.type not in _BOUNDED:
            yield (key,), f"only {', '.join(_BOUNDED)} have bounds"
    if spec.min is not None and spec.max is not None and spec.min > spec.max:
        yield ("min",), "`min` is above `max`"
    if spec.parts and not is_object(definition):
        yield ("parts",), f"the type '{spec.type}' has no parts; use 'object'"
    for part in spec.parts:
        if part.pattern is None and part.key not in groups:
            yield (
                ("parts", part.key),
                "a part needs a pattern, or a group of its name in the field's",
            )
    for name in sorted(groups - {"value", *(part.key for part in spec.parts)}):
        yield ("pattern",), f"the group '{name}' is neither 'value' nor one of `parts`"
    if spec.default is not None:
        for problem in schema_problems(spec.default, field_schema(definition)):
            yield ("default", *problem.path), problem.message
