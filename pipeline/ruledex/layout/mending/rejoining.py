"""Put back together the tables, and the cells, that a page or a line's end cut."""

from collections.abc import Iterator
from itertools import takewhile

from ruledex.core.diagnostics import Position
from ruledex.core.words import shorten
from ruledex.document import grid
from ruledex.document.tree import (
    BLANK,
    Block,
    Cell,
    Document,
    Furniture,
    PageBreak,
    Paragraph,
    Row,
    Table,
    texts,
)
from ruledex.layout.mending.cards import is_card
from ruledex.layout.mending.rolls import ROLL, bounds, rolls_follow
from ruledex.layout.mending.rows import (
    SAMPLE,
    filled,
    first_full_row,
    has_long_cell,
    has_numbers,
    heads_numbers,
    is_set_off,
    is_title_row,
    is_unfinished,
    looks_like_header,
    numeric_columns,
)
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.hyphens import Joiner
from ruledex.text.labels import split_label
from ruledex.text.phrases import is_numeric, is_title, runs_on, word_count

_LINE = 0.012  # of a page's height
_HEADER_ROWS = 4  # with its titles, a header has fewer


def rejoin_tables(document: Document, report: Report) -> Document:
    """Join a table to the one above when it has no header of its own.

    Over a page, a header that is printed again is set aside, and a row that was cut is mended.
    """
    joiner = _joiner(document)
    done: list[Block] = []
    furniture = list(document.furniture)
    rows: list[Row] = []  # those of the last table in `done`, with all that joined it
    page_break: list[Block] = []

    def close() -> None:
        if rows and isinstance(first := done[-1], Table) and tuple(rows) != first.rows:
            done[-1] = grid.table(rows, first.title)
        done.extend(page_break)
        page_break.clear()

    for block in document.blocks:
        if isinstance(block, PageBreak):
            page_break.append(block)
            continue
        turned = bool(rows) and (bool(page_break) or _is_turn(rows[-1].position, block.position))
        repeated = _repeated_header(rows, block) if turned else ()
        if rows and (more := list(_more_rows(rows, block, turned, len(repeated)))):
            report(block.position, "joined to the table above")
            furniture += (
                Furniture("repeated-header", " ".join(_texts(row)), row.position)
                for row in repeated
            )
            if turned and (len(rows) > 1 or has_long_cell(rows[0])) and _is_cut(rows[-1], more[0]):
                rows[-1] = _mended(rows[-1], more.pop(0), joiner)
            rows += more
            page_break.clear()
        else:
            close()
            done.append(block)
            rows = list(block.rows) if isinstance(block, Table) else []
    close()
    return document._replace(blocks=tuple(done), furniture=tuple(furniture))


def _joiner(document: Document) -> Joiner:
    return Joiner(lambda: " ".join(text.plain for text in texts(document.blocks)))


def _is_turn(above: Position, below: Position) -> bool:
    """Whether a page or a column ends between the two."""
    if not (above.boxes and below.boxes):
        return False
    last, first = above.boxes[-1], below.boxes[0]
    return first.page > last.page or (first.left > last.right and first.top < last.top)


def _touches(above: Position, below: Position) -> bool:
    """Whether a row is right under another, with no room for a line between them."""
    pairs = zip(above.boxes[-1:], below.boxes[:1], strict=False)
    return any(
        0 < b.top - a.bottom < min(a.bottom - a.top, _LINE) and b.left < a.right for a, b in pairs
    )


def _texts(row: Row) -> list[str]:
    return [cell.text.plain for cell in filled(row)]


def _repeated_header(above: list[Row], block: Block) -> tuple[Row, ...]:
    """The rows at the top of a table that are those at the top of the one above."""
    rows = block.rows[:_HEADER_ROWS] if isinstance(block, Table) else ()
    pairs = takewhile(
        lambda pair: _texts(pair[0]) == _texts(pair[1]), zip(above, rows, strict=False)
    )
    found = tuple(row for _, row in pairs)
    # More than a header is a second copy of the table.
    return found if len(found) < _HEADER_ROWS else ()


def _more_rows(above: list[Row], block: Block, turned: bool, repeated: int) -> Iterator[Row]:
    if isinstance(block, Paragraph):
        last = filled(above[-1])
        wraps = block.tight and not block.marker and block.text.plain[:1].islower()
        if wraps and last and is_unfinished(last[-1].text.plain):
            yield Row((Cell((block,)), BLANK), block.position)
    elif isinstance(block, Table) and not block.title:
        # The last columns may be empty all down a page, and so not be there.
        spare = len(above[0].cells) - len(block.rows[0].cells)
        fits = spare == 0 or (spare > 0 and turned)
        if fits and (repeated or _goes_on(above, block, turned)):
            for row in block.rows[repeated:]:
                yield Row(row.cells + (BLANK,) * spare, row.position)


