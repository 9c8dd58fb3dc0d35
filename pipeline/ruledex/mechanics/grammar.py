"""The words of `languages/mechanics.toml`, in all languages at once since sheets mix them."""

from functools import cache

from ruledex.core.language import LANGUAGES, in_any_language, phrases
from ruledex.mechanics.lexicon import Lexicon, meanings
from ruledex.mechanics.tokens import stem
from ruledex.text.number_words import openers


@cache
def words(*keys: str, topic: str = "mechanics") -> frozenset[str]:
    """The stems of the words in these lists."""
    return frozenset(stem(word) for key in keys for word in in_any_language(topic, key))


@cache
def table(key: str) -> Lexicon[str]:
    """A table that lists the phrases for each meaning."""
    return Lexicon(pair for code in LANGUAGES for pair in meanings(phrases("mechanics", code)[key]))


@cache
def number_words() -> frozenset[str]:
    """The stems of the words that a number can start with."""
    return frozenset(map(stem, openers()))


@cache
def links(*more: str) -> frozenset[str]:
    """The small words that join a noun to what comes before it, and those of more lists."""
    return words("prepositions", "definite", "determiners", "next", *more)
