"""The cells of tables typed as text: tab-separated, comma-separated or ruled with bars."""

from collections.abc import Sequence

from ruledex.core.diagnostics import Position
from ruledex.document.rich import Rich
from ruledex.document.spans import plain
from ruledex.document.tree import BLANK, Block, Cell, Paragraph, Row
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import parse_fragment
from ruledex.readers.markup.flow import Flow
from ruledex.readers.markup.inline import read_lines
from ruledex.readers.markup.ornaments import picture_in
from ruledex.readers.markup.pictures import alone_in_cell
from ruledex.readers.markup.tags import as_html, has_blocks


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
                at = Position(line, line, number, page)
                [text] = read_lines([source], self._context, at)
                if not text and "<img" in source:
                    text = self._pictures(source)
                self._seen[source] = text
            if text.plain or text.marks:
                position = Position(line, line, number, page)
                paragraph = Paragraph(text, position, False, "", 0)
                cells.append(Cell((paragraph,), None))
            else:
                cells.append(BLANK)
        return Row(tuple(cells), Position(first, line, None, page), False)

    def _pictures(self, source: str) -> Rich:
        names = map(picture_in, parse_fragment(as_html(source)).descendants())
        return plain(alone_in_cell([name for name in names if name is not None]))

    def fragment(self, source: str, line: int, cell: int | None = None) -> tuple[Block, ...]:
        """Text with line breaks or block tags."""
        html = as_html(source)
        html = html if has_blocks(source) else html.replace("\n", "\n<br>")
        return Flow(self._context, cell).read(parse_fragment(html, line))
