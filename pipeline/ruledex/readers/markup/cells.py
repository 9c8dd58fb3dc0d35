"""The cells of tables typed as text: tab-separated, comma-separated or ruled with bars."""

from collections.abc import Sequence

from ruledex.core.diagnostics import Position
from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Block, Cell, Paragraph, Row
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import Parser
from ruledex.readers.markup.flow import Flow
from ruledex.readers.markup.inline import has_blocks, read_line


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
