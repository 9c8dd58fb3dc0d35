"""Put back together the tables, and the cells, that a page or a line's end cut."""

from collections.abc import Iterator

from ruledex.core.words import shorten
from ruledex.document import grid
from ruledex.document.tree import (
    BLANK,
    Block,
    Cell,
    Document,
    PageBreak,
    Paragraph,
    Row,
    Table,
    texts,
)
from ruledex.layout.mending.rows import (
    SAMPLE,
    filled,
    first_full_row,
    heads_numbers,
    is_bold,
    is_title_row,
    numeric_columns,
    plain_cells,
)
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.hyphens import Joiner
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_numeric, runs_on, word_count


def rejoin_tables(document: Document, report: Report) -> Document:
    """Join a table to the one above when it has no header of its own."""
    done: list[Block] = []
    rows: list[Row] = []  # those of the last table in `done`, with all that joined it
    page_break: list[Block] = []

    def close() -> None:
        if rows and isinstance(first := done[-1], Table) and len(rows) > len(first.rows):
            done[-1] = grid.table(rows, first.title)
        done.extend(page_break)
        page_break.clear()

    for block in document.blocks:
        if isinstance(block, PageBreak):
            page_break.append(block)
        elif rows and (more := _more_rows(rows, block, bool(page_break))):
            report(block.position, "joined to the table above")
            rows += more
            page_break.clear()
        else:
            close()
            done.append(block)
            rows = list(block.rows) if isinstance(block, Table) else []
    close()
    return document._replace(blocks=tuple(done))


def _more_rows(above: list[Row], block: Block, new_page: bool) -> tuple[Row, ...]:
    if isinstance(block, Paragraph):
        last = filled(above[-1])
        wraps = block.tight and not block.marker and block.text.plain[:1].islower()
        if wraps and last and _is_unfinished(last[-1]):
            return (Row((Cell((block,)), BLANK), block.position),)
    elif isinstance(block, Table) and not block.title and _goes_on(above, block, new_page):
        return block.rows
    return ()


def _goes_on(above: list[Row], table: Table, new_page: bool) -> bool:
    first = table.rows[0]
    beside = first.position.cell is not None
    # The last columns may be empty all down a page, and so not be there.
    spare = len(above[0].cells) - len(first.cells)
    if first.header or beside or spare < 0 or (spare and not new_page):
        return False
    if len(above) == 1 or all(row.header for row in above):
        return plain_cells(first) != plain_cells(above[0])
    head = above[: 2 * SAMPLE]
    start = first_full_row(head)
    if is_title_row(first) or plain_cells(first) == plain_cells(head[start]):
        return False
    heads = heads_numbers(first, numeric_columns(head[start + 1 :]))
    if heads is None:
        return (new_page or len(table.rows) == 1) and not is_bold(first)
    return not heads


def rejoin_cells(document: Document, report: Report) -> Document:
    """Fold a row that only holds the end of a wrapped cell into the row above."""
    joiner = Joiner(lambda: " ".join(text.plain for text in texts(document.blocks)))

    def rewrite(table: Table) -> Iterator[Table]:
        rows: list[Row] = []
        for row in table.rows:
            ends = _wrapped_ends(rows[-1], row) if rows and not rows[-1].header else {}
            if not ends:
                rows.append(row)
                continue
            cells = list(rows[-1].cells)
            for at, end in ends.items():
                cells[at] = _extend(cells[at], end, joiner)
                report(row.position, f"«{shorten(end.text.plain)}» ends the cell above")
            rows[-1] = Row(tuple(cells), rows[-1].position.through(row.position))
        yield table._replace(rows=tuple(rows))

    return rewrite_tables(document, rewrite)


def _wrapped_ends(above: Row, row: Row) -> dict[int, Cell]:
    """The cells of `row` by the column whose text they finish; empty if it is a row of its own."""
    if row.cells[0].blocks and (len(row.cells) == 1 or row.cells[1].blocks):
        return _wrapped_row(above, row)
    ends = {at: cell for at, cell in enumerate(row.cells) if cell.blocks}
    if not ends or any(cell.span for cell in row.cells):
        return {}
    if 0 in ends:
        # A line without a tab goes on from the end of the line above.
        last = max((at for at, cell in enumerate(above.cells) if cell.blocks), default=0)
        wraps = len(ends) == 1 and ends[0].text.plain[:1].islower()
        return {last: ends[0]} if wraps and _is_unfinished(above.cells[last]) else {}
    if any(not above.cells[at].blocks or is_numeric(c.text.plain) for at, c in ends.items()):
        return {}
    return ends if any(_continues(above.cells[at], c, len(ends)) for at, c in ends.items()) else {}


def _wrapped_row(above: Row, row: Row) -> dict[int, Cell]:
    """The name wraps too: all is in lower case, with no number under the numbers above."""
    if not (row.cells[0].text.plain[:1].islower() and above.cells[0].text.plain[:1].isupper()):
        return {}
    ends = {at: cell for at, cell in enumerate(row.cells) if cell.blocks}
    numbers = [at for at, cell in enumerate(above.cells) if is_numeric(cell.text.plain)]
    are_ends = all(above.cells[at].blocks and c.text.plain[:1].islower() for at, c in ends.items())
    return ends if are_ends and numbers and not ends.keys() & numbers else {}


def _continues(above: Cell, cell: Cell, count: int) -> bool:
    before, text = above.text.plain, cell.text.plain
    if runs_on(before) or (text[:1].islower() and (word_count(before) >= 4 or count == 1)):
        return not (label := split_label(cell.text)) or not label.sure or runs_on(before)
    return count == 1 and word_count(before) >= 6 and split_label(cell.text) is None


def _is_unfinished(cell: Cell) -> bool:
    text = cell.text.plain
    return runs_on(text) or (word_count(text) >= 4 and not ends_sentence(text))


def _extend(cell: Cell, end: Cell, joiner: Joiner) -> Cell:
    last, first = cell.blocks[-1], end.blocks[0]
    if not (isinstance(last, Paragraph) and isinstance(first, Paragraph)):
        return Cell(cell.blocks + end.blocks)
    text = joiner.join([last.text, first.text])
    joined = last._replace(text=text, position=last.position.through(first.position))
    return Cell((*cell.blocks[:-1], joined, *end.blocks[1:]))
