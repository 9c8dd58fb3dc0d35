"""Read the mechanics of one text: the game's phrases first, then every number that is left."""

from functools import lru_cache
from itertools import compress, count

from ruledex.mechanics import ability_tests, measures, modifiers, resources
from ruledex.mechanics.amounts import read_amount
from ruledex.mechanics.grammar import number_words, table, words
from ruledex.mechanics.lexicon import Lexicon
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Memo
from ruledex.mechanics.vocabulary import SpecialDie, Vocabulary
from ruledex.text.numerals import VULGAR

_SIGNS_OF_NUMBERS = frozenset(f"%{VULGAR}")
_PHRASE_READERS = (
    ability_tests.read_tests,
    ability_tests.read_difficulties,
    modifiers.read_formulas,
    measures.read_game_durations,
    measures.read_zones,
)
# The first that makes sense of an amount has it: "+3 yards" is no modifier.
_MEASURE_READERS = (measures.read_distance, measures.read_time)
_AMOUNT_READERS = (
    *_MEASURE_READERS,
    resources.read_resource,
    measures.read_damage,
    modifiers.read_modifier,
)


def open_passage(text: str, vocabulary: Vocabulary, language: str) -> Passage:
    """A plain text, with the phrases that the vocabulary ignores set aside."""
    passage = Passage(text, vocabulary, language)
    for phrase in vocabulary.ignored.scan(passage.tokens) if vocabulary.table else ():
        passage.close(phrase.start, phrase.end)
    return passage


def read_mechanics(passage: Passage) -> None:
    game = passage.vocabulary
    has_game = bool(game.table)
    for read in _PHRASE_READERS if has_game else ():
        read(passage)
    stems, articles = passage.tokens.stems, words("articles")
    leads, counted = words("until", "deadlines", "rest"), _counted(game.resources, game.dice)
    for at in compress(count(), map(_is_anchor, stems)):
        if (stems[at] in articles and stems[at + 1] not in counted) or at in passage.taken:
            continue
        if stems[at] in leads:
            measures.read_until(passage, at)
        elif amount := read_amount(passage, at):
            # "1/2 dégâts" halves the damage: it is not half a point of it.
            for read_as in _MEASURE_READERS if amount.is_measure else _AMOUNT_READERS:
                if read_as(passage, amount):
                    break
    if has_game:
        resources.read_unmeasured_resources(passage)


@lru_cache(1)
def _counted(resources: Lexicon[str], dice: Lexicon[SpecialDie]) -> frozenset[str]:
    """The words before which "un" may be a number. Nearly always it is not."""
    lexicons = (table("lengths"), table("times"), resources, dice)
    return words("points").union({"d"}, number_words(), *(lexicon.openings for lexicon in lexicons))


def _starts_mechanic(word: str) -> bool:
    is_number = "0" <= word < ":" or word in number_words() or word in _SIGNS_OF_NUMBERS
    is_number = is_number or ".0" <= word < ".:"
    return is_number or word in words("until", "deadlines", "rest")


_is_anchor = Memo(_starts_mechanic).__getitem__
