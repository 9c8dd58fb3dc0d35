"""Infer the collections of a sheet that has no profile, from its headings and labels."""

from collections import defaultdict
from typing import NamedTuple

from ruledex.core.language import phrases
from ruledex.dataset.model import RESERVED_COLLECTIONS
from ruledex.entries.model import Part, nearest_title
from ruledex.profiles.choices import Labels
from ruledex.profiles.columns import as_key, free_key, infer_fields
from ruledex.profiles.inference import infer_die
from ruledex.profiles.kinds import Placed, find_kinds
from ruledex.profiles.model import CollectionSpec, FieldSpec, Selector
from ruledex.profiles.printed import printed_values


class Inferred(NamedTuple):
    collection: CollectionSpec
    members: list[Placed]


def infer_collections(root: Part, language: str) -> list[Inferred]:
    """A collection for each kind of entry, with a typed field for each of its labels."""
    names = phrases("layout", language)["names"]
    keys = set(RESERVED_COLLECTIONS)
    inferred, labels = [], Labels(root)
    for members, candidates in find_kinds(root, names):
        chosen = next((name for name in candidates if as_key(name) not in keys), candidates[0])
        fields = collection_fields(members, language, labels)
        shapes = tuple(dict.fromkeys(entry.shape for entry, _ in members))
        die = _die(members, fields, language)
        spec = CollectionSpec(free_key(chosen, keys), chosen, (Selector(shapes),), fields, die)
        inferred.append(Inferred(spec, members))
    return inferred


def collection_fields(
    members: list[Placed], language: str, labels: Labels
) -> tuple[FieldSpec, ...]:
    """The category, if any entry is under a heading, then what the entries print."""
    names = phrases("layout", language)["names"]
    category = FieldSpec("category", names["category"], "text", "section")
    is_titled = any(nearest_title(path) for _, path in members)
    own = infer_fields([entry for entry, _ in members], language, labels)
    return (category, *own) if is_titled else tuple(own)


def _die(members: list[Placed], fields: tuple[FieldSpec, ...], language: str) -> str | None:
    roll = next((spec for spec in fields if spec.type == "roll"), None)
    if roll is None or roll.source != "label" or members[0][0].columns is None:
        return None
    tables: defaultdict[Part, list[str]] = defaultdict(list)
    for entry, path in members:
        if value := printed_values(entry).get(roll.column_keys[0]):
            tables[path[-1]].append(value.plain)
    return infer_die(roll.label, list(tables.values()), language)
