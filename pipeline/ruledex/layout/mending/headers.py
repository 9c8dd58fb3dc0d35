"""Give each table one header row, and lift out the title and remarks printed above it."""

import re
from collections.abc import Iterator, Sequence

from ruledex.core.words import shorten
from ruledex.document.rich import BOLD, Rich, join
from ruledex.document.tree import BLANK, Block, Cell, Document, Group, Paragraph, Row, Table
from ruledex.layout.mending.rows import (
    SAMPLE,
    filled,
    first_full_row,
    is_title_row,
    looks_like_header,
    with_rows,
)
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.phrases import is_title, word_count

_CAPITALS = re.compile(r"(?:[^\Wa-zà-ÿœ\d_][^\sa-zà-ÿœ]{1,30} ){1,8}")
_LONGEST_LABEL = 8  # words


def find_headers(document: Document, report: Report) -> Document:
    return rewrite_tables(document, lambda table: _with_header(table, report))


def _with_header(table: Table, report: Report) -> Iterator[Block]:
    top = first_full_row(table.rows)
    rows = _one_header(table.rows[top:], report)
    title, remarks = table.title, []
    # Over a table without a header, a title row is the first of its group rows.
    if top and not rows[0].header and any(map(is_title_row, rows)):
        top -= 1
        rows = [table.rows[top]._replace(header=False), *rows]
    for row in table.rows[:top]:
        report(row.position, f"«{shorten(filled(row)[0].text.plain)}» lifted above the header")
        if title is None and is_title_row(row):
            title = filled(row)[0].text
        else:
            remarks += [_loose(block) for cell in filled(row) for block in cell.blocks]
    if title is None and rows[0].header and (inner := _title_in_header(rows[0])):
        rows[0], title, remark = inner
        report(rows[0].position, f"«{title.plain}» in the header is the table's title")
        remarks.append(remark)
    blocks = (*remarks, with_rows(table, rows)._replace(title=None))
    yield from [Group(title, blocks, table.position)] if title else blocks


def _loose(block: Block) -> Block:
    return block._replace(tight=False) if isinstance(block, Paragraph) else block


def _one_header(rows: Sequence[Row], report: Report) -> list[Row]:
    count = _header_height(rows)
    body = [row._replace(header=False) if row.header else row for row in rows[count:]]
    if count == 0:
        return body
    if count == 1:
        return [rows[0]._replace(header=True), *body]
    position = rows[0].position.through(rows[count - 1].position)
    report(position, f"a header of {count} rows made one")
    columns = zip(*(row.cells for row in rows[:count]), strict=True)
    return [Row(tuple(map(_stack_labels, columns)), position, header=True), *body]


def _header_height(rows: Sequence[Row]) -> int:
    if len(rows) < 2:
        return 0
    marked = next((index for index, row in enumerate(rows) if not row.header), 1)
    while marked > 1 and is_title_row(rows[marked - 1]):
        marked -= 1
    if marked > 1:
        return marked
    first, second = rows[0], rows[1]
    # A label over several columns, with their own labels under it.
    spanned = [at for at, cell in enumerate(first.cells) if cell.span == "left" and cell.blocks]
    tiers = spanned and all(second.cells[at].blocks and not second.cells[at].span for at in spanned)
    corner = second.cells[0].span == "up" or not (first.cells[0].blocks and second.cells[0].blocks)
    if tiers and corner and len(rows) > 2:
        return 2
    return int(first.header or looks_like_header(first, rows[1 : SAMPLE + 1]))


def _stack_labels(cells: Sequence[Cell]) -> Cell:
    own = [cell for cell in cells if cell.blocks]
    if not own:
        return BLANK
    labels = dict.fromkeys(cell.text for cell in own)
    return Cell((Paragraph(join(labels), own[-1].blocks[0].position),))


def _title_in_header(header: Row) -> tuple[Row, Rich, Paragraph] | None:
    """A label too long to be one: a title in bold or capitals, then when the table applies."""
    for at, cell in enumerate(header.cells):
        text = cell.text
        if word_count(text.plain) <= _LONGEST_LABEL or cell.span or len(cell.blocks) > 2:
            continue
        capitals = _CAPITALS.match(text.plain)
        end = capitals.end() if capitals else text.lead(BOLD)
        title, rest = text.cut(0, end), text.cut(end)
        if is_title(title.plain) and word_count(rest.plain) > 3 and not rest.plain[0].islower():
            position = cell.blocks[0].position
            cells = list(header.cells)
            cells[at] = Cell((Paragraph(title, position),))
            return header._replace(cells=tuple(cells)), title, Paragraph(rest, position)
    return None
