"""The words of a language that carry a rule: numbers, negations, may and must, opposites."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ruledex.changes.tokens import Text
from ruledex.core.language import phrases
from ruledex.text.number_words import grammar

# A word's place in a pair of opposites: the pair's number, and which of its two sides.
Pole = tuple[int, int]
OBLIGATION = 0
_SIGNS = [["+", "-"], ["< ≤", "> ≥"], ["x *", "/ ÷"]]


class Lexicon(NamedTuple):
    language: str
    numbers: frozenset[str]
    amounts: dict[str, tuple[float, ...]]
    words: dict[str, frozenset[str]]
    idioms: list[list[str]]
    expletive_after: list[str]
    modals: dict[str, list[Pole]]
    opposites: dict[str, list[Pole]]
    converses: range

    def poles(self, word: str) -> list[Pole]:
        return self.modals.get(word, []) + self.opposites.get(_stem(word), [])


@cache
def lexicon(language: str) -> Lexicon:
    table = phrases("changes", language)
    words = {key: frozenset(text.split()) for key, text in table.items() if isinstance(text, str)}
    amounts = {w: tuple(values) for text, values in table["amounts"].items() for w in text.split()}
    opposites = defaultdict(list)
    pairs = table["converses"] + table["opposites"] + _SIGNS
    for number, pair in enumerate(pairs, OBLIGATION + 1):
        for side, text in enumerate(pair):
            for stem in set(map(_stem, text.split())):
                opposites[stem].append((number, side))
    return Lexicon(
        language,
        grammar(language).openers,
        amounts | dict.fromkeys(words["articles"], (1,)),
        words,
        [Text(idiom).flat for idiom in table["idioms"]],
        [" ".join(Text(phrase).flat) for phrase in table["expletive_after"]],
        {w: [(OBLIGATION, side)] for side, key in enumerate(("may", "must")) for w in words[key]},
        dict(opposites),
        range(OBLIGATION + 1, OBLIGATION + 1 + len(table["converses"])),
    )


def _stem(word: str) -> str:
    return word.rstrip("sx").removesuffix("e") if len(word) > 3 else word
