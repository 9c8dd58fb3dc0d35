"""What the rows of a table look like, for the repairs that cut and join tables."""

from collections.abc import Sequence
from typing import NamedTuple

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.tree import Cell, Paragraph, Row, Table, texts
from ruledex.text.labels import split_label
from ruledex.text.phrases import (
    DIE,
    ends_sentence,
    is_blank,
    is_listed,
    is_numeric,
    is_title,
    runs_on,
    word_count,
)

# How many rows are enough to tell what a column holds.
SAMPLE = 12
LABEL_LISTS = ("name_columns", "field_labels", "text_columns", "roll_columns")
_ROWS_COMPARED = 5
_STYLES = (("bold", BOLD), ("italic", ITALIC))


class Typed(NamedTuple):
    """The blocks from `start` up to `end`, and the table that they make, if any."""

    start: int
    end: int
    table: Table | None


def row_of(lines: Sequence[Paragraph]) -> Row:
    """A row with one line in each cell."""
    cells = tuple(Cell((line,)) for line in lines)
    return Row(cells, lines[0].position.through(lines[-1].position))


def is_unfinished(text: str) -> bool:
    """Whether a cell's text stops in the middle of a sentence."""
    return runs_on(text) or (word_count(text) >= 4 and not ends_sentence(text))


def filled(row: Row) -> list[Cell]:
    """The cells that hold something of their own."""
    return [cell for cell in row.cells if cell.blocks and not cell.span]


def has_long_cell(row: Row) -> bool:
    """Whether a cell holds more than one paragraph. Few do, and many repairs need no other."""
    for blocks, _ in row.cells:
        if blocks and (len(blocks) > 1 or type(blocks[0]) is not Paragraph):
            return True
    return False


def plain_cells(row: Row) -> list[str]:
    return [
        blocks[0].text.plain
        if len(blocks) == 1 and type(blocks[0]) is Paragraph
        else " ".join([text.plain for text in texts(blocks)])
        if blocks
        else ""
        for blocks, _ in row.cells
    ]


def lone_cell(row: Row) -> Cell | None:
    """The row's only content, where the table has room for more."""
    if len(row.cells) < 2 or (
        row.cells[0].blocks and row.cells[1].blocks and not row.cells[1].span
    ):
        return None
    cells = [cell for cell in row.cells if cell.blocks and cell.span != "left"]
    return cells[0] if len(cells) == 1 else None


def is_title_row(row: Row) -> bool:
    cell = lone_cell(row)
    if cell is None or cell.span or is_numeric(cell.text.plain):
        return False
    label = split_label(cell.text)
    return is_title(cell.text.plain, 12) and not (label and label.sure)


def is_set_off(row: Row, others: Sequence[Row]) -> bool:
    """Whether the whole row is bold, italic, coloured or shaded, as the others are not."""
    own = _traits(row)
    rest = (
        [_traits(other) for other in others[:_ROWS_COMPARED] if lone_cell(other) is None]
        if own
        else []
    )
    if "bold" in own and not all("bold" in traits for traits in rest[:3]):
        return True
    # The first of alternate shaded rows is no header; a row of numbers seldom is.
    worded = not any(text.isdecimal() for text in plain_cells(row))
    return worded and len(rest) > 1 and bool(own.difference(*rest))


def _traits(row: Row) -> set[str]:
    """What all the cells of a row share in the way they are set."""
    shared: set[str] | None = None
    for cell in filled(row):
        text, first = cell.text, cell.blocks[0]
        traits = {name for name, style in _STYLES if text.runs and text.is_all(style)}
        if isinstance(first, Paragraph) and first.look.fill:
            traits.add(f"on {first.look.fill}")
        if len(text.faces) == 1 and text.faces[0].face.colour:
            traits.add(text.faces[0].face.colour)
        shared = traits if shared is None else shared & traits
        if not shared:
            break
    return shared or set()


def first_full_row(rows: Sequence[Row]) -> int:
    """The index of the header, or else of the first data: titles and remarks come before it."""
    if rows and all(cell.blocks and not cell.span for cell in rows[0].cells):
        return 0
    counts = [len(filled(row)) for row in rows[:SAMPLE]]
    fullest = max(counts, default=0)
    if fullest < 2:
        return 0
    for index, count in enumerate(counts):
        if count == fullest or _labels_numbers(rows, index):
            return index
        if not _is_preamble(rows[index]) and not _is_over_header(rows, index):
            return index
    return 0


