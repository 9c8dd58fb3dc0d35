"""Look phrases up word by word, whatever their case, accents, hyphens and plurals."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from ruledex.mechanics.tokens import Tokens, stems

T = TypeVar("T")
_LONGEST_PHRASE = 16
_MOST_SKIPPED = 6


class Match(NamedTuple, Generic[T]):
    """A phrase's meaning, and its tokens from `start` up to `end`."""

    value: T
    start: int
    end: int


class Lexicon(Generic[T]):
    """Phrases with their meanings. Of two alike the first holds; of two that fit, the longer."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self._values: dict[str, T] = {}
        self._longest = 0
        self.openings: set[str] = set()
        for phrase, value in entries:
            self.add(stems(phrase), value)

    def __bool__(self) -> bool:
        return bool(self._values)

    def add(self, words: list[str], value: T) -> T:
        """Learn a phrase from its stems, and give the meaning that it now has."""
        if not 0 < len(words) <= _LONGEST_PHRASE:
            return value
        # Words are joined so that "auto-discipline" and "autodiscipline" are one key.
        key = ""
        for word in words:
            key += word
            self.openings.add(key)
        self._longest = max(self._longest, len(words))
        return self._values.setdefault(key, value)

    def at(self, tokens: Tokens, start: int) -> Match[T] | None:
        """The phrase that starts at a token."""
        found, key, words = None, "", tokens.stems
        if not 0 <= start < len(words):
            return None
        if words[start] not in self.openings and tokens.gap(start + 1) != "-":
            return None
        for end in range(start + 1, min(start + _LONGEST_PHRASE + 1, len(words))):
            key += words[end - 1]
            if key in self._values:
                found = Match(self._values[key], start, end)
            elif key not in self.openings and tokens.gap(end) != "-":
                break
        return found

    def before(self, tokens: Tokens, end: int) -> Match[T] | None:
        """The phrase that ends just before a token."""
        for start in range(max(end - self._longest, 0), end):
            if tokens.stems[start] in self.openings or tokens.gap(start + 1) == "-":
                found = self.at(tokens, start)
                if found and found.end == end:
                    return found
        return None

    def after_any(self, tokens: Tokens, start: int, skipped: frozenset[str]) -> Match[T] | None:
        """The phrase at a token, or after a few of the `skipped` words."""
        for at in range(start, start + _MOST_SKIPPED + 1) if self._values else ():
            found = self.at(tokens, at)
            if found or tokens.at(at) not in skipped:
                return found
        return None

    def before_any(self, tokens: Tokens, end: int, skipped: frozenset[str]) -> Match[T] | None:
        """The phrase before a token, or before a few of the `skipped` words."""
        for at in range(end, end - _MOST_SKIPPED - 1, -1):
            found = self.before(tokens, at)
            if found or tokens.at(at - 1) not in skipped:
                return found
        return None

    def among(self, tokens: Tokens, places: Iterable[int]) -> Iterator[Match[T]]:
        """The phrases that start at any of these places, in their order."""
        words, openings = tokens.stems, self.openings
        for at in places:
            if words[at] in openings and (found := self.at(tokens, at)):
                yield found

    def scan(self, tokens: Tokens) -> Iterator[Match[T]]:
        """Every phrase of a text, from left to right, none inside another."""
        if not self._values:
            return
        hyphens = "-" in tokens.text
        if not hyphens and self.openings.isdisjoint(tokens.stems):
            return
        done = 0
        places = tokens.places(self.openings)
        for at in sorted({*places, *tokens.before_hyphens()}) if hyphens else places:
            if at >= done and (found := self.at(tokens, at)):
                done = found.end
                yield found


def meanings(table: Mapping[str, Iterable[str]]) -> list[tuple[str, str]]:
    """The entries of a table that lists the phrases for each meaning."""
    return [(phrase, meaning) for meaning, phrases in table.items() for phrase in phrases]
