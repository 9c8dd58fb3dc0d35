"""Plain text."""

from ruledex.core.diagnostics import Position
from ruledex.document.grid import table
from ruledex.document.tree import Block, Document, PageBreak, Paragraph, Row
from ruledex.readers.bullets import split_marker
from ruledex.readers.cells import Cells
from ruledex.readers.flow import Context
from ruledex.readers.inline import has_blocks, read_line


def read_text(text: str) -> Document:
    return Document(tuple(read_blocks(text, 1)))


def read_blocks(text: str, first: int) -> list[Block]:
    cells = Cells(Context())
    blocks: list[Block] = []
    rows: list[Row] = []
    tight = False
    for number, line in enumerate([*text.split("\n"), ""], first):
        is_row = "\t" in line or has_blocks(line)
        if rows and (not is_row or "\f" in line):
            blocks.append(table(rows))
            rows = []
        if "\f" in line:
            blocks.append(PageBreak(Position(number, number)))
        if is_row:
            rows.append(cells.row(line.split("\t"), number))
        elif line.strip():
            marker, words = split_marker(read_line(line))
            blocks.append(Paragraph(words, Position(number, number), tight, marker, bool(marker)))
        tight = bool(line.strip())
    return blocks
