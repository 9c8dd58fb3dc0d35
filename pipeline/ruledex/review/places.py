"""Match positions with the pieces of the source that the page shows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.core.words import words
from ruledex.review.items import Item
from ruledex.review.source import Line

# The kinds of item that text belongs to. Where two claim a piece, the later kind has it.
_OWNERS = ("section", "furniture", "copy", "record", "unplaced")
_OPENING_WORDS = 4


class _Box(NamedTuple):
    """Rows of the page, counted from 0. `loose` means that the position does not tell its end."""

    first: int
    last: int
    cell: int | None
    loose: bool


class Places:
    """Pieces are numbered from 0 through the whole source."""

    def __init__(self, lines: list[Line], items: list[Item]) -> None:
        self._lines = lines
        self._starts = [line.position.line for line in lines]
        self._ends = list(accumulate((line.position.end_line for line in lines), max))
        self.offsets = [0, *accumulate(len(line.pieces) for line in lines)]
        self._boxes: dict[Item, list[_Box]] = {}
        self._found: dict[tuple[Position, str], _Box] = {}
        for item in items:
            self._boxes[item] = [box for place in item.places if (box := self._box(item, *place))]
        owners = [item for item in items if item.kind in _OWNERS]
        boxes = [box for item in owners for box in self._boxes[item]]
        self._openings = sorted({box.first for box in boxes})
        self._cells: dict[int, set[int]] = defaultdict(set)  # row: the cells where an owner starts
        for box in boxes:
            for row in self._rows(box) if box.cell else ():
                self._cells[row].add(box.cell or 1)
        self.owners = self._share_out(owners)

    def row(self, item: Item) -> int | None:
        """The row where the item starts."""
        return next((box.first for box in self._boxes[item]), None)

    def ranges(self, item: Item) -> str:
        """The item's pieces, as `4-9 12-12`."""
        return " ".join(f"{span.start}-{span.stop - 1}" for span in self._spans(item) if span)

    def _share_out(self, owners: list[Item]) -> dict[int, Item]:
        """Each piece's owner. Of two that overlap, the one that starts later lies inside."""
        ordered = sorted(owners, key=lambda item: (_OWNERS.index(item.kind), self.row(item) or 0))
        return {piece: item for item in ordered for span in self._spans(item) for piece in span}

    def _box(self, item: Item, position: Position, opening: str) -> _Box | None:
        first = bisect_left(self._ends, position.line)
        last = bisect_right(self._starts, position.end_line) - 1
        if first > last:
            return None
        if first == last or self._starts[first + 1] > position.line:
            return _Box(first, last, position.cell, loose=False)
        # Several blocks share the line, as in minified HTML: only the words tell them apart.
        if item.kind not in _OWNERS:
            return self._found.get((position, opening), _Box(first, last, position.cell, False))
        rows = self._by_opening.get(_opening(opening), deque())
        while rows and rows[0] < first:
            rows.popleft()
        start = rows.popleft() if rows and rows[0] <= last else first
        box = _Box(start, last, position.cell, loose=True)
        self._found.setdefault((position, opening), box)
        return box

    @cached_property
    def _by_opening(self) -> dict[tuple[str, ...], deque[int]]:
        rows: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for row, line in enumerate(self._lines):
            for opening in (_opening(piece.text) for piece in line.pieces):
                for size in range(1, len(opening) + 1):
                    rows[opening[:size]].append(row)
        return rows

    def _rows(self, box: _Box) -> range:
        following = bisect_right(self._openings, box.first)
        if box.loose and following < len(self._openings):
            return range(box.first, min(box.last + 1, self._openings[following]))
        return range(box.first, box.last + 1)

    def _spans(self, item: Item) -> Iterator[range]:
        for box in self._boxes[item]:
            rows = self._rows(box)
            if box.cell is None and item.kind not in _OWNERS:
                yield range(self.offsets[rows.start], self.offsets[rows.stop])
            else:
                yield from (self._in_row(row, box.cell or 1) for row in rows)

    def _in_row(self, row: int, cell: int) -> range:
        """From a cell up to the next one where something else starts."""
        start, end = self.offsets[row], self.offsets[row + 1]
        if self._lines[row].style != "row":
            return range(start, end)
        stop = min((other for other in self._cells.get(row, ()) if other > cell), default=None)
        return range(start + cell - 1, min(start + stop - 1, end) if stop else end)


def _opening(text: str) -> tuple[str, ...]:
    return tuple(words(text[:120])[:_OPENING_WORDS])
