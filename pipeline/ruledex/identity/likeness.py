"""How alike two rules are, and which are worth comparing at all."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from operator import eq
from typing import NamedTuple

from ruledex.identity.items import Item
from ruledex.identity.pairs import Layout, Pairs

# A text says which rule it is from this many words on.
PROSE = 4
_ALL_PAIRS = 2_500
_SAMPLE = 1_000
_COMMON = 40
_CANDIDATES = 12


class Likeness(NamedTuple):
    """Each measure is from 0 to 1, and None where neither rule has anything to measure."""

    name: float
    text: float | None
    values: float | None
    content: float
    slot: float
    same_place: bool

    @property
    def score(self) -> float:
        """The overall likeness, from 0 to 1. Content and neighbours weigh more than the name."""
        return 0.55 * self.content + 0.2 * self.slot + 0.13 * self.name + 0.12 * self.same_place


class Scale:
    """Weighs words and values by their rarity: what many rules share tells little."""

    def __init__(self, old: list[Item], new: list[Item], pairs: Pairs) -> None:
        self._counts: Counter[str] = Counter()
        self._texts: Counter[str] = Counter()
        for items in (old, new):
            # In a long sheet, a sample of the rules already paired shows what is common.
            counted = {*pairs.left(items), *items[:: len(items) // _SAMPLE + 1]}
            self._counts |= Counter(w for item in counted for w in {*item.words, *item.values})
            self._texts |= Counter(item.prose for item in items)

    def has_own_text(self, item: Item) -> bool:
        """Whether the text is long enough, and printed once only, to identify the rule."""
        return len(item.words) >= PROSE and self._texts[item.prose] == 1

    def likeness(self, old: Item, new: Item, layout: Layout) -> Likeness:
        text = self.overlap(old.words, new.words)
        values = self.overlap(old.values, new.values)
        if (
            values
            and len(old.values) == len(new.values)
            and Counter(old.values) != Counter(new.values)
        ):
            # The columns were not merely put in another order, so a value counts in its own.
            values = min(values, sum(map(eq, old.values, new.values)) / len(old.values))
        size = max(len(old.words), len(new.words))
        own = self.has_own_text(old) or self.has_own_text(new)
        text_weight = min(size, 10) * 0.4 if own else min(size, 1)
        values_weight = min(max(len(old.values), len(new.values)), 3)
        content = (text or 0) * text_weight + (values or 0) * values_weight
        return Likeness(
            name_likeness(old.key, new.key),
            text,
            values,
            content / (text_weight + values_weight or 1),
            layout.slot(old, new),
            layout.same_place(old, new),
        )

    def overlap(self, old: tuple[str, ...], new: tuple[str, ...]) -> float | None:
        if old == new:
            return 1 if old else None
        before, after = set(old), set(new)
        # Sorted, because a sum of floats depends on its order and a set's order on the run.
        shared, lost, gained = (
            sum(sorted(self._counts[word] ** -0.35 for word in part))
            for part in (before & after, before - after, after - before)
        )
        return 2 * shared / (2 * shared + lost + gained)


def name_likeness(old: str, new: str) -> float:
    """The likeness of two slugs; high as well where one only adds words to the other."""
    from rapidfuzz.distance import Indel  # slow to load, and most extractions compare no names

    before, after = set(old.split("-")), set(new.split("-"))
    extends = before <= after or after <= before
    return max(Indel.normalized_similarity(old, new), 0.75 if extends else 0)


def candidates(old: list[Item], new: list[Item], layout: Layout) -> Iterator[tuple[Item, Item]]:
    """Every pair of a few items; of many, the pairs that share the most rare features."""
    if len(old) * len(new) <= _ALL_PAIRS:
        yield from ((a, b) for a in old for b in new)
        return
    index = defaultdict(list)
    for item in new:
        for feature in _features(item, layout):
            index[feature].append(item)
    for item in old:
        votes: dict[Item, float] = defaultdict(float)
        for feature in _features(item, layout):
            holders = index.get(feature, ())
            for other in holders if len(holders) <= _COMMON else ():
                votes[other] += (3 if isinstance(feature, tuple) else 1) / len(holders)
        yield from ((item, b) for b in sorted(votes, key=lambda b: -votes[b])[:_CANDIDATES])


def _features(item: Item, layout: Layout) -> Iterator[Hashable]:
    yield from dict.fromkeys((*item.words, *item.values, *item.key.split("-")))
    yield from (item.content, ("words", item.words), ("values", item.values))
    yield from (("start", item.key[:5]), ("end", item.key[-5:]))
    for direction, anchor in enumerate(layout.anchors[item]):
        yield direction, anchor, None if anchor.item else item.place
