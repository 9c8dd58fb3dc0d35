"""A text cut into words, numbers and signs, in a form that ignores case, accents and plurals."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, compress, count
from typing import TypeVar

from ruledex.core.words import flat
from ruledex.text.numbers import Number, number_at
from ruledex.text.numerals import VULGAR, Notation

# Apostrophes, and hyphens before a letter, only separate words. Latin letters come first
# because a range is much quicker to match than a Unicode class.
_TOKEN = re.compile(
    rf"(?! )([a-zA-ZÀ-ÖØ-öø-ɏ]++|[^\W\d_{VULGAR}]+"
    r"|[0-9]{1,3}(?:[ ,][0-9]{3})+(?![0-9])|[0-9]+(?:[.,][0-9]+)?|(?<![\w.])\.[0-9]+"
    r"|(?<=[0-9])'+(?![^\W\d_])"
    r"|[^\s'’-]|-(?![^\W\d_])|\n)"
)
SENTENCE_ENDS = frozenset(".!?\n")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(";:,()")
_OPENERS = frozenset("•-")
# No rule looks further than this many tokens, which keeps a long paragraph linear.
REACH = 24
_MOST_REMEMBERED = 200_000

T = TypeVar("T")


class Memo(dict[str, T]):
    """What a function gives for each token: twice as fast as `lru_cache` over a whole text."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, token: str) -> T:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[token] = self._compute(token)
        return value


def _stem(token: str) -> str:
    word = flat(token).replace("œ", "oe")
    if len(word) <= 3 and token[1:].lower() in ("é", "és"):
        return f"{word[0]}é"  # Only its accent tells "dé" from "de".
    return word[:-1] if len(word) > 3 and word[-1] in "sx" else word


# What two spellings of a word have in common.
stem = Memo(_stem).__getitem__
_has_capital = Memo(lambda token: token[:1].isupper()).__getitem__


def stems(phrase: str) -> list[str]:
    return list(map(stem, _TOKEN.findall(phrase)))


class Tokens:
    """`printed` and `stems` end with an empty token, which is also the one before the first."""

    __slots__ = ("_capitals", "_notation", "_parts", "_starts", "printed", "stems", "text")

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self._notation = Notation(language)
        self._starts: list[int] | None = None
        self._parts = _TOKEN.split(text)
        self._parts.append("")
        self._capitals: list[int] | None = None
        self.printed = self._parts[1::2]
        self.stems = list(map(stem, self.printed))

    def at(self, index: int) -> str:
        """A token's stem, or nothing outside the text."""
        return self.stems[index] if 0 <= index < len(self.stems) else ""

    def gap(self, index: int) -> str:
        """What is printed between a token and the one before it."""
        return self._parts[2 * index] if 0 < index < len(self.stems) - 1 else " "

    def quote(self, start: int, end: int) -> str:
        """The very characters of the tokens from `start` up to `end`."""
        return "".join(self._parts[2 * start + 1 : 2 * end])

    def starts(self) -> list[int]:
        """The offset of each token in the text."""
        if self._starts is None:
            self._starts = list(accumulate(map(len, self._parts)))[::2]
        return self._starts

    def token_from(self, offset: int) -> int:
        """The first token that starts at an offset or after it."""
        return bisect_left(self.starts(), offset)

    def number(self, index: int) -> Number | None:
        """The number that starts at a token. Its `end` is an offset."""
        return (
            number_at(self.text, self.starts()[index], self._notation) if self.at(index) else None
        )

    def capitals(self) -> list[int]:
        """The places of the words that start with a capital."""
        if self._capitals is None:
            self._capitals = list(compress(count(), map(_has_capital, self.printed)))
        return self._capitals

    def places(self, wanted: set[str]) -> Iterable[int]:
        """The places of these stems."""
        return compress(count(), map(wanted.__contains__, self.stems)) if wanted else ()

    def before_hyphens(self) -> Iterable[int]:
        """The places of the words that a hyphen joins to the next."""
        return compress(count(), map("-".__eq__, self._parts[2:-2:2]))

    def skip(self, index: int, skipped: frozenset[str]) -> int:
        """The first place from a token on that holds none of these words."""
        last = min(index + REACH, len(self.stems) - 1)
        while index < last and self.stems[index] in skipped:
            index += 1
        return min(index, last)

    def skip_back(self, index: int, skipped: frozenset[str]) -> int:
        """Where the run of these words before a token starts."""
        first = max(index - REACH, 0)
        while index > first and self.stems[index - 1] in skipped:
            index -= 1
        return index

    def opens_sentence(self, index: int) -> bool:
        """Whether a capital on this token says nothing about the word."""
        index = self.skip_back(index, _OPENERS)
        is_lettered_item = index == 2 and self.stems[1] == ")"
        return index == 0 or is_lettered_item or self.stems[index - 1] in ".!?\n:"

    def back(self, index: int, stops: frozenset[str]) -> Iterator[int]:
        """The places before a token, nearest first, as far as a stop."""
        for at in range(index - 1, max(index - 1 - REACH, -1), -1):
            if self.stems[at] in stops:
                return
            yield at

    def forward(self, index: int, stops: frozenset[str]) -> Iterator[int]:
        """The places from a token on, as far as a stop."""
        for at in range(index, min(index + REACH, len(self.stems) - 1)):
            if self.stems[at] in stops:
                return
            yield at
