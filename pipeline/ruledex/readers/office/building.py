"""Turn what a reader of office files found into a document, and number its lines."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from ruledex.core import limits
from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.document import grid
from ruledex.document.grid import SpanningCell, SpanningRow
from ruledex.document.looks import Look
from ruledex.document.rich import BOLD, ITALIC, Rich, Run, join
from ruledex.document.spans import faced, plain
from ruledex.document.tree import Block, Document, Furniture, Heading, Note, Paragraph, Table
from ruledex.readers.markdown.reader import read_markdown
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.emphasis import apply_emphasis
from ruledex.readers.markup.pictures import alone_in_cell, descriptions, with_pictures
from ruledex.readers.markup.tables import one_line
from ruledex.readers.markup.tags import has_blocks
from ruledex.readers.office.items import (
    Alert,
    Aside,
    Footnote,
    Grid,
    GridCell,
    Item,
    Line,
    all_lines,
    asides,
    is_default_sheet_name,
)
from ruledex.readers.office.tabs import with_tab_tables
from ruledex.readers.office.typed import as_text_file, holds_html, read_html
from ruledex.readers.text.reader import read_blocks, read_text
from ruledex.text.markers import Numbering
from ruledex.text.phrases import is_title

# More blank rows or columns than this, one after the other, say nothing more.
_WIDEST_GAP = 10


def lay_out(items: list[Item], title: str | None = None) -> Document:
    """`title` is the one in the file's properties; a paragraph in the title style outweighs it."""
    stated = plain(title or "").plain or None
    if (text := as_text_file(items)) is not None:
        layout, typed = _Layout(0), (read_markdown if "\n#" in text else read_text)(text)
        layout.blocks([item for item in items if isinstance(item, Aside)], None)
        return typed._replace(title=stated, furniture=(*typed.furniture, *layout.furniture))
    sheets = sum(
        isinstance(i, Grid) and i.sheet is not None and (bool(i.cells) or i.has_hidden)
        for i in items
    )
    _make_room_for_title(items)
    layout = _Layout(sheets)
    blocks = layout.blocks(items, None)
    if any(isinstance(i, Line) and i.role.kind == "title" and i.text.strip() for i in items):
        stated = next((b.text.plain for b in blocks if type(b) is Heading and b.level == 1), stated)
    return Document(blocks, stated, tuple(layout.furniture), tuple(layout.diagnostics))


