"""Build the document's blocks from its lines and tables, and number them."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.core.diagnostics import Position
from ruledex.document import grid
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Paragraph, Table
from ruledex.readers.pdf.habits import Habits
from ruledex.readers.pdf.lines import opens_on_sign, rich, unbroken
from ruledex.readers.pdf.looks import Looks
from ruledex.readers.pdf.paragraphs import Passage, to_passages
from ruledex.readers.pdf.shapes import Grid, Item, Line, Page, lines_in
from ruledex.readers.pdf.tags import Bookmarks
from ruledex.text.hyphens import Joiner
from ruledex.text.markers import Indents, split_marker


class Builder:
    """`first_lines` gives, once built, the number of the first block or row on each page."""

    def __init__(self, items: list[Item], pages: list[Page], bookmarks: Bookmarks) -> None:
        self._items = items
        lines = list(lines_in(items))
        self._joiner = Joiner(lambda: "\n".join(line.text for line in lines))
        self._habits = Habits(lines, pages)
        self._looks = Looks(pages, self._habits, bookmarks)
        self._count = 0
        self.first_lines: dict[int, int] = {}

    def build(self) -> tuple[Block, ...]:
        return tuple(self._blocks(self._items, None))

    def _next(self, page: int) -> Position:
        self._count += 1
        self.first_lines.setdefault(page, self._count)
        return Position(self._count, self._count, None, page)

    def _blocks(self, items: list[Item], cell: Position | None) -> Iterator[Block]:
        parts: list[Passage | Grid] = []
        for _, group in groupby(items, type):
            found = list(group)
            parts += (item for item in found if isinstance(item, Grid))
            if lines := [item for item in found if isinstance(item, Line)]:
                parts += to_passages(lines, self._habits)
        indents = Indents()
        for at, part in enumerate(parts):
            if isinstance(part, Grid):
                indents = Indents()
                yield self._table(part, cell)
            elif text := self._joiner.join(map(rich, unbroken(part.lines))):
                position = cell or self._next(part.lines[0].frame.page)
                position = position._replace(boxes=self._looks.places(part.lines))
                before = parts[at - 1] if at else None
                above = before.lines[-1] if isinstance(before, Passage) else before
                paragraph = _paragraph(text, position, part, indents, cell is not None)
                yield paragraph._replace(look=self._looks.look(part.lines, above))

    def _table(self, table: Grid, within: Position | None) -> Table:
        rows = []
        for row in table.rows:
            position = within or self._next(row.page)
            lines = lines_in(item for cell in row.cells for item in cell.items)
            position = position._replace(boxes=self._looks.row_places(lines))
            cells, column = [], 1
            for cell in row.cells:
                blocks = tuple(self._blocks(cell.items, within or position._replace(cell=column)))
                cells.append(grid.SpanningCell(blocks, cell.columns, cell.rows))
                column += cell.columns
            rows.append(grid.SpanningRow(cells, position, row.header))
        return grid.table(grid.spread(rows))


def _paragraph(
    text: Rich, position: Position, passage: Passage, indents: Indents, in_cell: bool
) -> Paragraph:
    first = passage.lines[0]
    if opens_on_sign(first.words):
        marker, rest = "-", text.cut(1)
    else:
        marker, rest = split_marker(text)
    indent = round(2.5 * (first.rect.x0 - first.frame.left) / first.size)
    # In a cell, "- 2" is a number.
    if not marker or (in_cell and marker == "-" and not any(map(str.isalpha, rest.plain))):
        return Paragraph(text, position, passage.tight, "", indents.prose(indent - 1))
    return Paragraph(rest, position, passage.tight, marker, indents.item(indent))
