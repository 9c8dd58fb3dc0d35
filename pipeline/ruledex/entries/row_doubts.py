"""Doubt the rows that depart from the pattern of their table."""

import re
from collections.abc import Iterator, Sequence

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
        for at in _few([runs_on(cell) and cell[-1] != "'" for cell in cells]):
            yield at, f"«{shorten(cells[at][-40:])}» stops in the middle of a phrase"
        if column == roles.name and roles.named:
            for at in _few([cell[:1].islower() for cell in cells]):
                yield at, f"«{shorten(cells[at])}» may be the end of the row above"
            for at in _few([bool(_ENDS_ON_NUMBER.search(cell)) for cell in cells]):
                if "" in table[at]:
                    yield at, f"the name «{shorten(cells[at])}» may hold the value of an empty cell"
            continue
        for at in _few([not cell for cell in cells]):
            yield at, f"«{label}» is empty in this row, and filled in the others"
        for at in _few([len(_NUMBER.findall(cell)) != 1 and not is_blank(cell) for cell in cells]):
            if _is_doubled(cells[at], cells[at - 1]):
                yield at, f"«{shorten(cells[at])}» under «{label}» may be the values of two rows"
        for at in _few([not (is_numeric(cell) or is_blank(cell)) for cell in cells]):
            if word_count(cells[at]) > 2:
                yield at, f"«{shorten(cells[at])}» is text, in the numbers under «{label}»"


def _few(odd: list[bool]) -> list[int]:
    """The indexes of the odd ones, if they are rare."""
    found = [at for at, is_odd in enumerate(odd) if is_odd]
    return found if len(found) <= max(1, _ODD_SHARE * len(odd)) else []


def _is_doubled(cell: str, other: str) -> bool:
    """`2 po 15 po` is two of `3 po`; `1 500 po` is one."""
    numbers = _NUMBER.findall(cell)
    twice = word_count(cell) == 2 * word_count(other) and is_numeric(other)
    return twice and len(numbers) == 2 and not (numbers[1].isdecimal() and len(numbers[1]) == 3)
