"""One term spelt two ways. This needs no dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ruledex.core.words import flat
from ruledex.lint.finding import Finding
from ruledex.lint.misprints import Speller
from ruledex.lint.usage import WORD, Usage
from ruledex.mechanics.grammar import words
from ruledex.mechanics.tokens import stem

# Short words that differ by an accent are mostly two words (cote, côte), and so are the forms of
# a verb (utilise, utilisé).
_SHORTEST_ACCENTED = 7
_ENDING = 3
_HUMP = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ][a-zà-ÿ]{2})")


def spelling_variants(usage: Usage, speller: Speller) -> Iterator[Finding]:
    """Of two spellings, the one in no dictionary is reported, else the rarer, else the later."""
    groups: dict[str, list[str]] = defaultdict(list)
    for word in usage.uses:
        groups[flat(word).replace("-", "")].append(word)
    twins = [group for group in groups.values() if len(group) > 1]
    unknown = speller.unknown(word for group in twins for word in group)
    for group in twins:
        usual, *others = sorted(group, key=lambda word: (word in unknown, -usage.count(word)))
        for other in others:
            by_accents = {usual, other} & unknown and _differ_by_accents(usage, usual, other)
            if by_accents or flat(usual) != flat(other):
                use = usage.uses[other][0]
                yield _finding(use.printed, usage.uses[usual][0].printed, use.record)
    yield from _spaced(usage)


def _differ_by_accents(usage: Usage, usual: str, other: str) -> bool:
    # Capitals often go without their accents.
    if any(all(use.printed.isupper() for use in usage.uses[word]) for word in (usual, other)):
        return False
    same_ending = usual[-_ENDING:] == other[-_ENDING:]
    return len(other) >= _SHORTEST_ACCENTED and same_ending and usual[1:] != other[1:]


def _spaced(usage: Usage) -> Iterator[Finding]:
    """Two words that the sheet also prints with a hyphen, or run together as in EnGarde."""
    common = words("small_words", "stressed_words", topic="references")
    joined: dict[tuple[str, ...], str] = {}
    for word, uses in usage.uses.items():
        if "-" not in word:
            joined[tuple(_HUMP.sub(" ", uses[0].printed).lower().split())] = word
        elif not any(stem(part) in common for part in word.split("-")):
            joined[tuple(word.split("-"))] = word
    apart: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for text, record in usage.texts.items():
        for left, right in pairwise(WORD.finditer(text)):
            word = joined.get((left[0].lower(), right[0].lower()), "")
            if word and text[left.end() : right.start()] == " ":
                apart[word].append((f"{left[0]} {right[0]}", record))
    for word, places in apart.items():
        use, (printed, record) = usage.uses[word][0], places[0]
        if "-" in word and usage.count(word) >= len(places):
            yield _finding(printed, use.printed, record)
        else:
            yield _finding(use.printed, printed, use.record)


def _finding(printed: str, usual: str, record: str) -> Finding:
    message = f'"{printed}" is spelt "{usual}" elsewhere'
    hint = "Keep one spelling, in the sheet or with an erratum."
    return Finding("spelling-variant", message, hint, record, printed)
