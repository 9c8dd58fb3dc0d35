"""Load a profile file, and refuse one that is wrong, naming the place."""

from collections.abc import Iterator
from dataclasses import replace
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
    of_sections = _section_fields(file, table.get("sections", {}))
    return Profile(
        table["name"],
        table.get("title", ""),
        table.get("language"),
        tuple(
            _collection(file, key, value, of_sections)
            for key, value in table["collections"].items()
        ),
        of_sections,
        Vocabulary.from_table(table.get("vocabulary", {})),
        _selectors(file, ("ignore",), table.get("ignore", [])),
    )


def _several(value: Json) -> tuple[Json, ...]:
    return tuple(value) if isinstance(value, list) else (value,)


def _pattern(file: TomlFile, place: Place, table: Json, key: str) -> Pattern | None:
    return Pattern(table[key], partial(file.error, (*place, key))) if key in table else None


def _collection(
    file: TomlFile, key: str, table: Json, of_sections: tuple[FieldSpec, ...]
) -> CollectionSpec:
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
    inherited = _inherited(file, (*place, "inherit"), table.get("inherit", []), of_sections, fields)
    more = table.get("die"), table.get("exports", {}), inherited, table.get("joins", False)
    return CollectionSpec(key, table["title"], selectors, fields, *more)


def _inherited(
    file: TomlFile,
    place: Place,
    keys: list[str],
    of_sections: tuple[FieldSpec, ...],
    own: tuple[FieldSpec, ...],
) -> tuple[FieldSpec, ...]:
    known = {spec.key: spec for spec in of_sections}
    for key in keys:
        if key not in known:
            raise file.error(place, f"'{key}' is not one of `sections.fields`")
    for spec in own:
        if spec.key in keys and _value_form(spec) != _value_form(known[spec.key]):
            message = f"'{spec.key}' must hold the same kind of value here and in sections"
            raise file.error(place, message)
    return tuple(known[key] for key in dict.fromkeys(keys))


def _value_form(spec: FieldSpec) -> Json:
    return field_schema(spec.definition() | {"label": ""})


def _selectors(file: TomlFile, place: Place, select: Json) -> tuple[Selector, ...]:
    tables = _several(select)
    places = [(*place, at) for at in range(len(tables))] if isinstance(select, list) else [place]
    return tuple(
        Selector(
            _several(table.get("shape", [])),
            tuple(table.get("labels", ())),
            _pattern(file, own, table, "section"),
            table.get("name_column"),
            _pattern(file, own, table, "name"),
        )
        for own, table in zip(places, tables, strict=True)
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
    fields: dict[str, FieldSpec] = {}
    for key, table in tables.items():
        fields[key] = _field(file, (*place, key), key, table)
        if "from" in table:
            fields[key] = _derived(file, (*place, key, "from"), fields, table)
    return tuple(fields.values())


def _derived(file: TomlFile, place: Place, fields: dict[str, FieldSpec], table: Json) -> FieldSpec:
    """The last of these fields, with the source of the earlier one that its `from` names."""
    *earlier, spec = fields.values()
    origin = next((other for other in earlier if other.key == table["from"]), None)
    if origin is None or "entries" in (origin.type, spec.type):
        raise file.error(place, "`from` must be the key of an earlier field of plain values")
    if table.keys() & {"source", "column", "opening"}:
        raise file.error(place, "`from` gives the source, so it goes with no other")
    columns = origin.columns or (origin.label,)
    return replace(
        spec, source=origin.source, columns=columns, opening=origin.opening, derived_from=origin.key
    )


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
        fields=_fields(file, (*place, "fields"), table.get("fields", {}), RESERVED_KEYS),
    )
    for keys, message in (
        *_entries_faults(spec),
        *_source_faults(spec),
        *_value_faults(spec),
        *_type_faults(spec),
    ):
        raise file.error((*place, *keys), message)
    return spec


# What a schema cannot see: keys that do not go together, or that would have no effect.
Faults = Iterator[tuple[Place, str]]


def _entries_faults(spec: FieldSpec) -> Faults:
    if spec.fields and spec.type != "entries":
        yield ("fields",), "only the type 'entries' has `fields`"
    is_plain = not (spec.pattern or spec.is_list or spec.values or spec.default is not None)
    if spec.type == "entries" and not (is_plain and spec.source == "label"):
        yield ("type",), "'entries' reads a label whole, with no pattern, list, values or default"
    for name, inner in (("fields", spec.fields), ("parts", spec.parts)):
        for own in inner:
            if own.type == "entries":
                yield (name, own.key, "type"), "only a record's own field can hold entries"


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
        if part.source == "text" and part.pattern is None:
            yield ("parts", part.key, "source"), "a part that looks in the text needs a pattern"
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
