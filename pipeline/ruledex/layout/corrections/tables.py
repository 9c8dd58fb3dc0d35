"""What corrections do to tables: make one, head one, choose its names, or take it apart."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Block, Cell, Heading, Paragraph, Row, Table
from ruledex.layout.corrections.model import Place
from ruledex.layout.corrections.places import boundary
from ruledex.layout.measures import LONE_TITLE, MOST
from ruledex.layout.mending.rows import filled, has_long_cell, lone_cell, with_rows
from ruledex.text.phrases import ends_sentence, is_numeric, word_count

_SEPARATOR = re.compile(r" [|;/•·] |; | {2,}")
_WORD = re.compile(r"\S+")
_FIGURE = re.compile(r"[+-]?[dD]?\d|[-—]$")
_UNIT = 5  # letters


def make_table(lines: Sequence[Paragraph | Heading]) -> Table:
    """A table of one row a line. A first line without a figure, over some, is its header."""
    rows = [_cells(line.text) for line in lines]
    has_header = not any(map(str.isdigit, lines[0].text.plain)) and len(lines) > 1
    if has_header and (fitted := _under_labels([line.text for line in lines])):
        rows = fitted
    width = Counter(map(len, rows[has_header:])).most_common(1)[0][0]
    if has_header and len(rows[0]) != width:
        text = lines[0].text
        starts = [m.start() for m in _WORD.finditer(text.plain)]
        capitals = [at for at in starts if not text.plain[at].islower()]
        rows[0] = _cut(text, capitals if len(capitals) == width else starts)
    done = []
    for at, (line, texts) in enumerate(zip(lines, rows, strict=True)):
        cells = [Cell((Paragraph(text, line.position),)) for text in texts]
        last = Cell(tuple(block for cell in cells[width - 1 :] for block in cell.blocks))
        cells = [*cells[: width - 1], *[BLANK] * (width - 1 - len(cells)), last]
        done.append(Row(tuple(cells), line.position, has_header and not at))
    return Table(tuple(done), lines[0].position.through(lines[-1].position))


def _under_labels(lines: list[Rich]) -> list[list[Rich]] | None:
    """Each line in as many cells as the first has capitalised labels, if all part so clearly."""
    labels = [m.start() for m in _WORD.finditer(lines[0].plain) if not m[0][0].islower()]
    if len(labels) < 2 or labels[0] or any(_SEPARATOR.search(line.plain) for line in lines):
        return None
    rows = [_cut(lines[0], labels)]
    for line in lines[1:]:
        edges = sorted(_edges(line), key=lambda edge: -edge[0])[: len(labels) - 1]
        if len(edges) < len(labels) - 1:
            return None
        rows.append(_cut(line, sorted([0, *(at for _, at in edges)])))
    return rows


def _edges(text: Rich) -> Iterator[tuple[int, int]]:
    """How likely a cell is to start, and where: at a figure, at an emphasis, after a figure."""
    emphases = {run.start for run in text.runs}
    for before, word in pairwise(_WORD.finditer(text.plain)):
        if before[0] in ("x", "×") or word[0] in ("x", "×") or before[0].endswith(","):
            continue
        if _FIGURE.match(word[0]):
            yield 3, word.start()
        elif word.start() in emphases:
            yield 2, word.start()
        elif _FIGURE.match(before[0]) and not (word[0].islower() and len(word[0]) < _UNIT):
            # A modifier, or a figure before lower case, is likely to go on: `+1 Dé`, `2 livres`.
            yield int(before[0][0] not in "+-" and not word[0].islower()), word.start()


def _cells(text: Rich) -> list[Rich]:
    """A line cut at its separators or else around each figure: `Dague 1d4 2 po` in three."""
    if signs := list(_SEPARATOR.finditer(text.plain)):
        starts, ends = [0, *(m.end() for m in signs)], [*(m.start() for m in signs), None]
        return [text.cut(start, end) for start, end in zip(starts, ends, strict=True)]
    edges, was_figure = [0], False
    for found in _WORD.finditer(text.plain):
        word = found[0]
        is_figure = is_numeric(word) or word in "-—"
        if was_figure and not is_figure and word.islower() and len(word) < _UNIT:
            continue
        if found.start() and (is_figure or was_figure):
            edges.append(found.start())
        was_figure = is_figure
    return _cut(text, edges)


def _cut(text: Rich, starts: list[int]) -> list[Rich]:
    return [text.cut(a, b) for a, b in zip(starts, [*starts[1:], None], strict=True)]


def with_header(table: Table, at: int) -> list[Table]:
    """The table headed by its row `at`. The rows above are a table of their own."""
    rows = [row._replace(header=not index) for index, row in enumerate(table.rows[at:])]
    below = with_rows(table, rows)
    return [with_rows(table, list(table.rows[:at])), below._replace(title=None)] if at else [below]


def starts_row(place: Place) -> bool:
    """Whether a name lies under another in its cell, where two rows of a list were read as one."""
    assert place.table
    rows = place.table.rows
    blocks = rows[place.row].cells[place.column].blocks
    are_names = all(
        isinstance(block, Paragraph)
        and word_count(block.text.plain) <= LONE_TITLE
        and not ends_sentence(block.text.plain)
        for block in blocks
    )
    plain = sum(len(filled(row)) > 1 and not has_long_cell(row) for row in rows)
    is_below = not place.start and any(block is place.block for block in blocks[1:])
    return is_below and are_names and plain >= MOST * len(rows)


def with_row_split(place: Place) -> Table:
    """A row starts at this name. It takes what is level with it, or the nameless row below."""
    assert place.table
    rows = list(place.table.rows)
    row, below = rows[place.row], rows[place.row + 1 : place.row + 2]
    names = row.cells[place.column].blocks
    rank = next(at for at, block in enumerate(names) if block is place.block)

    def kept(cell: Cell) -> int:
        """How many of a cell's paragraphs are above the name."""
        boxes = [block.position.boxes[:1] for block in (place.block, *cell.blocks)]
        if all(boxes):
            name, *others = (own[0] for own in boxes)
            return sum((b.page, (b.top + b.bottom) / 2) < (name.page, name.top) for b in others)
        return rank if len(cell.blocks) == len(names) else len(cell.blocks)

    upper = [cell._replace(blocks=cell.blocks[: kept(cell)]) for cell in row.cells]
    lower = [cell._replace(blocks=cell.blocks[kept(cell) :]) for cell in row.cells]
    new = Row(tuple(lower), row.position)
    if below and ((under := below[0].cells[place.column]).span == "up" or not under.blocks):
        pairs = zip(lower, rows.pop(place.row + 1).cells, strict=True)
        cells = (a if b.span == "up" else b._replace(blocks=a.blocks + b.blocks) for a, b in pairs)
        new = Row(tuple(cells), below[0].position)
    rows[place.row : place.row + 1] = [row._replace(cells=tuple(upper)), new]
    return place.table._replace(rows=tuple(rows))


