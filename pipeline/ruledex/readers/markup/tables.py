"""HTML tables: spans, header rows, captions, and tables that only lay out a page."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.document.grid import SpanningCell, SpanningRow, spread, without_blank_edges
from ruledex.document.rich import Rich, join
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Paragraph, texts
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import Element
from ruledex.readers.markup.ornaments import picture_in
from ruledex.readers.markup.pictures import alone_in_cell
from ruledex.readers.markup.styles import UNSTYLED, Style, style_of
from ruledex.readers.markup.tags import HEADINGS

_NUMBER = re.compile(r"\s*0*(\d{1,9})")
_BOXES = ("checkbox", "radio")
_TICKS = ("✗", "✓")

# Reads the blocks inside an element, given its style and its cell's number.
Read = Callable[[Element, Style, int | None], tuple[Block, ...]]


class _Row(NamedTuple):
    cells: list[Element]
    group: Element
    style: Style


def read_table(element: Element, context: Context, style: Style, read: Read) -> list[Block]:
    groups = [child for child in element.elements() if child.tag in ("thead", "tbody", "tfoot")]
    found = [
        _Row(cells, group, style_of(row, style, context))
        for group in sorted(groups, key=lambda group: group.tag == "tfoot")
        for row in group.elements()
        if (cells := [cell for cell in row.elements() if cell.tag in ("td", "th")])
    ]
    captions = (child for child in element.elements() if child.tag == "caption")
    caption = tuple(block for each in captions for block in read(each, UNSTYLED, None))
    if _is_layout(element, found):
        regions = (cell for row in found for cell in row.cells)
        return [*caption, *(b for cell in regions for b in read(cell, style, None))]
    rows = without_blank_edges(spread(list(_spanning(found, context, read))))
    if not rows:
        return list(caption)
    return [context.tables.make(rows, one_line(caption) or None)]


def one_line(blocks: tuple[Block, ...]) -> Rich:
    """Blocks as one text, with the numbers that were typed before them."""
    return join(
        text
        for block in blocks
        for text in ([_with_marker(block)] if isinstance(block, Paragraph) else texts([block]))
    )


def _with_marker(block: Paragraph) -> Rich:
    return join([Rich(block.marker), block.text]) if block.marker not in ("", "-") else block.text


def _is_layout(element: Element, rows: list[_Row]) -> bool:
    """Whether the table only wraps other tables, or regions of the page."""
    if element.attributes.get("role") == "presentation":
        return True
    cells = [cell for row in rows for cell in row.cells]
    inside = [[inner.tag for inner in cell.descendants()] for cell in cells]
    if any(sum(tag in HEADINGS for tag in tags) > 1 + (len(cells) > 3) for tags in inside):
        return True
    if not any("table" in tags for tags in inside):
        return False
    if len(rows) == 1 or len(cells) == len(rows) or any("h1" in tags for tags in inside):
        return True
    return all(
        "table" in tags or not cell.text().strip() for cell, tags in zip(cells, inside, strict=True)
    )


def _spanning(rows: list[_Row], context: Context, read: Read) -> Iterator[SpanningRow]:
    # A rowspan stops at the end of its <thead> or <tbody>, and 0 means down to there.
    last = {id(row.group): index for index, row in enumerate(rows)}
    at_top = True
    # Boxes of which none is ticked are there for the reader to select rows.
    ticked = any(_TICKS[1] in _ticks(cell) for row in rows for cell in row.cells)
    for index, row in enumerate(rows):
        left = last[id(row.group)] - index + 1
        cells = [
            SpanningCell(
                read(cell, style_of(cell, row.style, context), number)
                or _pictured(cell, number, ticked),
                _span(cell, "colspan") or 1,
                min(_span(cell, "rowspan") or left, left),
            )
            for number, cell in enumerate(row.cells, 1)
        ]
        tags = [cell.tag for cell, found in zip(row.cells, cells, strict=True) if found.blocks]
        # Further down, a lone <th> names a group of rows.
        header = row.group.tag == "thead" or (set(tags) == {"th"} and (at_top or len(tags) > 1))
        goes_on = len(tags) < 2 or any(cell.rows > 1 for cell in cells)
        at_top = at_top and goes_on and (header or not tags)
        end = max((b.position.end_line for b in cells[-1].blocks), default=row.cells[-1].line)
        yield SpanningRow(cells, Position(row.cells[0].line, end), header and bool(tags))


def _pictured(cell: Element, number: int, ticked: bool) -> tuple[Block, ...]:
    names = [name for name in map(picture_in, cell.descendants()) if name is not None]
    text = plain(alone_in_cell(names + _ticks(cell) if ticked else names))
    return (Paragraph(text, Position(cell.line, cell.line, number)),) if text else ()


def _ticks(cell: Element) -> list[str]:
    return [
        _TICKS["checked" in inner.attributes]
        for inner in cell.descendants()
        if inner.tag == "input" and inner.attributes.get("type", "").lower() in _BOXES
    ]


def _span(cell: Element, name: str) -> int:
    found = name in cell.attributes and _NUMBER.match(cell.attributes[name])
    return int(found[1]) if found else 1
