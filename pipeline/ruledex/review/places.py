"""Match positions with the pieces of the source that the page shows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.review.items import Item
from ruledex.review.openings import Openings
from ruledex.review.source import Line

# The kinds of item that text belongs to. Where two claim a piece, the later kind has it.
_OWNERS = ("section", "furniture", "copy", "joined", "record", "unplaced")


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
        # Lines are counted anew in each file of a book.
        files = dict.fromkeys(line.position.file for line in lines)
        self._files = {file: rank for rank, file in enumerate(files)}
        positions = [(self._files[line.position.file], line.position) for line in lines]
        self._starts = [(file, at.line) for file, at in positions]
        self._ends = list(accumulate(((file, at.end_line) for file, at in positions), max))
        self.offsets = [0, *accumulate(len(line.pieces) for line in lines)]
        self._boxes: dict[Item, list[_Box]] = {}
        self._openings = Openings(lines)
        self._latest = -1
        for item in items:
            self._boxes[item] = [box for place in item.places if (box := self._box(item, *place))]
        owners = [item for item in items if item.kind in _OWNERS]
        boxes = [box for item in owners for box in self._boxes[item]]
        self._firsts = sorted({box.first for box in boxes})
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
        file = self._files.get(position.file, -1)
        first = bisect_left(self._ends, (file, position.line))
        last = bisect_right(self._starts, (file, position.end_line)) - 1
        if first > last:
            return None
        if first == last or self._starts[first + 1] > (file, position.line):
            return _Box(first, last, position.cell, loose=False)
        # Several blocks share the line, as in minified HTML: only the words tell them apart.
        found = self._openings.find(opening, first, last, item.kind)
        if item.kind not in _OWNERS:
            rows = (first, last) if found is None else (found, found)
            return _Box(*rows, position.cell, loose=False)
        # Items come in printed order, so one that cannot be found follows the one before it.
        self._latest = min(max(self._latest + 1, first), last) if found is None else found
        return _Box(self._latest, last, position.cell, loose=True)

    def _rows(self, box: _Box) -> range:
        following = bisect_right(self._firsts, box.first)
        if box.loose and following < len(self._firsts):
            return range(box.first, min(box.last + 1, self._firsts[following]))
        return range(box.first, box.last + 1)

    def _spans(self, item: Item) -> Iterator[range]:
        for box in self._boxes[item]:
            rows = self._rows(box)
            if box.cell is None and item.kind not in _OWNERS:
                yield range(self.offsets[rows.start], self.offsets[rows.stop])
            else:
                yield from (self._in_row(row, box.cell or 1) for row in rows)

    def _in_row(self, row: int, cell: int) -> range:
        """The pieces of a row, from one cell up to the next where another item starts."""
        start, end = self.offsets[row], self.offsets[row + 1]
        if self._lines[row].style != "row":
            return range(start, end)
        stop = min((other for other in self._cells.get(row, ()) if other > cell), default=None)
        return range(start + cell - 1, min(start + stop - 1, end) if stop else end)
