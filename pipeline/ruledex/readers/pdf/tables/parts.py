"""Give the same columns to the parts of a table that a page or a column has cut.

Whether the parts are one table is decided later, from their text, as for any other format.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ruledex.readers.pdf.lines import is_bold
from ruledex.readers.pdf.shapes import (
    Frame,
    Grid,
    GridCell,
    GridRow,
    Item,
    Line,
    Page,
    Piece,
    lines_in,
)
from ruledex.readers.pdf.tables import measures
from ruledex.readers.pdf.tables.bands import Band, count_level, stacks, to_bands, uncrowded
from ruledex.readers.pdf.tables.channels import Span, column_spans, columns_of
from ruledex.readers.pdf.tables.rows import grid_of, to_rows


class _Part(NamedTuple):
    """A table without a grid, and how far to the right of the first part it is printed."""

    grid: Grid
    shift: float


def align_parts(items: list[Item], pages: list[Page]) -> list[Item]:
    """The items, with the loose ends of tables made rows, and their empty columns restored."""
    done: list[Item] = []
    parts: list[_Part] = []
    for item in _with_loose_ends(items, {page.number: page for page in pages}):
        if isinstance(item, Line):
            done += [*_on_common_columns(parts), item]
            parts = []
            continue
        last = parts[-1].grid if parts and _is_turn(parts[-1].grid, item) else None
        if last and last.kind == item.kind == "ruled":
            item = _widened(item, last)
        elif last and (shift := _shift(last, item)) is not None:
            parts.append(_Part(item, parts[-1].shift + shift))
            continue
        done += _on_common_columns(parts)
        parts = [_Part(item, 0)]
    return [*done, *_on_common_columns(parts)]


def _is_turn(before: Item, after: Item) -> bool:
    """Whether the reader goes on to another page or column between the two."""
    if not before.frame or not after.frame:
        return False
    beside = after.rect.x0 > before.rect.x1 and after.rect.top < before.rect.y
    return after.frame.page > before.frame.page or beside


def _with_loose_ends(items: list[Item], pages: dict[int, Page]) -> list[Item]:
    """A header, a row or the end of a cell, alone on its page, is too little to be found there."""
    done: list[Item] = []
    at = 0
    while at < len(items):
        item, last = items[at], done[-1] if done else None
        if isinstance(item, Line) and isinstance(last, Grid) and _is_turn(last, item):
            lines = _in_one_frame(items[at : at + 2 * measures.TALLEST_ROW])
            if rest := _fitted(to_bands(lines), last, pages, downwards=True):
                at, item = at + rest[1] - 1, rest[0]
        elif isinstance(item, Grid) and isinstance(last, Line) and _is_turn(last, item):
            lines = _in_one_frame(done[: -measures.TALLEST_ROW : -1])[::-1]
            if start := _fitted(to_bands(lines), item, pages, downwards=False):
                done[-start[1] :] = [start[0]]
        elif isinstance(item, Grid) and isinstance(last, Grid) and _is_rest(last, item):
            done[-1] = _stacked(last, item)
            at += 1
            continue
        done.append(item)
        at += 1
    return done


def _is_rest(end: Grid, grid: Grid) -> bool:
    """Whether a table starts right under the loose end of the one before, in the same columns."""
    if end.kind != "loose" or grid.kind == "ruled":
        return False
    close = 0 < grid.rect.top - end.rect.bottom < measures.WIDEST_LEADING * _size(grid)
    return close and end.frame == grid.frame and _shift(end, grid) == 0


def _stacked(end: Grid, grid: Grid) -> Grid:
    rows = _rows(end) + _rows(grid)
    whole = grid_of(rows, column_spans(_cells(end) + _cells(grid)), grid.rows[0].page, grid.kind)
    return whole._replace(frame=grid.frame)


def _in_one_frame(items: list[Item]) -> list[Line]:
    """The lines that open these items, as far as they are in one column."""
    lines: list[Line] = []
    for item in items:
        if not isinstance(item, Line) or (lines and item.frame != lines[0].frame):
            break
        lines.append(item)
    return lines


def _fitted(
    bands: list[Band], table: Grid, pages: dict[int, Page], downwards: bool
) -> tuple[Grid, int] | None:
    """The bands next to the turn that keep to a table's columns, and how many lines they have."""
    frame = bands[0].lines[0].frame
    for shift in _shifts(table.frame or frame, frame):
        cells = [_moved(row, shift) for row in _cells(table)]
        spans = column_spans([row for row in cells if len(row) > 1])
        if len(spans) < 2:
            return None
        found = list(_keeping_to(bands, cells, spans, _size(table), downwards))
        if not downwards:
            found = found[::-1]
            while found and len(found[0].cells) < 2:
                found.pop(0)
        if table.kind == "ruled" and not (len(found) == 1 and is_bold(found[0].words)):
            continue
        if found:
            grid = grid_of(
                to_rows(found, spans, pages[frame.page].drawing), spans, frame.page, "loose"
            )
            return grid._replace(frame=frame), sum(len(b.lines) for b in found)
    return None


