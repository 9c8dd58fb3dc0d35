"""Read the mechanics of one text: the game's phrases first, then every number that is left."""

from functools import cache

from ruledex.mechanics import ability_tests, measures, modifiers, resources
from ruledex.mechanics.amounts import read_amount
from ruledex.mechanics.grammar import number_words, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.vocabulary import Vocabulary

_PHRASE_READERS = (
    ability_tests.read_tests,
    ability_tests.read_difficulties,
    modifiers.read_formulas,
    measures.read_game_durations,
    measures.read_zones,
)
# The first that makes sense of an amount has it: "+3 yards" is no modifier.
_AMOUNT_READERS = (
    measures.read_distance,
    measures.read_time,
    resources.read_resource,
    measures.read_damage,
    modifiers.read_modifier,
)


def open_passage(text: str, vocabulary: Vocabulary) -> Passage:
    """A plain text, with the phrases that the vocabulary ignores set aside."""
    passage = Passage(text, vocabulary)
    for phrase in vocabulary.ignored.scan(passage.tokens):
        passage.close(phrase.start, phrase.end)
    return passage


def read_mechanics(passage: Passage) -> None:
    has_game = bool(passage.vocabulary.table)
    for read in _PHRASE_READERS if has_game else ():
        read(passage)
    leads, anchors = _leads(), _anchors()
    stems = passage.tokens.stems
    for at in [at for at, word in enumerate(stems) if word in anchors or "0" <= word < ":"]:
        if at in passage.taken:
            continue
        if stems[at] in leads:
            measures.read_until(passage, at)
        elif amount := read_amount(passage, at):
            any(read(passage, amount) for read in _AMOUNT_READERS)
    if has_game:
        resources.read_unmeasured_resources(passage)


@cache
def _leads() -> frozenset[str]:
    return words("until", "deadlines", "rest")


@cache
def _anchors() -> frozenset[str]:
    return _leads() | frozenset(number_words())
