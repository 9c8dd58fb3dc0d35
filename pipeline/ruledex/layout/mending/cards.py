"""Take cards out of the grid that only lays them out."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ruledex.document.rich import BOLD, join
from ruledex.document.tree import Block, Card, Cell, Document, Group, Heading, Paragraph, Row, Table
from ruledex.layout.measures import LARGER, MOST, SEVERAL
from ruledex.layout.mending.rows import LABEL_LISTS, filled, has_long_cell, is_title_row, with_rows
from ruledex.layout.mending.walk import Blocks, Report
from ruledex.text.labels import Label, split_label
from ruledex.text.phrases import is_capitals, is_listed, is_numeric, is_title

_NAME_WORDS = 14
_SHORTEST_TEXT = 30  # characters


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
            blocks = [
                Group(None, _names_first(cards), blocks[0].position.through(blocks[-1].position))
            ]
        joined += blocks
    return document._replace(blocks=tuple(joined))


def _names_first(cards: Blocks) -> Blocks:
    """Where cards open on their suit, the name is the line in large type that differs on each."""
    lines = [
        [b for b in card.blocks if isinstance(b, Paragraph)]
        for card in cards
        if isinstance(card, Card)
    ]
    firsts = {own[0].text.plain for own in lines if own}
    if len(lines) < len(cards) or len(firsts) * SEVERAL > len(cards):
        return cards
    worded = [
        [x for x in own if is_title(x.text.plain) and not is_numeric(x.text.plain)] for own in lines
    ]
    names = [max(own, key=lambda line: line.text.face.size) for own in worded if own]
    if len(names) < len(cards) or len({name.text.plain for name in names}) < MOST * len(cards):
        return cards
    return tuple(
        card._replace(blocks=(name, *(block for block in card.blocks if block is not name)))
        for card, name in zip(cards, names, strict=True)
        if isinstance(card, Card)
    )


def _is_untitled_grid(block: Block) -> bool:
    return isinstance(block, Group) and not block.title and isinstance(block.blocks[0], Card)


def _unpack(table: Table, report: Report) -> Iterator[Block]:
    if stacked := _cards_down_columns(table):
        report(table.position, "each card's rows made one")
        table = table._replace(rows=stacked)
    is_plain = len(filled(table.rows[0])) > 1 and not any(map(has_long_cell, table.rows))
    if len(table.rows) > 2 and is_plain and not all(map(_label, filled(table.rows[1]))):
        yield table
        return
    rows = [row for row in table.rows if filled(row)]
    if any(map(_only_holds_tables, rows)):
        yield from _lift_tables(table, rows, report)
        return
    if _only_lays_out(rows):
        report(table.position, "text taken out of the cells that lay it out")
        yield from [Paragraph(table.title, table.position)] if table.title else []
        yield from (block for row in rows for cell in filled(row) for block in cell.blocks)
        return
    holds_cards = _rows_of_cards(rows)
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
            Card(
                _with_whole_name(cell.blocks),
                cell.blocks[0].position.through(cell.blocks[-1].position),
            )
            for row in part.rows
            for cell in filled(row)
        )
        report(part.position, f"{len(cards)} cards")
        yield Group(part.title, cards, part.position)


def _with_whole_name(blocks: Blocks) -> Blocks:
    """A name may be wrapped over two lines of one large type, whatever their colour."""
    match blocks[:3]:
        case Paragraph() as first, Paragraph(tight=True) as second, Paragraph() as third:
            one, two, three = (line.text.face for line in (first, second, third))
            if (one.font, one.size) == (two.font, two.size) and one.size > LARGER * three.size:
                position = first.position.through(second.position)
                name = first._replace(text=join([first.text, second.text]), position=position)
                return (name, *blocks[2:])
    return blocks


def _rows_of_cards(rows: list[Row]) -> list[bool]:
    """Among cards, a cell that opens on a short line is one too, even if its name is not bold."""
    cells = [[(is_card(cell), _opens_on_name(cell)) for cell in filled(row)] for row in rows]
    sure = sum(card for row in cells for card, _ in row)
    is_grid = 2 * sure >= sum(map(len, cells)) and sure > 1
    return [all(card or (is_grid and named) for card, named in row) for row in cells]


def _cards_down_columns(table: Table) -> tuple[Row, ...]:
    """Cards made of several rows: a row of names, their texts under them, and so on."""
    rows = [row for row in table.rows if filled(row)] if _is_row_of_names(table.rows[0]) else []
    starts = [at for at, row in enumerate(rows) if _is_row_of_names(row)]
    # One row of names is a header, unless what is under each has labels of its own.
    labelled = len(rows) > 1 and _has_one_label(rows[1])
    height = starts[1] if len(starts) > 1 else len(rows) * labelled
    if height < 2 or starts != list(range(0, len(rows), height)) or len(rows) % height:
        return ()
    names = [cell.text.plain for at in starts for cell in filled(rows[at])]
    if len(set(names)) < len(names) or len(filled(rows[0])) < 2:
        return ()
    done = []
    for band in (rows[at : at + height] for at in starts):
        columns = zip(*(row.cells for row in band), strict=True)
        cells = [
            Cell(tuple(b for c in column if not c.span for b in c.blocks)) for column in columns
        ]
        done.append(Row(tuple(cells), band[0].position.through(band[-1].position)))
    return tuple(done) if all(is_card(cell) for row in done for cell in filled(row)) else ()


def _has_one_label(row: Row) -> bool:
    labels = {label.name.plain if (label := _label(cell)) else "" for cell in filled(row)}
    return len(labels) == 1 and labels != {""}


def _label(cell: Cell) -> Label | None:
    first = cell.blocks[0]
    label = split_label(first.text) if isinstance(first, Paragraph) else None
    return label if label and label.sure else None


def _is_row_of_names(row: Row) -> bool:
    texts = [cell.text for cell in filled(row)]
    return bool(texts) and all(
        (row.header or text.is_all(BOLD) or is_capitals(text.plain))
        and is_title(text.plain)
        and not any(is_listed(text.plain, key) for key in LABEL_LISTS)
        for text in texts
    )


def _only_lays_out(rows: list[Row]) -> bool:
    """Whether cells hold their own labels, as lines of text do, or several named rules."""
    cells = [cell for row in rows for cell in filled(row)]
    beside = [cell for row in rows if len(found := filled(row)) > 1 for cell in found]
    if len(cells) > 2 and beside and all(map(_label, beside)):
        labels = [label.name.plain for cell in beside if (label := _label(cell))]
        titles = sum(map(is_title_row, rows))
        # Where each row has the same labels, it is a rule, and they are its columns.
        return len(labels) <= len(set(labels)) * max(titles, 1)
    if not all(len(cell.blocks) > 1 for cell in cells):
        return False
    # A title that several cells hold, such as `Actions`, is a part of each card.
    return 1 in Counter(title for cell in cells for title in set(_inner_titles(cell))).values()


def _inner_titles(cell: Cell) -> list[str]:
    """The later lines of a cell that are set like the name that opens it, with text under them."""
    if len(cell.blocks) < 4 or not isinstance(first := cell.blocks[0], Paragraph | Heading):
        return []
    lines = (block for block in cell.blocks[1:-1] if isinstance(block, Paragraph | Heading))
    titles = [
        line.text.plain
        for line in lines
        if ":" not in line.text.plain and is_title(line.text.plain)
        if _setting(line) == _setting(first) and any(_setting(line)[:3])
    ]
    return titles if titles and is_card(cell) else []


def _setting(line: Paragraph | Heading) -> tuple[object, ...]:
    text = line.text
    level = (line.level or 1) if isinstance(line, Heading) else 0
    return level, text.is_all(BOLD), is_capitals(text.plain), [s.face for s in text.faces[:1]]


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
    """A table of one cell, or of one row of long texts, is a frame around them."""
    cells = [cell for row in rows[:2] for cell in filled(row)]
    are_texts = len(rows) == 1 and all(len(cell.blocks) > 2 for cell in cells)
    if (len(cells) > 1 and not are_texts) or (cells and table.title):
        yield table
    elif cells:
        report(table.position, "text taken out of its frame")
        yield from (block for cell in cells for block in cell.blocks)
    elif table.title:
        yield Paragraph(table.title, table.position)


def _opens_on_name(cell: Cell) -> bool:
    if len(cell.blocks) < 2 or not isinstance(first := cell.blocks[0], Paragraph | Heading):
        return False
    name, label = first.text.plain, split_label(first.text)
    return is_title(name, _NAME_WORDS) and not (label and label.sure and ":" in name)


def is_card(cell: Cell) -> bool:
    """A name set off on its own line, then labelled values or a real text."""
    if not _opens_on_name(cell) or not isinstance(first := cell.blocks[0], Paragraph | Heading):
        return False
    lines = [block.text for block in cell.blocks[1:] if isinstance(block, Paragraph)]
    if any((found := split_label(line)) and found.sure for line in lines[:3]):
        return True
    name = first.text
    is_faced = isinstance(first, Heading) or all(line.face != name.face for line in lines)
    set_off = is_faced or name.lead(BOLD) or is_capitals(name.plain)
    return bool(set_off) and sum(len(line.plain) for line in lines) > _SHORTEST_TEXT
