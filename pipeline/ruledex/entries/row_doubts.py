"""Doubt the rows that depart from the pattern of their table."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ruledex.core.diagnostics import doubt
from ruledex.core.words import shorten
from ruledex.document.tree import Row
from ruledex.entries.model import Entry
from ruledex.layout.columns import Roles
from ruledex.layout.mending.rows import plain_cells
from ruledex.text.phrases import is_blank, is_numeric, runs_on, word_count

_FEWEST_ROWS = 5
_ODD_SHARE = 0.1  # of the rows: what more of them do is the table's own way
_NUMBER = re.compile(r"(?<!\S)[+-]?\d\S*")
_ENDS_ON_NUMBER = re.compile(r" [+-]?\d[\w+/,.]*(?: [a-z]{1,3})?$")


def doubt_rows(found: Sequence[tuple[Entry, Row]], labels: Sequence[str], roles: Roles) -> None:
    """Add its doubts to each entry of one table."""
    if len(found) < _FEWEST_ROWS:
        return
    if roles.rival is not None:
        entry, row = found[0]
        other = row.cells[roles.rival].text.plain
        reason = f"the rows go by «{labels[roles.name]}», but «{labels[roles.rival]}» may name them"
        entry.doubts.append(doubt(row.position, reason, other or entry.name, "name"))
    table = [plain_cells(row) for _, row in found]
    doubted = set()
    for at, reason in _departures(table, labels, roles):
        if at not in doubted:
            doubted.add(at)
            entry, row = found[at]
            entry.doubts.append(doubt(row.position, reason, entry.name, "name"))


def _departures(
    table: list[list[str]], labels: Sequence[str], roles: Roles
) -> Iterator[tuple[int, str]]:
    """The index of a row, and how it differs from the others."""
    for column, cells in enumerate(zip(*table, strict=True)):
        label = labels[column]
        for at in _few(cells, lambda cell: runs_on(cell) and cell[-1] != "'"):
            yield at, f"«{shorten(cells[at][-40:])}» stops in the middle of a phrase"
        if column == roles.name and roles.named:
            for at in _few(cells, lambda cell: cell[:1].islower()):
                yield at, f"«{shorten(cells[at])}» may be the end of the row above"
            for at in _few(cells, _ENDS_ON_NUMBER.search):
                if "" in table[at]:
                    yield at, f"the name «{shorten(cells[at])}» may hold the value of an empty cell"
            continue
        for at in _few(cells, lambda cell: not cell):
            yield at, f"«{label}» is empty in this row, and filled in the others"
        for at in _few(cells, lambda cell: not is_blank(cell) and len(_NUMBER.findall(cell)) != 1):
            if _is_doubled(cells[at], cells[at - 1]):
                yield at, f"«{shorten(cells[at])}» under «{label}» may be the values of two rows"
        for at in _few(cells, lambda cell: not (is_numeric(cell) or is_blank(cell))):
            if word_count(cells[at]) > 2:
                yield at, f"«{shorten(cells[at])}» is text, in the numbers under «{label}»"


def _few(cells: Sequence[str], is_odd: Callable[[str], object]) -> list[int]:
    """The indexes of the odd cells, if they are rare."""
    most = max(1, int(_ODD_SHARE * len(cells)))
    odd = set(islice(filter(is_odd, set(cells)), most + 1))
    found = [at for at, cell in enumerate(cells) if cell in odd] if odd else []
    return found if len(found) <= most else []


def _is_doubled(cell: str, other: str) -> bool:
    """`2 po 15 po` is two of `3 po`; `1 500 po` is one."""
    numbers = _NUMBER.findall(cell)
    twice = word_count(cell) == 2 * word_count(other) and is_numeric(other)
    return twice and len(numbers) == 2 and not (numbers[1].isdecimal() and len(numbers[1]) == 3)
