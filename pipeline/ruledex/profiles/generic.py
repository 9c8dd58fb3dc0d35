"""Infer the collections of a sheet that has no profile, from its headings and labels."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ruledex.core.language import phrases
from ruledex.core.words import slug
from ruledex.dataset.model import RESERVED_COLLECTIONS, RESERVED_KEYS
from ruledex.entries.model import Entry, Part, nearest_title, placed_entries, sole_heading
from ruledex.profiles.inference import infer_die, infer_type
from ruledex.profiles.model import CollectionSpec, FieldSpec, Selector, label_key
from ruledex.profiles.sources import all_marks, printed_values
from ruledex.text.numerals import column_notation
from ruledex.text.phrases import is_blank, is_listed

_LONGEST_KEY = 48

Placed = tuple[Entry, tuple[Part, ...]]


class Inferred(NamedTuple):
    collection: CollectionSpec
    members: list[Placed]


def infer_collections(root: Part, language: str) -> list[Inferred]:
    """Tables of one header make a collection; so do the other entries of one top-level section."""
    names = phrases("layout", language)["names"]
    title = sole_heading(root)
    families: defaultdict[object, list[Placed]] = defaultdict(list)
    # Neighbours of one table, or of one shape in one section, are of one family.
    for _, run in groupby(placed_entries(root), lambda p: (p[0].columns, p[0].shape, p[1][-1])):
        members = list(run)
        families[_family(*members[0], title)] += members
    keys = set(RESERVED_COLLECTIONS)
    inferred = []
    for members in families.values():
        candidates = _titles(members, title, names)
        chosen = next((name for name in candidates if _key(name) not in keys), candidates[0])
        fields = _fields(members, names, language)
        shapes = tuple(dict.fromkeys(entry.shape for entry, _ in members))
        die = _die(members, fields, language)
        spec = CollectionSpec(_free_key(chosen, keys), chosen, (Selector(shapes),), fields, die)
        inferred.append(Inferred(spec, members))
    return inferred


def top_title(path: tuple[Part, ...], title: Part | None) -> str | None:
    """The outermost heading around an entry, the document's own title being the last resort."""
    return next((p.title for p in path if p.title and p is not title), nearest_title(path))


def _family(entry: Entry, path: tuple[Part, ...], title: Part | None) -> object:
    if entry.shape == "note":
        return "note"
    if columns := entry.columns:
        labels = frozenset(
            map(label_key, (columns.name_label, columns.text_label, *columns.labels))
        )
        return label_key(columns.name_label), labels, None if columns.header else _table_title(path)
    return entry.shape == "card", slug(top_title(path, title) or "")


def _table_title(path: tuple[Part, ...]) -> str | None:
    return nearest_title(tuple(part for part in path if not part.is_group_row))


def _titles(members: list[Placed], title: Part | None, names: dict[str, str]) -> list[str]:
    """What to call a collection, best first."""
    entry, path = members[0]
    if entry.shape == "note":
        return [names["notes"]]
    if entry.columns is None:
        top = top_title(path, title)
        found = [top, nearest_title(path)] if top else [names["rules"]]
    else:
        label = entry.columns.name_label if entry.columns.header else None
        telling = None if is_listed(label or "", "name_columns") else label
        around = [p for p in path if p is not title and not p.is_group_row]
        paths = {id(other[-1]): other for _, other in members}.values()
        shared = [p for p in around if all(p in other for other in paths)]
        own = shared[-1].title if shared else None
        found = [own, telling, _table_title(path), names["table"]]
    return [name for name in found if name and _key(name)] or [names["rules"]]


def _key(name: str) -> str:
    return slug(name).replace("-", "_")[:_LONGEST_KEY].strip("_")


def _free_key(name: str, taken: set[str]) -> str:
    key = base = _key(name) or "value"
    number = 1
    while key in taken:
        number += 1
        key = f"{base}_{number}"
    taken.add(key)
    return key


def _fields(members: list[Placed], names: dict[str, str], language: str) -> tuple[FieldSpec, ...]:
    labels: dict[str, str] = {}
    columns: defaultdict[str, list[str]] = defaultdict(list)
    has_marks = False
    for first, _ in members:
        for entry in (first, *first.copies):
            has_marks = has_marks or bool(all_marks(entry))
            for key, value in printed_values(entry).items():
                labels.setdefault(key, value.label)
                if entry is first and not is_blank(text := value.plain):
                    columns[key].append(text)
    taken = set(RESERVED_KEYS)
    fields = []
    if any(nearest_title(path) for _, path in members):
        fields.append(FieldSpec("category", names["category"], "text", "section"))
    if any(entry.qualifier for entry, _ in members):
        label = names["qualifier"]
        printed = [entry.qualifier for entry, _ in members if entry.qualifier]
        spec = _typed(_free_key(label, taken), label, printed, language)
        fields.append(replace(spec, source="qualifier", signed=False))
    for key, label in labels.items():
        fields.append(_typed(_free_key(label, taken), label, columns[key], language))
    if has_marks:
        label = names["marks"]
        fields.append(FieldSpec(_free_key(label, taken), label, "text", "marks", is_list=True))
    return tuple(fields)


def _typed(key: str, label: str, printed: list[str], language: str) -> FieldSpec:
    notation = column_notation(printed, language)
    kind = infer_type(label, printed, notation)
    signed = kind in ("integer", "number") and any(text[0] == "+" for text in printed)
    return FieldSpec(key, label, kind, signed=signed, notation=notation)


def _die(members: list[Placed], fields: tuple[FieldSpec, ...], language: str) -> str | None:
    roll = next((spec for spec in fields if spec.type == "roll"), None)
    if roll is None or roll.source != "label" or members[0][0].columns is None:
        return None
    tables: defaultdict[Part, list[str]] = defaultdict(list)
    for entry, path in members:
        if value := printed_values(entry).get(roll.column_keys[0]):
            tables[path[-1]].append(value.plain)
    return infer_die(roll.label, list(tables.values()), language)
