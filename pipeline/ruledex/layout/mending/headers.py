"""Give each table one header row, and lift out the title and remarks printed above it."""

import re
from collections.abc import Iterator, Sequence

from ruledex.core.diagnostics import Diagnostic, doubt
from ruledex.core.words import shorten
from ruledex.document.rich import BOLD, Rich, join
from ruledex.document.tree import (
    BLANK,
    Block,
    Cell,
    Document,
    Group,
    Heading,
    Paragraph,
    Row,
    Table,
)
from ruledex.layout.mending.rolls import bounds, die_header, die_in, highest, rolls_follow
from ruledex.layout.mending.rows import (
    LABEL_LISTS,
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
from ruledex.layout.mending.walk import Blocks, Report, rewrite_tables
from ruledex.text.phrases import is_listed, is_title, word_count

_CAPITALS = re.compile(r"(?:[^\Wa-zà-ÿœ\d_][^\sa-zà-ÿœ]{1,30} ){1,8}")
_LONGEST_LABEL = 8  # words


def find_headers(document: Document, report: Report) -> Document:
    found: list[Diagnostic] = []
    dice = _dice_in_titles(document.blocks)

    def rewrite(table: Table) -> Iterator[Block]:
        return _with_header(table, dice.get(id(table), ""), report, found)

    document = rewrite_tables(document, rewrite)
    return document._replace(diagnostics=(*document.diagnostics, *found))


def _dice_in_titles(blocks: Blocks) -> dict[int, str]:
    """For each table, by identity, the die named in the lines just above it: `Bibelots (d6)`."""
    dice: dict[int, str] = {}
    above: list[Block] = []
    for block in blocks:
        if isinstance(block, Table):
            lines = [line.text.plain for line in above if isinstance(line, Heading | Paragraph)]
            dice[id(block)] = next(filter(None, map(die_in, reversed(lines))), "")
        else:
            above = [block] if isinstance(block, Heading) else [*above[-1:], block]
    return dice


def _with_die(rows: list[Row], die: str, report: Report) -> list[Row]:
    """Rolls without a label get the die of the title, if it can give them."""
    first = rows[0]
    if not die or len(first.cells) < 2 or (first.header and first.cells[0].blocks):
        return rows
    rolls = [row.cells[0].text.plain for row in rows[first.header :]]
    if not rolls_follow(rolls) or bounds(rolls[-1])[1] > highest(die):
        return rows
    report(first.position, f"the rolls are those of the title's {die}")
    header = die_header(die, first)
    if first.header:
        return [first._replace(cells=(header.cells[0], *first.cells[1:])), *rows[1:]]
    return [header, *rows]


def _header_doubt(rows: Sequence[Row]) -> Diagnostic | None:
    """A first row that was taken for labels only because it is short."""
    first, below = rows[0], rows[1 : SAMPLE + 1]
    labels = plain_cells(first)
    known = all(word_count(label) <= 2 for label in labels) or any(
        is_listed(label, key) for label in labels for key in LABEL_LISTS
    )
    if (
        known
        or len(filled(first)) < len(labels)
        or numeric_columns(below)
        or is_set_off(first, below)
    ):
        return None
    reason = (
        f"«{shorten(' | '.join(labels))}» was read as a header, but it is set like the other rows"
    )
    return doubt(first.position, reason, labels[0], "name")


def _with_header(
    table: Table, die: str, report: Report, found: list[Diagnostic]
) -> Iterator[Block]:
    top = first_full_row(table.rows)
    rows = _one_header(table.rows[top:], report)
    if len(rows) == 1 and table.rows[top].header and len(filled(rows[0])) > 1:
        labels = shorten(" | ".join(plain_cells(rows[0])))
        message = f"the table «{labels}» has a header but no row; kept as text"
        hint = "If its rows are a picture, or stand apart from it, type them under the header."
        found.append(Diagnostic("warning", "unplaced-text", message, hint, table.position))
    if rows[0].header and not table.rows[top].header:
        found += filter(None, [_header_doubt(rows)])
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
    rows = _with_die(rows, (title and die_in(title.plain)) or die, report)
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
    rolls = [row.cells[0].text.plain for row in rows[:3]]
    if rolls_follow(rolls) and bounds(rolls[0])[0] == 1 and not is_set_off(rows[0], rows[1:]):
        return 0  # Markdown marks a first row as a header whatever it holds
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
    if tiers and len(rows) > 2 and (corner or _labels_numbers(second, rows[2:])):
        return 2
    return int(first.header or looks_like_header(first, rows[1 : SAMPLE + 1]))


def _labels_numbers(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row opens on a label such as `Nom`, and has words over columns of numbers."""
    is_label = is_listed(row.cells[0].text.plain, "name_columns")
    return is_label and bool(heads_numbers(row, numeric_columns(below)))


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