class _Layout:
    def __init__(self, sheets: int) -> None:
        self.furniture: list[Furniture] = []
        self.diagnostics: list[Diagnostic] = []
        self._sheets = sheets
        self._context = Context(read_blocks, furniture=self.furniture)
        self._line = self._cells = self._box = 0
        self._numbering = Numbering()

    def blocks(self, items: list[Item], cell: Position | None) -> tuple[Block, ...]:
        """All that lies in a cell has that cell's position."""
        blocks: list[Block] = []
        above: Line | None = None
        blanks = 0
        for item in with_tab_tables(items) if len(items) > 1 else items:
            if isinstance(item, Line):
                at = cell or self._advance(1)
                if has_blocks(item.text) and not item.role.level:
                    blocks += read_html([item], at, self._context)
                    above = None
                    continue
                if text := self._text(item, at):
                    self._add_line(blocks, text, item, above, at, self._look(item, above, blanks))
                    above = item
                blanks = 0 if text else blanks + 1
            elif isinstance(item, Grid):
                if table := self._table(item, cell):
                    if above and isinstance(blocks[-1], Paragraph) and _is_caption(above):
                        blocks.pop()
                        table = table._replace(title=_unstressed(self._text(above, table.position)))
                    blocks.append(table)
                above = None
            elif isinstance(item, Footnote):
                at = self._advance(1)
                blocks.append(Note(item.mark, self.blocks(item.items, at), at))
            else:
                self._set_aside(item, cell or self._advance(0))
        return tuple(blocks)

    def _look(self, line: Line, above: Line | None, blanks: int) -> Look:
        """A line's look, with its box numbered and the empty paragraphs above it as a gap."""
        look = line.role.look
        if look.box and (not above or above.role.look.box != look.box):
            self._box = next(self._context.boxes)
        return look._replace(box=look.box and self._box, gap=look.gap + (blanks if above else 0))

    def _advance(self, lines: int) -> Position:
        self._line += lines
        return Position(self._line or 1, self._line or 1)

    def _set_aside(self, item: Aside | Alert, at: Position) -> None:
        if isinstance(item, Alert):
            self.diagnostics.append(Diagnostic(item.severity, *item[:3], at))
        else:
            self._context.set_aside(item.kind, item.text, at)

    def _add_line(
        self,
        blocks: list[Block],
        text: Rich,
        line: Line,
        above: Line | None,
        at: Position,
        look: Look,
    ) -> None:
        role = line.role
        last = blocks[-1] if blocks else None
        defines = above and (above.role.kind, role.kind) == ("term", "definition")
        if defines and isinstance(last, Paragraph):
            term = last.text._replace(runs=(Run(0, len(last.text.plain), BOLD),))
            whole = join([term, text], " " if term.plain.endswith(":") else " : ")
            blocks[-1] = last._replace(text=whole, position=last.position.through(at))
        elif not role.level:
            wrapped = last.text.plain if line.tight and isinstance(last, Paragraph) else ""
            marker, rest = (
                (role.marker, text) if role.marker else self._numbering.split(text, wrapped)
            )
            blocks.append(
                Paragraph(rest, at, bool(wrapped), marker, role.depth or int(bool(marker)), look)
            )
        elif line.tight and isinstance(last, Heading) and last.level == role.level:
            whole = join([last.text, _unstressed(text)])
            blocks[-1] = last._replace(text=whole, position=last.position.through(at))
        else:
            # In the name, a computed number would rename every heading after a new one.
            self._set_aside(Aside("heading-number", role.marker.strip("-")), at)
            blocks.append(Heading(_unstressed(text), at, role.level, look=look))

    def _table(self, found: Grid, outer: Position | None) -> Table | None:
        if not found.cells:
            return None
        sheet = found.sheet is not None
        by_row: defaultdict[int, list[GridCell]] = defaultdict(list)
        for cell in found.cells if sheet else _aligned(found.cells):
            by_row[cell.row].append(cell)
        rows = _kept(by_row, sheet, found.hidden_rows)
        columns = _kept(
            (cell.column for row in by_row.values() for cell in row), sheet, found.hidden_columns
        )
        self._cells += len(rows) * len(columns)
        if self._cells > limits.TABLE_CELLS:
            hint = "Split the file, or remove its stray cells."
            raise limits.exceeded("the number of table cells", limits.TABLE_CELLS, hint)
        free_from = [0] * len(columns)  # the first row that no span covers, for each column
        laid: list[SpanningRow] = []
        for index, row in enumerate(rows):
            # Skipped rows count, so that a first worksheet's lines are its row numbers.
            at = outer or self._advance(row - (rows[index - 1] if index else -1) if sheet else 1)
            cells = self._row(by_row[row], index, (rows, columns), free_from, at)
            laid.append(SpanningRow(cells, at, row in found.header_rows or _heads(by_row[row])))
        if not any(cell.blocks for row in laid for cell in row.cells):
            return None
        named = self._sheets > 1 and found.sheet and not is_default_sheet_name(found.sheet)
        return grid.table(grid.spread(laid), plain(found.sheet or "") if named else None)

    def _row(
        self,
        found: list[GridCell],
        index: int,
        kept: tuple[list[int], list[int]],
        free_from: list[int],
        at: Position,
    ) -> list[SpanningCell]:
        rows, columns = kept
        starts = {cell.column: cell for cell in found}
        cells: list[SpanningCell] = []
        for place, column in enumerate(columns):
            cell = starts.get(column)
            if free_from[place] > index:
                self.blocks(asides("hidden", cell.items) if cell else [], at)
            elif cell is None:
                cells.append(SpanningCell(()))
            else:
                wide = bisect_left(columns, column + cell.columns) - place
                tall = bisect_left(rows, cell.row + cell.rows) - index
                free_from[place : place + wide] = [index + tall] * wide
                inside = at if at.cell else Position(at.line, at.line, place + 1)
                cells.append(SpanningCell(self._cell(cell.items, inside), wide, tall))
        return cells

    def _cell(self, items: list[Item], at: Position) -> tuple[Block, ...]:
        lines = [item for item in items if isinstance(item, Line)]
        if self._sheets and any(map(holds_html, lines)):
            others: list[Item] = [item for item in items if not isinstance(item, Line)]
            return read_html(lines, at, self._context) + self.blocks(others, at)
        blocks = self.blocks(items, at)
        names = [] if blocks else [name for line in lines for name in descriptions(line.spans)]
        return (Paragraph(plain(alone_in_cell(names)), at),) if names else blocks

    def _text(self, line: Line, at: Position) -> Rich:
        if holds_html(line):
            return one_line(read_html([line], at, self._context))
        pieces = line.spans
        if descriptions(pieces):
            pieces, unread = with_pictures(pieces, at.cell, is_title=bool(line.role.level))
            for description in unread:
                self._context.set_aside("picture", description, at)
        # In a word processor, a lone star is a note mark or a sign.
        return faced(apply_emphasis(pieces) if "**" in line.text else pieces)


