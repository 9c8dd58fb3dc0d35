"""Strike out what two versions of a text both say, anywhere and in any harmless form."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ruledex.changes.passages import Passage
from ruledex.changes.senses import Sense
from ruledex.changes.spelling import is_derived, is_misspelt, spells_out
from ruledex.changes.terms import Terms

# With more senses left than this, the text is another, and no pair of them is looked at.
_MOST_LEFT = 60
_LONGEST_ABBREVIATION = 5
_LONGEST_SYMBOL = 3


class Left(NamedTuple):
    """The senses that only one version has, each with the number of its gap.

    A gap lies between two senses that both versions have in the same order.
    """

    passage: Passage
    gaps: dict[Sense, int]

    def in_gap(self, gap: int) -> list[Sense]:
        return [sense for sense, number in self.gaps.items() if number == gap]


def find_leftovers(old: Passage, new: Passage, terms: Terms) -> tuple[Left, Left]:
    gone, come = _differences(old, new)
    _strike_moved(gone, come)
    if max(len(gone.gaps), len(come.gaps)) <= _MOST_LEFT:
        alike = _Likeness(old, new, terms)
        _strike(gone, come, alike.are_synonyms)
        _strike_abbreviations(gone, come)
        _strike_abbreviations(come, gone)
        _strike(gone, come, alike.are_one_word)
        _strike(gone, come, alike.are_everyday_verbs, facing=True)
    return gone, come


def _differences(old: Passage, new: Passage) -> tuple[Left, Left]:
    gone, come, gap = Left(old, {}), Left(new, {}), 0
    steps = Indel.opcodes(*([sense.key for sense in side.senses] for side in (old, new)))
    for step, i, i_end, j, j_end in steps.as_list():
        if step == "equal":
            gap += 1
        else:
            # Outside the edits, two texts differ only by mentions of what was renamed.
            gone.gaps.update((sense, gap) for sense in old.senses[i:i_end] if old.is_edited(sense))
            come.gaps.update((sense, gap) for sense in new.senses[j:j_end] if new.is_edited(sense))
    return gone, come


def _strike_moved(gone: Left, come: Left) -> None:
    spare = defaultdict(list)
    for sense in come.gaps:
        spare[sense.key].append(sense)
    for sense in list(gone.gaps):
        if spare[sense.key]:
            del gone.gaps[sense], come.gaps[spare[sense.key].pop(0)]


def _strike(
    gone: Left, come: Left, test: Callable[[Sense, Sense], bool], facing: bool = False
) -> None:
    """Strike out the pairs that pass a test, the nearest first; if `facing`, within a gap only."""
    old, new = gone.gaps, come.gaps
    pairs = [(abs(old[a] - new[b]), a, b) for a in old for b in new]
    for distance, a, b in sorted(pairs, key=lambda pair: pair[0]):
        if a in old and b in new and not (facing and distance) and test(a, b):
            del old[a], new[b]


class _Likeness(NamedTuple):
    """Tests of an old sense and a new one."""

    old: Passage
    new: Passage
    terms: Terms

    def are_synonyms(self, a: Sense, b: Sense) -> bool:
        """Whether two words share a meaning, and are not two terms of the game.

        `combat` and `bataille` are synonyms, but not `Combat` and `Bataille` inside a sentence.
        """
        sides = (self.old, a), (self.new, b)
        named = all(side.is_capitalised(s) and not side.quote([s]).isupper() for side, s in sides)
        return bool(a.meanings & b.meanings) and not named and not self._are_terms(a, b)

    def are_one_word(self, a: Sense, b: Sense) -> bool:
        """Whether one is the other, misspelt or with another ending."""
        if "number" in (a.weight, b.weight) or self._are_terms(a, b):
            return False
        one, other, known = self.old.word(a), self.new.word(b), self.old.known
        misspelt = is_misspelt(one, other, known) or is_misspelt(a.key, b.key, known)
        return is_derived(one, other, known) or (misspelt and not (a.meanings and b.meanings))

    def are_everyday_verbs(self, a: Sense, b: Sense) -> bool:
        """Whether both are verbs, and neither does something of its own in a game."""
        sides = (self.old, a), (self.new, b)
        if not {a.topic, b.topic} <= {"word", "verb"} or self._are_terms(a, b):
            return False
        if any(side.is_noun(s) or side.is_state(s) or side.is_capitalised(s) for side, s in sides):
            return False
        verbs = [side.is_verb(sense) for side, sense in sides]
        return all(verbs) or (any(verbs) and "verb" in (a.topic, b.topic))

    def _are_terms(self, a: Sense, b: Sense) -> bool:
        return a.weight != "weak" and self.terms.has_both(a.key, b.key)


def _strike_abbreviations(short: Left, long: Left) -> None:
    words = long.passage.known.words
    fillers = words["articles"] | words["prepositions"]
    for sense in [sense for sense in short.gaps if _may_abbreviate(short.passage, sense)]:
        letters = short.passage.word(sense)
        for first in list(long.gaps):
            if size := spells_out(letters, long.passage.tokens[first.start :], fillers):
                for covered in [s for s in long.gaps if 0 <= s.start - first.start < size]:
                    del long.gaps[covered]
                del short.gaps[sense]
                break


def _may_abbreviate(passage: Passage, sense: Sense) -> bool:
    """An abbreviation is short, and has capitals, a dot, a number before it or no vowel."""
    word = passage.word(sense)
    if sense.weight not in ("plain", "light") or len(word) > _LONGEST_ABBREVIATION:
        return False
    counted = passage.before(sense.start)[-1].isdecimal() and len(word) <= _LONGEST_SYMBOL
    following = passage.text.keys[sense.end : sense.end + 2]
    dotted = following[:1] == ["."] and not following[-1].istitle() and len(following) > 1
    return passage.is_capitalised(sense) or counted or dotted or set(word).isdisjoint("aeiouy")
