"""Infer the collections of a sheet that has no profile, from its headings and labels."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from ruledex.core.language import phrases
from ruledex.core.words import slug
from ruledex.dataset.model import RESERVED_COLLECTIONS
from ruledex.entries.model import Entry, Part, nearest_title, placed_entries, sole_heading
from ruledex.profiles.columns import as_key, free_key, infer_fields
from ruledex.profiles.inference import infer_die
from ruledex.profiles.model import CollectionSpec, FieldSpec, Selector, label_key
from ruledex.profiles.printed import printed_values
from ruledex.text.phrases import is_listed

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
        chosen = next((name for name in candidates if as_key(name) not in keys), candidates[0])
        fields = _fields(members, names, language)
        shapes = tuple(dict.fromkeys(entry.shape for entry, _ in members))
        die = _die(members, fields, language)
        spec = CollectionSpec(free_key(chosen, keys), chosen, (Selector(shapes),), fields, die)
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
    return [name for name in found if name and as_key(name)] or [names["rules"]]


def _fields(members: list[Placed], names: dict[str, str], language: str) -> tuple[FieldSpec, ...]:
    category = FieldSpec("category", names["category"], "text", "section")
    is_titled = any(nearest_title(path) for _, path in members)
    return (*[category] * is_titled, *infer_fields([entry for entry, _ in members], language))


def _die(members: list[Placed], fields: tuple[FieldSpec, ...], language: str) -> str | None:
    roll = next((spec for spec in fields if spec.type == "roll"), None)
    if roll is None or roll.source != "label" or members[0][0].columns is None:
        return None
    tables: defaultdict[Part, list[str]] = defaultdict(list)
    for entry, path in members:
        if value := printed_values(entry).get(roll.column_keys[0]):
            tables[path[-1]].append(value.plain)
    return infer_die(roll.label, list(tables.values()), language)