def is_frame(place: Place) -> bool:
    """Whether a name lies where no row's name can: its table only lays text out."""
    assert place.table
    rows = place.table.rows
    cell = rows[place.row].cells[place.column]
    is_inside = cell.blocks[0] is not place.block or place.start > 0
    return is_inside or len(rows) < 2 or lone_cell(rows[place.row]) is not None


def taken_apart(table: Table) -> Iterator[Block]:
    """The text of a table's cells. Labels over a row of figures stay a small table."""
    if table.title:
        yield Paragraph(table.title, table.position)
    rows = list(table.rows)
    while rows:
        row = rows.pop(0)
        if rows and _is_figures(rows[0]) and not _is_figures(row) and not lone_cell(row):
            yield with_rows(table, [row._replace(header=True), rows.pop(0)])._replace(title=None)
        else:
            yield from (block for cell in row.cells if not cell.span for block in cell.blocks)


def _is_figures(row: Row) -> bool:
    filled = [cell.text.plain for cell in row.cells if cell.blocks and not cell.span]
    return len(row.cells) > 2 and sum(map(is_numeric, filled)) * 2 > len(filled) > 0


def named_by(table: Table, example: Place) -> list[tuple[Table, int | None]]:
    """The table, or the tables that it holds, each with the column of its names if one is set."""
    column, first = example.column, table.rows[0]
    if example.row == 0 and first.header and column:
        return [(_turned(table), 0)]
    if example.row == 0 and first.header:
        table = with_rows(table, [first._replace(header=False), *table.rows[1:]])
    if example.end < len(example.block.text.plain.partition(" (")[0].rstrip(" :.")):
        return [(_with_names_apart(table, example), column)]
    labels = [cell.text.plain for cell in first.cells]
    is_twin = labels[column] in labels[:column] if first.header else _repeats(table, column)
    if column and is_twin:
        start = column - labels.index(labels[column]) if first.header else column
        return [(_columns(table, 0, start), None), (_columns(table, start, None), column - start)]
    return [(table, column)]


def _repeats(table: Table, column: int) -> bool:
    """Whether the columns from this one on are of the same kinds as the first ones."""
    kinds = [is_numeric(cell.text.plain) for cell in table.rows[len(table.rows) // 2].cells]
    return column > 0 and kinds[:column] == kinds[column : 2 * column]


def _columns(table: Table, start: int, end: int | None) -> Table:
    rows = [row._replace(cells=row.cells[start:end]) for row in table.rows]
    return with_rows(table, [row for row in rows if any(cell.blocks for cell in row.cells)])


def _turned(table: Table) -> Table:
    columns = zip(*(row.cells for row in table.rows), strict=True)
    rows = [
        Row(
            tuple(Cell(cell.blocks) for cell in cells), table.position._replace(cell=at + 1), not at
        )
        for at, cells in enumerate(columns)
    ]
    return table._replace(rows=tuple(rows))


def _with_names_apart(table: Table, example: Place) -> Table:
    """The example's column cut in two: the names, and what follows each in its cell."""
    name_end, at = boundary(example), example.column

    def runs_over(row: Row) -> bool:
        return any(cell.span == "left" for cell in row.cells[at + 1 : at + 2])

    # A name that runs into the next column gives that column its value back.
    is_overrun = runs_over(table.rows[example.row])

    def split(row: Row) -> Row:
        if is_overrun and (row.header or lone_cell(row) or not runs_over(row)):
            return row
        cell = row.cells[at]
        halves = (cell, BLANK)
        if cell.blocks and isinstance(line := cell.blocks[0], Paragraph) and not row.header:
            end = example.end if line is example.block else name_end(line.text) if name_end else 0
            name, rest = split_line(line.text, end or len(line.text.plain))
            others = (line._replace(text=rest),) if rest else ()
            halves = (Cell((line._replace(text=name),)), Cell(others + cell.blocks[1:]))
        return row._replace(cells=(*row.cells[:at], *halves, *row.cells[at + 1 + is_overrun :]))

    return table._replace(rows=tuple(map(split, table.rows)))


def split_line(text: Rich, end: int) -> tuple[Rich, Rich]:
    """A name, and what follows the sign that ends it."""
    sign = re.compile(r" ?(?:[:.,;=—]|->|-(?!\d))?").match(text.plain, end)
    return text.cut(0, end), text.cut(sign.end() if sign else end)
