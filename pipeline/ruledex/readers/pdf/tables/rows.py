"""Gather the lines of a table without a grid into rows, and its rows into cells."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.readers.pdf.lines import baselines, is_bold, runs_on, to_lines
from ruledex.readers.pdf.shapes import (
    Drawing,
    Frame,
    Grid,
    GridCell,
    GridKind,
    GridRow,
    Item,
    Line,
    Piece,
    Rect,
    around,
    piece,
)
from ruledex.readers.pdf.tables import measures
from ruledex.readers.pdf.tables.bands import Band
from ruledex.readers.pdf.tables.channels import Slot, Span, columns_of, place
from ruledex.readers.pdf.tables.lattice import merged


class Placed(NamedTuple):
    """A line's text by column. `tied` says that it shares a band with the line above."""

    line: Line
    cells: list[Slot]
    tied: bool


def to_rows(bands: list[Band], spans: list[Span], drawing: Drawing) -> list[list[Piece]]:
    """The pieces of each row."""
    lines = [
        Placed(line, _joined(place([line.pieces], spans)), at > 0)
        for band in bands
        for at, line in enumerate(band.lines)
    ]
    starts = _starts(lines, spans, drawing)
    starts |= {at for at in range(1, len(lines)) if _runs_under(lines[at], lines[at - 1])}
    # A bold header ends where the bold does, with or without a rule under it.
    plain = next((at for at, found in enumerate(lines) if not is_bold(found.line.words)), 0)
    has_bold = any(word.style & BOLD for word in lines[plain].line.words)
    if plain and len(lines[0].cells) > 1 and not (has_bold or lines[plain].tied):
        starts.add(plain)
    return [
        [part for found in lines[a:b] for part in found.line.pieces]
        for a, b in pairwise([0, *sorted(starts), len(lines)])
    ]


def _starts(lines: list[Placed], spans: list[Span], drawing: Drawing) -> set[int]:
    """Rules and shading part the rows if there are enough; else spacing; else the text does."""
    by_text = _text_starts(lines, spans)
    sure = {at for at in by_text if _has_new_values(lines[at], lines[at - 1], spans)}
    tied = {at for at, found in enumerate(lines) if found.tied} - sure
    by_text -= tied
    drawn = _drawn_starts(lines, drawing)
    if len(drawn) > max(1, len(by_text) / 2) and not _bundles(drawn, by_text, lines, len(spans)):
        return drawn | _as_far_apart(by_text, drawn, lines)
    spaced, unsure = _spaced_starts(lines)
    spaced = (spaced | (unsure & sure)) - tied
    if 4 * len(spaced) > len(by_text) and 2 * len(sure - spaced - drawn) <= len(spaced):
        return spaced | drawn | {at for at in unsure & by_text if len(lines[at].cells) > 1}
    return by_text | drawn | spaced


def grid_of(rows: list[list[Piece]], spans: list[Span], page: int, kind: GridKind) -> Grid:
    """A table from the pieces of each row."""
    pieces = [part for row in rows for part in row]
    rect = around(part.rect for part in pieces)
    edges = [start for start, _ in spans] + [rect.x1]
    order = min(part.order for part in pieces)
    return Grid([_row(row, spans, page, kind) for row in rows], edges, rect, order, kind)


def _row(pieces: list[Piece], spans: list[Span], page: int, kind: GridKind) -> GridRow:
    if kind == "tagged":
        slots = [Slot(part, *columns_of(part, spans)) for part in pieces]
    else:
        slots = place(baselines(pieces), spans)
    joined = {column for slot in slots for column in range(slot.first + 1, slot.last + 1)}
    if joined and len(slots) == 1 and (not slots[0].first or _is_centred(pieces[0].rect, spans)):
        joined = set(range(1, len(spans)))  # a title across the table
    starts = [column for column in range(len(spans)) if column not in joined]
    cells = []
    for first, end in pairwise([*starts, len(spans)]):
        own = [slot.piece for slot in slots if first <= slot.first < end]
        right = max([spans[end - 1][1], *(part.rect.x1 for part in own)])
        items: list[Item] = [*to_lines(own, Frame(spans[first][0], right, page, closed=True))]
        cells.append(GridCell(items, end - first))
    return GridRow(cells, page)


