"""Pair the old records with the new: by name and content, by name, then by content.

Names stand in for ids, since an id also changes with a heading and with a namesake's rank.
"""

from collections import Counter
from collections.abc import Iterator

from ruledex.identity.items import Item
from ruledex.identity.likeness import PROSE, Likeness, Scale, candidates
from ruledex.identity.pairs import Candidate, Layout, Pairs, groups

# Each pair found gives its neighbours a new anchor, so a second round finds a few more.
_ROUNDS = 2
# How many namesakes of a rule are looked at before its name is doubted.
_FEW = 8
# Fewer short values than this are soon equal by chance.
_TELLING_VALUES = 3
_Namesakes = dict[Item, list[Item]]


def match_records(old: list[Item], new: list[Item]) -> Pairs:
    pairs = Pairs()
    _unchanged(old, new, pairs)
    if not (pairs.left(old) and pairs.left(new)):
        return pairs
    scale = Scale(old, new, pairs)
    _same_content(old, new, pairs, scale)
    _names_passed_on(old, new, pairs, scale)
    _namesakes(old, new, pairs, scale)
    for _ in range(_ROUNDS):
        count = len(pairs.new_of)
        pairs.add_best(_renamed(old, new, pairs, scale))
        if len(pairs.new_of) == count:
            break
    # Among thousands of equal rules, none has a feature rare enough to make it a candidate.
    for twins in groups(pairs.left(old), pairs.left(new), lambda item: (item.place, item.content)):
        if len(twins[0][0].values) + bool(twins[0][0].words) > 1:
            pairs.add_in_order(*twins)
    return pairs


def _unchanged(old: list[Item], new: list[Item], pairs: Pairs) -> None:
    for before, after in groups(old, new, lambda item: item.key):
        if len(before) == len(after) == 1:
            a, b = before[0], after[0]
            if a.record == b.record or a.content == b.content:
                pairs.add(a, b)
            continue
        for twins in groups(before, after, lambda item: (item.place, item.content)):
            pairs.add_in_order(*twins)


def _same_content(old: list[Item], new: list[Item], pairs: Pairs, scale: Scale) -> None:
    """Pair the rules whose content is untouched and theirs alone, if no name says otherwise.

    Where both names are still borne as often, the content may have gone from one to the other.
    """
    before, after = pairs.left(old), pairs.left(new)
    surplus = Counter(item.key for item in after)
    surplus.subtract(item.key for item in before)
    for olds, news in groups(before, after, lambda item: item.content):
        a, b = olds[0], news[0]
        telling = scale.has_own_text(a) or len(a.values) >= _TELLING_VALUES
        free = a.key == b.key or surplus[a.key] or surplus[b.key]
        if len(olds) == len(news) == 1 and telling and free:
            pairs.add(a, b)


def _names_passed_on(old: list[Item], new: list[Item], pairs: Pairs, scale: Scale) -> None:
    """Pair the rules that swapped names, or took another's, before equal names are paired."""
    before, after = pairs.left(old), pairs.left(new)
    namesakes: _Namesakes = {}
    for olds, news in groups(before, after, lambda item: item.key):
        namesakes |= dict.fromkeys(olds, news[:_FEW])
        namesakes |= dict.fromkeys(news, olds[:_FEW])
    if namesakes:
        layout = Layout(old, new, pairs)
        pairs.add_best(_known_by_text(before, after, namesakes, scale, layout))
        pairs.add_best(_known_by_slot(before, after, namesakes, scale, layout))


def _known_by_text(
    old: list[Item], new: list[Item], namesakes: _Namesakes, scale: Scale, layout: Layout
) -> Iterator[Candidate]:
    """Yield the pairs whose texts are much closer to each other than to their namesakes'."""
    nearest = {
        item: max((scale.overlap(item.words, other.words) or 0) for other in others)
        for item, others in namesakes.items()
    }
    doubtful = ([i for i in side if scale.has_own_text(i)] for side in (old, new))
    before, after = ([i for i in side if nearest.get(i, 0) < 0.65] for side in doubtful)
    for a, b in candidates(before, after, layout):
        if a.key != b.key and (a in namesakes or b in namesakes):
            rival = max(nearest.get(a, 0), nearest.get(b, 0))
            if (scale.overlap(a.words, b.words) or 0) >= max(0.75, rival + 0.35):
                yield scale.likeness(a, b, layout).score, a, b


