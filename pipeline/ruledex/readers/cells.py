"""The cells of tables typed as text: tab-separated, comma-separated or ruled with bars."""

from collections.abc import Sequence

from ruledex.core.diagnostics import Position
from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Block, Cell, Paragraph, Row
from ruledex.readers.flow import Context, Flow
from ruledex.readers.inline import has_blocks, read_line
from ruledex.readers.markup import Parser


class Cells:
    """Reads the rows of one document."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen: dict[str, Rich] = {}  # Columns repeat a few values many times.

    def row(self, sources: Sequence[str], line: int) -> Row:
        first, page = line, self._context.page
        cells = []
        for number, source in enumerate(sources, 1):
            text = self._seen.get(source)
            if text is None:
                if "\n" in source or ("<" in source and has_blocks(source)):
                    cells.append(Cell(self.fragment(source, line, number)))
                    line += source.count("\n")
                    continue
                text = self._seen[source] = read_line(source)
            if text.plain or text.marks:
                position = Position(line, line, number, page)
                paragraph = Paragraph(text, position, False, "", 0)
                cells.append(Cell((paragraph,), None))
            else:
                cells.append(BLANK)
        return Row(tuple(cells), Position(first, line, None, page), False)

    def fragment(self, source: str, line: int, cell: int | None = None) -> tuple[Block, ...]:
        """Text with line breaks or block tags."""
        parser = Parser()
        if has_blocks(source):
            parser.feed(source, line)
        else:
            for offset, part in enumerate(source.split("\n")):
                parser.feed(part, line + offset)
                parser.start("br", {}, line + offset)
        return Flow(self._context, cell).read(parser.root)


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