def _goes_on(above: list[Row], table: Table, turned: bool) -> bool:
    """Whether a table as wide as the one above, with no repeated header, is more of it."""
    first, head = table.rows[0], above[: 2 * SAMPLE]
    start = first_full_row(head)
    header, body = head[start], head[start + 1 :]
    is_beside = first.position.cell is not None
    if is_beside or _texts(first) in (_texts(head[0]), _texts(header)) or _restarts(above, first):
        return False
    if first.header:
        return _is_false_header(first, header, body)
    is_printed = bool(first.position.boxes)
    if len(above) == 1 or all(row.header for row in above):
        return not is_printed or (turned and not is_set_off(first, table.rows[1:]))
    if is_printed and not turned and not _touches(above[-1].position, first.position):
        return False
    if turned and _is_cut(above[-1], first):
        return True
    if is_title_row(first):
        return turned and any(map(is_title_row, body))
    heads = heads_numbers(first, numeric_columns(body))
    if heads is None and (turned or is_printed or len(table.rows) == 1):
        return not is_set_off(first, [*table.rows[1:SAMPLE], *above[-2:]])
    return heads is False


def _restarts(above: list[Row], row: Row) -> bool:
    """Whether a row counts from 1 again, after rolls that followed on."""
    *last, roll = (one.cells[0].text.plain for one in (*above[-2:], row))
    return rolls_follow(last) and bool(ROLL.fullmatch(roll)) and bounds(roll)[0] == 1


def _is_false_header(row: Row, header: Row, body: list[Row]) -> bool:
    """Markdown has no table without a header, so a converter makes one of a page's first row."""
    if numeric_columns(body):
        return has_numbers(row, body) and not has_numbers(header, body)
    return bool(body) and looks_like_header(header, body) and not looks_like_header(row, body)


def _is_cut(above: Row, below: Row) -> bool:
    """Whether the page ended in the middle of a row."""
    if above.header or any(cell.span == "up" for cell in below.cells) or not filled(above):
        return False
    pairs = zip(above.cells, below.cells, strict=False)
    ends = [(a.text.plain, b.text.plain) for a, b in pairs if b.blocks and not b.span]
    if all(map(is_card, filled(above))):
        return not any(map(is_card, filled(below))) and not all(is_title(b) for _, b in ends)
    name, rest = above.cells[0].text.plain, below.cells[0].text.plain
    if not rest:
        sparse = len(ends) < len(below.cells) - 1
        return all(a for a, _ in ends) and (sparse or not any(is_numeric(b) for _, b in ends))
    if len(name) > 1 and name[-1] in "-–" and name[-2].isalnum() and len(ends) > 1:
        return True
    if len(ends) == 2 and not rest[0].isupper():
        text, end = ends[1]
        if is_unfinished(text) and text[0].isupper() and end[:1].islower():
            return True
    # A name that is centred in height may be on either side of the cut.
    both = [(a, b) for a, b in ends if a and b]
    flows = all(runs_on(a) or b[0].islower() or b[0] == "(" for a, b in both)
    return flows and not name[:1].islower() and (bool(both) or not name)


def _mended(above: Row, below: Row, joiner: Joiner) -> Row:
    cells = tuple(
        _extend(cell, end, joiner) if end.blocks and not end.span else cell
        for cell, end in zip(above.cells, below.cells, strict=True)
    )
    return Row(cells, above.position.through(below.position))


def rejoin_cells(document: Document, report: Report) -> Document:
    """Fold a row that only holds the end of a wrapped cell into the row above."""
    joiner = _joiner(document)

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
    ends = {at: cell for at, cell in enumerate(row.cells) if cell.blocks and not cell.span}
    if not ends or any(cell.span == "up" or (0 in ends and cell.span) for cell in row.cells):
        return {}
    if 0 in ends:
        # A line without a tab goes on from the end of the line above.
        last = max((at for at, cell in enumerate(above.cells) if cell.blocks), default=0)
        wraps = len(ends) == 1 and ends[0].text.plain[:1].islower()
        return {last: ends[0]} if wraps and is_unfinished(above.cells[last].text.plain) else {}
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


def _extend(cell: Cell, end: Cell, joiner: Joiner) -> Cell:
    """A cell with its end. In a text of several paragraphs, one may end at the cut."""
    last, first = cell.blocks[-1] if cell.blocks else None, end.blocks[0]
    if not (isinstance(last, Paragraph) and isinstance(first, Paragraph)) or first.marker:
        return Cell(cell.blocks + end.blocks)
    if len(cell.blocks) > 1 and not (runs_on(last.text.plain) or first.text.plain[:1].islower()):
        return Cell(cell.blocks + end.blocks)
    text = joiner.join([last.text, first.text])
    joined = last._replace(text=text, position=last.position.through(first.position))
    return Cell((*cell.blocks[:-1], joined, *end.blocks[1:]))
