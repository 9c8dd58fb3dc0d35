"""Read a text as the things that it says: its words and set phrases, without the fillers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.numbers import Number, read_numbers
from ruledex.changes.tokens import Text
from ruledex.core.language import phrases
from ruledex.core.words import flat

# A `weak` word may come and go alone, where a `strong` one may not. See languages/senses.toml.
Weight = Literal["filler", "number", "strong", "weak", "light", "plain"]
_Phrase = tuple[str, ...]
_SHORTEST_STEM = 3
# How far before `par` the number that it shares out may stand.
_COUNTED = 4
_WORD_LISTS: dict[str, tuple[Weight, str]] = {
    "game_verbs": ("plain", "effect"),
    "synonyms": ("plain", "word"),
    "light_nouns": ("light", "word"),
    "light_verbs": ("light", "verb"),
    "stand_ins": ("plain", "effect"),
}
_FILLERS = ("articles", "prepositions", "reader", "others")
_NOTE_MARK = ["[", "]"]
_LISTED_TOKEN = re.compile(r"[^\W_]+|\S")


class Entry(NamedTuple):
    """What a language's lists say of a phrase. Two phrases that share a meaning are synonyms."""

    weight: Weight
    topic: str
    meanings: frozenset[str] = frozenset()


class Sense(NamedTuple):
    """A word, a set phrase or a number of a text. `key` is the same for all forms of a word."""

    key: str
    start: int
    end: int
    weight: Weight = "plain"
    topic: str = "word"
    meanings: frozenset[str] = frozenset()


class Grammar:
    """The lists of one language, ready to be looked up."""

    def __init__(self, language: str) -> None:
        table = phrases("senses", language)
        self.letters = {key: tuple(text.split()) for key, text in table["letters"].items()}
        self._endings = sorted(self.letters["endings"], key=len, reverse=True)
        self.stem = lru_cache(maxsize=65536)(self._stem)
        self.words = {key: set(text.split()) for key, text in table["grammar"].items()}
        self.contraries = [set(pair.split()) for pair in table["contraries"]]
        self._exact: dict[_Phrase, Entry] = {}
        self._stemmed: dict[_Phrase, Entry] = {}
        for weight in get_args(Weight):
            for topic, groups in table.get(weight, {}).items():
                self._add(self._exact, groups, Entry(weight, topic))
        fillers = (table["fillers"], *(word for key in _FILLERS for word in self.words[key]))
        self._add(self._exact, fillers, Entry("filler", ""))
        for key, kind in _WORD_LISTS.items():
            self._add(self._stemmed, table["words"][key], Entry(*kind))
        self._sizes: dict[str, set[int]] = defaultdict(set)
        for phrase in (*self._exact, *self._stemmed):
            self._sizes[phrase[0]].add(len(phrase))

    def _add(self, entries: dict[_Phrase, Entry], groups: Iterable[str], kind: Entry) -> None:
        """A phrase that is listed twice keeps its first weight, and has both meanings."""
        accented = self.letters["accented"]
        for group in groups:
            for phrase in group.split(","):
                key = tuple(t if t in accented else flat(t) for t in _LISTED_TOKEN.findall(phrase))
                meanings = () if kind.weight == "filler" else (group,)
                for form in [key] if entries is self._exact else self._stems(key):
                    entry = entries.get(form, kind)
                    entries[form] = entry._replace(meanings=entry.meanings.union(meanings))

    def _stems(self, phrase: _Phrase) -> set[_Phrase]:
        """The stems of a listed phrase's forms: `retirer` gives `retir`, but `retirez` `ret`."""
        stems = tuple(map(self.stem, phrase))
        is_infinitive = phrase[0].endswith(self.letters["infinitive_endings"])
        return {stems, (self.stem(stems[0]), *stems[1:])} if is_infinitive else {stems}

    def _stem(self, word: str) -> str:
        """`lancez`, `lancées` and `lancer` are `lanc`; `stopped` and `stop` are `stop`."""
        room = len(word) - _SHORTEST_STEM
        fitting = (end for end in self._endings if len(end) <= room and word.endswith(end))
        stem = word.removesuffix(next(fitting, ""))
        return stem[:-1] if len(stem) > _SHORTEST_STEM and stem[-1] == stem[-2] else stem

    def tokens(self, text: Text) -> list[str]:
        """The flat tokens, but with the accent that tells `dé` from `de`."""
        accented = self.letters["accented"]
        lowered = (key.lower() for key in text.keys)
        return [
            low if low in accented else bare for low, bare in zip(lowered, text.flat, strict=True)
        ]

    def is_filler(self, word: str) -> bool:
        entry = self._exact.get((word,))
        return entry is not None and entry.weight in ("filler", "weak")

    def look_up(self, tokens: list[str], at: int) -> tuple[int, Entry] | None:
        """The longest listed phrase that starts at a token: where it ends, and its entry."""
        sizes = self._sizes.get(tokens[at], set()) | self._sizes.get(self.stem(tokens[at]), set())
        for size in sorted(sizes, reverse=True):
            phrase = tuple(tokens[at : at + size])
            exact, stemmed = (
                self._exact.get(phrase),
                self._stemmed.get(tuple(map(self.stem, phrase))),
            )
            if exact and stemmed and (exact.weight != "filler" or size > 1):
                exact = exact._replace(meanings=exact.meanings | stemmed.meanings)
            if len(phrase) == size and (entry := exact or stemmed):
                return at + size, entry
        return None


