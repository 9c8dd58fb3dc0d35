"""Undo what converters write in tables: pandas' empty cells, and spans copied into each column."""

import re

from ruledex.document.grid import without_blank_edges
from ruledex.document.tree import BLANK, Block, Cell, Document, Paragraph, Row, Table

_MISSING = re.compile(r"NaN|NaT|nan|<NA>|Unnamed: \d+(?:_level_\d+)?")


def without_converter_marks(document: Document, source: str) -> Document:
    has_missing = "NaN" in source or "Unnamed: " in source or "| nan |" in source
    blocks = (_mended(b, has_missing) if isinstance(b, Table) else b for b in document.blocks)
    return document._replace(blocks=tuple(block for block in blocks if block))


def _mended(table: Table, has_missing: bool) -> Block | None:
    rows = without_blank_edges(list(map(_emptied, table.rows))) if has_missing else table.rows
    if not rows:
        return None
    # Of two columns, the second may well repeat a name: `Paladin | Paladin`.
    is_wide = len(rows[0].cells) > 2
    if is_wide or sum(row.cells[-1].text.plain[:1].isdigit() for row in rows) > len(rows) / 2:
        rows = list(map(_spanned, rows))
    return table._replace(rows=tuple(rows))


def _emptied(row: Row) -> Row:
    """pandas makes a header of a worksheet's first row, even where that is only a title."""
    cells = tuple(BLANK if _MISSING.fullmatch(cell.text.plain) else cell for cell in row.cells)
    is_header = row.header and sum(bool(cell.blocks) for cell in cells) > len(cells) / 2
    return row._replace(cells=cells, header=is_header)


def _spanned(row: Row) -> Row:
    """Words repeated from a row's first cell on, or along a header, are one cell."""
    if len(row.cells) < 2 or not (row.header or _repeats(*row.cells[:2])):
        return row
    cells = list(row.cells)
    for at in range(1, len(cells)):
        left, cell = cells[at - 1], cells[at]
        if not cell.span and _repeats(left, cell):
            cells[at] = Cell(left.blocks, "left")
        elif not row.header:
            # `Rare | Rare | 3` is a rule like any other.
            return (
                row if any(rest.blocks for rest in cells[at:]) else row._replace(cells=tuple(cells))
            )
    return row._replace(cells=tuple(cells))


def _repeats(left: Cell, cell: Cell) -> bool:
    if len(cell.blocks) != 1 or not isinstance(cell.blocks[0], Paragraph):
        return False
    text = cell.blocks[0].text.plain
    return text == left.text.plain and sum(map(str.isalpha, text)) > 2
