"""Part the tables that are printed as one: one under another, or side by side."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ruledex.document.rich import BOLD, Rich
from ruledex.document.tree import Document, Row, Table
from ruledex.layout.mending.rolls import rolls_follow
from ruledex.layout.mending.rows import (
    SAMPLE,
    filled,
    first_full_row,
    heads_numbers,
    is_set_off,
    is_title_row,
    looks_like_header,
    numeric_columns,
    plain_cells,
    with_rows,
)
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.labels import split_label
from ruledex.text.phrases import is_blank, is_listed, is_numeric, is_title

_TALLEST_LABEL = 2  # paragraphs


def split_tables(document: Document, report: Report) -> Document:
    def split(table: Table) -> Iterator[Table]:
        for band in _stacked(table, report):
            sides = _side_by_side(band, report)
            for side in sides:
                for part in _stacked(side, report) if len(sides) > 1 else [side]:
                    if rows := [row for row in part.rows if filled(row)]:
                        yield with_rows(part, rows)

    return rewrite_tables(document, split)


def _stacked(table: Table, report: Report) -> list[Table]:
    rows, starts = table.rows, [0]
    while (start := _next_table(rows, starts[-1])) is not None:
        report(rows[start].position, "another table starts here")
        starts.append(start)
    parts = [table._replace(rows=rows[a:b]) for a, b in pairwise([*starts, len(rows)])]
    return [parts[0], *(part._replace(title=None) for part in parts[1:])]


def _next_table(rows: Sequence[Row], start: int) -> int | None:
    """Where the table that begins at `start` gives way to another, title rows included."""
    top = start + first_full_row(rows[start : start + SAMPLE])
    header = plain_cells(rows[top])
    labels = {label for label in header if label and not is_numeric(label)}
    body = top + 1
    while body < len(rows) and rows[body].header:
        body += 1
    numeric = [at for at in numeric_columns(rows[body : body + 4]) if not is_numeric(header[at])]
    gap = False
    for index in range(body + 1, len(rows) - 1):
        row = rows[index]
        # Most rows are plain data, which a number in a column of numbers shows at once.
        if numeric and row.cells[numeric[-1]].text.plain.lstrip("+-").isdecimal():
            gap = False
            continue
        count = len(filled(row))
        if count > 1 and len(row.cells[0].blocks) <= _TALLEST_LABEL:
            repeats = (
                len(labels) > 1
                and row.cells[0].text.plain == header[0]
                and plain_cells(row) == header
            )
            set_off = (
                gap
                or row.header
                or is_set_off(row, [rows[index - 1], *rows[index + 1 : index + 3]])
            )
            stands_out = (
                set_off or _interrupts_numbers(rows, index, numeric) or _widens(rows, index, header)
            )
            if repeats or (stands_out and _is_new_header(rows, index, labels, numeric)):
                return _with_preamble(rows, body, index, top - start)
        gap = count == 0 or (count == 1 and (gap or is_title_row(row)))
    return None


def _widens(rows: Sequence[Row], index: int, header: list[str]) -> bool:
    """A full row, in a table whose own header stops two columns short of it."""
    return not any(header[-2:]) and all(cell.blocks for cell in rows[index].cells)


def _interrupts_numbers(rows: Sequence[Row], index: int, numeric: list[int]) -> bool:
    """Words in every column of numbers. One such cell alone is more likely a stray value."""
    cells = rows[index].cells
    if not numeric or not cells[numeric[0]].text.plain[:1].isupper():
        return False
    labels = {cells[at].text.plain for at in numeric}
    if len(labels) < len(numeric) or any(is_numeric(text) or is_blank(text) for text in labels):
        return False
    if any((label := split_label(cell.text)) and label.sure for cell in cells):
        return False
    return len(numeric) > 1 or (numeric == [0] and rows[index + 1].cells[0].text.plain[:1] in "01")


def _is_new_header(rows: Sequence[Row], index: int, labels: set[str], numeric: list[int]) -> bool:
    row, below = rows[index], rows[index + 1 : index + 4]
    cells = [cell.text.plain for cell in filled(row)]
    if any(map(is_numeric, cells[1:])):
        return False
    is_alike = sum(cell in labels for cell in cells) * 2 >= len(cells)
    heads = (
        row.header
        or is_alike
        or heads_numbers(row, numeric)
        or heads_numbers(row, numeric_columns(below))
    )
    return bool(heads) and looks_like_header(row, below)


def _with_preamble(rows: Sequence[Row], body: int, header: int, first_preamble: int) -> int:
    """The title row that goes with a header: as far above it as the first table's was, or next."""
    like_first = header - first_preamble
    if first_preamble and like_first > body:
        first = rows[body - 1 - first_preamble] if body > first_preamble else rows[0]
        if plain_cells(rows[like_first]) == plain_cells(first):
            return like_first
    for index in range(header - 1, max(body, header - 8), -1):
        cells = filled(rows[index])
        titles = {cell.text.plain for cell in cells}  # one over each table, side by side
        if (
            len(titles) == 1
            and is_title(title := titles.pop())
            and not is_listed(title, "notes_titles")
        ):
            return index
        if len(cells) >= len(filled(rows[header])) or (cells and cells[0].text.marks):
            break
    return header


