"""Gather a table's lines into rows, and tell its header by its style."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.pdf.lines import is_bold, line, runs_on
from ruledex.readers.pdf.shapes import (
    Drawing,
    Frame,
    GridCell,
    GridRow,
    Item,
    Line,
    Rect,
    around,
)
from ruledex.readers.pdf.tables.channels import Slot, Span
from ruledex.readers.pdf.tables.lattice import merged

_TITLE_ROWS = 3


class Placed(NamedTuple):
    line: Line
    cells: list[Slot]


def to_rows(lines: list[Placed], spans: list[Span], drawing: Drawing) -> list[GridRow]:
    """Rules and shading part the rows if there are enough; else spacing; else the text does."""
    by_text = _text_starts(lines, spans)
    drawn = _drawn_starts(lines, drawing)
    spaced = _spaced_starts(lines)
    if len(drawn) > max(1, len(by_text) / 2) and not _bundles(drawn, by_text, lines, len(spans)):
        starts = drawn | _as_far_apart(by_text, drawn, lines)
    elif len(spaced | drawn) > len(by_text) / 2 and spaced:
        starts = spaced | drawn
    else:
        starts = by_text | drawn | spaced
    # A bold header ends where the bold does, with or without a rule under it.
    plain = next((at for at, found in enumerate(lines) if not is_bold(found.line.words)), 0)
    if (
        plain
        and len(lines[0].cells) > 1
        and not any(w.style & BOLD for w in lines[plain].line.words)
    ):
        starts = starts | {plain}
    return [_row(lines[a:b], spans) for a, b in pairwise([0, *sorted(starts), len(lines)])]


def with_header(rows: list[GridRow], fills: list[Rect]) -> list[GridRow]:
    """Flag the first row of several cells, if it alone is bold, italic or shaded."""
    wide = [at for at, row in enumerate(rows) if sum(bool(c.items) for c in row.cells) > 1]
    if len(wide) < 2 or wide[0] > _TITLE_ROWS:
        return rows
    if 2 * sum(c.columns for c in rows[wide[0]].cells if c.items) < len(rows[wide[0]].cells):
        return rows  # the end of a row from the page before
    looks = [_look(rows[at], fills) for at in wide[:6]]
    for trait in range(len(looks[0])):
        depth = next((at for at, look in enumerate(looks) if not look[trait]), len(looks))
        grouped = any(cell.columns > 1 or cell.rows > 1 for cell in rows[wide[0]].cells)
        if 0 < depth <= 1 + grouped and depth < len(looks):
            if any(look[trait] for look in looks[depth:]) and trait:
                continue
            return [row._replace(header=at in wide[:depth]) for at, row in enumerate(rows)]
    return rows


def _look(row: GridRow, fills: list[Rect]) -> tuple[bool, bool, bool]:
    lines = [item for cell in row.cells for item in cell.items if isinstance(item, Line)]
    words = [word for found in lines for word in found.words]
    shaded = all(any(fill.holds(found.rect) for fill in fills) for found in lines[:1] + lines[-1:])
    # The first of alternate shaded rows is no header; a row of numbers seldom is.
    worded = not any(word.text.isdigit() for word in words)
    return is_bold(words), all(word.style & ITALIC for word in words), shaded and worded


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


def _spaced_starts(lines: list[Placed]) -> set[int]:
    """Lines with more space above them than the lines of one cell have."""
    last: dict[int, float] = {}
    pitches = []
    for found in lines:
        for cell in found.cells:
            if cell.first in last:
                pitches.append(found.line.base - last[cell.first])
            last[cell.first] = found.line.base
    size = lines[-1].line.size
    leading = min((pitch for pitch in pitches if pitch > 0.9 * size), default=size)
    limit = min(leading, 1.6 * size) + 0.13 * size
    return {at for at, (a, b) in enumerate(pairwise(lines), 1) if b.line.base - a.line.base > limit}


def _text_starts(lines: list[Placed], spans: list[Span]) -> set[int]:
    starts = set()
    row = {cell.first: cell for cell in lines[0].cells}
    for at, (before, found) in enumerate(pairwise(lines), 1):
        close = found.line.base - before.line.base < 0.85 * found.line.size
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
    centred = abs(found.line.rect.x - (spans[0][0] + spans[-1][1]) / 2) < found.line.size
    stressed = is_bold(found.line.words) or text.isupper() or cell.piece.words[0].style & ITALIC
    opening = text[0].isupper() and (cell.first == 0 or centred)
    return cell.last > cell.first or bool(opening and stressed)


def _row(lines: list[Placed], spans: list[Span]) -> GridRow:
    page = lines[0].line.frame.page
    if len(lines) == 1 and _is_group(lines[0], spans) and lines[0].cells[0].last:
        return GridRow([GridCell([lines[0].line], len(spans))], page)
    slots = [slot for found in lines for slot in found.cells]
    joined = {column for slot in slots for column in range(slot.first + 1, slot.last + 1)}
    starts = [column for column in range(len(spans)) if column not in joined]
    cells = []
    for first, end in pairwise([*starts, len(spans)]):
        frame = Frame(spans[first][0], spans[end - 1][1], page, closed=True)
        items: list[Item] = [line([s.piece], frame) for s in slots if first <= s.first < end]
        cells.append(GridCell(items, end - first))
    return GridRow(cells, page)
