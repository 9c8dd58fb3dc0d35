"""Worksheet cells that hold HTML, read as they are once the sheet is saved as text."""

from ruledex.core.diagnostics import Position
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED, Piece
from ruledex.document.tree import Block, Paragraph
from ruledex.readers.markup.cells import Cells
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.inline import has_blocks, has_html, read_line
from ruledex.readers.office.items import Item, Line

_TAGS = {BOLD: "b", ITALIC: "i", RAISED: "sup"}


def holds_html(items: list[Item]) -> bool:
    return any(has_html(text) for i in items if isinstance(i, Line) for text, *_ in i.spans)


def read_html_cell(items: list[Item], at: Position, context: Context) -> tuple[Block, ...]:
    lines = ["".join(map(_tagged, item.spans)) for item in items if isinstance(item, Line)]
    # A cell's blocks are all on its row's line.
    source = (" " if any(map(has_blocks, lines)) else "<br>").join(lines)
    if has_blocks(source):
        return Cells(context).fragment(source, at.line, at.cell)
    return (Paragraph(text, at),) if (text := read_line(source)) else ()


def _tagged(span: Piece) -> str:
    text, style, _ = span
    for flag, tag in _TAGS.items():
        text = f"<{tag}>{text}</{tag}>" if style & flag else text
    return text
