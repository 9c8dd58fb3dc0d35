"""Pair the sections and categories, mostly by the records that they hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from ruledex.changes.items import GENERIC, SECTIONS, Item, Side
from ruledex.changes.likeness import PROSE, Scale, candidates, name_likeness
from ruledex.changes.pairs import Layout, Pairs, groups
from ruledex.core.words import slug

# A category, within the old item of its section.
_Group = tuple[Item | None, str]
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
    """A section whose records all stay together is the same one, whoever now has its title."""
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


class Places:
    """Tells a record that moved from one whose section or category was renamed."""

    def __init__(self, old: Side, new: Side, pairs: Pairs) -> None:
        self._pairs = pairs
        self._by_profile = GENERIC not in (old.data["profile"], new.data["profile"])
        self._titles = {slug(side.data["title"]) for side in (old, new)}
        self._categories: dict[_Group, str] = {}
        self.renamed: list[tuple[Item, Item]] = []
        olds = {self._group(item) for item in old.records}
        news = {self._group(item) for item in new.records}
        flows = defaultdict(list)
        for a in old.records:
            b = pairs.new_of.get(a)
            if b and SECTIONS not in (a.collection, b.collection) and self._same_section(a, b):
                flows[self._group(a), self._group(b)].append((a, b))
        taken = set()
        for (source, target), members in sorted(flows.items(), key=lambda flow: -len(flow[1])):
            a, b = members[0]
            free = source not in self._categories and target not in taken
            if free and (source == target or (source not in news and target not in olds)):
                self._categories[source] = target[1]
                taken.add(target)
                if a.category != b.category and not (_is_heading(a) and _is_heading(b)):
                    self.renamed.append((a, b))

    def moved(self, old: Item, new: Item) -> bool:
        if SECTIONS in (old.collection, new.collection):
            # Formats disagree on heading levels, so only a move between two sections counts.
            nested = all(item.parent and item.parent.parent for item in (old, new))
            return nested and not self._same_section(old, new)
        if not self._same_section(old, new):
            return True
        if self._by_profile and old.collection != new.collection:
            return True
        target = self._group(new)[1]
        return self._categories.get(self._group(old), self._group(old)[1]) != target

    def _same_section(self, old: Item, new: Item) -> bool:
        if old.parent is None or new.parent is None:
            return False
        paired = self._pairs.new_of.get(old.parent) is new.parent
        return paired or (self._is_top(old.parent) and self._is_top(new.parent))

    def _is_top(self, section: Item) -> bool:
        """The sheet itself, or a heading for all of it that one version lacks."""
        if section.parent is None:
            return True
        return section.key in self._titles and bool(self._pairs.left([section]))

    def _group(self, item: Item) -> _Group:
        parent = self._pairs.old_of.get(item.parent, item.parent) if item.parent else None
        own = self._by_profile or not _is_heading(item)
        return parent, slug(item.category or "") if own else ""


def _is_heading(item: Item) -> bool:
    """Whether the record's category only repeats its section's title, or is empty."""
    titles = (item.parent.key, slug(item.parent.name)) if item.parent else ()
    return not item.category or slug(item.category) in titles
