"""A profile's regular expressions: blind to case and accents, and limited in time."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import flat

# A longer text gets more time, so that only a pattern that backtracks runs out of it.
_USUAL_LENGTH = 100_000
_NOT_ASCII = re.compile(r"(\\[\x00-\x7f])|\\?([^\x00-\x7f])")


class Match(NamedTuple):
    """`text` and `groups` are as printed. A group that took no part is None."""

    text: str
    start: int
    end: int
    groups: dict[str, str | None]


class Pattern:
    """`error` makes the exception that names the pattern's place in its profile."""

    def __init__(self, source: str, error: Callable[[str], RuledexError]) -> None:
        import regex

        self.source = source
        self._error = error
        # ASCII keeps its case, or \D would become \d; a dash that turns into `-` stays a literal.
        bare = _NOT_ASCII.sub(lambda found: found[1] or re.escape(flat(found[2])), source)
        try:
            self._compiled = regex.compile(bare, regex.IGNORECASE | regex.MULTILINE)
        except (regex.error, ValueError, KeyError, RecursionError, OverflowError) as problem:
            raise error(f"not a valid pattern: {problem}") from None
        self.group_names = frozenset(self._compiled.groupindex)

    def search(self, text: str) -> Match | None:
        return next(iter(self.find(text, 1)), None)

    def find(self, text: str, most: int | None = None, *, empty: bool = True) -> list[Match]:
        """The first `most` matches. Without `empty`, those of no character are passed over."""
        matches: list[Match] = []
        seconds = limits.PATTERN_SECONDS * (1 + len(text) // _USUAL_LENGTH)
        try:
            for found in self._compiled.finditer(flat(text), timeout=seconds):
                if not empty and found.start() == found.end():
                    continue
                spans = ((name, found.span(name)) for name in self.group_names)
                groups = {name: text[a:b] if a >= 0 else None for name, (a, b) in spans}
                matches.append(Match(text[found.start() : found.end()], *found.span(), groups))
                if len(matches) == most:
                    break
        except TimeoutError:
            message = f"the pattern ran for over {seconds:g} s; avoid nested repeats"
            raise self._error(message) from None
        return matches


def inferred_pattern(source: str) -> Pattern:
    """A pattern that was learnt from a sheet, and so has no place in a file."""
    return Pattern(source, partial(RuledexError, "invalid-profile", hint="Write a profile for it."))
