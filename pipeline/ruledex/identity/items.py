"""A dataset as the matcher sees it: records and titled sections, each under a titled section."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ruledex.core.words import slug, words
from ruledex.dataset.model import Data, Field, Json, Record, Section, all_records

SECTIONS = "sections"
GENERIC = "generic"
_LONG = ("prose", "entries")
_UNDEFINED: Field = {"label": "", "type": "text"}
# A heading's number follows from its rank, and order is no change.
_NUMBERING = re.compile(r"(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+) +(?=[A-ZÀ-Ý])")


class Item:
    """A record, or a titled section with the text of the untitled ones inside it."""

    def __init__(
        self, collection: str, record: Record, columns: dict[str, Field], parent: "Item | None"
    ) -> None:
        self.collection = collection
        self.record = record
        self.columns = columns
        self.parent = parent
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.category: str | None = record.get("category")
        numbering = _NUMBERING.match(self.name)
        self.bare_name = self.name[numbering.end() :] if numbering else self.name
        self.key = slug(self.bare_name) or self.bare_name
        # Where it stands: `label` for people, `place` to tell namesakes apart at little cost.
        self.label = parent.name if parent else ""
        self.place: str = f"{parent.key if parent else ''}/{self.category or ''}"

    def value(self, key: str) -> Json:
        """A field's value, or its printed text where it did not parse."""
        value = self.record.get(key)
        return self.record.get("unparsed", {}).get(key) if value is None else value

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The short values in a form that does not depend on their columns' names or types."""
        keys = (key for key, field in self.columns.items() if field["type"] not in _LONG)
        return tuple(slug(text) for key in keys if (text := rough(self.value(key))))

    @cached_property
    def prose(self) -> str:
        """The text, the prose fields and the parts."""
        keys = (key for key, field in self.columns.items() if field["type"] == "prose")
        return " ".join([*(rough(self.value(key)) for key in keys), *map(in_prose, self.parts)])

    @cached_property
    def parts(self) -> list["Item"]:
        """The named entries inside it, with its id, and their field's label as a category."""
        parts = [
            Item(key, entry | {"id": self.id, "category": field["label"]}, columns, self)
            for key, field in self.columns.items()
            if field["type"] == "entries" and (columns := field.get("fields", {}) | _text(""))
            for entry in self.record.get(key) or ()
        ]
        for part in parts:
            part.label = part.category or ""
        return parts

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(words(self.prose))

    @cached_property
    def content(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.values, self.words


class Side(NamedTuple):
    """`root` stands for what is outside every titled section."""

    root: Item
    sections: list[Item]
    records: list[Item]


def rough(value: Json) -> str:
    """A value as text, near enough to what was printed to recognise it."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return str(value.get("text") or "")
    if isinstance(value, list):
        return ", ".join(map(rough, value))
    return "" if value is None else str(value)


def in_prose(part: Item) -> str:
    """A part as one paragraph: `Morsure. Portée : 2 m. Elle inflige 1d6 dégâts.`"""
    values = ((field["label"], rough(part.value(key))) for key, field in part.columns.items())
    printed = (f"{label} : {value}." if label else value for label, value in values if value)
    return " ".join([f"{part.name}.", *printed])


def variant_values(item: Item, prose: bool = True) -> list[str]:
    """What the copies that disagree print, without what is derived from it."""
    found = []
    for variant in item.record.get("variants", ()):
        values = variant | variant.get("unparsed", {})
        for key, field in {"name": _UNDEFINED, "aliases": _UNDEFINED, **item.columns}.items():
            if key in values and (prose or field["type"] not in _LONG):
                text = rough(values[key]) or "-"
                found.append(field.get("values", {}).get(text, text))
    return sorted(found)


def read_side(data: Data) -> Side:
    columns = {name: _columns(data, name) for name in (*data["collections"], SECTIONS)}
    root = Item(SECTIONS, {"id": SECTIONS, "name": ""}, columns[SECTIONS], None)
    owners: dict[str | None, Item] = {}
    sections = []
    for section in data["sections"]:
        owner = owners.get(section["parent"], root)
        if section["title"] is not None:
            record = {"id": section["id"], "name": section["title"]}
            owner = Item(SECTIONS, record, columns[SECTIONS], owner)
            sections.append(owner)
        owners[section["id"]] = owner
        _absorb(owner.record, section)
    for item in (root, *sections):
        item.record["text"] = "\n\n".join(item.record.get("text", ()))
    records = [
        Item(collection, record, columns[collection], owners.get(record["section"], root))
        for collection, record in _in_printed_order(data)
    ]
    for item in records:
        item.label = _label(item, data)
    return Side(root, sections, records)


def _label(item: Item, data: Data) -> str:
    """A record's section as printed, with its group row; else its profile's name for the place."""
    group = item.category or ""
    if data["profile"] == GENERIC:
        repeats = slug(group) in slug(item.label)
        return item.label if repeats else " › ".join(filter(None, (item.label, group)))
    definition = data["definitions"][item.collection]
    category = definition["fields"].get("category", _UNDEFINED)
    title = definition["title"]
    if item.label and (group or slug(title) in slug(item.label)):
        return item.label
    return category.get("values", {}).get(group, group) or title


def _columns(data: Data, collection: str) -> dict[str, Field]:
    """A collection's fields, with the text as one of them.

    The category is a place, not a value. A derived value changes only with what prints it.
    """
    definition = data["definitions"].get(collection)
    if not definition:
        return _text("")
    fields = {
        key: field
        for key, field in definition["fields"].items()
        if key != "category" and "derived_from" not in field
    }
    return fields | _text(definition.get("text_label", ""))


def _text(label: str) -> dict[str, Field]:
    return {"text": {"label": label, "type": "prose"}}


def _absorb(record: Record, section: Section) -> None:
    for key, value in section.items():
        if key in ("id", "title", "parent", "records") or value in (None, "", []):
            continue
        if key == "text":
            record.setdefault(key, []).append(value)
        elif key in ("mechanics", "refs", "variants"):
            record.setdefault(key, []).extend(value)
        elif key == "unparsed":
            record.setdefault(key, {}).update(value)
        elif record.setdefault(key, value) != value:
            record.setdefault("variants", []).append({key: value})


def _in_printed_order(data: Data) -> Iterator[tuple[str, Record]]:
    ids = (id_ for section in data["sections"] for id_ in section["records"])
    rank = {id_: index for index, id_ in enumerate(ids)}
    yield from sorted(all_records(data), key=lambda found: rank.get(found[1]["id"], len(rank)))
