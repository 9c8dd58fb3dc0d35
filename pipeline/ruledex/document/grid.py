"""Lay out the cells that a reader finds as a rectangular table."""

from collections.abc import Sequence
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import Position
from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Block, Cell, Row, Table


class SpanningCell(NamedTuple):
    blocks: tuple[Block, ...]
    columns: int = 1
    rows: int = 1


class SpanningRow(NamedTuple):
    """A row as HTML has it: cells that a span covers are left out."""

    cells: Sequence[SpanningCell]
    position: Position
    header: bool = False


class Tables:
    """Makes the tables of one document, and bounds the cells that spans and padding add up to."""

    def __init__(self) -> None:
        self._cells = 0

    def make(self, rows: Sequence[Row], title: Rich | None = None) -> Table:
        self._cells += max(len(row.cells) for row in rows) * len(rows)
        _check_size(self._cells, rows[0].position)
        return table(rows, title)


def table(rows: Sequence[Row], title: Rich | None = None) -> Table:
    """A table of one or more rows, the short ones padded with blank cells."""
    width = max(len(row.cells) for row in rows)
    _check_size(width * len(rows), rows[0].position)
    padded = tuple(
        row
        if len(row.cells) == width
        else row._replace(cells=row.cells + (BLANK,) * (width - len(row.cells)))
        for row in rows
    )
    return Table(padded, rows[0].position.through(rows[-1].position), title)


def spread(rows: Sequence[SpanningRow]) -> list[Row]:
    """Rows in which every cell that a span covers is filled in."""
    done: list[Row] = []
    below: dict[int, tuple[Cell, int]] = {}  # column: what covers it, and down to which row
    count = 0
    for index, row in enumerate(rows):
        placed = {column: cell for column, (cell, last) in below.items() if last >= index}
        column = 0
        for cell in row.cells:
            if max(cell.columns, cell.rows) > limits.CELL_SPAN:
                hint = "Check the cell's colspan and rowspan."
                raise limits.exceeded("a cell's span", limits.CELL_SPAN, hint, row.position.line)
            while column in placed:
                column += 1
            placed[column] = Cell(cell.blocks)
            if cell.columns > 1 or cell.rows > 1:
                right, covered = range(column + 1, column + cell.columns), Cell(cell.blocks, "left")
                placed.update(dict.fromkeys(right, covered))
                if (last := index + cell.rows - 1) > index:
                    below[column] = (Cell(cell.blocks, "up"), last)
                    below.update(dict.fromkeys(right, (covered, last)))
                _check_size(count + len(placed), row.position)
        cells = tuple([placed.get(at, BLANK) for at in range(max(placed, default=-1) + 1)])
        count += len(cells)
        _check_size(count, row.position)
        done.append(Row(cells, row.position, row.header))
    return done


def without_blank_edges(rows: Sequence[Row]) -> list[Row]:
    """Rows less the empty ones at both ends, and the columns on the right that hold nothing."""
    widths = [_width(row) for row in rows]
    filled = [index for index, width in enumerate(widths) if width]
    if not filled:
        return []
    width = max(widths)
    return [
        row if len(row.cells) <= width else row._replace(cells=row.cells[:width])
        for row in rows[filled[0] : filled[-1] + 1]
    ]


def _width(row: Row) -> int:
    width = len(row.cells)
    while width and (not row.cells[width - 1].blocks or row.cells[width - 1].span == "left"):
        width -= 1
    return width


def _check_size(cells: int, position: Position) -> None:
    if cells > limits.TABLE_CELLS:
        hint = "Split the file, or remove its empty rows and columns."
        raise limits.exceeded("the number of table cells", limits.TABLE_CELLS, hint, position.line)
