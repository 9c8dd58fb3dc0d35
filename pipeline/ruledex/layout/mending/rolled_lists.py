"""A numbered list whose numbers are rolls, such as `2.`, `7.`, `12.`, is a roll table."""

import re
from itertools import groupby, pairwise

from ruledex.document import grid
from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Block, Cell, Document, Heading, Paragraph, Row, Table
from ruledex.layout.mending.walk import Report
from ruledex.text.phrases import DIE

_MARKER = re.compile(r"([0-9]{1,3})[.)]")
_DIE_IN_TITLE = re.compile(rf"\b{DIE.pattern}(?!\w)")
# The lowest and highest results of 2d6, 3d6, 2d10 and d66: no one else counts from 2 to 12.
_SPANS_OF_DICE = frozenset([(2, 12), (3, 18), (2, 20), (11, 66)])
_FEWEST_WITHOUT_A_DIE = 3
_LONGEST_TITLE = 140


def find_rolled_lists(document: Document, report: Report) -> Document:
    """A list's numbers are dropped as mere order, so those that skip become a table's column."""
    done: list[Block] = []
    for is_listed, run in groupby(document.blocks, _is_in_list):
        blocks = list(run)
        lines = [block for block in blocks if isinstance(block, Paragraph)]
        table = _roll_table(lines, done[-1] if done else None) if is_listed else None
        if table:
            report(table.position, "the numbers of the list are rolls")
        done += [table] if table else blocks
    return document._replace(blocks=tuple(done))


def _is_in_list(block: Block) -> bool:
    return isinstance(block, Paragraph) and (block.depth > 0 or _number(block) is not None)


def _number(line: Paragraph) -> int | None:
    found = _MARKER.fullmatch(line.marker) if line.depth <= 1 else None
    return int(found[1]) if found else None


def _roll_table(lines: list[Paragraph], above: Block | None) -> Table | None:
    numbers = [number for number in map(_number, lines) if number is not None]
    title = above.text.plain if isinstance(above, Heading | Paragraph) else ""
    die = _DIE_IN_TITLE.search(title) if len(title) <= _LONGEST_TITLE else None
    if _number(lines[0]) is None or not _are_rolls(numbers, die is not None):
        return None
    items: list[list[Paragraph]] = []
    for line in lines:
        if _number(line) is None:
            items[-1].append(line._replace(depth=max(line.depth - 1, bool(line.marker))))
        else:
            items.append([line])
    rows = list(map(_row, items))
    if die:
        label = Paragraph(Rich(die[0].strip()), lines[0].position)
        rows.insert(0, Row((Cell((label,)), BLANK), lines[0].position, header=True))
    return grid.table(rows)


def _are_rolls(numbers: list[int], has_die: bool) -> bool:
    """One skipped number in a plain list is a slip of the pen."""
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if not steps or min(steps) < 1:
        return False
    skips = sum(step > 1 for step in steps)
    if has_die:
        return skips > 0 or numbers[0] > 1
    is_span = (numbers[0], numbers[-1]) in _SPANS_OF_DICE
    return len(numbers) >= _FEWEST_WITHOUT_A_DIE and (skips * 2 > len(steps) or is_span)


def _row(item: list[Paragraph]) -> Row:
    first, *rest = item
    roll = Paragraph(Rich(first.marker[:-1]), first.position)
    result = first._replace(marker="", depth=0, tight=False)
    position = first.position.through(item[-1].position)
    return Row((Cell((roll,)), Cell((result, *rest))), position)