def _joined(slots: list[Slot]) -> list[Slot]:
    """One slot for all that a line has in one column."""
    done = slots[:1]
    for slot in slots[1:]:
        if slot.first <= done[-1].last:
            part, first, last = done.pop()
            slot = Slot(
                piece(part.words + slot.piece.words, part.order), first, max(last, slot.last)
            )
        done.append(slot)
    return done


def _runs_under(found: Placed, above: Placed) -> bool:
    """Whether a line runs under several cells of the one above, as a row's description does."""
    cell = found.cells[0]
    covered = sum(cell.first <= other.first <= cell.last for other in above.cells)
    return len(found.cells) == 1 and covered > 1 and not found.tied


def _has_new_values(found: Placed, above: Placed, spans: list[Span]) -> bool:
    """Whether a line is surely a new row: it has a number under a number, or two such values."""
    tops = {cell.first: cell for cell in above.cells}
    fresh = [c for c in found.cells if c.first in tops and not _wraps(tops[c.first], c, spans)]
    numbers = any(
        c.piece.text[-1].isdigit() and tops[c.first].piece.text[-1].isdigit() for c in fresh
    )
    return len(found.cells) > 1 and (numbers or len(fresh) > 1)


def _drawn_starts(lines: list[Placed], drawing: Drawing) -> set[int]:
    outer = around(found.line.rect for found in lines)
    edges = [
        Rect(fill.x0, y, fill.x1, y)
        for fill in drawing.fills
        if fill.touches(outer, 0)
        for y in (fill.top, fill.bottom)
    ]
    covered: dict[float, float] = defaultdict(float)
    for rule in merged(edges + [rule for rule in drawing.across if rule.touches(outer, 0)]):
        covered[rule.top] += min(rule.x1, outer.x1) - max(rule.x0, outer.x0)
    middles = [found.line.rect.y for found in lines]
    starts = {bisect_left(middles, y) for y, width in covered.items() if width > 0.7 * outer.width}
    return starts - {0, len(lines)}


def _as_far_apart(starts: set[int], drawn: set[int], lines: list[Placed]) -> set[int]:
    """The starts of rows that have no rule or shade of their own, but the padding of the others."""
    pitches = {at: b.line.base - a.line.base for at, (a, b) in enumerate(pairwise(lines), 1)}
    usual = median(pitches[at] for at in drawn)
    if usual < 1.35 * lines[-1].line.size:
        return set()
    return {at for at in starts if len(lines[at].cells) > 1 and pitches[at] > 0.95 * usual}


def _bundles(drawn: set[int], by_text: set[int], lines: list[Placed], width: int) -> bool:
    """Whether complete rows of values go without a rule between them."""
    return len(drawn) / 4 < sum(
        len(lines[at].cells) == len(lines[at - 1].cells) == width
        and any(cell.piece.text.isdigit() for cell in lines[at].cells)
        for at in by_text - drawn
    )


def _spaced_starts(lines: list[Placed]) -> tuple[set[int], set[int]]:
    """Lines with more space above than those of one cell: clearly, then maybe for a mark."""
    size = median(found.line.size for found in lines)
    pitches = list(_pitches_in_columns(lines, size))
    wrapped = [pitch for pitch, wraps in pitches if wraps]
    leading = median(wrapped) if wrapped else min((pitch for pitch, _ in pitches), default=1)
    limit = min(leading, measures.WIDEST_LEADING) + measures.PADDING
    spaced, unsure = set[int](), set[int]()
    for at, (above, found) in enumerate(pairwise(lines), 1):
        top = max(part.base for part in above.line.pieces)
        extra = (min(part.base for part in found.line.pieces) - top) / size - limit
        if extra > 0:
            (unsure if extra < measures.RAISED_MARK and _is_marked(found) else spaced).add(at)
    return spaced, unsure