def _kept(used: Iterable[int], gaps: bool, hidden: frozenset[int]) -> list[int]:
    """The rows or columns where a cell starts and, in a worksheet, the blank ones between."""
    kept: list[int] = []
    for index in sorted(set(used)):
        if gaps and kept:
            kept += sorted(set(range(max(kept[-1] + 1, index - _WIDEST_GAP), index)) - hidden)
        kept.append(index)
    return kept


def _aligned(cells: list[GridCell]) -> list[GridCell]:
    """Rows of as many cells have the same columns, even where their borders were dragged apart.

    A word processor stores that as spans over a finer grid.
    """
    rows: defaultdict[int, list[GridCell]] = defaultdict(list)
    for cell in cells:
        rows[cell.row].append(cell)
    widths = {len(row) for row in rows.values()} - {1}
    if (
        len(widths) != 1
        or any(c.rows > 1 for c in cells)
        or any(r[0].column for r in rows.values())
    ):
        return cells
    width = widths.pop()
    return [
        cell._replace(column=place, columns=min(cell.columns, width) if len(row) == 1 else 1)
        for row in rows.values()
        for place, cell in enumerate(row)
    ]


def _heads(row: list[GridCell]) -> bool:
    """Whether all of a row's text is in the style of table headings."""
    kinds = (line.role.kind for cell in row for line in all_lines(cell.items) if line.spans)
    return next(kinds, "") == "header" and all(kind == "header" for kind in kinds)


def _is_caption(line: Line) -> bool:
    """Of the line just above a table."""
    role, text = line.role, line.text.strip()
    is_free = not (role.level or role.kind or role.marker == "-" or line.tight or "\t" in text)
    return role.kind == "caption" or (role.look.centred and is_free and is_title(text, 12))


def _make_room_for_title(items: list[Item]) -> None:
    """A paragraph in the title style is level 1, above the headings."""
    lines = [line for line in all_lines(items) if line.text.strip()]
    for line in lines if any(line.role.kind == "title" for line in lines) else ():
        if line.role.kind == "title" or line.role.level:
            level = 1 if line.role.kind == "title" else (line.role.level or 0) + 1
            line.role = line.role._replace(level=level)


def _unstressed(text: Rich) -> Rich:
    """A heading that is bold or italic throughout stresses nothing."""
    whole = sum(style for style in (BOLD, ITALIC) if text.is_all(style))
    runs = (run._replace(style=run.style & ~whole) for run in text.runs)
    return text._replace(runs=tuple(run for run in runs if run.style))
