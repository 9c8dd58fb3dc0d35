"""Find the edits that change a rule with no word of substance: by order, person or number."""

from collections.abc import Iterator

from ruledex.changes.model import Clue
from ruledex.changes.passages import Passage
from ruledex.changes.senses import Sense

_Edited = list[tuple[range, range]]


def grammar_clues(old: Passage, new: Passage) -> Iterator[Clue]:
    edits = list(zip(old.edits, new.edits, strict=True))
    yield from _exchanged(old, new)
    yield from _owners(old, new, edits)
    yield from _plurals(old, new, edits)
    yield from _prepositions(old, new, edits)


def _exchanged(old: Passage, new: Passage) -> Iterator[Clue]:
    """Two words that took each other's place, other than in a list: `Ruse contre Force`."""
    if len(old.senses) != len(new.senses):
        return
    moved = [(a, b) for a, b in zip(old.senses, new.senses, strict=True) if a.key != b.key]
    if len(moved) != 2:
        return
    (first, became), (second, other) = moved
    crossed = (first.key, second.key) == (other.key, became.key)
    alike = first.weight == second.weight != "weak" and old.is_verb(first) == old.is_verb(second)
    apart = second.start > first.end and _frame(old, first, second) == _frame(new, became, other)
    if crossed and alike and apart and not _is_list(old, first, second):
        yield Clue("order", old.quote([first, second]), new.quote([became, other]))


def _frame(passage: Passage, first: Sense, second: Sense) -> list[str]:
    """The tokens between two senses, less the articles, which follow their nouns."""
    between = passage.tokens[first.end : second.start]
    return [t for t in between if t != "'" and t not in passage.known.words["articles"]]


def _is_list(passage: Passage, first: Sense, second: Sense) -> bool:
    words = passage.known.words
    between = [t for t in _frame(passage, first, second) if t not in words["prepositions"]]
    links = {",", "/", *words["links"]}
    return bool(between) and between[0] in links and between[-1] in links


def _owners(old: Passage, new: Passage, edits: _Edited) -> Iterator[Clue]:
    """`son tour` becomes `votre tour`, while the rest of the text keeps its person."""
    words = old.known.words
    if len(edits) == 1 and all(len(edit) == 1 for edit in edits[0]):
        a, b = edits[0]
        swapped = {old.tokens[a.start], new.tokens[b.start]}
        if swapped <= words["possessives"] and len(swapped & words["reader"]) == 1:
            yield _clue("target", old, new, a, b)


def _plurals(old: Passage, new: Passage, edits: _Edited) -> Iterator[Clue]:
    """`soignez un allié` becomes `soignez les alliés`. At a sentence's start, both are general."""
    words = old.known.words
    for a, b in edits:
        if a and b and old.sentence(a.start).start != a.start and len(edits) <= 2:
            swapped = {old.tokens[a.start], new.tokens[b.start]}
            if swapped & words["indefinite"] and swapped & words["plural"]:
                yield _clue("quantifier", old, new, a, b)


def _prepositions(old: Passage, new: Passage, edits: _Edited) -> Iterator[Clue]:
    """One preposition for another of a contrary sense: `to the wall`, `from the wall`."""
    for a, b in edits:
        if len(a) == len(b) == 1:
            swapped = {old.tokens[a.start], new.tokens[b.start]}
            if swapped in old.known.contraries:
                yield _clue("opposite", old, new, a, b)


def _clue(topic: str, old: Passage, new: Passage, a: range, b: range) -> Clue:
    return Clue(topic, old.text.quote(a.start, a.stop), new.text.quote(b.start, b.stop))
