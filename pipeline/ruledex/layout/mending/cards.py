"""Take cards out of the grid that only lays them out."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.document.rich import BOLD
from ruledex.document.tree import Block, Card, Cell, Document, Group, Heading, Paragraph, Row, Table
from ruledex.layout.mending.rows import filled, has_long_cell, with_rows
from ruledex.layout.mending.walk import Report
from ruledex.text.labels import split_label
from ruledex.text.phrases import is_capitals, is_title


def unpack_cards(document: Document, report: Report) -> Document:
    done: list[Block] = []
    for block in document.blocks:
        done += _unpack(block, report) if isinstance(block, Table) else [block]
    # Blank lines and page ends cut a grid anywhere, so grids that touch are one.
    joined: list[Block] = []
    for is_grid, run in groupby(done, _is_untitled_grid):
        blocks = list(run)
        if is_grid:
            cards = tuple(card for g in blocks if isinstance(g, Group) for card in g.blocks)
            blocks = [Group(None, cards, blocks[0].position.through(blocks[-1].position))]
        joined += blocks
    return document._replace(blocks=tuple(joined))


def _is_untitled_grid(block: Block) -> bool:
    return isinstance(block, Group) and not block.title and isinstance(block.blocks[0], Card)


def _unpack(table: Table, report: Report) -> Iterator[Block]:
    if (
        len(table.rows) > 2
        and len(filled(table.rows[0])) > 1
        and not any(map(has_long_cell, table.rows))
    ):
        yield table
        return
    rows = [row for row in table.rows if filled(row)]
    if any(map(_only_holds_tables, rows)):
        yield from _lift_tables(table, rows, report)
        return
    holds_cards = [all(map(is_card, filled(row))) for row in rows]
    if not any(holds_cards):
        yield from _unbox(table, rows, report)
        return
    title = table.title
    for is_grid, run in groupby(zip(holds_cards, rows, strict=True), lambda pair: pair[0]):
        part = with_rows(table, [row for _, row in run])._replace(title=title)
        title = None
        if not is_grid:
            yield from _unbox(part, list(part.rows), report)
            continue
        cards = tuple(
            Card(cell.blocks, cell.blocks[0].position.through(cell.blocks[-1].position))
            for row in part.rows
            for cell in filled(row)
        )
        report(part.position, f"{len(cards)} cards")
        yield Group(part.title, cards, part.position)


def _only_holds_tables(row: Row) -> bool:
    return all(any(isinstance(block, Table) for block in cell.blocks) for cell in filled(row))


def _lift_tables(table: Table, rows: list[Row], report: Report) -> Iterator[Block]:
    """Take tables out of the cells that only place them on the page."""
    if table.title:
        yield Paragraph(table.title, table.position)
    for is_frame, run in groupby(rows, _only_holds_tables):
        part = with_rows(table, list(run))._replace(title=None)
        inner = [block for row in part.rows for cell in filled(row) for block in cell.blocks]
        if is_frame:
            report(part.position, "tables taken out of their frame")
        for block in inner if is_frame else [part]:
            yield from _unpack(block, report) if isinstance(block, Table) else [block]


def _unbox(table: Table, rows: list[Row], report: Report) -> Iterator[Block]:
    """A table of one cell is a frame around its text."""
    cells = [cell for row in rows[:2] for cell in filled(row)]
    if len(cells) > 1 or (cells and table.title):
        yield table
    elif cells:
        report(table.position, "text taken out of its frame")
        yield from cells[0].blocks
    elif table.title:
        yield Paragraph(table.title, table.position)


def is_card(cell: Cell) -> bool:
    """A name set off on its own line, then labelled values or a real text."""
    if len(cell.blocks) < 2 or not isinstance(first := cell.blocks[0], Paragraph | Heading):
        return False
    name, label = first.text, split_label(first.text)
    if not is_title(name.plain, 14) or (label and label.sure and ":" in name.plain):
        return False
    lines = [block.text for block in cell.blocks[1:] if isinstance(block, Paragraph)]
    if any((found := split_label(line)) and found.sure for line in lines[:3]):
        return True
    is_faced = isinstance(first, Heading) or all(line.face != name.face for line in lines)
    set_off = is_faced or name.lead(BOLD) or is_capitals(name.plain)
    return bool(set_off) and sum(len(line.plain) for line in lines) > 30
