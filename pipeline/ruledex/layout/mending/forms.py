"""Make a card of each table in a series of forms: one rule a table, all with the same labels."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from ruledex.document.rich import BOLD, Rich, Run, join
from ruledex.document.tree import Block, Card, Cell, Document, Paragraph, Row, Table
from ruledex.layout.measures import LONE_TITLE, MOST, SEVERAL
from ruledex.layout.mending.rows import plain_cells
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.phrases import is_numeric, is_title

_MOST_ROWS = 30
_LABEL_WORDS = 4


def unpack_forms(document: Document, report: Report) -> Document:
    """A form opens on its rule's name, and has its labels in several rows, not just a header."""
    tables = (block for block in document.blocks if isinstance(block, Table))
    named = {
        id(table): [(half, _words(half)) for half in halves]
        for table in tables
        if (halves := _halves(table)) and all(map(_opens_on_name, halves))
    }
    counts = Counter(word for halves in named.values() for _, words in halves for word in words)

    def labels(words: set[str]) -> set[str]:
        most = max((counts[word] for word in words), default=0)
        return {word for word in words if counts[word] >= max(SEVERAL, MOST * most)}

    def rewrite(table: Table) -> list[Block]:
        forms = [(half, labels(words)) for half, words in named.get(id(table), ())]
        if not forms or not all(_is_form(*form) for form in forms):
            return [table]
        report(table.position, "the table is a rule's form")
        return [Card(tuple(_lines(list(form.rows), own)), form.position) for form, own in forms]

    return rewrite_tables(document, rewrite)


def _halves(table: Table) -> list[Table]:
    """A small table, cut at its empty columns: forms may be set side by side."""
    if len(table.rows) > _MOST_ROWS:
        return []
    columns = enumerate(zip(*(row.cells for row in table.rows), strict=True))
    groups = groupby(columns, lambda column: any(cell.blocks for cell in column[1]))
    spans = [[at for at, _ in group] for is_filled, group in groups if is_filled]
    return [
        table._replace(rows=tuple(r._replace(cells=r.cells[s[0] : s[-1] + 1]) for r in table.rows))
        for s in spans
    ]


def _own(row: Row) -> list[Cell]:
    """A row's cells, less those that span from a neighbour or only repeat its words."""
    return [row.cells[at] for at in _starts(row)]


def _starts(row: Row) -> list[int]:
    words = plain_cells(row)
    repeats = (
        a == b and len(a) > 2 and any(map(str.isalpha, a)) for a, b in pairwise(["", *words])
    )
    return [at for at, repeat in enumerate(repeats) if not (repeat or row.cells[at].span)]


def _word(cell: Cell) -> str:
    return cell.text.plain.rstrip(" :")


def _words(table: Table) -> set[str]:
    """The cells that could be labels."""
    rows = (row for row in table.rows if any(len(cell.blocks) == 1 for cell in row.cells))
    found = {_word(cell) for row in rows for cell in _own(row) if len(cell.blocks) == 1}
    return {w for w in found if w[:1].isupper() and is_title(w, _LABEL_WORDS) and not is_numeric(w)}


def _opens_on_name(table: Table) -> bool:
    """Whether the first row holds a name and at most one other cell."""
    first = [cell for cell in _own(table.rows[0]) if cell.blocks]
    if len(table.rows[0].cells) < 2:
        return False
    if table.title or not 0 < len(first) <= 2 or not isinstance(first[0].blocks[0], Paragraph):
        return False
    name = first[0].blocks[0].text.plain
    return is_title(name, LONE_TITLE) and not is_numeric(name)


def _is_form(table: Table, labels: set[str]) -> bool:
    """Whether a table that opens on a name has its labels in several rows."""
    if len(labels) < 2:
        return False
    name = next(cell for cell in _own(table.rows[0]) if cell.blocks)
    if _word(name) in labels:
        return False
    rows = [[_word(cell) for cell in _own(row) if cell.blocks] for row in table.rows[1:]]
    rows = [words for words in rows if len(words) > 1 or labels.issuperset(words)]
    across = [words for words in rows if words and labels.issuperset(words)]
    beside = [
        words for words in rows if 1 < len(words) <= 2 * SEVERAL and labels.issuperset(words[::2])
    ]
    # Rows under one header are a list, even where several lists have rows of the same names.
    is_list = len(across) == 1 and rows[0] == across[0] and len(rows) > SEVERAL
    return not is_list and 2 * len(across) + len(beside) >= max(2, MOST * len(rows))


def _lines(rows: list[Row], labels: set[str]) -> Iterator[Block]:
    while rows:
        row = rows.pop(0)
        filled = [cell for cell in _own(row) if cell.blocks]
        is_across = all(_word(cell) in labels for cell in filled)
        if filled and is_across and rows and not _is_beside(row, rows[0], labels):
            yield from _across(row, rows.pop(0))
            continue
        cells = _own(row)
        while cells:
            cell = cells.pop(0)
            if _word(cell) in labels and cells:
                yield from _labelled(cell, cells.pop(0).blocks)
            else:
                yield from cell.blocks


def _is_beside(row: Row, below: Row, labels: set[str]) -> bool:
    """`Type | Sort` over `Portée | 9 m`: a value that most forms share is no label."""
    words = [_word(cell) for cell in _own(below)]
    return len(_own(row)) == len(words) == 2 and words[0] in labels


def _across(labels: Row, values: Row) -> Iterator[Block]:
    """Each label with the cells under it."""
    starts = [at for at in _starts(labels) if labels.cells[at].blocks]
    for start, end, first in zip(starts, [*starts[1:], None], [0, *starts[1:]], strict=True):
        under = [cell for cell in values.cells[first:end] if not cell.span]
        yield from _labelled(labels.cells[start], tuple(b for cell in under for b in cell.blocks))


def _labelled(label: Cell, value: tuple[Block, ...]) -> Iterator[Block]:
    """`**Label :** value`, or the label over the list of its several lines."""
    text = f"{_word(label)} :"
    line = Paragraph(Rich(text, (Run(0, len(text), BOLD),)), label.blocks[0].position)
    if not value:
        yield line._replace(text=join([line.text, Rich("-")]))
    elif len(value) == 1 and isinstance(value[0], Paragraph):
        yield line._replace(text=join([line.text, value[0].text]))
    else:
        yield line
        yield from (
            b._replace(marker="-", depth=1) if isinstance(b, Paragraph) else b for b in value
        )
