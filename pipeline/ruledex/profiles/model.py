"""A profile once loaded, or once inferred for a sheet that has none."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from ruledex.core.words import slug
from ruledex.dataset.model import Definition, Field, FieldType, Json
from ruledex.entries.model import Entry, Part
from ruledex.mechanics.vocabulary import Vocabulary
from ruledex.profiles.patterns import Pattern
from ruledex.text.numerals import Notation

SourceKind = Literal["label", "qualifier", "section", "text", "italic", "bold", "opening", "marks"]


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Labels are the same whatever their case, accents and punctuation."""
    return slug(label) or label


def name_column(entry: Entry) -> str | None:
    return label_key(entry.columns.name_label) if entry.columns else None


def value_key(text: str) -> str:
    """Values are also the same in the singular and the plural."""
    return " ".join(word.rstrip("sx") or word for word in slug(text).split("-")) or text


@dataclass(frozen=True, eq=False)
class FieldSpec:
    """`values` gives each value's spellings, its label first.

    `parts` are more keys of an object, and `fields` those of named entries.
    `notation` is set where the field's column shows how it writes numbers.
    """

    key: str
    label: str
    type: FieldType
    source: SourceKind = "label"
    columns: tuple[str, ...] = ()
    opening: Pattern | None = None
    pattern: Pattern | None = None
    is_list: bool = False
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    default: Json = None
    min: float | None = None
    max: float | None = None
    required: bool = False
    aside: bool = False
    parts: "tuple[FieldSpec, ...]" = ()
    signed: bool = False
    notation: Notation | None = None
    fields: "tuple[FieldSpec, ...]" = ()
    derived_from: str | None = None

    @cached_property
    def column_keys(self) -> tuple[str, ...]:
        return tuple(map(label_key, self.columns or (self.label,)))

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        spelled = {value_key(s): key for key, found in self.values.items() for s in found}
        return {value_key(key): key for key in self.values} | spelled

    def value_for(self, printed: str) -> str | None:
        return self._by_spelling.get(value_key(printed)) if self.values else None

    def definition(self) -> Field:
        defined: Field = {"label": self.label, "type": self.type}
        if self.is_list:
            defined["list"] = True
        if self.required:
            defined["required"] = True
        if self.signed:
            defined["signed"] = True
        if self.values and self.type in ("text", "enum"):
            defined["values"] = {key: spellings[0] for key, spellings in self.values.items()}
        if self.min is not None:
            defined["min"] = self.min
        if self.max is not None:
            defined["max"] = self.max
        if self.parts:
            defined["parts"] = {part.key: part.definition() for part in self.parts}
        if self.fields:
            defined["fields"] = {own.key: own.definition() for own in self.fields}
        if self.derived_from:
            defined["derived_from"] = self.derived_from
        if self.aside or self.source == "marks":
            defined["role"] = "aside" if self.aside else "notes"
        return defined


@dataclass(frozen=True)
class Selector:
    """Which entries a collection takes: those that meet every condition given."""

    shapes: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    section: Pattern | None = None
    name_column: str | None = None
    name: Pattern | None = None

    def takes(self, entry: Entry, path: tuple[Part, ...]) -> bool:
        if self.shapes and entry.shape not in self.shapes:
            return False
        if self.name_column is not None and name_column(entry) != label_key(self.name_column):
            return False
        if self.name is not None and not self.name.search(entry.name):
            return False
        if self.labels:
            printed = {label_key(value.label) for value in entry.values}
            if entry.columns:
                printed |= {
                    label_key(entry.columns.name_label),
                    label_key(entry.columns.text_label),
                }
            if not printed.issuperset(map(label_key, self.labels)):
                return False
        section = self.section
        return section is None or any(section.search(part.title) for part in path if part.title)


@dataclass(frozen=True, eq=False)
class CollectionSpec:
    """`inherited` are the sections' fields that a record takes from the nearest that states each.

    With `joins`, a record takes in its row or its description, even if another collection would.
    """

    key: str
    title: str
    select: tuple[Selector, ...]
    fields: tuple[FieldSpec, ...]
    die: str | None = None
    exports: dict[str, Json] = field(default_factory=dict)
    inherited: tuple[FieldSpec, ...] = ()
    joins: bool = False

    @cached_property
    def by_key(self) -> dict[str, FieldSpec]:
        return {spec.key: spec for spec in self.fields}

    def definition(self) -> Definition:
        fields = {spec.key: spec.definition() for spec in self.fields}
        for spec in self.inherited:
            fields.setdefault(spec.key, spec.definition() | {"derived_from": "sections"})
        defined: Definition = {"title": self.title, "fields": fields}
        if self.select and all(selector.shapes == ("note",) for selector in self.select):
            defined["role"] = "notes"
        if self.die:
            roll = next(spec.key for spec in self.fields if spec.type == "roll")
            defined["roll_table"] = {"field": roll, "die": self.die}
        if self.exports:
            defined["exports"] = self.exports
        return defined


@dataclass(frozen=True, eq=False)
class Profile:
    """A profile without collections is the generic one: they are inferred from each sheet."""

    name: str
    title: str = ""
    language: str | None = None
    collections: tuple[CollectionSpec, ...] = ()
    section_fields: tuple[FieldSpec, ...] = ()
    vocabulary: Vocabulary = field(default_factory=lambda: Vocabulary.from_table({}))
    ignore: tuple[Selector, ...] = ()

    def ignores(self, entry: Entry, path: tuple[Part, ...]) -> bool:
        return any(selector.takes(entry, path) for selector in self.ignore)

    def collection_for(self, entry: Entry, path: tuple[Part, ...]) -> CollectionSpec | None:
        """The first collection that takes the entry, unless the profile ignores it."""
        for collection in () if self.ignores(entry, path) else self.collections:
            if any(selector.takes(entry, path) for selector in collection.select):
                return collection
        return None

    def definitions(self) -> dict[str, Definition]:
        defined = {collection.key: collection.definition() for collection in self.collections}
        if self.section_fields:
            defined["sections"] = CollectionSpec(
                "", "Sections", (), self.section_fields
            ).definition()
        return defined
