"""Pair the columns of two collections, whose keys follow their labels."""

from collections import Counter

from ruledex.core.words import slug
from ruledex.identity.items import Item, rough

# An old key and a new one; None where only one side has the column.
ColumnPair = tuple[str | None, str | None]
_SAMPLE = 200


def match_columns(members: list[tuple[Item, Item]]) -> list[ColumnPair]:
    """The columns of records that went from one collection to another, in the new order."""
    old, new = members[0][0].columns, members[0][1].columns
    found: dict[str, str] = {}
    labels = {slug(field["label"]): key for key, field in old.items() if field["label"]}
    for key, field in new.items():
        if (source := labels.pop(slug(field["label"]), None)) is not None:
            found[key] = source
    taken = set(found.values())
    found |= {k: k for k in new if k in old and k != "text" and k not in found and k not in taken}
    for source, key in _same_values(members[:_SAMPLE], found):
        if key not in found and source not in found.values():
            found[key] = source
    if "text" not in found and "text" not in found.values():
        found["text"] = "text"
    # Columns of dashes have no values to agree on, so they go by their order.
    blank_old = [k for k in old if k not in found.values() and _is_blank(members, 0, k)]
    blank_new = [k for k in new if k not in found and _is_blank(members, 1, k)]
    if len(blank_old) == len(blank_new):
        found |= zip(blank_new, blank_old, strict=True)
    gone = [key for key in old if key not in found.values()]
    return [*((found.get(key), key) for key in new), *((key, None) for key in gone)]


def _is_blank(members: list[tuple[Item, Item]], side: int, key: str) -> bool:
    """Whether every rule has a dash there, as against not having the column at all."""
    return all(key in pair[side].record and pair[side].value(key) is None for pair in members)


def _same_values(members: list[tuple[Item, Item]], found: dict[str, str]) -> list[tuple[str, str]]:
    """Unpaired columns that agree on at least half of their values, the best first."""
    old = [key for key in members[0][0].columns if key not in found.values()]
    new = [key for key in members[0][1].columns if key not in found]
    agreements: Counter[tuple[str, str]] = Counter()
    filled: Counter[str] = Counter()
    for a, b in members if old and new else ():
        holders: dict[str, list[str]] = {}
        for key in new:
            holders.setdefault(slug(rough(b.value(key))), []).append(key)
        for source in old:
            if value := slug(rough(a.value(source))):
                filled[source] += 1
                agreements.update((source, key) for key in holders.get(value, ()))
    return [pair for pair, count in agreements.most_common() if 2 * count >= filled[pair[0]]]
