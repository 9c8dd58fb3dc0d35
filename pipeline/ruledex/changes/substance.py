"""Weigh the words that only one version of a text has: most change the rule, a few cannot."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.changes.leftovers import Left, find_leftovers
from ruledex.changes.model import Clue
from ruledex.changes.passages import Passage
from ruledex.changes.senses import Sense
from ruledex.changes.spelling import is_misspelt
from ruledex.changes.terms import Terms
from ruledex.core.words import flat

# A sentence is recast, not edited, if this share of its tokens differs, in several places.
_RECAST = 0.35
# It then says the same thing in other plain words if this share of its senses is still there.
_STILL_THERE = 0.6
# How far from `peut` its negation may stand.
_REACH = 3


def substance_clues(old: Passage, new: Passage, terms: Terms) -> Iterator[Clue]:
    """One clue for each place where words of weight come, go or are swapped."""
    gone, come = find_leftovers(old, new, terms)
    for gap in sorted({*gone.gaps.values(), *come.gaps.values()}):
        lost, gained = gone.in_gap(gap), come.in_gap(gap)
        sides = _Gap(gone, lost, come, gained, terms), _Gap(come, gained, gone, lost, terms)
        heavy = [(side, sense) for side in sides for sense in side.senses if side.weighs(sense)]
        links = [[s for s in senses if s.topic == "conjunction"][:1] for senses in (lost, gained)]
        if heavy:
            yield Clue(_topic(heavy), *(side.quote() for side in sides))
        elif all(links):
            yield Clue("conjunction", old.quote(links[0]), new.quote(links[1]))


class _Gap(NamedTuple):
    """The `senses` that one version has in a gap, and those `facing` them in the other."""

    own: Left
    senses: list[Sense]
    other: Left
    facing: list[Sense]
    terms: Terms

    def quote(self) -> str:
        """The printed words, less the links and numbers at their ends."""
        shown = [s for s in self.senses if s.weight != "number" and s.topic != "conjunction"]
        return self.own.passage.quote(shown)

    def weighs(self, sense: Sense) -> bool:
        passage = self.own.passage
        if sense.weight in ("number", "weak") or self._is_misspelt_filler(sense):
            return False
        if sense.weight == "light" and not passage.is_capitalised(sense):
            # `la portée` is no form of `porter`, and `2 points` are not `2 %`.
            opposed = self._is_swap and self.other.passage.is_noun(self.facing[0])
            is_thing = sense.topic == "verb" or (opposed and self.facing[0].weight == "light")
            if not (passage.is_noun(sense) and is_thing):
                return False
        is_replaced = self._is_swap and self.facing[0].weight in ("plain", "strong")
        if not is_replaced and (
            self._is_repeated(sense) or self._names_a_pronoun(sense) or self._is_implied(sense)
        ):
            return False
        is_firm = sense.topic in ("unit", "exception") or passage.is_state(sense)
        is_firm |= sense.topic == "effect" and not passage.is_noun(sense)
        return is_firm or self.is_term(sense) or not self._is_recast(sense)

    def is_term(self, sense: Sense) -> bool:
        is_word = sense.weight in ("plain", "light")
        return is_word and (self.own.passage.is_capitalised(sense) or sense.key in self.terms)

    @property
    def _is_swap(self) -> bool:
        return len(self.senses) == len(self.facing) == 1

    def _is_misspelt_filler(self, sense: Sense) -> bool:
        """`dnas` for `dans`, which is no sense and so has no pair."""
        word, passage = self.own.passage.word(sense), self.other.passage
        fillers = () if sense.meanings else passage.edited_fillers
        return flat(word) in fillers or any(
            is_misspelt(word, filler, passage.known) for filler in fillers
        )

    def _is_repeated(self, sense: Sense) -> bool:
        """Whether it says again a word of its sentence or the one before, as a pronoun would."""
        passage = self.own.passage
        sentence = passage.sentence(sense.start)
        start = passage.sentence(max(sentence.start - 1, 0)).start
        near = passage.senses_in(range(start, sentence.stop))
        if not any(other.key == sense.key and other not in self.own.gaps for other in near):
            return False
        is_doubled = passage.word(sense) in (passage.before(sense.start), passage.after(sense))
        return (
            is_doubled
            or passage.is_noun(sense)
            or passage.is_verb(sense)
            or sense.topic == "option"
        )

    def _names_a_pronoun(self, sense: Sense) -> bool:
        """Whether it is `le personnage` for `vous` or an order, or `la cible` for `elle`."""
        known, theirs = self.own.passage.known, self.other.passage.edited_tokens
        word = self.own.passage.word(sense).removesuffix("s")
        if not theirs.isdisjoint(known.words["others"]):
            return word in known.words["actors"] or word in known.words["targets"]
        orders = any(token.endswith(known.letters["order_endings"]) for token in theirs)
        # The subject of a text that never addresses its reader is whoever has the rule.
        is_subject = sense is self.own.passage.senses[0] and self.own.passage.is_noun(sense)
        is_subject &= not sense.meanings and word not in known.words["targets"]
        is_subject &= known.words["reader"].isdisjoint(self.own.passage.tokens)
        is_actor = is_subject or word in known.words["actors"]
        return is_actor and (orders or not theirs.isdisjoint(known.words["reader"]))

    def _is_implied(self, sense: Sense) -> bool:
        """`tous` adds nothing to a plural, nor `peut` to a negation, nor `seul` to `ne … que`."""
        passage, theirs = self.own.passage, self.other.passage.edited_tokens
        words = passage.known.words
        if passage.tokens[sense.start] in words["universals"]:
            following = passage.after(sense)
            is_plural = following.endswith(("s", "x")) or following in words["plural"]
            is_rate = passage.tokens[sense.start] in words["per"]  # `once a day`, `once per day`
            general = words["plural"] | words["per"] | (words["indefinite"] if is_rate else set())
            was_general = not theirs.isdisjoint(general)
            return was_general or (is_plural and theirs.isdisjoint(words["singular"]))
        if sense.topic == "option":
            around = passage.tokens[max(sense.start - _REACH, 0) : sense.end + _REACH]
            return not words["denials"].isdisjoint(around)
        return sense.topic == "condition" and not theirs.isdisjoint(words["restrictions"])

    def _is_recast(self, sense: Sense) -> bool:
        """Whether its sentence says much the same things, in another construction."""
        passage = self.own.passage
        sentence = passage.sentence(sense.start)
        places = sum(sentence.start <= edit.start <= sentence.stop for edit in passage.edits)
        edited = len(passage.edited.intersection(sentence))
        if places < 2 or edited < _RECAST * len(sentence):
            return False
        if len(self.own.gaps) == len(self.other.gaps) == 1 and passage.is_noun(sense):
            return False
        senses = [s for s in passage.senses_in(sentence) if s.weight in ("plain", "strong")]
        kept = sum(other not in self.own.gaps for other in senses)
        is_answered = any(other.weight != "number" for other in self.other.gaps)
        return is_answered and kept >= _STILL_THERE * len(senses)


def _topic(heavy: list[tuple[_Gap, Sense]]) -> str:
    """What to call a change: by the word that opens a clause, else by its most telling word."""
    side, _ = heavy[0]
    opening = side.senses[0]
    if not side.facing and opening.topic in ("timing", "exception", "condition", "option"):
        return "condition" if opening.weight == "weak" else opening.topic
    if not side.facing and opening.topic == "conjunction" and len(side.senses) > 1:
        return "option" if opening.key in side.own.passage.known.words["choices"] else "effect"
    for side, sense in heavy:
        if side.is_term(sense):
            return "term"
        is_action = sense.topic == "effect" and side.own.passage.is_verb(sense)
        if sense.weight == "strong" or is_action:
            return sense.topic
    return "word"