def _is_over_header(rows: Sequence[Row], index: int) -> bool:
    """A title and a date, or words over groups of columns, above a fuller row of labels."""
    row, below = rows[index], rows[index + 1 : index + 5]
    if row.header or any(cell.span for cell in row.cells) or len(below) < 2:
        return False
    is_fuller = len(filled(below[0])) > len(filled(row))
    return is_fuller and bool(heads_numbers(below[0], numeric_columns(below[1:])))


def _labels_numbers(rows: Sequence[Row], index: int) -> bool:
    """One label over a column of numbers, with data right under it, is the whole header."""
    cells, below = rows[index].cells, rows[index + 1 : index + 4]
    if cells[0].blocks or not below or len(filled(rows[index])) != 1:
        return False
    numeric = numeric_columns(below)
    return any(cells[at].blocks for at in numeric) and heads_numbers(below[0], numeric) is False


def _is_preamble(row: Row) -> bool:
    cells = filled(row)
    if len(cells) == 1:
        if row.header and DIE.fullmatch(cells[0].text.plain):
            return False
        # One label after an empty corner is a header, or a tier of one.
        return bool(row.cells[0].blocks) or (len(row.cells) > 2 and not row.header)
    return all(_is_remark(cell) for cell in cells)


def _is_remark(cell: Cell) -> bool:
    label = split_label(cell.text)
    return bool(label and label.sure) or word_count(cell.text.plain) > 8


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    """The columns in which nearly every value is a number."""
    table = [cells for cells in map(plain_cells, rows[:SAMPLE]) if _has_several(cells)]
    found = []
    for index, column in enumerate(zip(*table, strict=False)):
        numbers = sum(map(is_numeric, column))
        if numbers and numbers >= 0.75 * (len(column) - sum(map(is_blank, column))):
            found.append(index)
    return found


def _has_several(cells: list[str]) -> bool:
    """Whether it is more than a title, which may span the whole row."""
    return len(cells) - cells.count("") > 1 and (len(cells) < 3 or len(set(cells)) > 1)


def heads_numbers(row: Row, numeric: Sequence[int]) -> bool | None:
    """Whether the row has words above the columns of numbers; None where nothing tells."""
    cells = plain_cells(row)
    tops = [(at, cells[at]) for at in numeric if at < len(cells) and not is_blank(cells[at])]
    if not tops:
        return None
    if any(at == 0 and DIE.match(top) for at, top in tops):
        return True
    return sum(not is_numeric(top) and not top[0].isdigit() for _, top in tops) * 2 >= len(tops)


def has_numbers(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row has a number, or a dash, in each of the others' columns of numbers."""
    cells = plain_cells(row)
    tops = [cells[at] for at in numeric_columns(others) if at < len(cells)]
    return any(map(is_numeric, tops)) and all(is_numeric(top) or is_blank(top) for top in tops)


def looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row that the format does not mark labels the rows below it."""
    if not below:
        return False
    if is_set_off(row, below):
        return True
    numeric = numeric_columns(below)
    verdict = heads_numbers(row, numeric)
    if verdict is not None:
        return verdict or (not row.cells[0].blocks and bool(below[0].cells[0].blocks))
    if _is_like_data(row, below):
        return False
    labels = [cell.text.plain for cell in filled(row)]
    short = all(word_count(label) <= 5 and not ends_sentence(label) for label in labels)
    abbreviated = all(word_count(label) <= 2 for label in labels)
    return (short or abbreviated) and not labels[0].endswith(":")


def _is_like_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether only its name is bold, as below, or one of its values comes back in its column."""
    cells = plain_cells(row)
    if any(is_listed(text, key) for text in cells for key in LABEL_LISTS):
        return False
    bold = {tuple(cell.text.is_all(BOLD) for cell in other.cells) for other in (row, *below[:3])}
    if len(bold) == 1 and len(set(bold.pop())) > 1:
        return True
    others = [plain_cells(other) for other in below]
    return any(
        text == other[at] and not is_blank(text)
        for other in others
        for at, text in enumerate(cells[: len(other)])
    )


def with_rows(table: Table, rows: Sequence[Row]) -> Table:
    """The table with other rows, one at least, and without the columns that they leave empty."""
    width = len(rows[0].cells)
    first = rows[0].cells
    used = [
        at
        for at in range(width)
        if _is_own(first[at]) or any(_is_own(row.cells[at]) for row in rows)
    ]
    if len(used) < width:
        rows = [row._replace(cells=tuple(row.cells[at] for at in used)) for row in rows]
    return table._replace(rows=tuple(rows), position=rows[0].position.through(rows[-1].position))


def _is_own(cell: Cell) -> bool:
    return bool(cell.blocks) and cell.span != "left"
