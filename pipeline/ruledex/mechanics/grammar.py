"""The words of `languages/mechanics.toml`, in all languages at once since sheets mix them."""

from functools import cache

from ruledex.core.language import LANGUAGES, in_any_language, phrases
from ruledex.mechanics.lexicon import Lexicon, meanings
from ruledex.mechanics.tokens import stem


@cache
def words(*keys: str, topic: str = "mechanics") -> frozenset[str]:
    """The stems of the words in these lists."""
    return frozenset(stem(word) for key in keys for word in in_any_language(topic, key))


@cache
def table(key: str) -> Lexicon[str]:
    """A table that lists the phrases for each meaning."""
    return Lexicon(pair for code in LANGUAGES for pair in meanings(phrases("mechanics", code)[key]))


@cache
def number_words() -> dict[str, int]:
    numbers = dict.fromkeys(words("articles"), 1)
    for code in LANGUAGES:
        numbers |= {stem(word): n for word, n in phrases("mechanics", code)["numbers"].items()}
    return numbers


@cache
def links(*more: str) -> frozenset[str]:
    """The small words that join a noun to what comes before it, and those of more lists."""
    return words("prepositions", "definite", "determiners", "next", *more)
