"""Find the terms of a game that took another name everywhere, such as Défense becoming Armure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ruledex.changes.alignment import Hunk, Renames, align
from ruledex.changes.lexicon import Lexicon
from ruledex.changes.meaning import find_clues
from ruledex.changes.senses import grammar
from ruledex.changes.terms import Terms
from ruledex.changes.tokens import Text, readable
from ruledex.identity.items import Item, Side, rough

_LONGEST = 4
# How many words before an edit may be part of the term: `points de` before `vie`.
_LEAD = 3
_Stems = tuple[str, ...]


class RenamedTerm(NamedTuple):
    """`spellings` has each form, old and new, in which the term is printed."""

    old: str
    new: str
    spellings: frozenset[tuple[str, str]]


def renamed_terms(
    old: Side,
    new: Side,
    pairs: Iterable[tuple[Item, Item]],
    labels: Iterable[tuple[str, str]],
    renames: Renames,
    words: Lexicon,
) -> Iterator[RenamedTerm]:
    """The words swapped alike in several rules or `labels`, if only one version has each."""
    known = grammar(words.language)
    places: dict[tuple[_Stems, _Stems], dict[object, list[tuple[str, str]]]] = defaultdict(dict)
    edited = [(pair, *texts) for pair in pairs for texts in _edited_texts(*pair)]
    for place, before, after in (*((pair, *pair) for pair in labels), *edited):
        a, b = Text(before), Text(after)
        for swap in (s for hunk in align(a, b, renames) for s in _swaps(a, b, hunk, words)):
            was, now = (tuple(map(known.stem, Text(side).flat)) for side in swap)
            places[was, now].setdefault(place, []).append(swap)

    @cache
    def whole(is_new: bool) -> str:
        texts = (readable(text) for item in _items(new if is_new else old) for text in _texts(item))
        return f" {' '.join(map(known.stem, Text(' | '.join(texts)).flat))} "

    told: set[str] = set()
    for (was, now), found in sorted(places.items(), key=lambda swap: len(swap[0][0])):
        gone, come = (f" {' '.join(stems)} " for stems in (was, now))
        if len(found) < 2 or any(shorter in gone for shorter in told):
            continue
        spellings = [swap for swaps in found.values() for swap in swaps]
        if gone not in whole(True) and come not in whole(False) and _is_term(*spellings[0], words):
            told.add(gone)
            yield RenamedTerm(*spellings[0], frozenset(spellings))


def _items(side: Side) -> Iterator[Item]:
    for item in (side.root, *side.sections, *side.records):
        yield from (item, *item.parts)


def _texts(item: Item) -> list[str]:
    labels = (field["label"] for field in item.columns.values())
    return [item.name, *labels, *(rough(item.value(key)) for key in item.columns)]


def _edited_texts(old: Item, new: Item) -> Iterator[tuple[str, str]]:
    for key in (key for key, field in new.columns.items() if field["type"] != "entries"):
        before, after = rough(old.value(key)), rough(new.value(key))
        if before and after and before != after:
            yield readable(before), readable(after)
    parts = {part.key: part for part in old.parts}
    for part in (part for part in new.parts if part.key in parts):
        yield from _edited_texts(parts[part.key], part)


def _swaps(old: Text, new: Text, hunk: Hunk, words: Lexicon) -> Iterator[tuple[str, str]]:
    """The few words that an edit swaps, less their articles; then with the words before them."""
    articles = grammar(words.language).words["articles"] | {"'"}
    spans = [
        [at for at in edit if text.flat[at] not in articles]
        for text, edit in zip((old, new), hunk, strict=True)
    ]
    if not all(0 < len(span) <= _LONGEST for span in spans):
        return
    (i, i_end), (j, j_end) = ((span[0], span[-1] + 1) for span in spans)
    yield old.quote(i, i_end), new.quote(j, j_end)
    for back in range(1, min(_LEAD, hunk.old.start, hunk.new.start) + 1):
        i, j = hunk.old.start - back, hunk.new.start - back
        if old.flat[i].isalpha() and old.flat[i] not in articles:
            yield old.quote(i, i_end), new.quote(j, j_end)


def _is_term(old: str, new: str, words: Lexicon) -> bool:
    """Whether the swap is of a name: no misprint, synonym, number, unit or opposite."""
    # After an article, as in a sentence, a word is a noun and its capital is its own.
    article = min(grammar(words.language).words["indefinite"])
    a, b = (Text(f"{article} {side}") for side in (old, new))
    clues = find_clues(a, b, align(a, b, Renames()), words, Terms())
    return bool(clues) and all(clue.topic in ("term", "word") for clue in clues)
