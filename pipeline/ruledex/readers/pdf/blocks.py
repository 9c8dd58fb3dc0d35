"""Build the document's blocks from its lines and tables, and number them."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.core.diagnostics import Position
from ruledex.document import grid
from ruledex.document.rich import BOLD, Rich, Run
from ruledex.document.tree import Block, Heading, Paragraph, Table
from ruledex.readers.pdf.headings import Look, body_size, heading_look, levels
from ruledex.readers.pdf.lines import opens_on_sign, rich, unbroken
from ruledex.readers.pdf.looks import Looks
from ruledex.readers.pdf.paragraphs import Habits, Passage, to_passages
from ruledex.readers.pdf.shapes import Frame, Grid, Item, Line, Page, lines_in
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
        self._body_size = body_size(lines)
        self._levels: dict[Look, int] = {}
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
        looks = [self._look(parts, at, cell is not None) for at in range(len(parts))]
        if not cell:
            self._levels = levels(look for look in looks if look)
        indents = Indents()
        for at, (part, look) in enumerate(zip(parts, looks, strict=True)):
            if isinstance(part, Grid):
                indents = Indents()
                yield self._table(part, cell)
            elif text := self._joiner.join(map(rich, unbroken(part.lines))):
                position = cell or self._next(part.lines[0].frame.page)
                position = position._replace(boxes=self._looks.places(part.lines))
                before = parts[at - 1] if at else None
                above = before.lines[-1] if isinstance(before, Passage) else before
                seen = self._looks.look(part.lines, above)
                if look:
                    indents = Indents()
                    yield Heading(_unbold(text), position, self._level(look), look=seen)
                else:
                    passage = part._replace(tight=False) if at and looks[at - 1] else part
                    found_text = _paragraph(text, position, passage, indents, cell is not None)
                    yield found_text._replace(look=seen)

    def _look(self, parts: list[Passage | Grid], at: int, in_cell: bool) -> Look | None:
        part, after = parts[at], parts[at + 1] if at + 1 < len(parts) else None
        if isinstance(part, Grid):
            return None
        below = after if isinstance(after, Passage) else None
        # Among cells, only a card has a title: larger type, with text under it.
        if in_cell and (not below or part.lines[0].size < 1.12 * below.lines[0].size):
            return None
        if part.lines[0].size < 1.12 * self._body_size and _ends_box(parts, at):
            return None
        return heading_look(part, after, self._body_size)

    def _level(self, look: Look) -> int:
        above = [level for other, level in self._levels.items() if other > look]
        return self._levels.get(look) or min(max(above, default=0) + 1, 6)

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


def _ends_box(parts: list[Passage | Grid], at: int) -> bool:
    """Whether a passage is the last of several in a box, where it can open nothing."""
    before, this, after = (
        part.lines[0].frame if isinstance(part, Passage) else part
        for part in (parts[max(at - 1, 0)], parts[at], parts[min(at + 1, len(parts) - 1)])
    )
    last = at + 1 == len(parts) or (isinstance(after, Frame) and after != this)
    return at > 0 and isinstance(this, Frame) and this.closed and before == this and last


def _unbold(text: Rich) -> Rich:
    """Type that makes a whole heading stand out is no emphasis."""
    styles = [BOLD] if text.is_all(BOLD) and len(text.runs) == 1 else []
    runs = (Run(run.start, run.end, run.style & ~sum(styles)) for run in text.runs)
    return text._replace(runs=tuple(run for run in runs if run.style))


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