def _side_by_side(table: Table, report: Report) -> list[Table]:
    rows = table.rows
    if len(rows[0].cells) < 4:
        return [table]
    top = _header_row(rows)
    cuts = _gutters(rows, top) or _repeats(rows, top)
    if not cuts:
        return [table]
    report(table.position, f"{len(cuts) + 1} tables side by side")
    return [
        table._replace(rows=tuple(_part(row, a, b) for row in rows))
        for a, b in pairwise([0, *cuts, len(rows[0].cells)])
    ]


def _header_row(rows: Sequence[Row]) -> int:
    """The first of the fullest rows: two titles side by side fill a row as no preamble does."""
    if len(filled(rows[0])) == len(rows[0].cells):
        return 0
    counts = [len(filled(row)) for row in rows[:SAMPLE]]
    return counts.index(max(counts))


def _part(row: Row, start: int, end: int) -> Row:
    cells = row.cells[start:end]
    if cells[0].span == "left":  # a title across both tables is the title of each
        cells = (cells[0]._replace(span=None), *cells[1:])

    first = cells[0].blocks[0].position.cell if cells[0].blocks else None
    return Row(cells, row.position._replace(cell=first or start + 1), row.header)


def _gutters(rows: Sequence[Row], top: int) -> list[int]:
    """Empty columns, with a table that has names of its own on each side."""
    width = len(rows[0].cells)
    empty = [at for at in range(width) if not any(row.cells[at].blocks for row in rows)]
    parts = [(a + 1, b) for a, b in pairwise([-1, *empty, width]) if b > a + 1]
    if len(parts) < 2 or any(end - start < 2 for start, end in parts):
        return []
    numeric = set(numeric_columns(rows[top + 1 :]))
    if any(numeric.issuperset(range(start, end)) for start, end in parts):
        return []
    header = plain_cells(rows[top])
    labels = [set(header[start:end]) - {""} for start, end in parts]
    heights = {sum(any(c.blocks for c in row.cells[a:b]) for row in rows) for a, b in parts}
    # An unused column inside one table has other labels, and the same rows, on its two sides.
    apart = len(heights) > 1 or bool(labels[0] & labels[1]) or len(filled(rows[0])) == len(parts)
    return [start for start, _ in parts[1:]] if apart else []


def _repeats(rows: Sequence[Row], top: int) -> list[int]:
    """The columns at which the header starts over, under the same first label or another."""
    row = rows[top]
    header = ["" if cell.span == "left" else cell.text.plain for cell in row.cells]
    while header and not header[-1]:
        header.pop()
    width = len(header)
    numeric = numeric_columns(rows[top + 1 : top + 7])
    if width < 4 or heads_numbers(row, numeric) is False:
        return _alike_halves(rows[top:])
    again = [at for at in range(1, width) if header[at] and header[at] == header[0]]
    if again and all(b - a >= 2 for a, b in pairwise([0, *again, width])):
        return again
    for size in range(2, width // 2 + 1):
        starts = range(size, width, size)
        if width % size or not all(header[at + 1 : at + size] == header[1:size] for at in starts):
            continue
        # One shared label is weak evidence: each side must then start with names.
        if all(header[1:size]) and (size > 2 or not set(numeric) & {0, *starts}):
            return list(starts)
    return [] if numeric or row.header else _alike_halves(rows[top:])


def _alike_halves(rows: Sequence[Row]) -> list[int]:
    """Without a header, halves show in a numbering that goes on, or in names that come back."""
    width = len(rows[0].cells)
    columns = [
        [cell.text for cell in c if cell.blocks] for c in zip(*(r.cells for r in rows), strict=True)
    ]
    kinds = [_kind(column[:SAMPLE]) for column in columns]
    for size in range(2, width // 2 + 1):
        if kinds != kinds[:size] * (width // size) or kinds[0] in kinds[1:size]:
            continue
        firsts = [text.plain for column in columns[::size] for text in column]
        across = [text for row in rows for text in plain_cells(row)[::size] if text]
        named = kinds[0] != "number" and len(set(firsts)) == len(firsts) and len(rows) > 2
        if rolls_follow(firsts) or rolls_follow(across) or (named and not rows[0].header):
            return list(range(size, width, size))
    return []


def _kind(column: list[Rich]) -> str:
    if 2 * sum(is_numeric(text.plain) for text in column) > len(column):
        return "number"
    return "bold" if all(text.is_all(BOLD) for text in column) else "words"
