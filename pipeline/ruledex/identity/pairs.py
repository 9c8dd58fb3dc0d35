"""The pairs found so far, and what they tell of the items that are left."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from ruledex.identity.items import Item

# A possible pair, after its score.
Candidate = tuple[float, Item, Item]


class Pairs:
    def __init__(self) -> None:
        self.new_of: dict[Item, Item] = {}
        self.old_of: dict[Item, Item] = {}

    def add(self, old: Item, new: Item) -> None:
        """Pair two items, unless one of them is taken."""
        if old not in self.new_of and new not in self.old_of:
            self.new_of[old], self.old_of[new] = new, old

    def remove(self, old: Item) -> None:
        del self.old_of[self.new_of.pop(old)]

    def left(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if item not in self.new_of and item not in self.old_of]

    def add_in_order(self, old: list[Item], new: list[Item]) -> None:
        for a, b in zip(self.left(old), self.left(new), strict=False):
            self.add(a, b)

    def add_best(self, scored: Iterable[Candidate]) -> None:
        """The best candidates first; on a tie, the first given."""
        for _, old, new in sorted(scored, key=lambda edge: -edge[0]):
            self.add(old, new)


def groups(
    old: Iterable[Item], new: Iterable[Item], key: Callable[[Item], Hashable]
) -> Iterator[tuple[list[Item], list[Item]]]:
    """The items of each key that both sides have."""
    found: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((old, new)):
        for item in items:
            found[key(item)][side].append(item)
    return (group for group in found.values() if group[0] and group[1])


class Anchor(NamedTuple):
    """The nearest paired neighbour, as its old item (None at a section's end), and how far."""

    item: Item | None
    distance: int


class Layout:
    """Where each unpaired item stands among the paired ones."""

    def __init__(self, old: list[Item], new: list[Item], pairs: Pairs) -> None:
        self.anchors: dict[Item, list[Anchor]] = defaultdict(list)
        for items in (old, old[::-1], new, new[::-1]):
            self._walk(items, pairs)
        self._flows = Counter((a.place, b.place) for a, b in pairs.new_of.items())
        self._old_places = {item.place for item in old}
        self._new_places = {item.place for item in new}

    def _walk(self, items: list[Item], pairs: Pairs) -> None:
        last: dict[str, Anchor] = {}
        for item in items:
            place = item.place
            if item in pairs.new_of or item in pairs.old_of:
                last[place] = Anchor(pairs.old_of.get(item, item), 0)
            else:
                anchor = last.get(place, Anchor(None, 0))
                last[place] = Anchor(anchor.item, anchor.distance + 1)
                self.anchors[item].append(last[place])

    def same_place(self, old: Item, new: Item) -> bool:
        """Whether both are under one heading, which may have been renamed."""
        if old.place == new.place:
            return True
        renamed = old.place not in self._new_places and new.place not in self._old_places
        return renamed and (self._flows[old.place, new.place] > 0 or not self._flows)

    def slot(self, old: Item, new: Item) -> float:
        """1 where both have the same neighbours at the same distance, down to 0."""
        if not self.same_place(old, new):
            return 0
        both = zip(self.anchors[old], self.anchors[new], strict=True)
        return sum(0.5 if a == b else 0.25 if a.item is b.item else 0 for a, b in both)
