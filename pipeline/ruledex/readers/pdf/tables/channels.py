"""The columns of a table without a grid, from the white channels that run down it."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from ruledex.readers.pdf.shapes import Piece, piece
from ruledex.readers.pdf.tables import measures

Span = tuple[float, float]

_DEEPEST = 30


class Slot(NamedTuple):
    """A piece, and the first and last columns that it lies in."""

    piece: Piece
    first: int
    last: int


def column_spans(rows: list[list[Piece]]) -> list[Span]:
    """The left and right of each column."""
    return _without_strays(_split(rows, 0), rows)


def place(lines: list[list[Piece]], spans: list[Span]) -> list[Slot]:
    """The text of one row by column. Cells that touch are parted, unless a line runs across."""
    pieces = [part for line in lines for part in line]
    alone = all(len(line) == 1 for line in lines)
    cuts = [_cuts(part, spans, alone) for part in pieces]
    crossed = {wall for found in cuts for wall, at in found.items() if at is None}
    slots: list[Slot] = []
    for part, found in zip(pieces, cuts, strict=True):
        stops = sorted({at for wall, at in found.items() if at and wall not in crossed})
        parts = [piece(part.words[a:b], part.order) for a, b in pairwise([0, *stops, None])]
        slots += (Slot(one, *columns_of(one, spans)) for one in (parts if stops else [part]))
    return slots


def _split(rows: list[list[Piece]], depth: int) -> list[Span]:
    spans: list[Span] = []
    for x0, _, x1, _ in sorted(part.rect for row in rows for part in row):
        if spans and x0 <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(x1, spans[-1][1]))
        else:
            spans.append((x0, x1))
    return [found for span in spans for found in _divided(span, rows, depth)]


def _divided(span: Span, rows: list[list[Piece]], depth: int) -> list[Span]:
    """Part columns that a few wide or crowded cells run together."""
    rows = [found for row in rows if (found := [p for p in row if span[0] <= p.rect.x <= span[1]])]
    gaps = [(a.rect.x1, b.rect.x0) for row in rows for a, b in pairwise(row)]
    if not gaps or depth > _DEEPEST:
        return [span]
    white = _Cover(gaps)
    inked = _Cover([(part.rect.x0, part.rect.x1) for row in rows for part in row])
    xs = [x for lo, hi in gaps for x in (lo + 0.2, (lo + hi) / 2, hi - 0.2)]
    x = max(xs, key=lambda x: white.at(x) - inked.at(x))
    if white.at(x) < inked.at(x) or (white.at(x) < 2 < len(rows)):
        return [span]
    left = [[part for part in row if part.rect.x1 <= x] for row in rows]
    right = [[part for part in row if part.rect.x0 >= x] for row in rows]
    return _split(left, depth + 1) + _split(right, depth + 1)


class _Cover:
    """Counts the spans over a point."""

    def __init__(self, spans: list[Span]) -> None:
        self._starts = sorted(start for start, _ in spans)
        self._ends = sorted(end for _, end in spans)

    def at(self, x: float) -> int:
        return bisect_left(self._starts, x) - bisect_right(self._ends, x)


def _without_strays(spans: list[Span], rows: list[list[Piece]]) -> list[Span]:
    """Join a label to values that are set off from it, and a lone word to the cell before it."""
    users: list[set[int]] = [set() for _ in spans]
    for index, row in enumerate(rows):
        for part in row:
            first, last = columns_of(part, spans)
            for column in range(first, last + 1):
                users[column].add(index)
    kept: list[tuple[Span, set[int]]] = []
    for span, used in zip(spans, users, strict=True):
        before = kept[-1][1] if kept else set()
        offset = len(kept) > 1 and {0} in (used, before) and not used & before
        stray = len(rows) > 4 and len(used) == 1 and 0 not in used and span is not spans[-1]
        if kept and (offset or stray):
            kept[-1] = ((kept[-1][0][0], span[1]), used | before)
        else:
            kept.append((span, used))
    return [span for span, _ in kept]


def columns_of(part: Piece, spans: list[Span]) -> tuple[int, int]:
    """The first and the last column that a piece lies in; the nearest, if it lies in none."""
    x0, _, x1, _ = part.rect
    met = [at for at, (start, end) in enumerate(spans) if start + 1 < x1 and x0 < end - 1]
    if met:
        return met[0], met[-1]
    at = min(range(len(spans)), key=lambda at: max(spans[at][0] - x1, x0 - spans[at][1]))
    return at, at


def _cuts(part: Piece, spans: list[Span], alone: bool) -> dict[int, int | None]:
    """For each channel that a piece covers, the word that opens the next cell, if one does."""
    first, last = columns_of(part, spans)
    terse = not alone and len(part.words) <= 2 * (last - first + 1)
    spaced = any(word.space == " " for word in part.words[1:])
    cuts: dict[int, int | None] = {}
    for wall in range(first, last):
        lo, hi = spans[wall][1], spans[wall + 1][0]
        cuts[wall] = None
        for at, (a, b) in enumerate(pairwise(part.words), 1):
            if b.space != "" and a.x1 < hi + 1 and b.x0 > lo - 1:
                apart = (spaced and b.space is None) or b.x0 - a.x1 > measures.WIDEST_SPACE * b.size
                is_exact = apart or not b.measured
                is_stop = is_exact and abs(b.x0 - hi) < measures.SAME_STOP * b.size
                if terse or is_stop or (apart and not alone):
                    cuts[wall] = at
    return cuts
