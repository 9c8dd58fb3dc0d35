"""Turn French and English words into signs that are the same in both languages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from ruledex.changes.senses import grammar
from ruledex.changes.tokens import Text
from ruledex.core.language import whole_topic
from ruledex.translations.measures import Measure

# Related words start alike: `téléporter` and `teleportation` are both `telep`.
_START = 5
_SHORTEST = 3
_DOUBLED = re.compile(r"(.)\1")


def word_signs(text: Text, language: str) -> Iterator[frozenset[str]]:
    """The signs of each word that has any."""
    found = (_signs(token, language) for token in grammar(language).tokens(text))
    return map(frozenset, filter(None, found))


def measure_sign(measure: Measure) -> str:
    """`30 feet` and `9 mètres` are both `length 9`."""
    if measure.kind in ("", "dice") or not (measure.unit and measure.amounts):
        return f"#{measure.values[0]}"
    return f"#{measure.kind} {measure.amounts[0] * measure.unit.sizes[0]:.2g}"


@lru_cache(maxsize=65536)
def _signs(word: str, language: str) -> tuple[str, ...]:
    """Its lines in the glossary, and its start in a spelling that both languages share."""
    known = grammar(language)
    if not word.isalpha() or known.is_filler(word):
        return ()
    glossary = _glossary(language)
    listed = glossary.get(word) or glossary.get(known.stem(word), [])
    for pattern, replacement in whole_topic("translations")["words"]["spellings"]:
        word = re.sub(pattern, replacement, word)
    start = _DOUBLED.sub(r"\1", word).removesuffix("s").removesuffix("e")[:_START]
    return (*listed, start) if len(start) >= _SHORTEST else tuple(listed)


@cache
def _glossary(language: str) -> dict[str, list[str]]:
    """The lines that have each word or stem."""
    found = defaultdict(list)
    for line in re.split(r"[;\n]", whole_topic("translations")["glossary"]["pairs"].strip()):
        english, french = line.split("=")
        words = (french if language == "fr" else english).split()
        for form in sorted({*words, *map(grammar(language).stem, words)}):
            found[form].append(f"={english.strip()}")
    return found
