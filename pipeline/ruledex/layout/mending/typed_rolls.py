"""Recover a roll table from its lines: `3 Brume`, `3. Brume`, or `3` with `Brume` under it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ruledex.document import grid
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Cell, Heading, Paragraph, Row, Table
from ruledex.layout.mending.rolls import ROLL, bounds, die_header, die_in, rolls_follow
from ruledex.layout.mending.rows import Typed, is_unfinished, row_of
from ruledex.text.phrases import DIE, is_listed, is_title

_OPENING = re.compile(rf"({ROLL.pattern})(?: ?:|[.)]| [-—]|(?= [A-ZÀ-ÝŒ])) ")
# The lowest and highest results of 2d6, 3d6, 2d10 and d66: no one else counts from 2 to 12.
_SPANS_OF_DICE = frozenset([(2, 12), (3, 18), (2, 20), (11, 66)])
_MOST_LINES = 6  # in a header, or in a result whose lines are set apart
_LABEL_WORDS = 4


class _Item(NamedTuple):
    """A roll, the way it is typed, the index of its line, and the lines of its result."""

    roll: Paragraph
    form: Literal["marker", "opening", "alone"]
    at: int
    lines: list[Paragraph]


def roll_table(blocks: Sequence[Block], start: int) -> Typed | None:
    """The table whose first roll is at `start`, if that line opens on a roll."""
    first = _item(blocks[start], start)
    if first is None:
        return None
    labels, head = _header(blocks, start, first)
    is_priced = bool(labels) and is_listed(labels[0].text.plain, "cost_labels")
    items, end = _items(blocks, first, len(labels) - 1, is_priced)
    above = blocks[start - head - 1] if start > head else None
    title = above.text.plain if isinstance(above, Heading | Paragraph) else ""
    if len(items) < 2 or not (is_priced or _are_rolls(items, title, bool(labels))):
        return Typed(start, max(end - 1, start + 1), None)
    return Typed(start - head, end, _table(items, labels, die_in(title)))


def _item(block: Block, at: int) -> _Item | None:
    if not isinstance(block, Paragraph):
        return None
    text, result = block.text, block._replace(marker="", depth=0, tight=False)
    if block.marker[:-1].isdecimal() and block.depth <= 1:
        return _Item(Paragraph(Rich(block.marker[:-1]), block.position), "marker", at, [result])
    if not text.plain[:1].isdigit():
        return None
    if ROLL.fullmatch(text.plain):
        return _Item(result, "alone", at, [])
    if found := _OPENING.match(text.plain):
        roll = result._replace(text=text.cut(0, found.end(1)))
        return _Item(roll, "opening", at, [result._replace(text=text.cut(found.end()))])
    return None


def _header(blocks: Sequence[Block], start: int, first: _Item) -> tuple[list[Paragraph], int]:
    """The labels above the first roll, `d6 Effet` on one line or a line each, and their lines."""
    labels: list[Paragraph] = []
    for block in reversed(blocks[max(start - _MOST_LINES, 0) : start]):
        if not isinstance(block, Paragraph) or not is_title(block.text.plain, _LABEL_WORDS):
            break
        text = block.text
        labels.insert(0, block._replace(tight=False))
        if first.form == "alone" and len(labels) > 1 and _labels_rolls(text.plain):
            return labels, len(labels)
        word, _, rest = text.plain.partition(" ")
        if len(labels) == 1 and rest[:1].isupper() and _labels_rolls(word):
            # With no title above it, `d6 Rumeurs` is the title.
            before = blocks[start - 2] if start > 1 else None
            titled = isinstance(before, Heading | Paragraph) and is_title(before.text.plain)
            if titled or not DIE.fullmatch(word):
                parts = text.cut(0, len(word)), text.cut(len(word))
                return [labels[0]._replace(text=part) for part in parts], 1
    return [], 0


def _labels_rolls(text: str) -> bool:
    listed = is_listed(text, "roll_columns") or is_listed(text, "cost_labels")
    return bool(DIE.fullmatch(text)) or (listed and text not in ("De", "Des"))


def _items(
    blocks: Sequence[Block], first: _Item, fewest: int, any_order: bool
) -> tuple[list[_Item], int]:
    """The rolls from the first on, each with its lines, and the index of the block after them.

    Under a header of a label a line, a roll has `fewest` lines: one for each other column.
    """
    fewest = max(fewest, 1)
    items, end = [first], first.at + 1
    waiting: list[Paragraph] = []  # they are in the last result if another roll comes
    for at in range(end, len(blocks)):
        line, last = blocks[at], items[-1]
        if not isinstance(line, Paragraph):
            break
        item = _item(line, at)
        if item and (item.form == "alone") == (first.form == "alone") and len(last.lines) >= fewest:
            if not any_order and bounds(item.roll.text.plain)[0] <= bounds(last.roll.text.plain)[1]:
                break
            last.lines.extend(waiting)
            items.append(item)
        elif not waiting and (len(last.lines) < fewest or _is_more(last, line)):
            last.lines.append(line._replace(depth=max(line.depth - 1, bool(line.marker))))
        elif len(waiting) < _MOST_LINES and (line.tight or first.form == "alone"):
            waiting.append(line)
            continue
        else:
            break
        waiting, end = [], at + 1
    return (items, end) if items[-1].lines else (items[:-1], items[-1].at)


def _is_more(item: _Item, line: Paragraph) -> bool:
    if item.form == "marker" and line.depth > bool(line.marker):
        return True
    text = line.text.plain
    is_name = text[:1].isupper() and is_title(text)
    wraps = text[:1].islower() or (is_unfinished(item.lines[-1].text.plain) and not is_name)
    return line.tight and not line.marker and wraps


def _are_rolls(items: list[_Item], title: str, has_header: bool) -> bool:
    """Single numbers that follow on are a plain list, unless a die is named."""
    rolls = [item.roll.text.plain for item in items]
    die = die_in(title)
    if rolls_follow(rolls):
        has_range = any(low < high for low, high in map(bounds, rolls))
        late = bool(die) and bounds(rolls[0])[0] > 1
        if has_header or late or (is_title(title.rstrip(" :")) and (die or has_range)):
            return True
    if any(item.form != "marker" for item in items):
        return False
    # One skipped number in a plain list is a slip of the pen.
    numbers = list(map(int, rolls))
    skips = sum(later - earlier > 1 for earlier, later in pairwise(numbers))
    is_span = (numbers[0], numbers[-1]) in _SPANS_OF_DICE
    return skips > 0 if die else len(numbers) > 2 and (2 * skips >= len(numbers) or is_span)


def _table(items: list[_Item], labels: list[Paragraph], die: str) -> Table:
    is_split = len(labels) > 2 and all(len(item.lines) == len(labels) - 1 for item in items)
    rows = [
        row_of([item.roll, *item.lines])
        if is_split
        else Row(
            (Cell((item.roll,)), Cell(tuple(item.lines))),
            item.roll.position.through(item.lines[-1].position),
        )
        for item in items
    ]
    if labels:
        cells = row_of(labels).cells
        cells = cells if is_split else (cells[0], Cell(tuple(labels[1:])))
        rows.insert(0, Row(cells, labels[0].position.through(labels[-1].position), header=True))
    elif die:
        rows.insert(0, die_header(die, rows[0]))
    return grid.table(rows)
