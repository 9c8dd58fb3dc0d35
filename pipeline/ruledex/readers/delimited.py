"""CSV and TSV: a file that is one table, or a few set apart by empty lines."""

from ruledex.document.tree import Document, Row, Table
from ruledex.readers.cells import Cells, without_blank_edges
from ruledex.readers.flow import Context
from ruledex.readers.records import SEPARATOR_LINE, guess_separator, records

_SAMPLE = 50_000


def read_delimited(text: str) -> Document:
    separator = guess_separator(text.lstrip("\n")[:_SAMPLE], expected=True) or ","
    line = 1
    if stated := SEPARATOR_LINE.match(text):
        text, line = text[stated.end() :], 2
    context = Context()
    cells = Cells(context)
    stretches: list[list[Row]] = [[]]
    for record in records(text, separator, in_prose=separator == "\t"):
        row = cells.row(record, line)
        stretches[-1].append(row)
        if len(record) == 1 and not record[0].strip():
            stretches.append([])
        line = row.position.end_line + 1
    return Document(_tables(stretches, context), furniture=tuple(context.furniture))


def _tables(stretches: list[list[Row]], context: Context) -> tuple[Table, ...]:
    """An empty line is a blank row, unless rows of another width follow it."""
    groups: list[list[Row]] = [[]]
    width = 0
    for rows in stretches:
        widths = [len(row.cells) for row in rows if len(row.cells) > 1]
        if len(widths) > 1:
            if width and len(set(widths)) == 1 and widths[0] != width:
                groups.append([])
            width = max(widths)
        groups[-1] += rows
    return tuple(map(context.tables.make, filter(None, map(without_blank_edges, groups))))