def _pitches_in_columns(lines: list[Placed], size: float) -> Iterator[tuple[float, bool]]:
    """How far each text is under the last of its column, and whether it plainly goes on from it."""
    last: dict[int, Piece] = {}
    for found in lines:
        for part, column, _ in found.cells:
            above, last[column] = last.get(column), part
            if above and above.size == part.size and not _is_marked(found):
                pitch = (part.base - above.base) / size
                partial = found.tied or found.cells[0].first > 0 or len(found.cells) == 1
                if pitch > measures.STAGGERED:
                    close = pitch < measures.WIDEST_LEADING
                    yield pitch, close and partial and runs_on(above.text, part.text)


def _is_marked(found: Placed) -> bool:
    return any(word.style & RAISED for word in found.line.words)


def _text_starts(lines: list[Placed], spans: list[Span]) -> set[int]:
    starts = set()
    row = {cell.first: cell for cell in lines[0].cells}
    for at, (before, found) in enumerate(pairwise(lines), 1):
        close = found.line.base - before.line.base < measures.STAGGERED * found.line.size
        restyled = is_bold(before.line.words) != is_bold(found.line.words)
        apart = _is_group(found, spans) or _is_group(before, spans)
        if not close and (apart or _opens_row(found, row, spans) or (restyled and at == 1)):
            starts.add(at)
            row = {}
        row.update((cell.first, cell) for cell in found.cells)
    return starts


def _opens_row(found: Placed, row: dict[int, Slot], spans: list[Span]) -> bool:
    """Whether a line has a cell that cannot be more of the one above it."""
    cells = found.cells
    if cells[0].first == 0 and 0 in row:
        above, below = row[0].piece, cells[0].piece
        if not _wraps(row[0], cells[0], spans):
            return True
        if runs_on(above.text, below.text):
            return (
                len(cells) == len(spans) and not runs_on(above.text, "A") and _all_new(found, row)
            )
        return (len(cells) > 1 and _all_new(found, row)) or len(cells) == len(spans)
    # Under a merged first cell, a row starts where two values stand under two others.
    fresh = [c for c in cells if c.first in row and not _wraps(row[c.first], c, spans)]
    return len(fresh) > 1 or (len(cells) > 1 and any(c.piece.text.isdigit() for c in fresh))


def _all_new(found: Placed, row: dict[int, Slot]) -> bool:
    """Whether some cell after the first reads as a new value, or the names are in lower case."""
    if row[0].piece.text[0].islower():
        return True
    return any(
        cell.first not in row or not runs_on(row[cell.first].piece.text, cell.piece.text)
        for cell in found.cells[1:]
    )


def _wraps(above: Slot, below: Slot, spans: list[Span]) -> bool:
    """Whether the first word below had no room on the line above."""
    start, end = spans[above.first][0], spans[above.last][1]
    word = below.piece.words[0]
    if not any(char.isalpha() for char in above.piece.text):
        return len(above.piece.text) > 1 and above.piece.text[-1] in "-–"
    return above.piece.rect.width + word.x1 - word.x0 + 0.3 * word.size > end - start


def _is_group(found: Placed, spans: list[Span]) -> bool:
    """Whether a line is a title inside the table."""
    if len(found.cells) > 1:
        return False
    cell, text = found.cells[0], found.line.text
    centred = _is_centred(found.line.rect, spans)
    stressed = is_bold(found.line.words) or text.isupper() or cell.piece.words[0].style & ITALIC
    opening = text[0].isupper() and (cell.first == 0 or centred)
    return bool(opening and (stressed or cell.last > cell.first))


def _is_centred(rect: Rect, spans: list[Span]) -> bool:
    return abs(rect.x - (spans[0][0] + spans[-1][1]) / 2) < rect.height
