"""Pair the sections, mostly by the records that they hold."""

from collections import Counter
from collections.abc import Callable, Hashable

from ruledex.identity.items import Item, Side
from ruledex.identity.likeness import PROSE, Scale, candidates, name_likeness
from ruledex.identity.pairs import Layout, Pairs, groups

# How many records went from each old section to each new one.
_Flows = Counter[tuple[Item | None, Item | None]]


def match_sections(old: Side, new: Side, pairs: Pairs) -> None:
    """Add the sections to the pairs of records."""
    pairs.add(old.root, new.root)
    before, after = old.sections, new.sections
    shared = Counter((a.parent, b.parent) for a, b in pairs.new_of.items())
    _swapped_titles(old, new, pairs, shared)
    _same_title(before, after, pairs, shared)
    # A heading is a record or a section depending on what stands under it.
    for sides in ((before, new.records), (old.records, after)):
        for namesakes in groups(pairs.left(sides[0]), pairs.left(sides[1]), lambda item: item.key):
            pairs.add_in_order(*namesakes)
    # Each round pairs the parents of the sections that the round before paired.
    while _same_children(pairs):
        pass
    _same_text_or_slot(old, new, pairs)


def _swapped_titles(old: Side, new: Side, pairs: Pairs, shared: _Flows) -> None:
    """Pair the sections that hold exactly the same records, whatever their titles."""
    sizes = Counter(item.parent for item in (*old.records, *new.records))
    for (a, b), count in shared.items():
        if a and b and count > 1 and count == sizes[a] == sizes[b]:
            pairs.add(a, b)


def _same_title(before: list[Item], after: list[Item], pairs: Pairs, shared: _Flows) -> None:
    """Among sections of one title: those that share records, then a parent or a text."""
    pairs.add_best((count, a, b) for (a, b), count in shared.items() if a and b and a.key == b.key)
    keys: list[Callable[[Item], Hashable]] = [
        lambda item: (item.key, item.place, item.words),
        lambda item: (item.key, item.place),
        lambda item: (item.key, item.words),
        lambda item: item.key,
    ]
    for key in keys:
        for twins in groups(pairs.left(before), pairs.left(after), key):
            pairs.add_in_order(*twins)


def _same_children(pairs: Pairs) -> bool:
    """Pair the sections that hold mostly the same records and sections; False if there are none."""
    flows = Counter((a.parent, b.parent) for a, b in pairs.new_of.items())
    sizes = Counter(item.parent for pair in pairs.new_of.items() for item in pair)
    count = len(pairs.new_of)
    pairs.add_best(
        (shared, a, b)
        for (a, b), shared in flows.items()
        if a and b and 2 * shared >= max(sizes[a], sizes[b])
    )
    return len(pairs.new_of) > count


def _same_text_or_slot(old: Side, new: Side, pairs: Pairs) -> None:
    before, after = pairs.left(old.sections), pairs.left(new.sections)
    if not (before and after):
        return
    scale = Scale(old.sections, new.sections, pairs)
    layout = Layout(old.sections, new.sections, pairs)
    scored = []
    for a, b in candidates(before, after, layout):
        found = scale.likeness(a, b, layout)
        same_text = len(a.words) >= PROSE and (found.text or 0) >= 0.7
        if same_text or (found.slot == 1 and name_likeness(a.key, b.key) >= 0.85):
            scored.append((found.score, a, b))
    pairs.add_best(scored)
