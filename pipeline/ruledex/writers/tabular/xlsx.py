"""A workbook with a sheet for each table: typed cells, a frozen header and filters."""

import io
import math
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from ruledex.core.diagnostics import RuledexError
from ruledex.dataset.model import Data
from ruledex.writers.archives import zipped
from ruledex.writers.names import Names
from ruledex.writers.tabular.columns import Cell, Column
from ruledex.writers.tabular.excel_csv import would_convert
from ruledex.writers.tabular.tables import Table, tables
from ruledex.writers.values import title_of, wording

_CELL_CHARACTERS = 32_767
_TITLE_CHARACTERS = 31
# Widths are in characters, and heights in points.
_WIDEST_VALUE = 45
_WIDEST_PROSE = 80
_BUTTON = 4
_LINE_POINTS = 15
_TALLEST = 409
# Type of 11 points may shrink to 8. A landscape page of A4 or Letter holds this width, or more.
_LEAST_SCALE = 75
_PAGE_WIDTH = 160
_NARROWEST_TEXT = 16
# `write` would guess formulas, numbers and links from text.
_WRITERS = {
    str: "write_string",
    bool: "write_boolean",
    int: "write_number",
    float: "write_number",
    type(None): "write_blank",
}
_NOT_IN_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
# XML lacks some characters, which the format writes `_x0001_`; so that text needs escaping too.
_TO_ESCAPE = re.compile(f"[{_NOT_IN_XML}]|_(?=x[0-9A-Fa-f]{{4}}_)")
_NOT_IN_PROPERTY = re.compile(f"[{_NOT_IN_XML}]")
_NOT_IN_TITLE = re.compile(rf"[{_NOT_IN_XML}\\/?*:\[\]]")
_DATES = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


class _Styles(NamedTuple):
    header: Any
    body: Any
    # Text that a spreadsheet would convert, marked so that it is still text once edited.
    quoted: Any
    flag: Any


def write_xlsx(data: Data) -> dict[str, bytes]:
    saved = io.BytesIO()
    book = Workbook(saved, {"in_memory": True})
    credits = {"title": title_of(data), "author": ", ".join(data["meta"]["authors"])}
    book.set_properties({key: _NOT_IN_PROPERTY.sub(" ", text) for key, text in credits.items()})
    titles = Names(taken=["History"], width=_TITLE_CHARACTERS)  # Excel keeps that name for itself
    words = wording(data["language"])
    styles = _styles(book, words)
    for table in tables(data, for_people=True).values():
        title = " ".join(_NOT_IN_TITLE.sub(" ", table.title).split())
        sheet = book.add_worksheet(titles.claim(title[:_TITLE_CHARACTERS].strip("' ") or "_"))
        columns = [part for c in table.columns for part in _within_limit(c, words["continued"])]
        columns.sort(key=lambda column: (column.is_key, column.derived))
        _fill(sheet, replace(table, columns=columns), styles)
    book.close()
    return {"rules.xlsx": _undated(saved)}


def _styles(book: Any, words: dict[str, Any]) -> _Styles:
    body = {"align": "left", "valign": "top", "text_wrap": True}
    body |= {"border": 1, "border_color": "#D0D0D0"}
    header = body | {"bold": True, "font_color": "#FFFFFF", "bg_color": "#34495E"}
    # Excel shows a boolean in its own words; LibreOffice would show 1 and 0.
    flag = body | {"num_format": f'"{words["yes"]}";;"{words["no"]}"'}
    return _Styles(*map(book.add_format, (header, body, body | {"quote_prefix": True}, flag)))


def _within_limit(column: Column, continued: str) -> Iterator[Column]:
    """Text that is too long for a cell goes on in further columns."""
    texts = [cell if isinstance(cell, str) else "" for cell in column.cells]
    # Excel counts UTF-16 units, and an escaped character takes seven.
    step = _CELL_CHARACTERS // (7 if any(map(_TO_ESCAPE.search, texts)) else 2)
    longest = max(map(len, texts), default=0)
    if longest <= step:
        yield column
        return
    for start in range(0, longest, step):
        label = f"{column.label} ({continued})" if start else column.label
        yield replace(column, label=label, cells=[t[start : start + step] or None for t in texts])


