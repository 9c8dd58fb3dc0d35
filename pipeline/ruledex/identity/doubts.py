"""Find the pairs that the matcher may have got wrong, and those that it may have missed."""

from collections import defaultdict

from ruledex.identity.items import Item
from ruledex.identity.likeness import Likeness, Scale, candidates
from ruledex.identity.pairs import Layout, Pairs, groups

# How much of a text is left: next to nothing, enough to wonder, enough to be sure.
_NOTHING, _SOME, _MOST = 0.2, 0.35, 0.55
_SIMILAR_NAME = 0.85
# A rival whose score is this near might as well have been chosen.
_MARGIN = 0.05


def find_doubts(old: list[Item], new: list[Item], pairs: Pairs) -> dict[Item, Item]:
    """The new items whose identity is doubtful, each with the old item that it may be.

    A pair that shares nothing but its name, not even its place, is undone.
    """
    sure = _untouched(old, new, pairs)
    before, after = sure.left(old), sure.left(new)
    if not (before and after):
        return {}
    scale, layout = Scale(old, new, sure), Layout(old, new, sure)
    edited = [(pairs.old_of[b], b) for b in after if b in pairs.old_of]
    found = {
        pair: scale.likeness(*pair, layout)
        for pair in (*edited, *candidates(before, after, layout))
    }
    rivals: dict[Item, float] = defaultdict(float)
    for (a, b), like in found.items():
        # Only an item that is left over makes a choice of it: the others have their own pair.
        if len(pairs.left((a, b))) == 1:
            rivals[a], rivals[b] = max(rivals[a], like.score), max(rivals[b], like.score)
    doubts = {}
    for a, b in edited:
        like = found[a, b]
        has_text = scale.has_own_text(a) or scale.has_own_text(b)
        if has_text and like.content < _NOTHING / 2 and not like.same_place:
            pairs.remove(a)
        elif max(rivals[a], rivals[b]) > like.score - _MARGIN or not _is_clear(like, has_text):
            doubts[b] = a
    missed = Pairs()
    missed.add_best(
        (like.score, a, b)
        for (a, b), like in found.items()
        if len(pairs.left((a, b))) == 2 and _is_near(like)
    )
    return doubts | missed.old_of


def _untouched(old: list[Item], new: list[Item], pairs: Pairs) -> Pairs:
    """The pairs of equal name and content, unless one side has more such twins than the other."""
    sure = Pairs()
    for twins in groups(old, new, lambda item: (item.key, item.content)):
        even = len(twins[0]) == len(twins[1])
        for before, after in [twins] if even else groups(*twins, lambda item: item.place):
            among = set(after) if len(before) == len(after) else set()
            for item in before:
                if pairs.new_of.get(item) in among:
                    sure.add(item, pairs.new_of[item])
    return sure


def _is_clear(like: Likeness, has_text: bool) -> bool:
    """Whether a pair is beyond doubt.

    It is if two of its name, content and place agree, or if most of its text is unchanged.
    """
    in_its_slot = like.slot == 1 and like.values in (None, 1)
    if like.name == 1:
        return like.content >= _NOTHING or (in_its_slot if has_text else like.same_place)
    if has_text:
        return (like.text or 0) >= (_SOME if like.name >= _SIMILAR_NAME else _MOST)
    return like.name >= _SIMILAR_NAME or (like.content == 1 and like.slot == 1)


def _is_near(like: Likeness) -> bool:
    return like.slot == 1 or like.name >= _SIMILAR_NAME or (like.text or 0) >= _SOME