def _known_by_slot(
    old: list[Item], new: list[Item], namesakes: _Namesakes, scale: Scale, layout: Layout
) -> Iterator[Candidate]:
    """Yield the pairs with equal content and neighbours, whose namesakes match in neither.

    This is for rows and look-alike cards, which have no text of their own to be known by.
    """
    for olds, news in groups(old, new, lambda item: (item.content, *layout.anchors[item])):
        a, b = olds[0], news[0]
        rivals = [(a, other) for other in namesakes.get(a, ())]
        rivals += [(other, b) for other in namesakes.get(b, ())]
        telling = len(a.values) + min(len(a.words), PROSE) > 1 and layout.slot(a, b) == 1
        likenesses = (scale.likeness(*rival, layout) for rival in rivals)
        if rivals and telling and all(like.slot < 1 and like.content < 1 for like in likenesses):
            yield 1, a, b


def _namesakes(old: list[Item], new: list[Item], pairs: Pairs, scale: Scale) -> None:
    repeated = []
    for before, after in groups(pairs.left(old), pairs.left(new), lambda item: item.key):
        if len(before) == len(after) == 1:
            pairs.add(before[0], after[0])
        else:
            repeated.append((before, after))
    if not repeated:
        return
    layout = Layout(old, new, pairs)
    for before, after in repeated:
        found = ((scale.likeness(a, b, layout), a, b) for a, b in candidates(before, after, layout))
        pairs.add_best((like.score + 0.15 * like.same_place, a, b) for like, a, b in found)
        pairs.add_in_order(before, after)


def _renamed(old: list[Item], new: list[Item], pairs: Pairs, scale: Scale) -> Iterator[Candidate]:
    before, after = pairs.left(old), pairs.left(new)
    if not (before and after):
        return
    layout = Layout(old, new, pairs)
    for a, b in candidates(before, after, layout):
        found = scale.likeness(a, b, layout)
        if scale.has_own_text(a) or scale.has_own_text(b):
            same = _same_prose(found)
        elif len(a.words) >= PROSE and found.content < 1 and found.slot < 1:
            # Look-alike cards all share their text and most of their name.
            same = False
        else:
            same = _same_row(found, len(a.values) + bool(a.words))
        if same:
            yield found.score, a, b


def _same_prose(found: Likeness) -> bool:
    """Whether two rules that have a text are one rule.

    The less of the text is left, the more the name, the values and the place must agree.
    """
    text, values = found.text or 0, 1 if found.values is None else found.values
    if found.name >= 0.88 and found.same_place and (values >= 0.5 or found.slot >= 0.5):
        return text >= 0.2 or (values == 1 and found.slot == 1)
    # Between the same neighbours, a rewriting keeps far more words than another rule shares.
    if found.slot == 1 and text >= (0.33 if values == 1 else 0.45):
        return True
    support = 0.12 * found.slot + 0.2 * max(found.name - 0.5, 0) / 0.5 + 0.1 * values
    return text + support + 0.05 * found.same_place >= 0.75


def _same_row(found: Likeness, size: int) -> bool:
    """Whether two rules made of short values are one rule.

    A few values are soon equal by chance, so the name or the place must agree too.
    """
    near, close = found.same_place and found.slot == 1, found.name >= 0.7
    if found.content == 1:
        return near or found.name >= 0.6 or size >= (2 if found.same_place else 3)
    if size == 0:
        return found.same_place and (found.name >= 0.85 or (near and close))
    if near:
        return found.content >= (0.3 if close else 0.65) or found.name >= 0.88
    if found.same_place:
        return found.content >= (0.5 if close else 0.75)
    return size >= 3 and found.content >= (0.6 if close else 0.8)
