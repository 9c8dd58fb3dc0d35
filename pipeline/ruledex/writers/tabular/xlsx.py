"""A workbook with a sheet for each table: typed cells, a frozen header and filters."""

import io
import math
import re
import zipfile
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ruledex.dataset.model import Data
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
_NOT_IN_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
# XML lacks some characters, which the format writes `_x0001_`; so that text needs escaping too.
_TO_ESCAPE = re.compile(f"[{_NOT_IN_XML}]|_(?=x[0-9A-Fa-f]{{4}}_)")
_NOT_IN_TITLE = re.compile(rf"[{_NOT_IN_XML}\\/?*:\[\]]")
_DATES = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


def write_xlsx(data: Data) -> dict[str, bytes]:
    book = Workbook(write_only=True)
    book.properties.title = _escaped(title_of(data))
    book.properties.creator = _escaped(", ".join(data["meta"]["authors"])) or None
    book.properties.language = data["language"]
    titles = Names(taken=["History"], width=_TITLE_CHARACTERS)  # Excel keeps that name for itself
    words = wording(data["language"])
    for table in tables(data, for_people=True).values():
        title = " ".join(_NOT_IN_TITLE.sub(" ", table.title).split())
        sheet = book.create_sheet(titles.claim(title[:_TITLE_CHARACTERS].strip("' ") or "_"))
        columns = [part for c in table.columns for part in _within_limit(c, words["continued"])]
        _fill(sheet, replace(table, columns=columns), words)
    saved = io.BytesIO()
    book.save(saved)
    return {"rules.xlsx": _undated(saved)}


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


def _fill(sheet: Any, table: Table, words: dict[str, Any]) -> None:
    widths = [_width(column) for column in table.columns]
    _set_up(sheet, widths, len(table.columns[0].cells))
    body, header, flag = (WriteOnlyCell(sheet) for _ in range(3))
    for model in (body, header, flag):
        model.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
    header.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    header.fill = PatternFill("solid", fgColor="34495E")
    # Excel shows a boolean in its own words; LibreOffice would show 1 and 0.
    flag.number_format = f'"{words["yes"]}";;"{words["no"]}"'
    labels = tuple(column.label for column in table.columns)
    for number, row in enumerate([labels, *table.rows()], 1):
        # LibreOffice does not always fit a row to its wrapped text on opening.
        room = [width - (_BUTTON if number == 1 else 0) for width in widths]
        if (lines := max(map(_lines, row, room))) > 1:
            sheet.row_dimensions[number].height = min(lines * _LINE_POINTS, _TALLEST)
        models = [header if number == 1 else flag if type(v) is bool else body for v in row]
        sheet.append([_cell(sheet, *pair) for pair in zip(row, models, strict=True)])


def _set_up(sheet: Any, widths: list[int], rows: int) -> None:
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{rows + 1}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.print_title_rows = "1:1"


def _cell(sheet: Any, value: Cell, model: Any) -> Any:
    if value is None:
        return None
    cell: Any = WriteOnlyCell(sheet, _escaped(value) if isinstance(value, str) else value)
    # Assigning a style to each cell would look it up anew, which takes most of the time.
    cell._style = copy(model._style)
    if isinstance(value, str):
        cell.data_type = "s"  # openpyxl takes `=1+1` for a formula, and `#N/A` for an error
        if would_convert(value):
            cell.quotePrefix = True  # so that it is still text once edited
    return cell


def _lines(value: Cell, width: int) -> int:
    """About how many lines a value takes once wrapped."""
    if not isinstance(value, str):
        return 1
    return sum(math.ceil(len(line) / width) or 1 for line in value.split("\n"))


def _width(column: Column) -> int:
    longest = max((len(str(cell)) for cell in column.cells if cell is not None), default=0)
    # The header wraps between words, and leaves room for its filter's button.
    header = max(min(len(column.label), 14), *map(len, column.label.split()), 4) + _BUTTON
    widest = _WIDEST_PROSE if longest > 2 * _WIDEST_VALUE else _WIDEST_VALUE
    return min(max(round(longest * 1.1) + 2, header), widest)


def _escaped(text: str) -> str:
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _undated(saved: io.BytesIO) -> bytes:
    """The same archive without the time or the system of its making."""
    out = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(out, "w") as archive:
        for name in source.namelist():
            content = source.read(name)
            if name == "docProps/core.xml":
                content = _DATES.sub(b"", content)
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()
