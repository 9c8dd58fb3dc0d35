"""Recover the tables that are typed another way: as lines, across the page, or with spare tabs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ruledex.document import grid
from ruledex.document.rich import Rich, join
from ruledex.document.tree import BLANK, Block, Cell, Document, Heading, Paragraph, Row, Table
from ruledex.layout.mending.rows import SAMPLE, filled, looks_like_header, plain_cells
from ruledex.layout.mending.walk import Report, rewrite_tables
from ruledex.text.phrases import DIE, is_title

_ROLL = re.compile(r"((\d{1,3})(?: ?(?:-|à|to) ?(\d{1,3})|\+)?)(?: ?:|[.)]| [-—]|(?= [A-ZÀ-Ý])) ")
_LEADER = re.compile(r" ?(?:\. ?){4,200}+")
_DIE_IN_TITLE = re.compile(rf"\b{DIE.pattern}(?!\w)")
_LONGEST_VALUE = 30

Pair = tuple[Rich, Rich]


def find_tables(document: Document, report: Report) -> Document:
    """Roll tables typed one result a line, and price lists with dot leaders."""
    done: list[Block] = []
    for split, run in groupby(document.blocks, _way_to_split):
        blocks = list(run)
        lines = [block for block in blocks if isinstance(block, Paragraph)] if split else []
        table = None
        if len(lines) > 1:
            table = _roll_table(lines, done[-1:]) if split == "roll" else _price_list(lines)
        if table:
            report(table.position, f"{len(lines)} lines are a table")
        done += [table] if table else blocks
    return document._replace(blocks=tuple(done))


def _way_to_split(block: Block) -> str | None:
    if not isinstance(block, Paragraph):
        return None
    text = block.text.plain
    if block.marker[:1].isdigit() or (text[:1].isdigit() and _ROLL.match(text)):
        return "roll"
    return "leader" if "...." in text or ". . . ." in text else None


def _roll_table(lines: list[Paragraph], above: list[Block]) -> Table | None:
    """Rolls that follow on under a title. Single numbers are a plain list unless it names a die."""
    title = above[0].text.plain if above and isinstance(above[0], Heading | Paragraph) else ""
    pairs = [_split_roll(line) for line in lines]
    bounds = [[int(n) or 100 for n in re.findall(r"\d+", roll.plain)] for roll, _ in pairs]
    # A d66 goes from 16 to 21.
    follows = all(
        b[0] - a[-1] == 1 or (a[-1] % 10, b[0] - a[-1]) == (6, 5) for a, b in pairwise(bounds)
    )
    die = _DIE_IN_TITLE.search(title[:140])
    if not (follows and is_title(title.rstrip(" :"))) or not (die or any(b[1:] for b in bounds)):
        return None
    rows = _rows(lines, pairs)
    if die:
        label = Paragraph(Rich(die[0].strip()), above[0].position)
        rows.insert(0, Row((Cell((label,)), BLANK), lines[0].position, header=True))
    return grid.table(rows)


def _split_roll(line: Paragraph) -> Pair:
    found = None if line.marker[:1].isdigit() else _ROLL.match(line.text.plain)
    if found:
        return line.text.cut(0, found.end(1)), line.text.cut(found.end())
    return Rich(line.marker.rstrip(".)")), line.text


def _price_list(lines: list[Paragraph]) -> Table | None:
    leaders = [(line.text, _LEADER.search(line.text.plain)) for line in lines]
    pairs = [
        (text.cut(0, found.start()), text.cut(found.end())) for text, found in leaders if found
    ]
    values = [value.plain for name, value in pairs if name]
    if len(values) < len(lines) or not all(0 < len(value) <= _LONGEST_VALUE for value in values):
        return None
    # Page numbers only rise: that is a table of contents.
    pages = [int(value) for value in values if value.isdecimal()]
    is_contents = len(pages) == len(values) and pages == sorted(pages)
    return None if is_contents else grid.table(_rows(lines, pairs))


def _rows(lines: list[Paragraph], pairs: list[Pair]) -> list[Row]:
    return [
        Row(tuple(Cell((Paragraph(text, line.position),)) for text in pair), line.position)
        for line, pair in zip(lines, pairs, strict=True)
    ]


def straighten_tables(document: Document, report: Report) -> Document:
    """Drop the tabs that only line cells up, and stand up a roll table laid across."""

    def straighten(table: Table) -> Iterator[Block]:
        if lines := _labelled_lines(table):
            report(table.position, "a tab after each colon makes no table")
            yield from lines
            return
        if rows := _without_spare_cells(table.rows):
            report(table.position, "tabs that only line up the cells removed")
            table = table._replace(rows=rows)
        if _is_laid_across(table.rows):
            report(table.position, "a roll table laid across stood up")
            columns = zip(*(row.cells for row in table.rows), strict=True)
            upright = (
                Row(cells, table.position._replace(cell=None), at == 0)
                for at, cells in enumerate(columns)
            )
            table = table._replace(rows=tuple(upright))
        yield table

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


def _is_laid_across(rows: Sequence[Row]) -> bool:
    if len(rows) != 2 or len(rows[0].cells) < 4:
        return False
    die, *rolls = plain_cells(rows[0])
    return bool(DIE.fullmatch(die)) and all(_ROLL.fullmatch(f"{roll}: ") for roll in rolls)