def _keeping_to(
    bands: list[Band], rows: list[list[Piece]], spans: list[Span], size: float, downwards: bool
) -> Iterator[Band]:
    """The bands, from the turn outwards, as long as they could be rows of the table."""
    bands = bands if downwards else bands[::-1]
    model = max(rows, key=len)
    inner = [cell for row in rows for cell in row if columns_of(cell, spans)[0]]
    for at, found in enumerate(bands):
        band, before = uncrowded(found, model) or found, bands[max(at - 1, 0)]
        apart = max(band.pitch(before), before.pitch(band)) > measures.NEAR_ROW
        columns = [columns_of(cell, spans) for cell in band.cells]
        own = [cell for cell, (first, _) in zip(band.cells, columns, strict=True) if first]
        is_header = 2 * len(band.cells) > len(spans) + 1 and is_bold(band.words)
        is_group = not own and at == 0 and not downwards and all(w.style for w in band.words)
        fits = bool(own) and not is_bold(band.words) and count_level(own, inner) >= len(own) / 2
        fits = fits and all(first == last for first, last in columns)
        if apart or band.size > measures.TITLE_SIZE * size or not (fits or is_header or is_group):
            return
        yield band


def _size(grid: Grid) -> float:
    return max((line.size for line in lines_in([grid])), default=0)


def _rows(grid: Grid) -> list[list[Piece]]:
    return [
        [part for cell in row.cells for line in lines_in(cell.items) for part in line.pieces]
        for row in grid.rows
    ]


def _cells(grid: Grid) -> list[list[Piece]]:
    """The text of each row, as one piece a cell."""
    return [stacks(row) for row in _rows(grid) if row]


def _moved(cells: list[Piece], shift: float) -> list[Piece]:
    return [
        cell._replace(rect=cell.rect._replace(x0=cell.rect.x0 + shift, x1=cell.rect.x1 + shift))
        for cell in cells
    ]


def _shifts(before: Frame, after: Frame) -> list[float]:
    """How far a table may move: not at all, or with the margin of a facing page or a column."""
    return list(dict.fromkeys([0, after.left - before.left, after.right - before.right]))


def _shift(first: Grid, second: Grid) -> float | None:
    """How far the second table is to the right of the first, if it has the same columns."""
    if "ruled" in (first.kind, second.kind) or not first.frame or not second.frame:
        return None
    old, new = _cells(first), _cells(second)
    widest = max(len(first.edges), len(second.edges)) - 1
    inner = [cell for row in old[-measures.TALLEST_ROW :] for cell in row[1:]]
    for shift in [*_shifts(first.frame, second.frame), second.rect.x0 - first.rect.x0]:
        moved = [_moved(row, -shift) for row in new]
        own = [cell for row in moved[: measures.RECENT_ROWS] for cell in row[1:] or row]
        spans = column_spans([row for row in old + moved if len(row) > 1])
        level = not inner or len(old) == 1 or count_level(own, inner) >= len(own) / 2
        if level and widest <= len(spans) <= widest + 1:
            return shift
    return None


def _on_common_columns(parts: list[_Part]) -> Iterator[Grid]:
    if len(parts) < 2:
        yield from (part.grid for part in parts)
        return
    rows = [_moved(row, -shift) for grid, shift in parts for row in _cells(grid) if len(row) > 1]
    spans = column_spans(rows)
    for grid, shift in parts:
        own = [(start + shift, end + shift) for start, end in spans]
        yield grid_of(_rows(grid), own, grid.rows[0].page, grid.kind)._replace(frame=grid.frame)


def _widened(grid: Grid, model: Grid) -> Grid:
    """A ruled table, with the columns of the part before that it leaves empty."""
    old = [edge - model.edges[0] for edge in model.edges]
    same = 2 * measures.LEVEL
    stops = [
        next((at for at, x in enumerate(old) if abs(edge - grid.edges[0] - x) < same), -1)
        for edge in grid.edges
    ]
    rising = all(a < b for a, b in pairwise(stops))
    if not (rising and 2 < len(stops) < len(old)):
        return grid
    rows = [_with_blanks(row, stops, len(old) - 1) for row in grid.rows]
    return grid._replace(rows=rows, edges=[grid.edges[0] + x for x in old])


def _with_blanks(row: GridRow, stops: list[int], width: int) -> GridRow:
    if sum(cell.columns for cell in row.cells) < len(stops) - 1:
        return row
    cells, at = [], 0
    for cell in row.cells:
        room = stops[at + cell.columns] - stops[at]
        at += cell.columns
        if cell.columns > 1:
            cells.append(cell._replace(columns=room))
        else:
            cells += [cell, *(GridCell([], 1, cell.rows) for _ in range(room - 1))]
    return row._replace(cells=cells + [GridCell([])] * (width - stops[-1]))
