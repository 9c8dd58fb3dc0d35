"""Find a row by the words that open it, where positions cannot tell rows apart."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from ruledex.core.words import words
from ruledex.review.source import Line

_WORDS = 4
_CHARACTERS = 120

# Some words, and whether they are all of a piece's name rather than only its start.
_Key = tuple[tuple[str, ...], bool]


class Openings:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._used: dict[tuple[_Key, str], int] = {}

    def find(self, text: str, first: int, last: int, kind: str) -> int | None:
        """A row from `first` to `last`. Asked again for the same kind, it gives the next one."""
        wanted = tuple(words(text[:_CHARACTERS]))
        kind = "record" if kind in ("copy", "joined") else kind
        for key in ((wanted, True), (wanted[:_WORDS], False)):
            rows = self._rows.get(key, [])
            index = max(bisect_left(rows, first), self._used.get((key, kind), 0))
            if index < len(rows) and rows[index] <= last:
                self._used[key, kind] = index + 1
                return rows[index]
        return None

    @cached_property
    def _rows(self) -> dict[_Key, list[int]]:
        rows: dict[_Key, list[int]] = defaultdict(list)
        for row, line in enumerate(self._lines):
            for start in (piece.text[:_CHARACTERS] for piece in line.pieces):
                if name := tuple(words(start.partition(":")[0])):
                    rows[name, True].append(row)
                opening = tuple(words(start))[:_WORDS]
                for size in range(1, len(opening) + 1):
                    rows[opening[:size], False].append(row)
        return rows
