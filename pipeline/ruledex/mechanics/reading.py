"""Read the mechanics of one text: the game's phrases first, then every number that is left."""

from functools import cache
from itertools import compress, count

from ruledex.mechanics import ability_tests, measures, modifiers, resources
from ruledex.mechanics.amounts import read_amount
from ruledex.mechanics.grammar import number_words, table, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Memo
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
    stems, articles = passage.tokens.stems, words("articles")
    for at in compress(count(), map(_is_anchor, stems)):
        if stems[at] in articles and not _may_be_counted(passage, stems[at + 1]):
            continue
        if at in passage.taken:
            continue
        if stems[at] in words("until", "deadlines", "rest"):
            measures.read_until(passage, at)
        elif amount := read_amount(passage, at):
            for read_as in _AMOUNT_READERS:
                if read_as(passage, amount):
                    break
    if has_game:
        resources.read_unmeasured_resources(passage)


def _may_be_counted(passage: Passage, word: str) -> bool:
    """Whether "un" before this word may be a number. Nearly always it is not."""
    game = passage.vocabulary
    return word in _counted() or word in game.resources.openings or word in game.dice.openings


@cache
def _counted() -> frozenset[str]:
    return words("points") | table("lengths").openings | table("times").openings | {"d"}


def _starts_mechanic(word: str) -> bool:
    return (
        "0" <= word < ":" or word in number_words() or word in words("until", "deadlines", "rest")
    )


_is_anchor = Memo(_starts_mechanic).__getitem__