def _fill(sheet: Any, table: Table, styles: _Styles) -> None:
    if len(table.columns) > sheet.xls_colmax or len(table.columns[0].cells) >= sheet.xls_rowmax:
        message = f"a worksheet cannot hold all the rows or columns of {table.title}"
        raise RuledexError("export-failed", message, "Export to csv.")
    printed = [column for column in table.columns if not (column.is_key or column.derived)]
    widths = [*_page_widths(printed), *map(_width, table.columns[len(printed) :])]
    for place, width in enumerate(widths):
        sheet.set_column(place, place, width)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.columns[0].cells), len(widths) - 1)
    _set_up_printing(sheet, len(table.columns[0].cells), widths[: len(printed)])
    labels = tuple(column.label for column in table.columns)
    for number, row in enumerate([labels, *table.rows()]):
        # LibreOffice does not always fit a row to its wrapped text on opening.
        room = [width - (0 if number else _BUTTON) for width in widths]
        if (lines := max(map(_lines, row, room))) > 1:
            sheet.set_row(number, min(lines * _LINE_POINTS, _TALLEST))
        for place, value in enumerate(row):
            style = _style(value, styles) if number else styles.header
            getattr(sheet, _WRITERS[type(value)])(number, place, value, style)


def _style(value: Cell, styles: _Styles) -> Any:
    if isinstance(value, str) and would_convert(value):
        return styles.quoted
    return styles.flag if isinstance(value, bool) else styles.body


def _set_up_printing(sheet: Any, rows: int, widths: list[int]) -> None:
    """Print the first columns, on as many pages across as legible text needs, each with names."""
    sheet.print_area(0, 0, rows, max(len(widths) - 1, 0))
    sheet.set_landscape()
    sheet.set_margins(left=0.4, right=0.4, top=0.7, bottom=0.7)
    sheet.set_header("&L&A")
    sheet.set_footer("&R&P / &N")
    sheet.repeat_rows(0)
    if sum(widths) <= _PAGE_WIDTH:
        sheet.fit_to_pages(1, 0)
    else:
        sheet.set_print_scale(_LEAST_SCALE)
        sheet.repeat_columns(0)
        sheet.print_across()


def _lines(value: Cell, width: int) -> int:
    """About how many lines a value takes once wrapped."""
    if not isinstance(value, str):
        return 1
    return sum(math.ceil(len(line) / width) or 1 for line in value.split("\n"))


def _page_widths(columns: list[Column]) -> list[int]:
    """The columns' widths, narrowed to fit one page if wrapping their text is enough for that."""
    widths = [_width(column) for column in columns]
    least = [
        min(w, max(_header_width(c), _NARROWEST_TEXT)) for c, w in zip(columns, widths, strict=True)
    ]
    if sum(least) + _NARROWEST_TEXT > _PAGE_WIDTH:
        return widths
    # Rows are lowest when each width goes with the square root of its column's text.
    needs = [math.sqrt(1 + sum(len(str(cell or "")) for cell in c.cells)) for c in columns]
    for _ in range(sum(widths) - _PAGE_WIDTH):
        roomy = (at for at, width in enumerate(widths) if width > least[at])
        widths[max(roomy, key=lambda at: widths[at] / needs[at])] -= 1
    return widths


def _header_width(column: Column) -> int:
    """The least width for a column's header, wrapped between words, with its filter's button."""
    return max(min(len(column.label), 14), *map(len, column.label.split()), 4) + _BUTTON


def _width(column: Column) -> int:
    longest = max((len(str(cell)) for cell in column.cells if cell is not None), default=0)
    widest = _WIDEST_PROSE if longest > 2 * _WIDEST_VALUE else _WIDEST_VALUE
    return min(max(round(longest * 1.1) + 2, _header_width(column)), widest)


def _undated(saved: io.BytesIO) -> bytes:
    """The same archive without the time or the system of its making."""
    with zipfile.ZipFile(saved) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return zipped(files | {"docProps/core.xml": _DATES.sub(b"", files["docProps/core.xml"])})
