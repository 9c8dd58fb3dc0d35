"""Pair the rules of an original with those of its translation.

No word is the same, so each rule comes with signs that are: its numbers, its dice, and its words
by their meaning or their start. The surest pairs are taken first, and vouch for their neighbours.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from ruledex.identity.items import Item
from ruledex.identity.likeness import candidates
from ruledex.identity.pairs import Candidate, Layout, Pairs

# What each sign of being one rule adds to a pair's score, at its best.
_CONTENT, _NAME, _SLOT, _PLACE, _PRINTED_NAME = 1.0, 0.5, 0.2, 0.12, 0.6
# What a text twice as long as expected takes away.
_LENGTH = 0.12
# A pair needs the first score in the first round, and so on; and always this lead on any rival.
_THRESHOLDS = (0.7, 0.55, 0.45, 0.4, 0.4, 0.4)
_LEAD = 0.08
# A rule with few signs agrees with another by chance: this weight of doubt is added to each.
_CHANCE = 4.0
# And this much for each sign that no rule of the other language has.
_UNSHARED = 1.5
# Names that are spelt less alike than this are not related.
_RELATED = 0.5


class Glossed(Item):
    """An item whose `words` are signs.

    `name_signs` has those of each word of its name, and `other_names` the slugs that it prints
    beside that name.
    """

    name_signs: tuple[frozenset[str], ...]
    other_names: frozenset[str]
    is_part: bool


def match_translations(
    old: Sequence[Glossed], new: Sequence[Glossed], pairs: Pairs, as_whole: bool = False
) -> None:
    """Add to `pairs` those that are clearly better than any other for both their rules.

    Two parts are paired only `as_whole`, when both lists are the parts of one pair of records.
    """
    scorer = _Scorer(old, new)
    for threshold in _THRESHOLDS:
        before, after = pairs.left(old), pairs.left(new)
        layout = Layout(list(old), list(new), pairs)
        worthwhile = dict.fromkeys(
            (*_candidates(before, after, layout, as_whole), *_named(before, after))
        )
        scored = [(scorer.score(a, b, layout, pairs), a, b) for a, b in worthwhile]
        pairs.add_best(_clear_winners(scored, threshold))


def _candidates(
    old: list[Item], new: list[Item], layout: Layout, as_whole: bool
) -> Iterator[tuple[Item, Item]]:
    old_whole, new_whole = (
        [i for i in side if as_whole or not _glossed(i).is_part] for side in (old, new)
    )
    yield from candidates(old_whole, new, layout)
    yield from ((a, b) for b, a in candidates(new_whole, old, layout))


def _named(old: list[Item], new: list[Item]) -> Iterator[tuple[Item, Item]]:
    """The pairs of which one prints the other's name."""
    for own, others in ((old, new), (new, old)):
        by_key = defaultdict(list)
        for item in others:
            by_key[item.key].append(item)
        for item in own:
            for name in sorted(_glossed(item).other_names):
                for other in by_key.get(name, ())[:3]:
                    yield (item, other) if own is old else (other, item)


def _glossed(item: Item) -> Glossed:
    assert isinstance(item, Glossed)
    return item


def _clear_winners(scored: list[Candidate], threshold: float) -> Iterator[Candidate]:
    scores = defaultdict(list)
    for score, a, b in scored:
        scores[a].append(score)
        scores[b].append(score)
    for score, a, b in scored:
        if score >= threshold:
            near = sum(other > score - _LEAD for other in (*scores[a], *scores[b]))
            if near == 2:  # the pair itself, once for each of its rules
                yield score, a, b


class _Scorer:
    """Weighs signs by their rarity. One that only one language has tells little."""

    def __init__(self, old: Sequence[Glossed], new: Sequence[Glossed]) -> None:
        counts = [Counter(sign for item in side for sign in set(item.words)) for side in (old, new)]
        size = max(len(old), len(new)) + 1
        self._weights = {
            sign: math.log(1 + size / max(count, counts[1][sign]))
            for sign, count in counts[0].items()
            if sign in counts[1]
        }
        self._vectors = {item: self._vector(item) for item in (*old, *new)}
        self._settled: dict[tuple[Item, Item], float] = {}

    def _vector(self, item: Item) -> dict[str, float]:
        counts = Counter(sign for sign in item.words if sign in self._weights)
        vector = {s: self._weights[s] * (1 + math.log(count)) for s, count in counts.items()}
        unshared = _UNSHARED * len(set(item.words) - counts.keys())
        norm = math.sqrt(_CHANCE + unshared + sum(weight**2 for weight in vector.values()))
        return {sign: weight / norm for sign, weight in vector.items()}

    def score(self, old: Item, new: Item, layout: Layout, pairs: Pairs) -> float:
        if (old, new) not in self._settled:
            self._settled[old, new] = self._own_score(_glossed(old), _glossed(new))
        place = _SLOT * layout.slot(old, new) + _PLACE * layout.same_place(old, new)
        return self._settled[old, new] + (place if pairs.new_of else 0)

    def _own_score(self, old: Glossed, new: Glossed) -> float:
        ours, theirs = self._vectors[old], self._vectors[new]
        content = sum(weight * theirs.get(sign, 0) for sign, weight in ours.items())
        printed = (old.key in new.other_names) + (new.key in old.other_names)
        sizes = [len(item.words) + _CHANCE for item in (old, new)]
        return (
            _CONTENT * content
            + _NAME * self._name_likeness(old, new)
            + _PRINTED_NAME * math.sqrt(printed)
            - _LENGTH * abs(math.log2(sizes[0] / sizes[1]))
        )

    def _name_likeness(self, old: Glossed, new: Glossed) -> float:
        """How alike two names are: by their share of related words, or else by their letters."""
        shared = frozenset().union(*old.name_signs) & frozenset().union(*new.name_signs)
        words = [*old.name_signs, *new.name_signs]
        by_signs = sum(not shared.isdisjoint(signs) for signs in words) / (len(words) or 1)
        letters = Indel.normalized_similarity(*(_sorted_words(i.key) for i in (old, new)))
        return max(by_signs, (letters - _RELATED) / (1 - _RELATED))


def _sorted_words(key: str) -> str:
    return " ".join(sorted(key.split("-")))
