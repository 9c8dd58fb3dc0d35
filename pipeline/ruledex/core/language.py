"""A language's words are data: `languages/<topic>.toml` has one table for each language."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from ruledex.core.words import words

LANGUAGES = ("fr", "en")
_SAMPLE = 20_000


@cache
def whole_topic(topic: str) -> dict[str, Any]:
    """All that a topic's file holds."""
    path = Path(__file__).parent / "languages" / f"{topic}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def phrases(topic: str, language: str) -> dict[str, Any]:
    """One topic's table in a language, or in English for a language that we do not know."""
    tables = whole_topic(topic)
    found: dict[str, Any] = tables.get(language, tables["en"])
    return found


@cache
def in_any_language(topic: str, key: str) -> frozenset[str]:
    """One list of words in all languages at once, since sheets mix them."""
    return frozenset(word for table in whole_topic(topic).values() for word in table.get(key, ()))


def guess_language(text: str) -> str:
    """The language whose common words and letters the text uses most; the first on a tie."""
    sample = text[:_SAMPLE]
    counts = Counter(words(sample))

    def evidence(code: str) -> int:
        table = phrases("layout", code)
        letters = sum(map(sample.count, table["letters"]))
        return letters + sum(counts[word] for word in table["common"])

    return max(LANGUAGES, key=evidence)