@cache
def grammar(language: str) -> Grammar:
    return Grammar(language)


def read_senses(text: Text, words: Lexicon) -> Iterator[Sense]:
    """All that a text says, in order. `Il lance 2 dés` gives `lanc`, `2` and `dés`."""
    known = grammar(words.language)
    tokens, end = known.tokens(text), 0
    numbers = {number.start: number for number in read_numbers(text, words)}
    shouted = text.plain.isupper()
    for at, token in enumerate(tokens):
        if at < end:
            continue
        end, entry = _by_context(tokens, at, known) or known.look_up(tokens, at) or (at + 1, None)
        number = numbers.get(at)
        if number and (number.end > end or not entry or (end == at + 1 and not number.weak)):
            end = number.end
            yield _number(number, text, words)
        elif not shouted and end == at + 1 and len(token) > 1 and text.keys[at].isupper():
            # The FOR of a character sheet is no preposition.
            yield Sense(token, at, end, meanings=entry.meanings if entry else frozenset())
        elif entry and entry.weight != "filler":
            values = number.values if number and end == at + 1 else ()  # `moitié` is both
            key = " ".join(map(known.stem, tokens[at:end]))
            yield Sense(key, at, end, entry.weight, entry.topic, entry.meanings | {*values})
        elif not entry and token[0].isalpha() and tokens[at - 1 : end + 1 : 2] != _NOTE_MARK:
            yield Sense(known.stem(token), at, end)


def _by_context(tokens: list[str], at: int, known: Grammar) -> tuple[int, Entry] | None:
    """The `+` of `5+` means "at least", and the `par` of `2 écus par ferme` "each"."""
    token, following = tokens[at], "".join(tokens[at + 1 : at + 2])
    if token == "+" and at and tokens[at - 1].isdecimal() and not following[-1:].isdecimal():
        found = known.look_up(["≥"], 0)
    elif token in known.words["per"] and following not in known.words["articles"]:
        counted = any(before.isdecimal() for before in tokens[max(at - _COUNTED, 0) : at])
        found = known.look_up([min(known.words["universals"])], 0) if counted else None
    else:
        return None
    return found and (at + 1, found[1])


def _number(number: Number, text: Text, words: Lexicon) -> Sense:
    """A number as a sense. `premier` or `double` is `strong`: adding it changes a rule."""
    is_amount = number.weak and number.end == number.start + 1
    is_amount = is_amount and text.flat[number.start] not in words.words["pronouns"]
    weight: Weight = "strong" if is_amount else "number"
    key = text.flat[number.start] if is_amount else number.values[0]
    return Sense(key, number.start, number.end, weight, "quantifier", frozenset(number.values))
