"""Tell a record that moved from one whose section or category was renamed."""

from collections import defaultdict

from ruledex.core.words import slug
from ruledex.dataset.model import Data
from ruledex.identity.items import GENERIC, SECTIONS, Item, Side
from ruledex.identity.pairs import Pairs

# A category, within the old item of its section.
_Group = tuple[Item | None, str]


class Places:
    """`renamed` has one pair of records for each category that took another name."""

    def __init__(self, old: Side, new: Side, pairs: Pairs, datasets: tuple[Data, Data]) -> None:
        self._pairs = pairs
        self._by_profile = all(data["profile"] != GENERIC for data in datasets)
        self._titles = {slug(data["title"]) for data in datasets}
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
