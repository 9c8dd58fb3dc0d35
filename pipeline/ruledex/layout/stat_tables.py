"""Read the table of statistics that each rule of a series has under its name."""

from collections.abc import Iterator

from ruledex.document.tree import Cell, Paragraph, Row, Table
from ruledex.layout.measures import SEVERAL
from ruledex.layout.mending.rows import filled, plain_cells
from ruledex.layout.model import Pair
from ruledex.text.labels import split_label
from ruledex.text.phrases import is_blank, is_numeric

_MOST_ROWS = 6


def is_stat_table(table: Table) -> bool:
    """One row under a header; or a few, where they hold figures and labelled values alone."""
    header, *rows = table.rows
    if not 1 < len(rows) < _MOST_ROWS:
        return len(rows) == 1
    figures = [row for row in rows if _holds_figures(row)]
    is_wide = header.header and len(header.cells) > SEVERAL
    is_labelled = all(_labelled(filled(row)[0]) for row in rows[len(figures) :] if filled(row))
    return is_wide and 0 < len(figures) <= 2 and is_labelled


def stat_table_values(table: Table) -> list[Pair]:
    """Each cell under its label. Those of a second row of figures are `FOR 2`, `DEX 2`."""
    labels = plain_cells(table.rows[0])
    return [pair for at, row in enumerate(table.rows[1:], 1) for pair in _values(row, labels, at)]


def _values(row: Row, labels: list[str], rank: int) -> Iterator[Pair]:
    if rank > 1 and not _holds_figures(row):
        yield from (_labelled(cell) or Pair("", cell.blocks) for cell in filled(row))
        return
    for label, cell in zip(labels, row.cells, strict=True):
        if not cell.span:
            yield Pair(f"{label} {rank}" if rank > 1 else label, cell.blocks)


def _holds_figures(row: Row) -> bool:
    texts = [text for text in plain_cells(row) if not is_blank(text)]
    return len(texts) > SEVERAL and all(map(is_numeric, texts))


def _labelled(cell: Cell) -> Pair | None:
    label = split_label(cell.text)
    if not label or not label.body:
        return None
    return Pair(label.name.plain, (Paragraph(label.body, cell.blocks[0].position),))
