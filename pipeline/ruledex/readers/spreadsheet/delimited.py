"""CSV and TSV: a file that is one table, or a few set apart by empty lines."""

import re

from ruledex.core.diagnostics import Position
from ruledex.document.grid import without_blank_edges
from ruledex.document.tree import Document, Row, Table
from ruledex.readers.markup.cells import Cells
from ruledex.readers.markup.context import Context
from ruledex.readers.text.reader import read_blocks
from ruledex.readers.text.separated import SEPARATOR_LINE, guess_separator, records

_SAMPLE = 50_000
_HASH_LINES = re.compile(r"(?:\n*+#(?!\d).*+\n)*+")


def read_delimited(text: str) -> Document:
    below = text[len(_hash_lines(text)) :].lstrip("\n")[:_SAMPLE]
    whole = text.lstrip("\n")[:_SAMPLE]
    separator = (
        guess_separator(below, expected=True) or guess_separator(whole, expected=True) or ","
    )
    line = 1
    if stated := SEPARATOR_LINE.match(text):
        text, line = text[stated.end() :], 2
    context = Context(
        read_blocks,
    )
    for comment in _comments(text, separator):
        context.set_aside("comment", comment.strip(f"# {separator}"), Position(line, line))
        line += 1
    text = text.split("\n", line - 1 - bool(stated))[-1]
    cells = Cells(context)
    stretches: list[list[Row]] = [[]]
    for record in records(text, separator, in_prose=separator == "\t"):
        row = cells.row(record, line)
        stretches[-1].append(row)
        if len(record) == 1 and not record[0].strip():
            stretches.append([])
        line = row.position.end_line + 1
    return context.document(_tables(stretches, context))


def _hash_lines(text: str) -> str:
    found = _HASH_LINES.match(text)
    return found[0] if found else ""


def _comments(text: str, separator: str) -> list[str]:
    """The `# comment` lines above the table. A header may start with that sign too: `#;Nom`."""
    top = _hash_lines(text)
    below = text[len(top) :].lstrip("\n")[:_SAMPLE]
    if not top or separator not in below:
        return []
    width = len(next(iter(records(below, separator))))
    lines = top.split("\n")[:-1]
    cells = next(iter(records(lines[-1], separator)))
    later = [cell for cell in cells[1:] if cell.strip()]
    is_prose = all(cell.startswith(" ") for cell in later) and f"{separator} " not in below
    is_header = later and not is_prose and (len(cells) >= width or cells[0].strip() == "#")
    return lines[:-1] if is_header else lines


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
