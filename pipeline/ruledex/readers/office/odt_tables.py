"""OpenDocument's tables, in which one row or cell may stand for a million like it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from ruledex.core import limits
from ruledex.readers.office.archive import Element, too_large, whole_number
from ruledex.readers.office.items import (
    Grid,
    GridCell,
    Item,
    all_lines,
    is_blank,
)
from ruledex.readers.office.odt_styles import OFFICE, TABLE
from ruledex.readers.office.worksheets import date_alerts, without_separators

_ROW_GROUPS = frozenset(f"{TABLE}table-{name}" for name in ("rows", "header-rows", "row-group"))
_CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
_MOST_BLANKS = 10
_LAST_COLUMN = 16_384


class Tables:
    """Reads the tables of one document, and bounds what their repeats add up to."""

    def __init__(self, read_cell: Callable[[Element], list[Item]]) -> None:
        self._read_cell = read_cell
        self._cells = self._characters = 0

    def read(self, table: Element, sheet: bool) -> Grid:
        repeated: list[tuple[range, list[GridCell]]] = []  # copied only once all are counted
        headers: set[int] = set()
        hidden: set[int] = set()
        index = 0
        for row, header in _rows(table, False):
            before = (self._cells, self._characters)
            found = list(self._row(row, sheet))
            repeats = _count(row, "rows-repeated")
            blank = all(is_blank(cell.items) for cell in found)
            copies = min(repeats, _MOST_BLANKS) if blank else repeats
            self._repeat(before, copies)
            repeated.append((range(index, index + copies), found))
            if not blank and header:
                headers.add(index)
            if _is_hidden(row):
                hidden.update(range(index, index + copies))
            index += repeats
        cells = [c._replace(row=at) for places, found in repeated for at in places for c in found]
        if not sheet:
            return Grid(cells, frozenset(headers))
        name = table.get(f"{TABLE}name", "")
        return Grid(cells, frozenset(headers), name, frozenset(hidden), _hidden_columns(table))

    def _row(self, row: Element, sheet: bool) -> Iterator[GridCell]:
        column = 0
        for cell in row.iterchildren(*_CELLS):
            before = (self._cells, self._characters)
            items = self._read_cell(cell)
            repeats = copies = _count(cell, "columns-repeated")
            if is_blank(items):
                copies = 0 if sheet or cell.tag != _CELLS[0] else min(repeats, _MOST_BLANKS)
            if sheet and cell.get(f"{OFFICE}value"):
                _write_number(cell, items)
            text = "".join(line.text for line in all_lines(items))
            if cell.get(f"{OFFICE}value-type") == "date":
                items += date_alerts(text)
            self._cells += 1
            self._characters += len(text)
            self._repeat(before, copies)
            spans = (_count(cell, "rows-spanned"), _count(cell, "columns-spanned"))
            yield from (GridCell(0, column + copy, items, *spans) for copy in range(copies))
            column += repeats

    def _repeat(self, before: tuple[int, int], copies: int) -> None:
        """Count what was read since `before` once for each copy, inner tables included."""
        self._cells += (self._cells - before[0]) * (copies - 1)
        self._characters += (self._characters - before[1]) * (copies - 1)
        hint = "Remove the rows and columns that repeat a value."
        if copies > limits.CELL_SPAN:
            raise limits.exceeded("the number of repeats of a cell", limits.CELL_SPAN, hint)
        if self._cells > limits.TABLE_CELLS:
            raise limits.exceeded("the number of table cells", limits.TABLE_CELLS, hint)
        if self._characters > limits.UNPACKED_BYTES:
            raise too_large()


def _write_number(cell: Element, items: list[Item]) -> None:
    """The text saved with a number has the separators of the computer that saved it."""
    scale = 100 if cell.get(f"{OFFICE}value-type") == "percentage" else 1
    with suppress(ValueError):
        number = float(cell.get(f"{OFFICE}value", "")) * scale
        for line in all_lines(items):
            line.spans = [
                (without_separators(t, number), style, face) for t, style, face in line.spans
            ]


def _is_hidden(row_or_column: Element) -> bool:
    """A row that a filter hides has the visibility `filter`, and is read."""
    return row_or_column.get(f"{TABLE}visibility") == "collapse"


def _hidden_columns(table: Element) -> frozenset[int]:
    hidden: set[int] = set()
    first = 0
    for column in table.iter(f"{TABLE}table-column"):
        end = min(first + _count(column, "columns-repeated"), _LAST_COLUMN)
        hidden.update(range(first, end) if _is_hidden(column) else ())
        first = end
    return frozenset(hidden)


def _rows(parent: Element, header: bool) -> Iterator[tuple[Element, bool]]:
    for child in parent:
        if child.tag == f"{TABLE}table-row":
            yield child, header
        elif child.tag in _ROW_GROUPS:
            yield from _rows(child, header or child.tag == f"{TABLE}table-header-rows")


def _count(element: Element, what: str) -> int:
    return max(whole_number(element.get(f"{TABLE}number-{what}"), 1), 1)
