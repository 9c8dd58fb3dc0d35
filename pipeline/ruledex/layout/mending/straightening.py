"""Set upright the tables that are laid across the page, and drop what only lays a table out."""

from collections.abc import Iterator, Sequence

from ruledex.document.rich import Rich, join
from ruledex.document.tree import Block, Cell, Document, Paragraph, Row, Table
from ruledex.layout.mending.rolls import ROLL, rolls_follow
from ruledex.layout.mending.rows import SAMPLE, filled, looks_like_header, plain_cells
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.phrases import DIE, is_listed, is_numeric, is_title

_FEWEST_ACROSS = 3


def straighten_tables(document: Document, report: Report) -> Document:
    """Drop the tabs that only line cells up, and stand up a table whose rules are its columns."""

    def straighten(table: Table) -> Iterator[Block]:
        if lines := _labelled_lines(table):
            report(table.position, "a tab after each colon makes no table")
            yield from lines
            return
        if rows := _without_spare_cells(table.rows):
            report(table.position, "tabs that only line up the cells removed")
            table = table._replace(rows=rows)
        if rows := _rolls_stood_up(table) or _rules_stood_up(table):
            report(table.position, "a table laid across stood up")
            table = table._replace(rows=rows)
        if (rows := _with_markers(table.rows)) != table.rows:
            report(table.position, "what reads as a list's number is the start of a value")
        yield table._replace(rows=rows)

    return rewrite_tables(document, straighten)


def _labelled_lines(table: Table) -> list[Paragraph]:
    """`Name :`, a tab and a text, on every row."""
    lines = []
    for index, row in enumerate(table.rows):
        cells = filled(row)
        if table.title or not 0 < len(cells) <= 2 or not row.cells[0].text.plain.endswith(":"):
            return []
        if any(len(cell.blocks) > 1 for cell in cells):
            return []
        lines.append(Paragraph(join(cell.text for cell in cells), row.position, tight=index > 0))
    return lines


def _without_spare_cells(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Every row has as many values as the header has labels, but not under them."""
    count = len(filled(rows[0]))
    if not 1 < count < len(rows[0].cells) or not rows[0].cells[0].blocks:
        return ()
    if any(len(filled(row)) != count or any(cell.span for cell in row.cells) for row in rows):
        return ()
    if rows[0].header or not looks_like_header(rows[0], rows[1:SAMPLE]):
        return ()
    gaps = {tuple(not cell.blocks for cell in row.cells) for row in rows}
    return tuple(row._replace(cells=tuple(filled(row))) for row in rows) if len(gaps) > 1 else ()


def _columns(rows: Sequence[Row], table: Table) -> list[Row]:
    position = table.position._replace(cell=None)
    return [Row(cells, position) for cells in zip(*(row.cells for row in rows), strict=True)]


def _rolls_stood_up(table: Table) -> tuple[Row, ...]:
    """A row of rolls over a row of results, once or several times, maybe after a die."""
    rows = [row for row in table.rows[:SAMPLE] if filled(row)] if len(table.rows) <= SAMPLE else []
    if not rows or len(rows) % 2 or len(filled(rows[0])) < _FEWEST_ACROSS:
        return ()
    bands = [_columns(pair, table) for pair in zip(rows[::2], rows[1::2], strict=True)]
    corner = rows[0].cells[0].text.plain
    is_headed = bool(DIE.fullmatch(corner)) or is_listed(corner, "roll_columns")
    if is_headed and any(plain_cells(band[0]) != plain_cells(bands[0][0]) for band in bands):
        return ()
    upright = [row for band in bands for row in band[is_headed:] if filled(row)]
    rolls = [row.cells[0].text.plain for row in upright]
    if len(rolls) < _FEWEST_ACROSS or not all(map(ROLL.fullmatch, rolls)):
        return ()
    if is_headed:
        return (bands[0][0]._replace(header=True), *upright)
    worded = not any(is_numeric(row.cells[1].text.plain) for row in upright)
    return tuple(upright) if worded and rolls_follow(rolls) else ()


def _rules_stood_up(table: Table) -> tuple[Row, ...]:
    """Names along the top, and down the left the labels of their values: `Prix`, `Portée`."""
    if not _FEWEST_ACROSS <= len(table.rows) <= 2 * SAMPLE:
        return ()
    labels = [row.cells[0].text.plain for row in table.rows[1:]]
    if sum(is_listed(label, "field_labels") for label in labels) < max(2, len(labels) / 2):
        return ()
    corner, *names = plain_cells(table.rows[0])
    are_names = len(names) > 1 and all(name[:1].isupper() and is_title(name) for name in names)
    if not are_names or any(cell.span for row in table.rows for cell in row.cells):
        return ()
    known = ("field_labels", "text_columns", "name_columns")
    if any(is_listed(name, key) for name in names for key in known):
        return ()
    if corner and not is_listed(corner, "name_columns"):
        return ()
    header, *rows = _columns(table.rows, table)
    return (header._replace(header=True), *rows)


def _with_markers(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """One line is no list: the `C.` of `C. 1 min` is text. A column numbered all down is one."""
    marked = {
        (y, x)
        for y, row in enumerate(rows)
        for x, (blocks, _) in enumerate(row.cells)
        if len(blocks) == 1 and type(blocks[0]) is Paragraph and blocks[0].marker not in ("", "-")
    }
    done = list(rows)
    for y, x in sorted(marked):
        (line,) = rows[y].cells[x].blocks
        assert isinstance(line, Paragraph)
        others = (rows[at].cells[x].blocks[0] for at in (y - 1, y + 1) if (at, x) in marked)
        counts = any(
            isinstance(other, Paragraph) and other.marker != line.marker for other in others
        )
        if not (counts and line.text):
            text = join([Rich(line.marker if line.text else line.marker.rstrip(".)")), line.text])
            cell = Cell((line._replace(text=text, marker="", depth=0),), rows[y].cells[x].span)
            done[y] = done[y]._replace(cells=(*done[y].cells[:x], cell, *done[y].cells[x + 1 :]))
    return tuple(done) if marked else rows
